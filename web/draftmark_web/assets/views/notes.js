// The notes that stand beside a text that is only read.
import { _ } from "../i18n.js";
import { ENGLISH, el, english, prose, unseen } from "./dom.js";
import { categoryName, noteName } from "./names.js";
import { excerpt } from "./spans.js";

const insertions = (suggestions) => suggestions.map((suggestion) => el("ins", {}, suggestion));

export function findingNote(finding, number, extra) {
  // A teacher may allow hints alone, and then a finding comes with no answer.
  const body = finding.suggestions
    ? [el("p", {}, prose(finding.message)),
      el("p", { class: "fixes", ...ENGLISH }, el("del", {}, finding.text), unseen(" → "), insertions(finding.suggestions))]
    : el("p", {}, english(el("q", {}, finding.text)), " ", prose(finding.hint));
  return el("li", { class: "note", tabindex: -1 },
    el("p", { class: "kind" }, el("span", { class: "number" }, `${number}`), categoryName(finding.category)),
    el("div", {}, body), extra?.(finding));
}

export function adviceNote(advice) {
  return el("li", { class: "note advice" },
    el("p", { class: "kind" }, noteName(advice.kind), advice.text.trim() && english(el("q", {}, excerpt(advice.text, 4)))),
    el("p", {}, prose(advice.message)),
    advice.suggestions?.length && el("p", { class: "fixes", ...ENGLISH }, insertions(advice.suggestions)));
}

export function suspectsNote(suspects) {
  return el("li", { class: "note doubt" },
    el("p", { class: "kind" }, english(suspects.map((suspect) => `“${suspect.text}”`).join(", "))),
    el("p", {}, _("Something may be wrong or missing here.")));
}
