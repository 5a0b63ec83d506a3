// Saves as the learner types. Until the server has said so, the text is also kept in the tab.
import { Draft } from "../draft.js";
import { store, stored } from "../storage.js";
import { counted } from "../views/dom.js";
import { notice } from "../views/notices.js";
import { showFeedback } from "./shown.js";

const PAUSE_MS = 1500;
const RETRY_MS = 5000;
const LONGEST_WAIT_MS = 15_000;
const TROUBLES = {
  401: "You were signed out, so your last changes are not saved. Choose “Save” to sign in again.",
  409: "This text was also changed in another window. Choose “Save” to compare the two.",
  offline: "We cannot reach the server, so your last changes are not saved yet. Keep this page open. We will keep trying.",
  other: "Your last changes are not saved. Choose “Save” to see why.",
};

const byId = (id) => document.getElementById(id);
const form = byId("writing");
const { text, version, owner } = form.elements;
const draft = new Draft(text);
const backupName = `draftmark ${owner.value} ${location.pathname}`;
let savedText = text.defaultValue;
let saving = Promise.resolve();
let timer;
let leaving = false;

function show() {
  const [count, fewest, most] = [draft.wordCount, Number(text.dataset.fewest), Number(text.dataset.most)];
  const verdict = count > most ? " (too many)" : count && count < fewest ? " (too few)" : "";
  byId("count").textContent = `${counted(count, "word")}${verdict} · Aim for `;
}

function backUp() {
  store("sessionStorage", backupName, text.value === savedText ? null : { text: text.value, version: version.value });
}

// Returns the trouble, if there was any.
async function send() {
  const sent = text.value;
  if (sent === savedText) return null;
  const body = new URLSearchParams(new FormData(form));
  body.set("action", "autosave");
  try {
    const response = await fetch(location.pathname, { method: "POST", body, signal: AbortSignal.timeout(LONGEST_WAIT_MS) });
    if (!response.ok) return response.status >= 500 ? "offline" : response.status;
    version.value = (await response.json()).version;
  } catch {
    return "offline";
  }
  savedText = sent;
  backUp();
  return null;
}

async function save() {
  clearTimeout(timer);
  const trouble = await (saving = saving.then(send));
  byId("kept").textContent = trouble ? "Not saved" : text.value === savedText ? "Saved" : "Saving…";
  byId("problem").replaceChildren(...(trouble ? [notice(TROUBLES[trouble] ?? TROUBLES.other, "bad")] : []));
  if (trouble === "offline") timer = setTimeout(save, RETRY_MS);
  return trouble;
}

function changed() {
  show();
  backUp();
  byId("kept").textContent = "Saving…";
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MS);
}

form.addEventListener("submit", async (event) => {
  if (leaving) return;
  event.preventDefault();
  const trouble = await save();
  if (trouble === "offline") return;
  // The next page carries the text from here on.
  if (trouble === 409) store("sessionStorage", backupName, null);
  leaving = true;
  if (!trouble && event.submitter?.value === "check") event.submitter.textContent = "Checking…";
  // What is typed while the page is on its way would be left behind.
  text.readOnly = true;
  setTimeout(() => {
    form.requestSubmit(event.submitter);
    setTimeout(stay, LONGEST_WAIT_MS);
  });
});

function stay() {
  leaving = text.readOnly = false;
}

addEventListener("pageshow", stay);
addEventListener("beforeunload", (event) => !leaving && text.value !== savedText && event.preventDefault());
text.addEventListener("input", changed);

const backup = stored("sessionStorage", backupName);
if (backup && backup.text !== text.value) {
  // With its own version, so that the server sees a clash if another window has saved since.
  [text.value, version.value] = [backup.text, backup.version];
  changed();
} else backUp();
show();

const feedback = showFeedback({ hintsFirst: true, apply: (finding, suggestion) => draft.apply(finding, suggestion) });
if (feedback) draft.follow(feedback);
