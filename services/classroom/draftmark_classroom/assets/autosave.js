// Saves a field as it is typed in. Until the server has said so, the text is also kept in the tab.
import { store, stored } from "../storage.js";

const PAUSE_MS = 1500;
const LONGEST_UNSAVED_MS = 8000;
const RETRY_MS = 5000;

// `page.js` deletes what is under another user's number.
export const backupName = (form, part = "") => `draftmark ${form.elements.owner.value} ${form.getAttribute("action")} ${part}`;

const isRefusal = (problem) => problem.status < 500 && ![408, 429].includes(problem.status);

export class Autosave {
  #field;
  #options;
  #saved;
  // A text whose reply never came. It is sent again before any newer one, for the server may have it.
  #unanswered = null;
  #queue = Promise.resolve();
  #timer;
  #dirtySince = null;
  problem = null;

  // Options: `name`, for the backup; `base`, an input that says what the text was written on top of;
  // send(text, extra), which saves it and updates `base`; and report(), called after each change.
  constructor(field, options) {
    [this.#field, this.#options, this.#saved] = [field, options, field.defaultValue];
    field.addEventListener("input", () => this.#changed());
    addEventListener("online", () => this.save());
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
  }

  get isSaved() {
    return this.#field.value === this.#saved && this.#unanswered === null;
  }

  // With its old base, so that the server sees a clash if another window has saved since.
  restore() {
    const backup = stored("sessionStorage", this.#options.name);
    if (!backup || backup.text === this.#field.value) return this.#backUp();
    [this.#field.value, this.#options.base.value] = [backup.text, backup.base];
    this.#unanswered = backup.unanswered ?? null;
    this.#changed();
  }

  // Resolves to the server's reply, if there is one. With `extra`, even a saved text is sent.
  save(extra) {
    clearTimeout(this.#timer);
    this.#dirtySince = null;
    return (this.#queue = this.#queue.then(() => this.#flush(extra)));
  }

  async #flush(extra) {
    if (!this.#field.isConnected) return null;
    let reply = null;
    try {
      if (![null, this.#field.value].includes(this.#unanswered)) await this.#send(this.#unanswered);
      if (extra || !this.isSaved) reply = await this.#send(this.#field.value, extra);
      this.problem = null;
    } catch (problem) {
      this.problem = problem;
      if (isRefusal(problem)) this.#unanswered = null;
      else this.#timer = setTimeout(() => this.save(), RETRY_MS);
    }
    this.#backUp();
    this.#options.report();
    return reply;
  }

  async #send(text, extra) {
    this.#unanswered = text;
    this.#backUp();
    const reply = await this.#options.send(text, extra);
    [this.#saved, this.#unanswered] = [reply.text ?? text, null];
    return reply;
  }

  #changed() {
    this.#backUp();
    this.#options.report();
    this.#dirtySince ??= performance.now();
    clearTimeout(this.#timer);
    const left = this.#dirtySince + LONGEST_UNSAVED_MS - performance.now();
    this.#timer = setTimeout(() => this.save(), Math.min(PAUSE_MS, left));
  }

  #backUp() {
    if (!this.#field.isConnected) return;
    const backup = { text: this.#field.value, base: this.#options.base.value, unanswered: this.#unanswered };
    store("sessionStorage", this.#options.name, this.isSaved ? null : backup);
  }
}
