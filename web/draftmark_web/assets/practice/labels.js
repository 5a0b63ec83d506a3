// The practice page's words, in the learner's language.
import { _, isRightToLeft, language } from "../i18n.js";
import { el, fill } from "../views/dom.js";

const byId = (id) => document.getElementById(id);

// `languages` has each language's name in that language, by its code.
export function drawLabels(languages) {
  const labels = {
    heading: _("Practise your writing"),
    language: _("Language"),
    reference: _("API reference"),
    open: _("Open a file"),
    sample: _("Try a sample"),
    clear: _("Start again"),
    settings: _("Target level, first language and hints"),
    prompt: _("Task (optional)"),
    target: _("Target level"),
    firstLanguage: _("My first language"),
    hints: _("Hints first: let me try before I see the answer"),
    text: _("Your text"),
    key: _("Access key"),
    check: _("Check my writing"),
    others: _("Your other drafts"),
    privacy: _("The server does not keep what you write."),
    none: _("None"),
  };
  for (const element of document.querySelectorAll("[data-label]")) element.textContent = labels[element.dataset.label];
  Object.assign(document.documentElement, { lang: language, dir: isRightToLeft() ? "rtl" : "ltr" });
  document.title = `Draftmark: ${labels.heading}`;
  byId("results").setAttribute("aria-label", _("Feedback"));
  byId("prompt").placeholder = _("What question are you answering?");
  byId("text").placeholder = _("Write or paste your English here, or drop a file. Write 25 words or more to get a level.");

  const options = Object.entries(languages);
  const option = ([code, name]) => el("option", { value: code, lang: code }, name);
  const firstLanguage = byId("firstLanguage").value;
  fill(byId("language"), options.map(option)).value = language;
  fill(byId("firstLanguage"), el("option", { value: "" }, _("Another language")),
    options.filter(([code]) => code !== "en").map(option)).value = firstLanguage;
}
