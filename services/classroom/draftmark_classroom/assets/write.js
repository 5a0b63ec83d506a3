// The learner's page: the shared writing surface, saved as they type, with feedback fetched behind it.
import { Editor } from "../editor/editor.js";
import { _, loadLanguage } from "../i18n.js";
import { Waiting } from "../request.js";
import { fill, setText } from "../views/dom.js";
import { notice, refusalNotice } from "../views/notices.js";
import { Autosave, backupName } from "./autosave.js";
import { showLocalTimes } from "./page.js";
import { embedded, get, post } from "./server.js";

const POLL_MS = 5000;
// A page of the server's sorts these out, and the form takes the text there.
const NEEDS_A_PAGE = ["sign_in_needed", "conflict", "task_closed"];

await loadLanguage(document.documentElement.lang);

const byId = (id) => document.getElementById(id);
const form = byId("writing");
const { text, version, supersedes, owner } = form.elements;
const [kept, trouble] = [byId("kept"), byId("trouble")];
const autosave = new Autosave(text, { name: backupName(form), base: version, send, report });
let shown = embedded("data");
let shownTrouble = null;
let polling;
let isLeaving = false;

// It may have been typed in while the scripts were loading.
if (text.value !== text.defaultValue) text.dispatchEvent(new Event("input"));
else if (!text.readOnly) autosave.restore();
const editor = new Editor(text, {
  panel: byId("feedback"),
  dock: byId("dock"),
  hintsFirst: true,
  wordRange: [Number(text.dataset.fewest), Number(text.dataset.most)],
  storageName: `draftmark ${owner.value} ignored`,
  lesson: (id) => get(`/lessons/${id}`),
  onFile: text.readOnly ? null : openFile,
});

async function send(typed, action = "autosave") {
  const fields = { text: typed, version: version.value, supersedes: supersedes.value, action };
  try {
    const reply = await post(form, form.getAttribute("action"), fields);
    [version.value, supersedes.value] = [reply.version, ""];
    return reply;
  } catch (problem) {
    supersedes.value = problem.supersedes ?? supersedes.value;
    throw problem;
  }
}

function report() {
  const { problem, isSaved } = autosave;
  setText(kept, problem ? _("Not saved") : isSaved ? _("Saved") : _("Saving…"));
  if (problem?.code === shownTrouble) return;
  shownTrouble = problem?.code;
  const words = problem && {
    sign_in_needed: _("You were signed out. Choose “Save” to sign in again."),
    conflict: _("This text was also changed in another window. Choose “Save” to compare the two."),
  }[problem.code];
  fill(trouble, problem && (words ? notice(words, "bad") : refusalNotice(problem)));
}

// Feedback that is owed arrives by itself, when the checker is back.
function show(data) {
  shown = data;
  if (data.feedback) editor.show(data.feedback, data);
  byId("waiting").hidden = !data.isWaiting;
  if (data.list) byId("revisions").innerHTML = data.list;
  showLocalTimes();
  clearTimeout(polling);
  if (data.isWaiting) polling = setTimeout(poll, POLL_MS);
}

async function poll() {
  const before = shown;
  const data = await get(`/revisions/${before.revision}/feedback`).catch(() => null);
  if (shown !== before) return;
  if (data && (!data.isWaiting || (data.feedback && !before.feedback))) show(data);
  else polling = setTimeout(poll, POLL_MS);
}

async function check(signal) {
  const saved = await autosave.save("submit");
  if (!saved) return;
  if (!saved.revision) throw { code: text.value.trim() ? "text_too_long" : "empty_text" };
  const data = await post(form, `/revisions/${saved.revision}/feedback`, {}, { signal });
  show(data);
  if (!data.feedback) throw { code: "no_feedback" };
}

function openFile(file) {
  waiting.run(async (signal) => {
    const read = await post(form, "/tasks/file", { file }, { signal });
    if (!text.value.trim() || confirm(_("This will replace the text that you have written. Go on?"))) editor.replaceText(read.text);
  });
}

byId("open")?.addEventListener("click", () => byId("file").click());
byId("file")?.addEventListener("change", ({ target }) => {
  if (target.files.length) openFile(target.files[0]);
  target.value = "";
});

const waiting = byId("check") && new Waiting(byId("check"), byId("problem"));
form.addEventListener("submit", async (event) => {
  if (isLeaving) return;
  event.preventDefault();
  await (event.submitter?.value === "check" ? waiting.run(check) : autosave.save("autosave"));
  if (!NEEDS_A_PAGE.includes(autosave.problem?.code)) return;
  isLeaving = true;
  form.requestSubmit(event.submitter);
});

addEventListener("pageshow", () => (isLeaving = false));
addEventListener("beforeunload", (event) => form.isConnected && !isLeaving && !autosave.isSaved && event.preventDefault());
if (shown) show(shown);
