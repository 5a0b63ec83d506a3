// What a mark says when it is opened: beside its words, or in a sheet on a phone.
import { _ } from "../i18n.js";
import { ENGLISH, button, el, english, fill, prose, unseen } from "../views/dom.js";
import { lessonView } from "../views/lesson.js";
import { bandName, categoryName, noteName } from "../views/names.js";
import { excerpt } from "../views/spans.js";

const GAP = 8;
const PHONE = matchMedia("(max-width: 40rem)");

export function markName({ type, item }) {
  if (type === "finding") return categoryName(item.category);
  if (type === "advice") return noteName(item.kind);
  return type === "suspect" ? _("Look again") : _("This sentence: {band}", { band: bandName(item.band) });
}

export class Card {
  element = el("div", { class: "mark-card", role: "dialog", tabindex: -1, hidden: true });
  mark = null;
  #editor;

  // `editor` has options, boxesOf(mark), replace(mark, words), ignore(mark), addWord(mark), step(by) and close().
  constructor(editor) {
    this.#editor = editor;
    // A phone's keyboard may cover the bottom of the page without making it shorter.
    visualViewport.addEventListener("resize", () => this.mark && this.#place());
  }

  get isSheet() {
    return PHONE.matches;
  }

  open(mark) {
    const editor = this.#editor;
    const icon = (label, sign, onclick, name) => button(sign, onclick, { class: `icon ${name}`, "aria-label": label, title: label });
    this.mark = mark;
    this.element.dataset.type = mark.status === "fixed" ? "fixed" : mark.type;
    this.element.setAttribute("aria-label", markName(mark));
    this.element.setAttribute("aria-describedby", "mark-card-body");
    fill(this.element,
      el("p", { class: "kind" }, markName(mark)),
      el("div", { id: "mark-card-body", class: "stack" }, this.#body(mark)),
      this.#footer(mark),
      el("p", { class: "corner" },
        icon(_("Previous"), "‹", () => editor.step(-1), "previous"),
        icon(_("Next"), "›", () => editor.step(1), "next"),
        icon(_("Close"), "×", () => editor.close(), "close")));
    this.element.hidden = false;
    this.#place();
  }

  close() {
    this.mark = null;
    this.element.hidden = true;
    this.element.replaceChildren();
    this.element.parentElement.style.minHeight = "";
    document.documentElement.style.removeProperty("--sheet");
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  #redraw(mark, change) {
    Object.assign(mark, change);
    this.open(mark);
    this.focus();
  }

  #body(mark) {
    const { type, item, status } = mark;
    const say = (...parts) => el("p", {}, parts);
    const quoted = () => item.text.trim() && [english(el("q", {}, excerpt(item.text))), " "];
    if (type === "sentence") return say(_("The colour shows how correct and natural the sentence is."));
    if (status === "fixed") {
      return [say("✓ ", _("Corrected"), ". ", prose(item.message)), button(_("Undo"), () => this.#editor.replace(mark, item.text))];
    }
    if (status === "changed") return say(quoted(), _("You have changed these words. Check again for new feedback."));
    if (type === "suspect") return say(quoted(), _("Something may be wrong or missing here."));
    if (type === "advice") return [say(prose(item.message)), status === "open" && this.#fixes(mark)];
    if (status === "stale") return say(quoted(), _("You have changed this sentence, so our correction may not fit now. Check again."));
    // A teacher may allow hints alone, and then a finding comes with no answer.
    if (item.suggestions && (mark.revealed || !this.#editor.options.hintsFirst)) return [say(prose(item.message)), this.#fixes(mark)];
    return [say(quoted(), prose(item.hint)), item.suggestions && button(_("Show answer"), () => this.#redraw(mark, { revealed: true }))];
  }

  #fixes(mark) {
    const { text, suggestions } = mark.item;
    const offer = (words) => button(words.trim() ? words : _("Remove"), () => this.#editor.replace(mark, words),
      { class: "fix", disabled: this.#editor.isReadOnly, "aria-label": words.trim() && _("Use “{words}”", { words }) });
    return suggestions?.length && el("p", { class: "fixes", ...ENGLISH },
      text && [el("del", {}, excerpt(text)), el("span", { "aria-hidden": true }, "→"), unseen(" ")], suggestions.map(offer));
  }

  #footer(mark) {
    const editor = this.#editor;
    const { item } = mark;
    const link = (label, onclick, more) => button(label, onclick, { class: "plain", ...more });
    const canIgnore = mark.type !== "sentence" && mark.status !== "fixed";
    const lesson = el("div", { class: "lesson", hidden: true, "aria-live": "polite" }, "…");
    const toggleLesson = async ({ currentTarget }) => {
      lesson.hidden = !lesson.hidden;
      currentTarget.setAttribute("aria-expanded", !lesson.hidden);
      if (!lesson.hidden) fill(lesson, await lessonView(editor.options.lesson(item.lesson), item.suggestions ? [] : [item]));
      if (lesson.isConnected) this.#place();
    };
    return [el("p", { class: "links" },
      item.lesson && editor.options.lesson && link(_("Learn the rule"), toggleLesson, { "aria-expanded": "false" }),
      canIgnore && item.category === "spelling" && link(_("Add to my words"), () => editor.addWord(mark)),
      canIgnore && link(_("Ignore"), () => editor.ignore(mark))), lesson];
  }

  // Sets the card by its words, and scrolls as little as shows both.
  #place() {
    const { style } = this.element;
    const boxes = this.#editor.boxesOf(this.mark);
    const first = boxes[0];
    const last = boxes.findLast((box) => box.top - first.top < 3 * first.height);
    const screenBottom = visualViewport.offsetTop + visualViewport.height;
    let overhang;
    if (this.isSheet) {
      style.setProperty("--keyboard", `${Math.max(0, innerHeight - screenBottom)}px`);
      // The page grows by the sheet's height, so that its last line can rise above the sheet.
      document.documentElement.style.setProperty("--sheet", `${this.element.offsetHeight}px`);
      overhang = last.bottom + 3 * GAP - (screenBottom - this.element.offsetHeight);
    } else {
      const frame = this.element.parentElement.getBoundingClientRect();
      const [height, floor] = [this.element.offsetHeight, screenBottom - this.#editor.dockHeight];
      const goesAbove = last.bottom + height + 2 * GAP > floor && first.top - height - 2 * GAP > 0 && first.bottom < floor;
      const top = goesAbove ? first.top - GAP - height : last.bottom + GAP;
      style.setProperty("--left", `${Math.max(0, Math.min(first.left - frame.left - 2 * GAP, frame.width - this.element.offsetWidth))}px`);
      style.setProperty("--top", `${top - frame.top}px`);
      // The text area grows to hold the card, which would otherwise hang over the end of the page.
      this.element.parentElement.style.minHeight = `${top - frame.top + height + GAP}px`;
      overhang = top + height + GAP - floor;
    }
    scrollBy(0, Math.min(Math.max(0, overhang), first.top - 3 * GAP));
  }
}
