// Partial replies, flags and refusals, in plain words.
import { _, language } from "../i18n.js";
import { el, prose } from "./dom.js";

export const notice = (text, kind = "") => el("p", { class: `notice ${kind}` }, prose(text));

export function refusalNotice(problem) {
  const tooLong = _("This text is too long. Check one part at a time (up to 50,000 characters).");
  const tooBig = _("This file or text is too big. Check one part at a time.");
  const wrongKey = _("That access key is not right. Check it and try again.");
  const tooSlow = _("The server took too long to answer. Your text is safe. Try again.");
  const unreadable = _("We cannot read this file. Copy its text and paste it here.");
  const causes = {
    empty_text: _("There is no text to check. Write something first."),
    text_too_long: tooLong,
    body_too_large: tooBig,
    file_too_large: tooBig,
    unsupported_file: _("We cannot open this kind of file. Use .docx, .odt, .pdf or .txt."),
    scanned_file: _("This file is a picture of a page, so we cannot read its words. Please type them."),
    encrypted_file: _("This file has a password. Save a copy with no password, and try again."),
    broken_file: unreadable,
    document_too_complex: unreadable,
    key_needed: _("This site needs an access key. Ask your teacher for it."),
    invalid_key: wrongKey,
    invalid_token: wrongKey,
    token_expired: _("That access key is too old. Ask for a new one."),
    rate_limited: _("You have checked many times in a short time. Wait a moment, then try again."),
    busy: _("Many people are checking their writing now. Wait a moment, then try again."),
    offline: _("You are offline. Your text is safe. Connect to the internet, then try again."),
    unreachable: _("We cannot reach the server. It may be stopped. Your text is safe. Try again soon."),
    timeout: tooSlow,
    deadline: tooSlow,
  };
  const other = (problem?.status < 500 && problem.detail) || _("The checker is not working right now. Your text is safe. Try again soon.");
  return notice(causes[problem?.code] ?? other, "bad");
}

export function feedbackNotices(feedback) {
  const names = {
    score: _("your level"),
    sentences: _("your sentences"),
    errors: _("your mistakes"),
    coherence: _("how your ideas connect"),
  };
  const missing = Object.keys(names).filter((part) => feedback.parts[part] === "unavailable");
  const parts = new Intl.ListFormat(language === "en" ? "en-GB" : language).format(missing.map((part) => names[part]));
  return [
    missing.length && notice(_("This time we could not check {parts}. Try again in a moment.", { parts })),
    ...(feedback.flags ?? []).map((flag) => notice(flag.message)),
  ];
}

export const caveat = () => el("p", { class: "quiet" }, _("A computer made this feedback. It misses some mistakes, and it can be wrong."));
