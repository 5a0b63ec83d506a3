// "Practise": a few minutes on a learner's commonest errors. Their sentences come first, then the lessons' exercises.
import { _ } from "../i18n.js";
import { ENGLISH, button, el, fill, prose } from "../views/dom.js";
import { givesAway, ruleView } from "../views/lesson.js";
import { categoryName } from "../views/names.js";
import { sentencesOf } from "./diff.js";

const MOST_TOPICS = 3;
const SENTENCES_A_TOPIC = 2;
const MOST_EXERCISES = 6;
const MOST_CONTEXT = 120;
const LONGEST_LESSON_WAIT_MS = 10_000;

// `goTo(mark)` opens a finding in the text.
export async function openPractice({ findings, feedback }, fetchLesson, goTo) {
  const body = el("div", { class: "stack", tabindex: -1 }, el("h2", {}, _("Practise")), el("progress", { "aria-hidden": true }));
  const dialog = el("dialog", { class: "practice card", "aria-label": _("Practise"), onclose: () => dialog.remove() },
    body, el("p", { class: "corner" }, button("×", () => dialog.close(), { class: "icon", "aria-label": _("Close") })));
  document.body.append(dialog);
  dialog.showModal();

  const topics = commonest(findings);
  const withheld = findings.map(({ item }) => item).filter((item) => !item.suggestions);
  const ids = topics.map(([{ item }]) => item.lesson).filter((id) => id && fetchLesson);
  // A lesson that cannot be fetched leaves the learner's sentences to practise.
  const tooLate = new Promise((resolve) => setTimeout(resolve, LONGEST_LESSON_WAIT_MS));
  const lessons = (await Promise.all(ids.map((id) => Promise.race([fetchLesson(id).catch(() => null), tooLate])))).filter(Boolean);
  const leave = (mark) => { dialog.close(); goTo(mark); };
  const questions = [
    ...topics.flatMap((marks) => marks.slice(0, SENTENCES_A_TOPIC)).map((mark) => (settle) => sentenceQuestion(mark, feedback, settle, leave)),
    ...lessons.flatMap((lesson) => shuffled(lesson.exercises)
      .filter(({ text, choices }) => !choices.some((choice) => givesAway(text.replace("___", choice), withheld)))
      .slice(0, MOST_EXERCISES / lessons.length)
      .map((exercise) => (settle) => lessonQuestion(exercise, ruleView(lesson, withheld), settle))),
  ];
  ask(questions, body, () => dialog.close());
}

// The findings by lesson, or by category where there is none. Each mistake is there once.
function commonest(findings) {
  const topics = new Map();
  for (const mark of findings) {
    const topic = mark.item.lesson ?? mark.item.category;
    topics.set(topic, [...(topics.get(topic) ?? []), mark]);
  }
  return [...topics.values()].sort((a, b) => b.length - a.length).slice(0, MOST_TOPICS)
    .map((marks) => [...new Map(marks.map((mark) => [mark.item.text, mark])).values()]);
}

const shuffled = (items) => items.map((item) => [Math.random(), item]).sort(([a], [b]) => a - b).map(([, item]) => item);

// A question calls `settle(isRight)` at each try, and the first try counts.
function ask(questions, body, close, results = []) {
  const number = results.length + 1;
  if (number > questions.length) {
    const tried = results.filter((result) => result !== null);
    fill(body, el("h2", {}, _("Practice finished")),
      tried.length && el("p", {}, _("Right first time: {right} of {count}", { right: tried.filter(Boolean).length, count: tried.length })),
      button(_("Back to my text"), close, { class: "primary" }));
  } else {
    let result = null;
    const next = button(_("Next"), () => ask(questions, body, close, [...results, result]));
    const settle = (isRight) => {
      result ??= isRight;
      if (!isRight) return;
      next.className = "primary";
      next.focus();
    };
    fill(body, el("h2", {}, _("Question {number} of {count}", { number, count: questions.length })),
      el("progress", { max: questions.length, value: number - 1, "aria-hidden": true }),
      questions[number - 1](settle), el("p", { class: "actions" }, next));
  }
  (body.querySelector("input") ?? body).focus();
}

function sentenceQuestion(mark, { text, sentences }, settle, leave) {
  const { item } = mark;
  const sentence = (sentences ?? sentencesOf(text)).find(({ end }) => end > item.start) ?? item;
  const before = text.slice(Math.max(sentence.start, item.start - MOST_CONTEXT), item.start);
  const after = text.slice(item.end, Math.min(sentence.end, item.end + MOST_CONTEXT));
  const shown = [
    el("p", { class: "kind" }, _("From your text"), " · ", categoryName(item.category)),
    el("p", { class: "written", ...ENGLISH }, before, el("span", { class: "finding current" }, item.text), after),
    el("p", {}, prose(item.hint)),
  ];
  // With hints only there is no answer to compare with. The next check of the text says if it is right.
  if (!item.suggestions) return [shown, button(_("Correct it in my text"), () => leave(mark))];

  const input = el("input", { ...ENGLISH, value: item.text, spellcheck: "false", autocapitalize: "off", autocorrect: "off", autocomplete: "off" });
  const verdict = el("div", { role: "status" });
  const plain = (words) => words.replaceAll("’", "'").replace(/\s+/g, " ").trim();
  const explain = (kind, opening) => fill(verdict, el("p", { class: `notice ${kind}` }, opening, " ", prose(item.message)));
  const reveal = () => {
    input.value = item.suggestions[0];
    explain("", "");
    settle(false);
    input.focus();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const isRight = item.suggestions.some((fix) => [fix, before + fix + after].map(plain).includes(plain(input.value)));
    if (isRight) explain("good", `✓ ${_("That is right.")}`);
    else fill(verdict, el("p", { class: "notice" }, _("That is not our answer. Try again."), " ", button(_("Show answer"), reveal, { class: "plain" })));
    settle(isRight);
  };
  return [shown, el("form", { class: "attempt", onsubmit }, el("label", {}, _("Correct the underlined words"), input), el("button", {}, _("Check"))), verdict];
}

function lessonQuestion({ text, choices, answer, why }, rule, settle) {
  const [before, after] = text.split("___");
  const gap = el("span", { class: "gap" }, "___");
  const verdict = el("div", { role: "status" });
  const choose = (choice, chosen) => {
    const isRight = choice === answer;
    chosen.className = isRight ? "fix" : "missed";
    if (isRight) gap.textContent = choice;
    fill(verdict, isRight
      ? el("p", { class: "notice good" }, `✓ ${_("That is right.")} `, prose(why))
      : el("p", { class: "notice" }, _("That is not our answer. Try again.")));
    settle(isRight);
  };
  return [
    el("p", { class: "kind" }, _("Choose the right words")),
    el("p", { class: "written", ...ENGLISH }, before, gap, after),
    el("p", { class: "actions", ...ENGLISH }, shuffled(choices).map((choice) => button(choice || "—", (event) => choose(choice, event.currentTarget)))),
    verdict,
    el("details", {}, el("summary", {}, _("Learn the rule")), el("div", { class: "lesson" }, rule)),
  ];
}
