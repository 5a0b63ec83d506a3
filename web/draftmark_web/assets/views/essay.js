// An essay to be read: sentences shaded and errors underlined, with the notes beside them.
import { _ } from "../i18n.js";
import { ENGLISH, el, unseen } from "./dom.js";
import { BANDS, bandName } from "./names.js";
import { adviceNote, findingNote, suspectsNote } from "./notes.js";
import { caveat } from "./notices.js";
import { adviceOf, evidenceOf } from "./spans.js";

// A long paragraph is cut into rows, so that no note is far from its words.
const MOST_NOTES_A_ROW = 4;
const LONGEST_UNDERLINE = 60;

const stars = (band) => el("span", { class: "stars", "aria-hidden": true }, `${BANDS.indexOf(band) + 1}★`);

export const legend = () => el("p", { class: "legend" },
  BANDS.map((band) => el("span", { class: `sentence ${band}` }, stars(band), ` ${bandName(band)}`)));

export function findingsHeading(count) {
  return count ? _("Things to correct: {count}", { count }) : _("We found nothing to correct");
}

// Returns the view, and a function that lights up spans of the text.
export function essayView(feedback, extra) {
  const { words, light } = lightable(feedback);
  const view = el("section", { class: "card essay" },
    el("h2", {}, feedback.errors ? findingsHeading(feedback.errors.length) : _("Your text")),
    feedback.sentences && legend(),
    rowsOf(feedback, words, extra).map(({ pieces, notes, suspects }) => el("div", { class: "row" },
      el("p", { class: "written", ...ENGLISH }, pieces),
      (notes.length || suspects.length) && el("ul", { class: "notes" }, notes, suspects.length && suspectsNote(suspects)))),
    caveat());
  return { view, light };
}

// Text is cut wherever evidence or advice starts or ends, so that each piece is wholly in or out.
function lightable(feedback) {
  const advice = adviceOf(feedback).filter(({ start, end }) => end - start <= LONGEST_UNDERLINE);
  const cuts = new Set([...evidenceOf(feedback), ...advice].flatMap(({ start, end }) => [start, end]));
  const covers = (spans, at) => spans.some(({ start, end }) => start <= at && at < end);
  const starts = new Map();

  function words(start, end) {
    const pieces = [];
    for (let at = start + 1; at <= end; at++) {
      if (at < end && !cuts.has(at)) continue;
      pieces.push(el("span", { class: covers(advice, start) && "advised" }, feedback.text.slice(start, at)));
      starts.set(pieces.at(-1), start);
      start = at;
    }
    return pieces;
  }

  function light(spans) {
    const lit = [...starts].filter(([piece, start]) => piece.classList.toggle("lit", covers(spans, start)));
    lit[0]?.[0].scrollIntoView({ block: "nearest" });
  }
  return { words, light };
}

function rowsOf(feedback, words, extra) {
  const { text } = feedback;
  const advice = adviceOf(feedback).reverse();
  const marks = [
    ...(feedback.errors ?? []).map((finding, index) => ({ ...finding, finding, number: index + 1 })),
    ...(feedback.suspects ?? []),
  ].sort((a, b) => b.start - a.start);
  const sentences = feedback.sentences ?? [];
  const rows = [];
  let row;
  let at = 0;

  // A mark may run past the end of its sentence. It is then drawn whole, inside that sentence.
  function piecesUpTo(end) {
    const pieces = [];
    while (marks.at(-1)?.start < end) {
      const mark = marks.pop();
      pieces.push(words(at, mark.start), markView(mark, words(mark.start, mark.end), row, extra));
      at = mark.end;
    }
    pieces.push(words(at, end));
    at = Math.max(at, end);
    return pieces;
  }

  for (const sentence of [...sentences, { start: sentences.length ? text.length : 0, end: text.length }]) {
    const gap = text.slice(at, Math.max(at, sentence.start));
    const endsParagraph = /\n/.test(gap) && !gap.trim();
    if (!row || (sentence.band && (endsParagraph || row.notes.length >= MOST_NOTES_A_ROW))) {
      rows.push(row = { pieces: [], notes: [], suspects: [] });
    }
    if (!gap.trim() && !(marks.at(-1)?.start < sentence.start) && (!row.pieces.length || !sentence.band)) {
      at = Math.max(at, sentence.start);
    }
    row.pieces.push(piecesUpTo(sentence.start));
    const pieces = piecesUpTo(sentence.end);
    row.pieces.push(sentence.band
      ? el("span", { class: `sentence ${sentence.band}` }, pieces, stars(sentence.band), unseen(` (${bandName(sentence.band)}) `))
      : pieces);
    while (advice.at(-1)?.start < (sentence.band ? sentence.end : Infinity)) row.notes.push(adviceNote(advice.pop()));
  }
  return rows;
}

function markView(mark, pieces, row, extra) {
  if (!mark.finding) {
    row.suspects.push(mark);
    return el("span", { class: "suspect" }, pieces);
  }
  const note = findingNote(mark.finding, mark.number, extra);
  const view = el("mark", { onclick: () => note.focus() }, el("span", { class: "finding" }, pieces), el("sup", {}, `${mark.number}`));
  for (const name of ["focusin", "focusout"]) {
    note.addEventListener(name, () => view.classList.toggle("current", name === "focusin"));
  }
  row.notes.push(note);
  return view;
}
