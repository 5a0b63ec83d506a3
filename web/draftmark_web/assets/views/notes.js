// The notes that stand beside the text.
import { el, titled, unseen } from "./dom.js";

// `options.apply(finding, suggestion)` returns whether the text could still be changed.
export function findingNote(finding, number, options) {
  const body = el("div", {});
  const note = el("li", { class: "note", tabindex: -1 },
    el("p", { class: "kind" }, el("span", { class: "number" }, `${number}`), titled(finding.category)),
    body, options.extra?.(finding));
  const show = (...parts) => body.replaceChildren(el("div", {}, parts));
  const showAndFocus = (...parts) => { show(...parts); note.focus({ preventScroll: true }); };

  const apply = (suggestion) => {
    if (!options.apply(finding, suggestion)) {
      return showAndFocus(el("p", {}, "You have changed these words. Check again for new feedback."));
    }
    note.classList.add("done");
    note.dispatchEvent(new CustomEvent("applied", { detail: suggestion }));
    showAndFocus(el("p", {}, `✓ Changed to “${suggestion}”.`));
  };
  const offer = (suggestion) => options.apply
    ? el("button", { type: "button", class: "fix", onclick: () => apply(suggestion) }, `Use “${suggestion}”`)
    : el("ins", {}, suggestion);
  const answer = () => [
    el("p", {}, finding.message),
    el("p", { class: "fixes" }, el("del", {}, finding.text), unseen(" becomes "), finding.suggestions.map(offer)),
  ];
  const hint = el("p", {}, el("q", {}, finding.text), " ", finding.hint);

  // A teacher may allow hints alone, and then a finding comes with no answer.
  if (!finding.suggestions) show(hint);
  else if (!options.hintsFirst) show(answer());
  else {
    const reveal = () => showAndFocus(answer());
    show(hint, el("button", { type: "button", class: "plain reveal", onclick: reveal }, "Show answer", unseen(` ${number}`)));
  }
  return note;
}

export function transitionNote(transition) {
  return el("li", { class: "note link" }, el("p", { class: "kind" }, "↯ Weak link"), el("p", {}, transition.message));
}

export function suspectsNote(suspects) {
  const words = suspects.map((suspect) => `“${suspect.text}”`).join(", ");
  return el("li", { class: "note doubt" }, el("p", {}, `Also look at ${words}. Something may be wrong or missing there.`));
}
