import { _, isRightToLeft, language, useCatalogue } from "./i18n.js";
import { feedbackView } from "./views/feedback.js";

const data = JSON.parse(document.getElementById("data").textContent);
useCatalogue(data.catalogue);
Object.assign(document.documentElement, { lang: language, dir: isRightToLeft() ? "rtl" : "ltr" });
document.title = document.querySelector("h1").textContent = _("Feedback: {name}", { name: isRightToLeft() ? `\u2068${data.title}\u2069` : data.title });
document.getElementById("feedback").append(feedbackView(data.feedback, data));
