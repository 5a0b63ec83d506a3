// The drafts in this browser. A tab writes to one of them, and never over another tab's words.
import { namesIn, store, stored } from "../storage.js";

const PREFIX = "draftmark";
const DRAFT_NAME = /^draftmark(\.draft\.\w+)?$/;
// The tab's copy, which outlives a reload.
const TAB = "draftmark.tab";
export const IGNORED = "draftmark.ignored";
export const ACCESS_KEY = "draftmark-key";

const read = (name) => stored("localStorage", name);
const newName = () => `${PREFIX}.draft.${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
// Feedback is long and seldom changes, so it is not written again at each keystroke.
const checkName = (name) => `${name}.check`;

export class Drafts {
  #name;
  #tabs = new BroadcastChannel(PREFIX);
  // The fields, as this tab last read or wrote them.
  fields;
  // The last check: {options, feedback, cutPoints, history}.
  check;

  constructor({ onOthersChanged, onErased }) {
    const tab = stored("sessionStorage", TAB);
    if (tab && (read(tab.name) || !tab.isShared)) {
      [this.#name, this.fields, this.check] = [tab.name, tab.fields, read(checkName(tab.name))];
      if (this.#wasOverwritten()) this.save(this.fields);
    } else {
      // Its draft was erased while the tab showed another page.
      if (tab) for (const name of [TAB, ACCESS_KEY]) store("sessionStorage", name, null);
      this.open(this.others[0]?.name);
    }
    addEventListener("storage", ({ key }) => {
      if (key === this.#name && this.#wasOverwritten()) this.save(this.fields);
      onOthersChanged();
    });
    this.#tabs.onmessage = () => {
      this.#erase();
      onErased();
    };
  }

  // The newest is first.
  get others() {
    return namesIn("localStorage").filter((name) => DRAFT_NAME.test(name) && name !== this.#name)
      .map((name) => ({ ...read(name), name })).filter(({ text }) => text?.trim() && text !== this.fields?.text)
      .sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0));
  }

  // With no name, it opens an empty draft.
  open(name = newName()) {
    [this.#name, this.fields, this.check] = [name, read(name) ?? {}, read(checkName(name))];
    if (read(name)) store("sessionStorage", TAB, { name, fields: this.fields, isShared: true });
  }

  // Returns whether the browser kept it.
  save(fields) {
    if (this.#wasOverwritten()) {
      this.#name = newName();
      this.saveCheck(this.check);
    }
    this.fields = { savedAt: Date.now(), ...fields };
    let isShared = store("localStorage", this.#name, this.fields);
    if (!isShared) {
      // Feedback can be had again, and the text cannot.
      for (const name of namesIn("localStorage")) if (name.startsWith(PREFIX) && name.endsWith(checkName(""))) store("localStorage", name, null);
      isShared = store("localStorage", this.#name, this.fields);
    }
    if (!isShared) this.#name = newName();
    if (!store("sessionStorage", TAB, { name: this.#name, fields: this.fields, isShared })) store("sessionStorage", TAB, null);
    return isShared;
  }

  saveCheck(check) {
    this.check = check;
    if (!store("localStorage", checkName(this.#name), check)) store("localStorage", checkName(this.#name), null);
  }

  remove(name) {
    for (const one of [name, checkName(name)]) store("localStorage", one, null);
  }

  // Leaves nothing, in any tab.
  eraseAll() {
    this.#erase();
    this.#tabs.postMessage("erase");
  }

  #erase() {
    for (const kind of ["localStorage", "sessionStorage"]) {
      for (const name of namesIn(kind)) if (/^draftmark($|[.-])/.test(name)) store(kind, name, null);
    }
    this.open();
  }

  #wasOverwritten() {
    const shared = read(this.#name);
    return Boolean(shared && this.fields.text && shared.text !== this.fields.text);
  }
}
