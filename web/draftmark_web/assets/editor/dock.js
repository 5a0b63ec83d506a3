// The line that stays at the foot of the screen: the word count, the level, the checklist and Next.
import { _ } from "../i18n.js";
import { button, el, fill, unseen } from "../views/dom.js";
import { lengthVerdict, tick, wordRangeName } from "../views/task.js";

export class Dock {
  #editor;
  #count = el("span", { class: "count quiet" });
  #summary;
  #next;

  constructor(element, editor) {
    this.#editor = editor;
    this.#summary = button("", () => editor.showPanel(), { class: "glance" });
    this.#next = button("", () => editor.step(1), { class: "small next-mark", "aria-keyshortcuts": "F8", title: "F8" });
    element.append(el("p", { class: "standing" }, this.#count, this.#summary, this.#next));
    // The browser then keeps the caret and the focus clear of the dock.
    new ResizeObserver(() => document.documentElement.style.setProperty("--dock", `${element.offsetHeight}px`)).observe(element);
  }

  draw(feedback) {
    const points = feedback?.task?.points ?? [];
    const done = points.filter(({ status }) => status === "covered").length;
    this.#summary.hidden = !feedback;
    fill(this.#summary,
      feedback?.score ? [unseen(`${_("Your level")}: `), el("strong", {}, feedback.score.cefr)] : _("Feedback"),
      points.length && [
        el("span", { class: "ticks" }, points.length > 4 ? [tick("covered"), `${done}/${points.length}`] : points.map(({ status }) => tick(status))),
        unseen(_("Parts of the task done: {done} of {count}", { done, count: points.length }))],
      feedback?.flags?.length && el("span", { class: "tick unsure", "aria-hidden": true }, "!"));
  }

  update(marks, isOutdated) {
    const { wordCount: count, options } = this.#editor;
    const [fewest, most] = options.wordRange ?? [];
    const range = fewest || most ? { fewest, most } : marks?.feedback.task?.word_range;
    const verdict = range && count && lengthVerdict(count, range);
    const left = marks?.toVisit.length;
    fill(this.#count, _("Words: {count}", { count }), verdict && ` (${verdict})`, range && el("span", { class: "aim" }, ` · ${wordRangeName(range)}`));
    this.#summary.classList.toggle("old", isOutdated);
    this.#next.hidden = !left;
    fill(this.#next, _("Next"), " ", el("span", { class: "number" }, `${left}`));
  }
}
