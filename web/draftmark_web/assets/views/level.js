// The overall level: an arrow on a scale, and the score across revisions.
import { _ } from "../i18n.js";
import { el, prose, unseen } from "./dom.js";
import { levelName } from "./names.js";

const MOST_REVISIONS_SHOWN = 8;

export function levelView(score, cutPoints, history = []) {
  const [low, high] = score.cefr_range;
  const facts = [
    _("{score} out of 100", { score: score.value.toFixed(1) }),
    low !== high && _("probably {low} to {high}", { low, high }),
    score.custom && _("{scale}: {mark} of {most}", { scale: score.custom.name, mark: score.custom.value.toFixed(1), most: score.custom.max }),
  ];
  return el("section", { class: "level" },
    el("div", { class: "headline" },
      el("h2", {}, unseen(`${_("Your level")}: `), el("span", { class: "cefr" }, score.cefr), " ", levelName(score.cefr)),
      score.target && targetTag(score.target)),
    el("p", { class: "quiet" }, facts.filter(Boolean).map((fact, index) => [index && " · ", prose(fact)])),
    cutPoints && scale(score, cutPoints),
    history.length > 1 && progress(history));
}

function targetTag({ level, met, fraction }) {
  if (fraction === null) return el("p", { class: "tag" }, _("Target {level}: a teacher decides", { level }));
  return met
    ? el("p", { class: "tag met" }, "✓ ", _("Target {level} reached", { level }))
    : el("p", { class: "tag" }, _("Target {level}: not yet", { level }));
}

function scale(score, cutPoints) {
  const starts = Object.entries(cutPoints);
  const steps = starts.map(([level, start], index) =>
    el("span", { "--share": (starts[index + 1]?.[1] ?? 100) - start }, level));
  return el("div", { class: "scale", dir: "ltr", role: "img", "aria-label": _("{level}, on a scale from A1 to C2", { level: score.cefr }) },
    el("span", { class: "arrow", "--at": `${score.value}%` }),
    el("div", { class: "ramp" }),
    el("div", { class: "steps" }, steps));
}

function progress(history) {
  const change = history.at(-1) - history.at(-2);
  const points = Math.abs(change).toFixed(1);
  const moved = points === "0.0" ? _("No change since your last check")
    : change > 0 ? `▲ ${_("Up {points} since your last check", { points })}`
    : `▼ ${_("Down {points} since your last check", { points })}`;
  const shown = history.slice(-MOST_REVISIONS_SHOWN);
  const [least, most] = [Math.min(...shown), Math.max(...shown)];
  const column = (value) => el("li", { "--height": (value - least + 3) / (most - least + 3), title: value.toFixed(1) }, unseen(value.toFixed(1)));
  return el("div", { class: "progress" }, el("p", {}, moved), el("ol", { dir: "ltr", "aria-label": _("Your scores so far") }, shown.map(column)));
}
