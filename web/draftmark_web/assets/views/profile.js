// What lies behind the level: the reasons, the traits, coherence and vocabulary.
import { _ } from "../i18n.js";
import { button, el, prose } from "./dom.js";
import { traitName } from "./names.js";

export function releaseEvidence() {
  for (const pressed of document.querySelectorAll(".evidence")) pressed.setAttribute("aria-pressed", false);
}

// `light(spans)` lights up spans of the text. One of these buttons is pressed at a time.
export function evidenceButton(label, spans, light) {
  if (!spans?.length) return el("span", {}, label);
  const toggle = button(label, () => {
    const wasPressed = toggle.getAttribute("aria-pressed") === "true";
    releaseEvidence();
    toggle.setAttribute("aria-pressed", !wasPressed);
    light(wasPressed ? [] : spans);
  }, { class: "evidence", "aria-pressed": "false", title: _("Show in the text") });
  return toggle;
}

export function reasonsView(score, light) {
  function list(heading, strengths) {
    const reasons = score.reasons.filter((reason) => (reason.kind === "strength") === strengths);
    return reasons.length && [el("h2", {}, heading), el("ul", { class: "reasons" },
      reasons.map((reason) => el("li", {}, evidenceButton(prose(reason.message), reason.evidence, light))))];
  }
  return score?.reasons.length && el("section", {}, list(_("Work on next"), false), list(_("Going well"), true));
}

export function traitsView({ score, coherence, flags }) {
  const traits = Object.entries(score?.traits ?? {});
  const flow = coherence?.score ?? null;
  if (!traits.length && flow === null) return null;
  const bar = (name, value, max, figure) => el("div", {},
    el("dt", {}, name), el("dd", {}, el("meter", { min: 0, max, value, "aria-hidden": true }), el("bdi", { dir: "ltr" }, figure)));
  const flowsWell = flow >= 0.5 && !coherence.transitions.some((one) => one.message) && !flags?.some((flag) => flag.code === "incoherent");
  return el("section", {},
    el("h2", {}, _("Your writing in detail")),
    el("dl", { class: "bars" },
      traits.map(([name, mark]) => bar(traitName(name), mark, 5, `${mark.toFixed(1)} / 5`)),
      flow !== null && bar(_("Coherence"), flow, 1, `${Math.round(flow * 100)}%`)),
    flowsWell && el("p", { class: "praise" }, "✓ ", _("Your sentences follow well from each other.")));
}

export function vocabularyView(score) {
  const counts = Object.entries(score?.vocabulary ?? {}).sort();
  const most = Math.max(0, ...counts.map(([, count]) => count));
  return most && el("section", {},
    el("h2", {}, _("Your words, by level")),
    el("p", { class: "quiet" }, _("How many different words of each level you used correctly.")),
    el("dl", { class: "columns", dir: "ltr" }, counts.map(([level, count]) =>
      el("div", {}, el("dt", {}, level), el("dd", { "--height": count / most }, `${count}`)))));
}
