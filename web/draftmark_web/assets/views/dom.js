import { isRightToLeft, language } from "../i18n.js";

// Strings become text nodes and never markup, so whatever a learner writes stays text.
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

// Replaces an element's children. Lists are flattened, and what is falsy is left out.
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

// For text that changes as the learner types. Whenever a node leaves the page, Chromium ends the
// current step of undo, and Ctrl+Z would then take back one letter at a time.
export function setText(element, text) {
  if (element.childNodes.length !== 1 || !(element.firstChild instanceof Text)) element.replaceChildren(text);
  else if (element.firstChild.data !== text) element.firstChild.data = text;
}

export const button = (label, onclick, properties = {}) => el("button", { type: "button", onclick, ...properties }, label);

export const unseen = (text) => el("span", { class: "unseen" }, text);

// For the English being taught, whatever the page's language. Browsers must not translate it.
export const ENGLISH = { lang: "en", dir: "ltr", translate: "no" };

export const english = (...children) => el("bdi", ENGLISH, children);

// A message, in which the English that it quotes stays English and left-to-right.
export function prose(message) {
  if (language === "en") return message;
  const isEnglish = (text) => !/[^\P{L}\p{Script=Latin}]/u.test(text);
  if (isRightToLeft() && isEnglish(message)) return english(message);
  const quoted = /((?<=\u2066)[^\u2069]+|(?<=“)[^“”„]+(?=”)|(?<=«)[^«»]+(?=»)|(?<=„)[^„“]+(?=“)|(?<=「)[^「」]+(?=」))/;
  const latin = /(-?[A-Za-z](?:[\w ,'’+\/-]*\w)?)/;
  const alternate = (text, pattern, between) =>
    text.split(pattern).map((part, index) => (index % 2 && isEnglish(part) ? english(part) : between(part)));
  return alternate(message, quoted, (rest) => (isRightToLeft() ? alternate(rest, latin, String) : rest));
}
