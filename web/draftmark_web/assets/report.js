import { feedbackView } from "./views/feedback.js";

const data = JSON.parse(document.getElementById("data").textContent);
document.getElementById("feedback").append(feedbackView(data.feedback, data));
