// A whole reply. Its offsets are in UTF-16 or in code points.
import { el } from "./dom.js";
import { essayView } from "./essay.js";
import { levelView } from "./level.js";
import { feedbackNotices } from "./notices.js";

// Options: cutPoints; history (the scores so far); hintsFirst; apply(finding, suggestion);
// and extra(finding), which gives something more to put in a finding's note.
export function feedbackView(feedback, options) {
  const marked = feedback.errors || feedback.sentences || feedback.coherence;
  return el("div", { class: "stack" },
    feedbackNotices(feedback),
    feedback.score && levelView(feedback.score, options.cutPoints, options.history),
    marked ? essayView(feedback, options) : el("p", { class: "card written" }, feedback.text));
}
