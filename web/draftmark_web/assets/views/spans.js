// The spans of a reply, as the pages need them.

// The reply with every span in UTF-16, which is how JavaScript and a text area count.
export function inUtf16(feedback) {
  if (feedback.offsets === "utf16") return feedback;
  const starts = [0];
  for (const letter of feedback.text) starts.push(starts.at(-1) + letter.length);
  const convert = (name, value) => (["start", "end"].includes(name) && typeof value === "number" ? starts[value] : value);
  return { ...JSON.parse(JSON.stringify(feedback), convert), offsets: "utf16" };
}

// The notes and the weak transitions: all advice that is no error, in the text's order.
export function adviceOf(feedback) {
  const weakLinks = (feedback.coherence?.transitions ?? []).filter((transition) => transition.message)
    .map((transition) => ({ ...transition, kind: "weak_link", text: feedback.text.slice(transition.start, transition.end) }));
  return [...(feedback.notes ?? []), ...weakLinks].sort((a, b) => a.start - b.start);
}

export function evidenceOf(feedback) {
  return [...(feedback.score?.reasons ?? []), ...(feedback.task?.points ?? [])].flatMap((one) => one.evidence ?? []);
}

export function excerpt(text, mostWords = 6) {
  const words = text.trim().split(/\s+/);
  return words.slice(0, mostWords).join(" ") + (words.length > mostWords ? "…" : "");
}
