// The marks of one reply: which of them are shown, and where each stands in the text as it is now.
import { adviceOf, inUtf16 } from "../views/spans.js";
import { signatureOf } from "./ignored.js";
import { Tracking } from "./tracking.js";

const MOST_FOR_A_BEGINNER = 5;
const SEES_EVERYTHING = ["B2", "C1", "C2"];
const LONGEST_UNDERLINE = 60;

// A mark is {type, item, start, end, status}. Its type is `finding`, `advice`, `suspect` or `sentence`.
export class Marks {
  #all;
  #ignored;
  #tracking;
  feedback;
  showsAll;
  shadesSentences = false;
  sentences;

  constructor(reply, ignored) {
    const feedback = (this.feedback = inUtf16(reply));
    const marks = (type, items) => (items ?? []).map((item) => ({ type, item, signature: signatureOf(item, feedback.text) }));
    this.#all = [...marks("finding", feedback.errors), ...marks("advice", adviceOf(feedback)), ...marks("suspect", feedback.suspects)];
    this.#ignored = ignored;
    this.sentences = (feedback.sentences ?? []).map((item) => ({ type: "sentence", item }));
    this.showsAll = SEES_EVERYTHING.includes(feedback.score?.cefr);
    this.choose();
  }

  // Sets `findings` (all that are not ignored, the most important first) and `shown`.
  choose() {
    const kept = this.#all.filter((mark) => !this.#ignored.has(mark));
    this.ignoredCount = this.#all.length - kept.length;
    this.findings = kept.filter(({ type }) => type === "finding").sort((a, b) => (a.item.priority ?? 0) - (b.item.priority ?? 0));
    const heldBack = new Set(this.showsAll ? [] : this.findings.slice(MOST_FOR_A_BEGINNER));
    this.heldBackCount = heldBack.size;
    this.shown = kept.filter((mark) => !heldBack.has(mark) && !(heldBack.size && mark.type === "suspect"))
      .sort((a, b) => a.item.start - b.item.start);
  }

  // A finding that was held back may be asked for by name.
  reveal(mark) {
    if (mark.type === "sentence" || this.shown.includes(mark)) return false;
    this.showsAll = true;
    this.choose();
    return true;
  }

  follow(text) {
    const tracking = (this.#tracking = new Tracking(this.feedback, text));
    for (const mark of [...this.#all, ...(this.shadesSentences ? this.sentences : [])]) {
      Object.assign(mark, tracking.locate(mark.item));
      // Advice on a whole sentence or paragraph outlives a correction inside it.
      if (isLong(mark)) mark.status = mark.end - mark.start < LONGEST_UNDERLINE / 2 ? "changed" : "open";
    }
  }

  place(span) {
    return this.#tracking.place(span);
  }

  get toVisit() {
    return this.shown.filter(({ status }) => status === "open" || status === "stale");
  }

  // The mark at the caret. The narrowest wins, so a word comes before the sentence around it.
  at(offset, text) {
    const width = ({ start, end }) => end - start;
    return this.#drawn().filter((mark) => underlined(mark, text).start <= offset && offset <= underlined(mark, text).end)
      .sort((a, b) => width(a) - width(b))[0];
  }

  decorations(text) {
    const name = ({ type, item, status }) =>
      type === "sentence" ? `sentence ${item.band}` : `${type === "advice" ? "advised" : type} ${status}`;
    return this.#drawn().map((mark) => ({ ...underlined(mark, text), name: name(mark) }));
  }

  #drawn() {
    return [...this.shown, ...(this.shadesSentences ? this.sentences : [])].filter(({ status }) => status !== "changed");
  }
}

const isLong = ({ type, item }) => type === "advice" && !item.suggestions?.length && item.end - item.start > LONGEST_UNDERLINE;

// Advice on a long stretch underlines its first words, and lights the rest when it is opened.
function underlined(mark, text) {
  const { start, end } = mark;
  return isLong(mark) ? { start, end: start + text.slice(start, end).match(/^(\s*\S+){0,3}/)[0].length } : { start, end };
}
