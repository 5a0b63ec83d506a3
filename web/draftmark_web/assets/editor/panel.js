// Beside the text: the level, the checklist and what to do next.
import { _ } from "../i18n.js";
import { button, el, english, fill, setText, unseen } from "../views/dom.js";
import { findingsHeading, legend } from "../views/essay.js";
import { levelView } from "../views/level.js";
import { caveat, feedbackNotices } from "../views/notices.js";
import { reasonsView, traitsView, vocabularyView } from "../views/profile.js";
import { excerpt } from "../views/spans.js";
import { taskView } from "../views/task.js";
import { markName } from "./card.js";

export class Panel {
  #element;
  #editor;
  #outdated = el("p", { class: "outdated" });
  #rows = new Map();

  constructor(element, editor) {
    this.#element = element;
    this.#editor = editor;
    element.classList.add("panel", "card");
    element.tabIndex = -1;
  }

  draw(marks, { cutPoints, history }) {
    this.#rows.clear();
    if (!marks) return fill(this.#element, welcome());
    const { feedback } = marks;
    const light = (spans) => this.#editor.light(spans);
    this.#outdated.textContent = _("This feedback is for your earlier text.");
    fill(this.#element,
      this.#outdated,
      feedbackNotices(feedback),
      feedback.score && levelView(feedback.score, cutPoints, history),
      taskView(feedback, light),
      feedback.errors && this.#findings(marks),
      this.#advice(marks),
      reasonsView(feedback.score, light),
      traitsView(feedback),
      vocabularyView(feedback.score),
      marks.sentences.length && this.#shading(marks),
      caveat());
  }

  update(isOutdated) {
    this.#outdated.hidden = !isOutdated;
    for (const [{ status }, row] of this.#rows) {
      if (row.dataset.status === status) continue;
      row.dataset.status = status;
      setText(row.lastChild, { fixed: _("Corrected"), changed: _("Changed") }[status] ?? "");
    }
  }

  #list(marks, type) {
    const row = (mark) => {
      const words = excerpt(mark.item.text, 4);
      this.#rows.set(mark, button([words && english(words), " ", el("small", {}, markName(mark)), " ", unseen("")],
        () => this.#editor.open(mark), { class: mark.type === "advice" ? "to-consider" : "to-correct" }));
      return el("li", {}, this.#rows.get(mark));
    };
    const listed = marks.shown.filter((mark) => mark.type === type);
    return listed.length && el("ul", { class: "to-do" }, listed.map(row));
  }

  #findings(marks) {
    const editor = this.#editor;
    const { heldBackCount, ignoredCount } = marks;
    const link = (label, onclick) => button(label, onclick, { class: "plain" });
    return el("section", {},
      el("div", { class: "headline" },
        el("h2", {}, heldBackCount ? _("Correct these first") : findingsHeading(marks.findings.length)),
        marks.findings.length && button(_("Practise"), () => editor.practise(), { class: "small" })),
      this.#list(marks, "finding"),
      el("p", { class: "links" },
        heldBackCount && link(_("Show the rest ({count})", { count: heldBackCount }), () => editor.showAll()),
        (ignoredCount || editor.knownWords.length) && link(_("Stop ignoring"), () => editor.stopIgnoring())));
  }

  #advice(marks) {
    const list = this.#list(marks, "advice");
    return list && el("section", {}, el("h2", {}, _("Ideas to make it better")), list);
  }

  #shading(marks) {
    const key = legend();
    const onchange = ({ target }) => {
      key.hidden = !target.checked;
      this.#editor.shade(target.checked);
    };
    key.hidden = !marks.shadesSentences;
    return el("section", {},
      el("label", { class: "choice" }, el("input", { type: "checkbox", checked: marks.shadesSentences, onchange }), _("Colour my sentences from weak to strong")),
      key);
  }
}

function welcome() {
  return el("section", { class: "welcome" },
    el("h2", {}, _("Your feedback will appear here")),
    el("ol", {},
      el("li", {}, _("Your level, from A1 to C2, and what to work on next.")),
      el("li", {}, _("A checklist that shows if you did the task.")),
      el("li", {}, _("Your mistakes, underlined in your text. Each has a hint and a short lesson."))),
    el("p", { class: "quiet" }, _("Change your text and check again as often as you like.")));
}
