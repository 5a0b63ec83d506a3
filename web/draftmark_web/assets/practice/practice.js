import { similarity } from "../editor/diff.js";
import { Editor } from "../editor/editor.js";
import { _, language, languages, loadLanguage } from "../i18n.js";
import { Waiting, request } from "../request.js";
import { store, stored } from "../storage.js";
import { button, el, english, fill, setText } from "../views/dom.js";
import { excerpt } from "../views/spans.js";
import { ACCESS_KEY, Drafts, IGNORED } from "./drafts.js";
import { drawLabels } from "./labels.js";
import { SAMPLE } from "./sample.js";

const LANGUAGE = "draftmark.language";
const FIELDS = ["text", "prompt", "target", "firstLanguage"];
// With less than this in common, a text is another essay and not a revision.
const LEAST_SIMILARITY = 0.5;
const MOST_FILE_BYTES = 10_000_000;

const byId = (id) => document.getElementById(id);

await loadLanguage(stored("localStorage", LANGUAGE) ?? navigator.languages.join());
drawLabels(languages);

const drafts = new Drafts({ onOthersChanged: drawOthers, onErased: reset });
const waiting = new Waiting(byId("check"), byId("problem"));
const editor = new Editor(byId("text"), {
  panel: byId("feedback"),
  dock: byId("dock"),
  storageName: IGNORED,
  onFile: upload,
  lesson: (id) => request(`v1/lessons/${id}?${parameters({ language, first_language: byId("firstLanguage").value || null })}`),
  get hintsFirst() { return byId("hints").checked; },
});

function parameters(fields, all = new URLSearchParams()) {
  for (const [name, value] of Object.entries(fields)) for (const one of [value ?? []].flat()) all.append(name, one);
  return all;
}

function save() {
  const fields = Object.fromEntries(FIELDS.map((name) => [name, byId(name).value]));
  const isKept = drafts.save({ ...fields, hints: byId("hints").checked });
  setText(byId("kept"), !fields.text ? "" : isKept ? _("Saved in this browser") : _("This browser cannot save your text"));
}

function load() {
  waiting.cancel();
  for (const name of FIELDS) byId(name).value = drafts.fields[name] ?? "";
  // Chromium keeps a field's undo history until it leaves the page, and would bring old words back.
  byId("writing").parentElement.prepend(byId("writing"));
  byId("hints").checked = drafts.fields.hints ?? true;
  byId("kept").textContent = "";
  drawFeedback();
  drawOthers();
}

function reset() {
  byId("key").value = "";
  editor.stopIgnoring();
  load();
}

function drawFeedback() {
  editor.show(drafts.check?.feedback ?? null, drafts.check ?? {});
}

function drawOthers() {
  const open = (name) => { drafts.open(name); load(); translateFeedback(); };
  const remove = (name) => { if (confirm(_("Delete this draft?"))) drafts.remove(name); drawOthers(); };
  const rows = drafts.others.map(({ name, text }) => el("li", {},
    button(english(excerpt(text, 8)), () => open(name), { class: "plain" }),
    button("×", () => remove(name), { class: "icon", "aria-label": _("Delete this draft?") })));
  fill(byId("others").lastElementChild, rows);
  byId("others").hidden = !rows.length;
}

function chosenOptions() {
  return {
    prompt: byId("prompt").value.trim() || null,
    target_level: byId("target").value || null,
    first_language: byId("firstLanguage").value || null,
    known_words: editor.knownWords,
  };
}

function post(url, body, signal) {
  const key = byId("key").value.trim();
  store("sessionStorage", ACCESS_KEY, key || null);
  const headers = {
    ...(typeof body === "string" && { "Content-Type": "application/json" }),
    ...(key && { Authorization: `Bearer ${key.replace(/[^ -~]/g, "?")}` }),
  };
  return request(url, { method: "POST", headers, body, signal });
}

const feedbackOn = (text, options, signal) => post("v1/feedback", JSON.stringify({ text, ...options, language, offsets: "utf16" }), signal);

async function run(work) {
  const problem = await waiting.run(work);
  if (problem?.status !== 401) return;
  byId("key-field").hidden = false;
  // Keys that were meant for the essay must not go into the field.
  if (document.activeElement !== byId("text")) byId("key").focus();
}

async function accept(feedback, options, signal) {
  const last = drafts.check;
  const cutPoints = last?.cutPoints ?? (await request("v1/info", { signal })).cut_points;
  const history = last && similarity(last.feedback.text, feedback.text) >= LEAST_SIMILARITY ? [...last.history] : [];
  const isRepeat = feedback.text === last?.feedback.text && feedback.score?.value === history.at(-1);
  if (feedback.score && !isRepeat) history.push(feedback.score.value);
  save();
  drafts.saveCheck({ options, feedback, cutPoints, history });
  drawFeedback();
}

function check() {
  const [text, options] = [byId("text").value, chosenOptions()];
  return run(async (signal) => {
    if (!text.trim()) throw { code: "empty_text" };
    await accept(await feedbackOn(text, options, signal), options, signal);
  });
}

function translateFeedback() {
  const { feedback, options } = drafts.check ?? {};
  if (!feedback || feedback.language === language) return;
  run(async (signal) => accept(await feedbackOn(feedback.text, options, signal), options, signal));
}

function mayReplace(next) {
  const text = byId("text").value.trim();
  return !text || text === SAMPLE.text || text === next.trim() || confirm(_("This will replace the text that you have written. Go on?"));
}

function upload(file) {
  const options = chosenOptions();
  const form = parameters({ ...options, language, offsets: "utf16", file }, new FormData());
  waiting.cancel();
  run(async (signal) => {
    if (file.size > MOST_FILE_BYTES) throw { code: "file_too_large" };
    const feedback = await post("v1/feedback/file", form, signal);
    if (!mayReplace(feedback.text)) return;
    editor.replaceText(feedback.text);
    await accept(feedback, options, signal);
  });
}

function trySample() {
  if (!mayReplace(SAMPLE.text)) return;
  waiting.cancel();
  [byId("prompt").value, byId("target").value] = [SAMPLE.prompt, SAMPLE.target];
  drafts.saveCheck(null);
  drawFeedback();
  editor.replaceText(SAMPLE.text);
  check();
}

function startAgain() {
  const hasWork = byId("text").value.trim() || drafts.others.length;
  if (hasWork && !confirm(_("This will remove all your drafts and feedback from this browser. Go on?"))) return;
  drafts.eraseAll();
  reset();
  byId("text").focus();
}

async function switchLanguage({ target }) {
  await loadLanguage(target.value);
  store("localStorage", LANGUAGE, language);
  waiting.cancel();
  drawLabels(languages);
  if (byId("text").value) save();
  drawFeedback();
  translateFeedback();
}

load();
byId("key").value = stored("sessionStorage", ACCESS_KEY) ?? "";
document.body.classList.remove("loading");
translateFeedback();

byId("writing").addEventListener("input", save);
byId("writing").addEventListener("submit", (event) => { event.preventDefault(); check(); });
byId("text").addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && check());
byId("language").addEventListener("change", switchLanguage);
byId("sample").addEventListener("click", trySample);
byId("clear").addEventListener("click", startAgain);
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  if (target.files.length) upload(target.files[0]);
  target.value = "";
});
