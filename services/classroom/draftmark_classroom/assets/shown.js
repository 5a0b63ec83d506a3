import { feedbackView } from "../views/feedback.js";

// Draws the feedback that the server put in the page, and returns it.
export function showFeedback(options) {
  const data = JSON.parse(document.getElementById("data")?.textContent ?? "null");
  if (data) document.getElementById("feedback").replaceChildren(feedbackView(data.feedback, { ...data, ...options }));
  return data?.feedback;
}
