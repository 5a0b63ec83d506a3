// The essay: sentences shaded, errors underlined and weak transitions marked, with notes beside it.
import { counted, el, titled, unseen } from "./dom.js";
import { findingNote, suspectsNote, transitionNote } from "./notes.js";

const BANDS = ["poor", "weak", "acceptable", "good", "excellent"];
// A long paragraph is cut into rows, so that no note is far from its words.
const MOST_NOTES_A_ROW = 4;

export function essayView(feedback, options) {
  const errors = feedback.errors;
  const heading = !errors ? "Your text" : errors.length ? `${counted(errors.length, "thing")} to correct` : "We found nothing to correct";
  return el("section", { class: "card essay" },
    el("h2", {}, heading),
    feedback.sentences && el("p", { class: "legend" }, "Sentences: ",
      BANDS.map((band) => el("span", { class: `sentence ${band}` }, stars(band), ` ${titled(band)}`))),
    rowsOf(feedback, options).map(({ pieces, notes, suspects }) => el("div", { class: "row" },
      el("p", { class: "written" }, pieces),
      (notes.length || suspects.length) && el("ul", { class: "notes" }, notes, suspects.length && suspectsNote(suspects)))),
    el("p", { class: "quiet" }, "A computer made this feedback. It misses some mistakes, and it can be wrong."));
}

const stars = (band) => el("span", { class: "stars", "aria-hidden": true }, `${BANDS.indexOf(band) + 1}★`);

function rowsOf(feedback, options) {
  const letters = feedback.offsets === "utf16" ? null : Array.from(feedback.text);
  const slice = (start, end) => letters?.slice(start, end).join("") ?? feedback.text.slice(start, end);
  const transitions = feedback.coherence?.transitions ?? [];
  const weak = new Map(transitions.filter((one) => one.message).map((one) => [one.start, one]));
  const marks = [
    ...(feedback.errors ?? []).map((finding, index) => ({ ...finding, finding, number: index + 1 })),
    ...(feedback.suspects ?? []),
  ].sort((a, b) => b.start - a.start);
  const length = (letters ?? feedback.text).length;
  const sentences = feedback.sentences ?? [];
  const rows = [];
  let row;
  let at = 0;

  // A mark may run past the end of its sentence. It is then drawn whole, inside that sentence.
  function piecesUpTo(end) {
    const pieces = [];
    while (marks.length && marks.at(-1).start < end) {
      const mark = marks.pop();
      pieces.push(slice(at, mark.start), markView(mark, row, options));
      at = mark.end;
    }
    pieces.push(slice(at, Math.max(at, end)));
    at = Math.max(at, end);
    return pieces;
  }

  for (const sentence of [...sentences, { start: sentences.length ? length : 0, end: length }]) {
    const gap = slice(at, Math.max(at, sentence.start));
    const endsParagraph = /\n/.test(gap) && !gap.trim();
    if (!row || (sentence.band && (endsParagraph || row.notes.length >= MOST_NOTES_A_ROW))) {
      rows.push(row = { pieces: [], notes: [], suspects: [] });
    }
    if (!gap.trim() && !(marks.at(-1)?.start < sentence.start) && (!row.pieces.length || !sentence.band)) {
      at = Math.max(at, sentence.start);
    }
    row.pieces.push(piecesUpTo(sentence.start));
    if (weak.has(sentence.start)) {
      row.pieces.push(el("span", { class: "weak-link", role: "img", "aria-label": "Weak link" }, "↯"));
      row.notes.push(transitionNote(weak.get(sentence.start)));
    }
    const pieces = piecesUpTo(sentence.end);
    row.pieces.push(sentence.band
      ? el("span", { class: `sentence ${sentence.band}` }, pieces, stars(sentence.band), unseen(` (${sentence.band}) `))
      : pieces);
  }
  // With no sentences there is nowhere to mark a transition, but its note still helps.
  if (!sentences.length) weak.forEach((one) => row.notes.push(transitionNote({ message: `“${slice(one.start, one.end)}” ${one.message}` })));
  return rows;
}

function markView(mark, row, options) {
  if (!mark.finding) {
    row.suspects.push(mark);
    return el("span", { class: "suspect" }, mark.text);
  }
  const note = findingNote(mark.finding, mark.number, options);
  const words = el("span", {}, mark.text);
  const view = el("mark", { onclick: () => note.focus() }, words, el("sup", {}, unseen(" see note "), `${mark.number}`));
  note.addEventListener("applied", (event) => {
    words.textContent = event.detail;
    view.classList.add("done");
  });
  for (const name of ["focusin", "focusout"]) {
    note.addEventListener(name, () => view.classList.toggle("current", name === "focusin"));
  }
  row.notes.push(note);
  return view;
}
