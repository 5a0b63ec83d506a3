// The writing surface: a native text area, with the feedback drawn behind it.
import { _ } from "../i18n.js";
import { ENGLISH, el, setText } from "../views/dom.js";
import { releaseEvidence } from "../views/profile.js";
import { Backdrop } from "./backdrop.js";
import { Card, markName } from "./card.js";
import { Dock } from "./dock.js";
import { openPractice } from "./exercises.js";
import { Ignored } from "./ignored.js";
import { Marks } from "./marks.js";
import { Panel } from "./panel.js";
import { countWords } from "./words.js";

// How far from a mark, in pixels, a tap still opens it.
const REACH = 10;
const MOVES_CARET = /^(Arrow|Page|Home|End)/;

export class Editor {
  #area;
  #backdrop = new Backdrop();
  #card = new Card(this);
  #announcer = el("p", { class: "unseen", role: "status" });
  #keys = el("p", { id: "editor-keys", hidden: true });
  #panel;
  #dock;
  #ignored;
  #marks = null;
  #context = {};
  #lit = [];
  #uncounted = 0;
  #lastVisited = null;

  // Options: the elements `panel` and `dock`; hintsFirst; wordRange, as [fewest, most]; storageName,
  // under which what is ignored is kept; lesson(id), which resolves to a lesson; and onFile(file).
  constructor(area, options) {
    this.options = options;
    this.#area = area;
    this.#ignored = new Ignored(options.storageName);
    this.#panel = new Panel(options.panel, this);
    this.#dock = new Dock(options.dock, this);
    const surface = el("div", { class: "surface" }, this.#backdrop.element, this.#card.element, this.#announcer, this.#keys);
    const hadFocus = document.activeElement === area;
    area.replaceWith(surface);
    this.#card.element.before(area);
    if (hadFocus) area.focus();
    for (const [name, value] of Object.entries({ ...ENGLISH, "aria-describedby": this.#keys.id })) area.setAttribute(name, value);
    this.#listen();
    this.show(null);
  }

  // The server's count for the checked text, with what has been typed or deleted since.
  get wordCount() {
    const count = countWords(this.#area.value);
    return count && Math.max(0, count + this.#uncounted);
  }

  get knownWords() {
    return this.#ignored.words;
  }

  get isReadOnly() {
    return this.#area.readOnly;
  }

  get dockHeight() {
    return getComputedStyle(this.options.dock).position === "sticky" ? this.options.dock.offsetHeight : 0;
  }

  // The text need not be the one that was checked. The context has `cutPoints` and `history`.
  show(feedback, context = {}) {
    const earlier = this.#marks;
    if (this.#card.element.contains(document.activeElement)) this.close();
    this.#card.close();
    this.#marks = feedback && new Marks(feedback, this.#ignored);
    if (feedback && earlier) this.#marks.shadesSentences = earlier.shadesSentences;
    this.#context = context;
    this.#lastVisited = null;
    this.#uncounted = feedback ? feedback.word_count - countWords(feedback.text) : 0;
    this.#keys.textContent = _("Press F8 for the next mark, Shift+F8 for the one before, and Escape to go back to the text.");
    this.#announcer.textContent = feedback ? _("Your feedback is ready.") : "";
    this.#dock.draw(this.#marks?.feedback);
    this.options.panel.closest(".results")?.scrollTo(0, 0);
    this.#redraw();
  }

  // To be called after the text area's value has been set by a script.
  refresh() {
    const [text, marks] = [this.#area.value, this.#marks];
    const isOutdated = Boolean(marks) && text.trim() !== marks.feedback.text.replaceAll("\r\n", "\n").trim();
    marks?.follow(text);
    this.#paint();
    this.#panel.update(isOutdated);
    this.#dock.update(marks, isOutdated);
  }

  replaceText(text) {
    this.replace({ start: 0, end: this.#area.value.length }, text);
    this.#area.setSelectionRange(0, 0);
    this.#area.parentElement.scrollIntoView({ block: "nearest" });
  }

  // Of the ways to change a text area, only execCommand keeps its undo history.
  replace({ start, end }, words) {
    const position = [scrollX, scrollY];
    this.#focusText(start, end);
    if (words || start < end) document.execCommand(words ? "insertText" : "delete", false, words);
    scrollTo(...position);
  }

  open(mark, { focus = true } = {}) {
    if (this.#marks.reveal(mark)) this.#redraw();
    this.#lastVisited = mark;
    // The open mark is lit in the same colour.
    this.#lit = [];
    releaseEvidence();
    this.#card.open(mark);
    this.#paint();
    if (focus) this.#card.focus();
    else this.#announcer.textContent = `${markName(mark)}. ${mark.item.hint ?? mark.item.message ?? ""}`;
  }

  // Closes the card, and goes back to its words.
  close() {
    const { mark } = this.#card;
    if (!mark) return;
    if (document.activeElement !== this.#area) this.#focusText(mark.end, mark.end);
    this.#dismiss();
  }

  step(by) {
    const marks = this.#marks?.toVisit ?? [];
    const isTyping = document.activeElement === this.#area && !this.#card.mark;
    const from = isTyping ? null : this.#lastVisited;
    const offset = from?.start ?? (isTyping ? this.#area.selectionStart : 0);
    const next = marks.includes(from) ? marks.at((marks.indexOf(from) + by) % marks.length)
      : by > 0 ? marks.find(({ end }) => end >= offset) ?? marks[0]
      : marks.findLast(({ start }) => start <= offset) ?? marks.at(-1);
    if (next) this.open(next);
  }

  boxesOf(span) {
    return this.#backdrop.rectangles(span);
  }

  ignore(mark) {
    this.#ignored.add(mark);
    this.close();
    this.#redraw();
  }

  addWord(mark) {
    this.#ignored.addWord(mark.item.text);
    this.close();
    this.#redraw();
  }

  stopIgnoring() {
    this.#ignored.clear();
    this.#redraw();
  }

  showAll() {
    this.#marks.showsAll = true;
    this.#redraw();
  }

  shade(isOn) {
    this.#marks.shadesSentences = isOn;
    this.refresh();
  }

  // Lights up spans of the checked text.
  light(spans) {
    this.#lit = spans;
    this.#paint();
    this.#backdrop.element.querySelector(".lit")?.scrollIntoView({ block: "nearest" });
  }

  showPanel() {
    this.options.panel.focus({ preventScroll: true });
    this.options.panel.scrollIntoView({ block: "start" });
  }

  practise() {
    openPractice(this.#marks, this.options.lesson, (mark) => this.open(mark));
  }

  #redraw() {
    const hadFocus = this.options.panel.contains(document.activeElement);
    this.#lit = [];
    this.#marks?.choose();
    this.#panel.draw(this.#marks, this.#context);
    this.refresh();
    if (hadFocus) this.options.panel.focus({ preventScroll: true });
  }

  #paint() {
    const [text, marks, current] = [this.#area.value, this.#marks, this.#card.mark];
    this.#backdrop.draw(text, !marks ? [] : [
      ...marks.decorations(text),
      ...this.#lit.map((span) => ({ ...marks.place(span), name: "lit" })),
      ...(current ? [{ start: current.start, end: current.end, name: "current" }] : []),
    ]);
  }

  #dismiss() {
    if (!this.#card.mark) return;
    this.#card.close();
    this.#paint();
  }

  // A button must not bring up a phone's keyboard. The next tap on the text does.
  #focusText(start, end) {
    if (matchMedia("(pointer: coarse)").matches) this.#area.inputMode = "none";
    this.#area.setSelectionRange(start, end);
    this.#area.focus({ preventScroll: true });
  }

  #listen() {
    const area = this.#area;
    const surface = area.parentElement;
    area.addEventListener("input", () => this.#onInput());
    area.addEventListener("keyup", ({ key }) => MOVES_CARET.test(key) && this.#showCaret());
    area.addEventListener("click", (event) => this.#onClick(event));
    area.addEventListener("pointerdown", () => area.removeAttribute("inputmode"));
    // It scrolls to a new last line before the backdrop has made room for it.
    area.addEventListener("scroll", () => area.scrollTo(0, 0));
    document.addEventListener("keydown", (event) => this.#onKey(event));
    // Not at pointerdown: closing the card can shorten the page, and move a button from under the pointer.
    document.addEventListener("click", ({ target }) => surface.contains(target) || this.#dismiss(), { capture: true });
    if (!this.options.onFile) return;
    for (const name of ["dragover", "dragleave", "drop"]) {
      document.addEventListener(name, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        surface.classList.toggle("dropping", name === "dragover");
        if (name === "drop" && event.dataTransfer.files.length) this.options.onFile(event.dataTransfer.files[0]);
      });
    }
  }

  #onInput() {
    const fixedCount = () => this.#marks?.findings.filter(({ status }) => status === "fixed").length;
    const before = fixedCount();
    if (this.#card.mark) this.#card.close();
    this.refresh();
    this.#showCaret();
    if (fixedCount() !== before) setText(this.#announcer, fixedCount() > before ? `${_("Corrected")}: ${fixedCount()}` : "");
  }

  // The browser keeps the caret on the screen, but does not know that the dock covers its foot.
  #showCaret() {
    const { selectionStart: start, selectionEnd: end } = this.#area;
    if (start < end || document.activeElement !== this.#area) return;
    const hidden = this.boxesOf({ start, end }).at(-1).bottom + REACH - this.options.dock.getBoundingClientRect().top;
    if (hidden > 0) scrollBy(0, hidden);
  }

  #onClick({ clientX: x, clientY: y }) {
    const { selectionStart, selectionEnd, value } = this.#area;
    const mark = selectionStart === selectionEnd && this.#marks?.at(selectionStart, value);
    const isHit = (box) => x > box.left - REACH && x < box.right + REACH && y > box.top - REACH && y < box.bottom + REACH;
    // A second tap on the same words is to type there.
    if (!mark || mark === this.#card.mark || !this.boxesOf(mark).some(isHit)) return this.#dismiss();
    // A sheet takes the focus, so that the phone's keyboard makes way for it.
    this.open(mark, { focus: this.#card.isSheet });
  }

  #onKey(event) {
    if (event.isComposing || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") return this.close();
    if (event.target === this.#area && MOVES_CARET.test(event.key)) return this.#dismiss();
    if (event.key !== "F8" && !(event.key === "." && (event.ctrlKey || event.metaKey))) return;
    event.preventDefault();
    this.step(event.shiftKey ? -1 : 1);
  }
}
