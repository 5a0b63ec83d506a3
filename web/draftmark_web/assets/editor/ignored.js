// The findings that a learner has rejected and the words that they have added, kept in the browser.
import { store, stored } from "../storage.js";

export class Ignored {
  #name;
  #state = { signatures: [], words: [] };
  #signatures;
  #words;

  constructor(storageName) {
    this.#name = storageName;
    this.#use(this.#latest());
  }

  get words() {
    return this.#state.words;
  }

  has({ item, signature }) {
    return this.#signatures.has(signature) || (item.category === "spelling" && this.#words.has(item.text.toLowerCase()));
  }

  add(mark) {
    const { signatures, words } = this.#latest();
    this.#keep({ signatures: [...signatures, mark.signature], words });
  }

  addWord(word) {
    const { signatures, words } = this.#latest();
    this.#keep({ signatures, words: [...words, word.toLowerCase()] });
  }

  clear() {
    this.#use({ signatures: [], words: [] });
    if (this.#name) store("localStorage", this.#name, null);
  }

  // Another tab may have added some.
  #latest() {
    return (this.#name && stored("localStorage", this.#name)) || this.#state;
  }

  #keep(state) {
    this.#use(state);
    if (this.#name) store("localStorage", this.#name, state);
  }

  #use(state) {
    this.#state = state;
    [this.#signatures, this.#words] = [new Set(state.signatures), new Set(state.words)];
  }
}

// A finding is the same at the next check if it has the same words after the same word.
// With the word before it, to ignore one "work" does not hide every other.
export function signatureOf(item, text) {
  const isAboutWord = item.kind || item.category === "spelling";
  const previous = isAboutWord ? "" : text.slice(Math.max(0, item.start - 40), item.start).trim().split(/\s+/).at(-1);
  return [item.category ?? item.kind ?? "suspect", previous, item.text.slice(0, 60)].join("|");
}
