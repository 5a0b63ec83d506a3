// The task as a checklist: its points, its length and its register.
import { _ } from "../i18n.js";
import { el, english, unseen } from "./dom.js";
import { evidenceButton } from "./profile.js";

const TICKS = { covered: "✓", unsure: "?", missing: "✕" };

export const tick = (status) => el("span", { class: `tick ${status}`, "aria-hidden": true }, TICKS[status]);

export function wordRangeName({ fewest, most }) {
  if (fewest && most) return _("{fewest} to {most} words", { fewest, most });
  return most ? _("Up to {most} words", { most }) : _("At least {fewest} words", { fewest: fewest ?? 0 });
}

export function lengthVerdict(count, { fewest, most }) {
  return count < (fewest ?? 0) ? _("too few") : count > (most ?? Infinity) ? _("too many") : null;
}

export function taskView({ task, word_count: count }, light) {
  if (!task || !(task.points.length || task.word_range || task.register)) return null;
  const verdicts = { covered: _("Done"), unsure: _("Not sure: check this"), missing: _("Not found in your text") };
  const registers = { formal: _("This task needs formal English."), informal: _("This task needs friendly, informal English.") };
  const item = (status, label, remark) => el("li", {}, tick(status), el("span", {}, label, remark));
  const point = ({ text, status, evidence }) => item(status, evidenceButton(english(text), evidence, light),
    status === "covered" ? unseen(` ${verdicts.covered}`) : el("small", {}, verdicts[status]));
  const range = task.word_range;
  return el("section", {},
    el("h2", {}, _("The task")),
    el("ul", { class: "checklist" },
      task.points.map(point),
      range && item(range.met ? "covered" : "missing", wordRangeName(range),
        el("small", {}, [_("Words: {count}", { count }), lengthVerdict(count, range)].filter(Boolean).join(" · ")))),
    registers[task.register] && el("p", { class: "quiet" }, registers[task.register]));
}
