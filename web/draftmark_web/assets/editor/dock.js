// The line that stays at the foot of the screen: the word count, the level, the checklist and Next.
import { _ } from "../i18n.js";
import { button, el, fill, setText, unseen } from "../views/dom.js";
import { feedbackNotices } from "../views/notices.js";
import { lengthVerdict, tick, wordRangeName } from "../views/task.js";

export class Dock {
  #editor;
  #notice = el("div", { class: "first-notice" });
  #count = el("span", { class: "count" });
  #verdict = el("span", { class: "verdict" });
  #aim = el("span", { class: "aim" });
  #left = el("span", { class: "number" });
  #summary;
  #next;

  constructor(element, editor) {
    this.#editor = editor;
    this.#summary = button("", () => editor.showPanel(), { class: "glance" });
    this.#next = button("", () => editor.step(1), { class: "small next-mark", "aria-keyshortcuts": "F8", title: "F8" });
    element.prepend(this.#notice);
    element.append(el("p", { class: "standing" }, el("span", { class: "length quiet" }, this.#count, this.#verdict, this.#aim), this.#summary, this.#next));
  }

  draw(feedback) {
    const points = feedback?.task?.points ?? [];
    const done = points.filter(({ status }) => status === "covered").length;
    this.#summary.hidden = !feedback;
    fill(this.#summary,
      feedback?.score ? [unseen(`${_("Your level")}: `), el("strong", {}, feedback.score.cefr)] : _("Feedback"),
      points.length && [
        el("span", { class: "ticks" }, points.length > 4 ? [tick("covered"), `${done}/${points.length}`] : points.map(({ status }) => tick(status))),
        unseen(_("Parts of the task done: {done} of {count}", { done, count: points.length }))]);
    fill(this.#next, _("Next"), " ", this.#left);
    // On a narrow screen the panel is far below, and a learner must see why there is no level.
    fill(this.#notice, feedback && feedbackNotices(feedback).find(Boolean));
  }

  update(marks, isOutdated) {
    const { wordCount: count, options } = this.#editor;
    const [fewest, most] = options.wordRange ?? [];
    const range = fewest || most ? { fewest, most } : marks?.feedback.task?.word_range;
    const verdict = range && count && lengthVerdict(count, range);
    const left = marks?.toVisit.length;
    setText(this.#count, _("Words: {count}", { count }));
    setText(this.#verdict, verdict ? ` (${verdict})` : "");
    setText(this.#aim, range ? ` · ${wordRangeName(range)}` : "");
    setText(this.#left, `${left}`);
    this.#notice.hidden = isOutdated || !this.#notice.firstChild;
    this.#summary.classList.toggle("old", isOutdated);
    this.#next.hidden = !left;
  }
}
