import { _, loadLanguage } from "../i18n.js";
import { el } from "../views/dom.js";
import { feedbackView } from "../views/feedback.js";
import { embedded } from "./server.js";

await loadLanguage(document.documentElement.lang);
const data = embedded("data");
const lessonLink = ({ lesson }) => lesson && el("p", { class: "links" }, el("a", { href: `/lessons/${lesson}` }, _("Learn the rule")));
if (data.feedback) document.getElementById("feedback").replaceChildren(feedbackView(data.feedback, { ...data, extra: lessonLink }));
