// Partial replies, flags and refusals, in plain words.
import { el } from "./dom.js";

const PART_NAMES = {
  score: "your level",
  sentences: "your sentences",
  errors: "your mistakes",
  coherence: "how your ideas connect",
};

const REFUSALS = {
  empty_text: "Write something first.",
  text_too_long: "This text is too long. Check one part at a time (up to 50,000 characters).",
  body_too_large: "This text is too long. Check one part at a time (up to 50,000 characters).",
  key_needed: "This site needs an access key. Ask your teacher for it, and type it above.",
  invalid_key: "That access key is not right. Check it and try again.",
  invalid_token: "That access key is not right. Check it and try again.",
  token_expired: "That access key is too old. Ask for a new one.",
  rate_limited: "You have checked many times in a short time. Wait a moment, then try again.",
  busy: "Many people are checking their writing now. Wait a moment, then try again.",
};
const NO_ANSWER = "We cannot check your writing right now. Your text is safe. Please try again soon.";

export const notice = (text, kind = "") => el("p", { class: `notice ${kind}` }, text);

export function refusalNotice(problem) {
  const own = problem?.status < 500 ? problem.detail : NO_ANSWER;
  return notice(REFUSALS[problem?.code] ?? own, "bad");
}

export function feedbackNotices(feedback) {
  const missing = Object.keys(PART_NAMES).filter((part) => feedback.parts[part] === "unavailable");
  const names = new Intl.ListFormat("en-GB").format(missing.map((part) => PART_NAMES[part]));
  return [
    missing.length && notice(`This time we could not check ${names}. Try again in a moment.`),
    ...(feedback.flags ?? []).map((flag) => notice(flag.message)),
  ];
}
