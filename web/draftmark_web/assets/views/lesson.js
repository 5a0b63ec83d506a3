// A lesson's rule and examples.
import { _ } from "../i18n.js";
import { ENGLISH, el, prose, unseen } from "./dom.js";
import { refusalNotice } from "./notices.js";

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}'’]+/gu) ?? [];

// Whether a lesson's sentence has the very mistake of a finding whose answer the teacher withholds.
export function givesAway(sentence, withheld) {
  const words = new Set(wordsOf(sentence));
  return withheld.some((finding) => wordsOf(finding.text).length && wordsOf(finding.text).every((word) => words.has(word)));
}

export function ruleView(lesson, withheld) {
  const example = ({ wrong, right }) => el("li", {},
    el("p", { class: "wrong" }, unseen(`${_("Wrong")}: `), el("span", ENGLISH, wrong)),
    el("p", { class: "right" }, unseen(`${_("Right")}: `), el("span", ENGLISH, right)));
  return [
    el("h3", {}, prose(lesson.title), " ", el("span", { class: "tag" }, lesson.level)),
    el("p", {}, prose(lesson.rule)),
    lesson.first_language_note && el("p", { class: "aside" }, prose(lesson.first_language_note)),
    el("ul", { class: "examples", dir: "ltr" }, lesson.examples.filter(({ wrong }) => !givesAway(wrong, withheld)).map(example)),
  ];
}

export const lessonView = (promised, withheld) => promised.then((lesson) => ruleView(lesson, withheld), refusalNotice);
