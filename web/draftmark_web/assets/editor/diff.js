// What changed between two texts: sentences are compared first, and then the words of those that differ.

// Past this many edits, a stretch counts as rewritten. It bounds the time that a keystroke takes.
const MOST_EDITS = 700;
const SENTENCE = /[^.!?\n]*[.!?\n]+\s*|[^.!?\n]+/g;
const WORD = /[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*|[^]/gu;

// In order, each change turns before[start:end] into after[newStart:newEnd], and splits no word.
export function diff(before, after) {
  const whole = { start: 0, end: before.length, newStart: 0, newEnd: after.length };
  const refine = (change, unit) => changesWithin(change, before, after, unit);
  return before === after ? [] : refine(whole, SENTENCE).flatMap((change) => refine(change, WORD));
}

export function sentencesOf(text) {
  return Array.from(text.matchAll(SENTENCE), ({ 0: words, index }) => ({ start: index, end: index + words.trimEnd().length }));
}

// The share of the shorter text that is also in the other, from 0 to 1.
export function similarity(before, after) {
  const letters = (text) => text.replace(/\s/g, "").length;
  const lost = diff(before, after).reduce((sum, { start, end }) => sum + letters(before.slice(start, end)), 0);
  return (letters(before) - lost) / Math.max(1, Math.min(letters(before), letters(after)));
}

// How many words, spaces and marks must be deleted or inserted to turn one text into the other.
export function distance(before, after) {
  return shortestEdit(before.match(WORD) ?? [], after.match(WORD) ?? []).reduce((sum, [x, xEnd, y, yEnd]) => sum + xEnd - x + yEnd - y, 0);
}

function changesWithin(change, before, after, unit) {
  const a = before.slice(change.start, change.end).match(unit) ?? [];
  const b = after.slice(change.newStart, change.newEnd).match(unit) ?? [];
  const offsets = (units, at) => [at, ...units.map((one) => (at += one.length))];
  const [inA, inB] = [offsets(a, change.start), offsets(b, change.newStart)];
  let [head, tail] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return shortestEdit(a.slice(head, a.length - tail), b.slice(head, b.length - tail)).map(([x, xEnd, y, yEnd]) =>
    ({ start: inA[head + x], end: inA[head + xEnd], newStart: inB[head + y], newEnd: inB[head + yEnd] }));
}

// Myers 1986, "An O(ND) difference algorithm". Each edit is [start, end] in `a`, then in `b`.
function shortestEdit(a, b) {
  const everything = a.length || b.length ? [[0, a.length, 0, b.length]] : [];
  if (!a.length || !b.length) return everything;
  // rounds[d][i] is how far into `a` d edits can reach when i of them are deletions.
  const rounds = [];
  const inserts = (d, i) => i === 0 || (i < d && rounds[d - 1][i - 1] < rounds[d - 1][i]);
  for (let d = 0; d <= MOST_EDITS; d++) {
    rounds.push(new Int32Array(d + 1));
    for (let i = 0; i <= d; i++) {
      let x = !d ? 0 : inserts(d, i) ? rounds[d - 1][i] : rounds[d - 1][i - 1] + 1;
      let y = x + d - 2 * i;
      while (x < a.length && y < b.length && a[x] === b[y]) x++, y++;
      rounds[d][i] = x;
      if (x >= a.length && y >= b.length) return traceBack(d, i);
    }
  }
  return everything;

  function traceBack(d, i) {
    const edits = [];
    for (; d > 0; d--) {
      const deleted = inserts(d, i) ? 0 : 1;
      i -= deleted;
      const x = rounds[d - 1][i];
      const y = x + d - 1 - 2 * i;
      const [xEnd, yEnd, next] = [x + deleted, y + 1 - deleted, edits.at(-1)];
      if (next?.[0] === xEnd && next[2] === yEnd) [next[0], next[2]] = [x, y];
      else edits.push([x, xEnd, y, yEnd]);
    }
    return edits.reverse();
  }
}
