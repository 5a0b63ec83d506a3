// A whole reply, to be read or printed. Its offsets are in UTF-16 or in code points.
import { _ } from "../i18n.js";
import { ENGLISH, el } from "./dom.js";
import { essayView } from "./essay.js";
import { levelView } from "./level.js";
import { feedbackNotices } from "./notices.js";
import { reasonsView, traitsView, vocabularyView } from "./profile.js";
import { inUtf16 } from "./spans.js";
import { taskView } from "./task.js";

// `history` is the scores so far, and `extra(finding)` gives something more to put in a finding's note.
export function feedbackView(reply, { cutPoints, history, prompt, extra }) {
  const feedback = inUtf16(reply);
  const { score } = feedback;
  const { view, light } = essayView(feedback, extra);
  const card = (...sections) => sections.some(Boolean) && el("div", { class: "card halves summary" }, sections);
  return el("div", { class: "stack" },
    prompt && el("section", { class: "card" }, el("h2", {}, _("The question")), el("p", { class: "prompt", ...ENGLISH }, prompt)),
    feedbackNotices(feedback),
    card(score && levelView(score, cutPoints, history), taskView(feedback, light), reasonsView(score, light)),
    view,
    card(traitsView(feedback), vocabularyView(score)));
}
