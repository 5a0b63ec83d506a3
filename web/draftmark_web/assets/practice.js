import { Draft } from "./draft.js";
import { SAMPLE } from "./sample.js";
import { store, stored } from "./storage.js";
import { counted } from "./views/dom.js";
import { feedbackView } from "./views/feedback.js";
import { refusalNotice } from "./views/notices.js";

const LONGEST_WAIT_MS = 60_000;
const FIELDS = ["text", "prompt", "target"];

const byId = (id) => document.getElementById(id);
const draft = new Draft(byId("text"));
const welcome = byId("feedback").firstElementChild;
// The tab's own copy comes first, so that two tabs do not swap drafts on a reload.
const saved = stored("sessionStorage", "draftmark") ?? stored("localStorage", "draftmark") ?? {};
let history = saved.history ?? [];
let feedback = null;
let cutPoints = null;
let waiting = null;

function keep() {
  const state = { history, hints: byId("hints").checked };
  for (const name of FIELDS) state[name] = byId(name).value;
  const kept = store("localStorage", "draftmark", state);
  if (!store("sessionStorage", "draftmark", state)) store("sessionStorage", "draftmark", null);
  byId("count").textContent = counted(draft.wordCount, "word");
  byId("kept").textContent = !state.text ? "" : kept ? "Saved in this browser" : "This browser cannot save your text";
}

function draw() {
  if (!feedback) return byId("feedback").replaceChildren(welcome);
  const apply = (finding, suggestion) => draft.apply(finding, suggestion);
  const hintsFirst = byId("hints").checked;
  byId("feedback").replaceChildren(feedbackView(feedback, { cutPoints, history, hintsFirst, apply }));
}

async function ask(signal) {
  const key = byId("key").value.trim();
  store("sessionStorage", "draftmark-key", key);
  const response = await fetch("v1/feedback", {
    method: "POST",
    signal,
    headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key.replace(/[^ -~]/g, "?")}` }) },
    body: JSON.stringify({
      text: byId("text").value,
      prompt: byId("prompt").value.trim() || null,
      target_level: byId("target").value || null,
      offsets: "utf16",
    }),
  });
  const body = await response.json();
  if (!response.ok) throw body;
  cutPoints ??= (await (await fetch("v1/info", { signal })).json()).cut_points;
  return body;
}

function accept(reply) {
  const repeated = reply.text === feedback?.text && reply.score?.value === history.at(-1);
  if (reply.score && !repeated) history.push(reply.score.value);
  feedback = reply;
  draft.follow(feedback);
  keep();
  draw();
  byId("status").textContent = "Your feedback is ready.";
  byId("results").focus({ preventScroll: true });
  byId("results").scrollIntoView();
}

function refuse(problem) {
  byId("status").textContent = "";
  byId("problem").replaceChildren(refusalNotice(problem));
  if (problem.status === 401) {
    byId("key-field").hidden = false;
    byId("key").focus();
  }
}

async function check() {
  waiting?.abort();
  const own = (waiting = new AbortController());
  const timer = setTimeout(() => own.abort(), LONGEST_WAIT_MS);
  byId("problem").replaceChildren();
  showWaiting(true);
  const outcome = await ask(own.signal).then((reply) => () => accept(reply), (problem) => () => refuse(problem));
  clearTimeout(timer);
  if (waiting !== own) return;
  showWaiting(false);
  outcome();
}

function showWaiting(busy) {
  byId("check").textContent = busy ? "Checking…" : "Check my writing";
  byId("results").setAttribute("aria-busy", busy);
}

function startWith(fields) {
  const own = byId("text").value.trim();
  if (own && own !== SAMPLE.text && !confirm("This will remove the text that you have written. Go on?")) return false;
  for (const name of FIELDS) byId(name).value = fields[name] ?? "";
  [history, feedback, waiting] = [[], null, null];
  byId("problem").replaceChildren();
  showWaiting(false);
  keep();
  draw();
  return true;
}

for (const name of FIELDS) byId(name).value = saved[name] ?? byId(name).value;
byId("hints").checked = saved.hints ?? true;
byId("key").value = stored("sessionStorage", "draftmark-key") ?? "";
byId("count").textContent = counted(draft.wordCount, "word");

byId("writing").addEventListener("input", keep);
byId("writing").addEventListener("submit", (event) => { event.preventDefault(); check(); });
byId("text").addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && check());
byId("hints").addEventListener("change", draw);
byId("sample").addEventListener("click", () => startWith(SAMPLE) && check());
byId("clear").addEventListener("click", () => startWith({}) && byId("text").focus());
