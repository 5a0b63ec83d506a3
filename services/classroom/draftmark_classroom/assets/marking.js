// The teacher's screen. Comments, the level and dismissals are saved as they are made.
import { store, stored } from "../storage.js";
import { button, el, fill, setText } from "../views/dom.js";
import { feedbackView } from "../views/feedback.js";
import { notice } from "../views/notices.js";
import { Autosave, backupName } from "./autosave.js";
import { Passages } from "./passages.js";
import { embedded, post } from "./server.js";

const LONGEST_QUOTE = 160;

const byId = (id) => document.getElementById(id);
const [form, data, marking] = [byId("review"), embedded("data"), embedded("marking")];
const { comment, seen, level, seen_level: seenLevel } = form.elements;
const path = `/revisions/${data.revision}`;
const [kept, trouble] = [byId("kept"), byId("problem")];
const autosaves = [];
const boxes = new Map();
let isLeaving = false;

if (data.feedback) fill(byId("feedback"), feedbackView(data.feedback, { ...data, extra: findingTools }));
const passages = new Passages(byId("feedback"), marking.text);
const commented = new Highlight();
CSS.highlights.set("commented", commented);

// The choice holds for the whole pile.
const unmarked = byId("unmarked");
unmarked.checked = stored("sessionStorage", "draftmark unmarked");
unmarked.addEventListener("change", () => store("sessionStorage", "draftmark unmarked", unmarked.checked));

const isSaved = () => autosaves.every((one) => one.isSaved);
const saveAll = () => Promise.all(autosaves.map((one) => one.save()));

function report() {
  const problem = autosaves.find((one) => one.problem)?.problem;
  setText(kept, problem ? "Not saved" : isSaved() ? "Saved" : "Saving…");
  const words = problem?.code === "sign_in_needed"
    ? "You were signed out. Reload this page to sign in: what you typed is kept in this tab."
    : problem && (problem.detail ?? "We cannot reach the server. What you typed is kept in this tab, and we will keep trying.");
  if (trouble.textContent !== (words ?? "")) fill(trouble, words && notice(words, "bad"));
}

function keepSaved(field, base, part, send) {
  const autosave = new Autosave(field, { name: backupName(form, part), base, send, report });
  autosaves.push(autosave);
  return autosave;
}

// If another window has written too, the server answers with both texts.
const commentSender = (field, base, url, fields) => async (typed) => {
  const reply = await post(form, url, { ...fields, comment: typed, seen: base.value }, { keepalive: typed.length < 5000 });
  const isMerged = reply.comment !== typed.trim() && field.value === typed;
  if (isMerged) field.value = reply.comment;
  base.value = isMerged ? reply.comment : typed;
  return { text: base.value };
};

function passageBox(span, text = "") {
  const part = `${span.start}-${span.end}`;
  if (boxes.has(part)) return boxes.get(part);
  const words = passages.words(span);
  const quote = words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE)}…` : words;
  const [field, base] = [el("textarea", { rows: 2, maxlength: 10000, dir: "auto" }, text), { value: text }];
  const autosave = keepSaved(field, base, part, commentSender(field, base, `${path}/comments`, span));
  const ranges = passages.rangesOf(span);
  const box = el("div", { class: "passage" }, el("label", {}, el("blockquote", {}, quote), field), button("Remove", remove, { class: "plain" }));
  async function remove() {
    field.value = "";
    await autosave.save();
    if (!autosave.isSaved) return;
    for (const range of ranges) commented.delete(range);
    boxes.delete(part);
    box.remove();
    comment.focus({ preventScroll: true });
  }
  for (const range of ranges) commented.add(range);
  byId("passages").append(box);
  boxes.set(part, field);
  autosave.restore();
  return field;
}

function findingTools(finding) {
  const dismissal = button("", toggle, { class: "plain" });
  const draw = () => {
    dismissal.textContent = finding.dismissed ? "Dismissed. Show it to the learner again" : "Dismiss as wrong";
    dismissal.classList.toggle("dismissed", finding.dismissed);
  };
  async function toggle() {
    const dismissed = !finding.dismissed;
    try {
      await post(form, `${path}/mistakes/${finding.mistake}`, { dismissed });
      finding.dismissed = dismissed;
      draw();
    } catch {
      dismissal.textContent = "Not saved. Try again, or reload the page";
    }
  }
  draw();
  return el("p", { class: "links" }, dismissal,
    finding.text && button("Comment", () => passageBox(passages.inCodePoints(finding)).focus(), { class: "plain" }),
    finding.lesson && el("a", { href: `/lessons/${finding.lesson}` }, "Lesson"));
}

// The offer appears under the selected words.
let selected = null;
const offer = button("Comment on this", () => {
  passageBox(selected).focus();
  offer.hidden = true;
}, { class: "primary small offer", hidden: true, onpointerdown: (event) => event.preventDefault() });
byId("feedback").append(offer);
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const range = selection.rangeCount && !selection.isCollapsed && selection.getRangeAt(0);
  const span = range && passages.spanOf(range);
  offer.hidden = !span;
  if (!span) return;
  selected = span;
  const [words, frame] = [[...range.getClientRects()].at(-1), byId("feedback").getBoundingClientRect()];
  offer.style.top = `${words.bottom - frame.top + 8}px`;
  offer.style.left = `${Math.max(0, Math.min(words.left - frame.left, frame.width - offer.offsetWidth))}px`;
});

keepSaved(comment, seen, "comment", commentSender(comment, seen, `${path}/review`)).restore();
level.defaultValue = level.value;
const levelSaving = keepSaved(level, seenLevel, "level", async (chosen) => {
  await post(form, `${path}/review`, { level: chosen });
  seenLevel.value = chosen;
  return {};
});
level.addEventListener("change", () => levelSaving.save());
levelSaving.restore();
for (const { start, end, comment: text } of marking.passages) passageBox({ start, end }, text);
for (const name of backupNames()) {
  const [, start, end] = (name.startsWith(backupName(form)) && /(\d+)-(\d+)$/.exec(name)) || [];
  if (end) passageBox({ start: Number(start), end: Number(end) });
}

form.addEventListener("submit", async (event) => {
  if (isLeaving) return;
  event.preventDefault();
  await saveAll();
  isLeaving = isSaved();
  // A form cannot be sent again while its first event is still being handled.
  if (isLeaving) setTimeout(() => form.requestSubmit(event.submitter));
});
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || isSaved() || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  await saveAll();
  location.assign(link.href);
});
addEventListener("beforeunload", (event) => {
  if (!form.isConnected || isSaved()) return;
  saveAll();
  event.preventDefault();
});

function backupNames() {
  try {
    return Object.keys(sessionStorage);
  } catch {
    return []; // A browser may forbid storage inside a learning platform's frame.
  }
}
