// Where the spans of a checked text stand now. The answer depends on the two texts alone, and not
// on the edits between them, so it holds through undo, redo and a reload.
import { diff, distance, sentencesOf } from "./diff.js";

// These corrections hold whatever else the sentence says.
const CONTEXT_FREE = ["spelling", "variety"];
// In characters. A learner's attempt at one finding puts those that are this near in doubt.
const NEAR = 20;
const LONGEST_COMPARED = 400;
// For each finding. Most keystrokes change nothing near it.
const lastCompared = new WeakMap();

// The index of the first item that passes a test which all later items pass too.
function bisect(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

class Changes {
  #list;

  constructor(before, after) {
    this.#list = diff(before, after);
  }

  touching({ start, end }) {
    return this.#list.slice(bisect(this.#list, (one) => one.end >= start), bisect(this.#list, (one) => one.start > end));
  }

  inside(span) {
    return this.touching(span).filter((one) => one.start < span.end && one.end > span.start);
  }

  // The span in the new text, grown to take in the given changes.
  place({ start, end }, changes = this.inside({ start, end })) {
    const [first, last] = [changes[0], changes.at(-1)];
    if (first) return { start: first.newStart - Math.max(0, first.start - start), end: last.newEnd + Math.max(0, end - last.end) };
    const previous = this.#list[bisect(this.#list, (one) => one.end > start) - 1];
    const shift = previous ? previous.newEnd - previous.end : 0;
    return { start: start + shift, end: end + shift };
  }
}

export class Tracking {
  #feedback;
  #text;
  #sentences;
  #findings;
  // The findings that have been corrected, in order, each with its span in `#corrected`.
  #fixes = [];
  // The checked text with those corrections made, and what the learner has changed besides.
  #corrected = "";
  #changes;

  constructor(feedback, text) {
    this.#feedback = feedback;
    this.#text = text;
    this.#sentences = feedback.sentences ?? sentencesOf(feedback.text);
    this.#findings = feedback.errors ?? [];
    const changes = new Changes(feedback.text, text);
    let at = 0;
    for (const finding of this.#findings) {
      const suggestion = this.#suggestionTaken(finding, changes);
      if (suggestion === undefined) continue;
      this.#corrected += feedback.text.slice(at, finding.start) + suggestion;
      this.#fixes.push({ finding, suggestion, start: this.#corrected.length - suggestion.length, end: this.#corrected.length });
      at = finding.end;
    }
    this.#corrected += feedback.text.slice(at);
    this.#changes = this.#fixes.length ? new Changes(this.#corrected, text) : changes;
  }

  // Where a span is now, whatever has become of its words.
  place(span) {
    return this.#changes.place(this.#inCorrected(span));
  }

  // Adds a status to the place. It is `open`; `fixed`; `changed`, if the words are others now;
  // or `stale`, if they are the same but their sentence is not, so that a correction may not fit.
  locate(item) {
    const span = this.#inCorrected(item);
    const fix = this.#fixes[bisect(this.#fixes, (one) => one.finding.end > item.start)];
    const place = this.#changes.place(span);
    const words = this.#text.slice(place.start, place.end);
    const isFixed = fix?.finding === item;
    const isIntact = !this.#changes.inside(span).length && words === (isFixed ? fix.suggestion : this.#feedback.text.slice(item.start, item.end));
    const status = !isIntact ? "changed" : CONTEXT_FREE.includes(item.category) ? "open" : this.#statusInSentence(item, span);
    // A correction is no longer known to be right once its sentence has changed.
    return { ...place, status: !isFixed ? status : status === "open" ? "fixed" : "changed" };
  }

  // A suggestion has been taken if it lies on a shortest way from the checked words to the present
  // ones. That does not depend on how the texts were aligned, which is ambiguous in "the the park".
  #suggestionTaken(finding, changes) {
    const { text } = this.#feedback;
    const around = { start: Math.max(0, finding.start - NEAR), end: Math.min(text.length, finding.end + NEAR) };
    const touching = changes.touching(around);
    const { start, end } = changes.place(around, touching);
    if (!touching.length || end - start > LONGEST_COMPARED) return undefined;
    const [before, after, now] = [text.slice(around.start, finding.start), text.slice(finding.end, around.end), this.#text.slice(start, end)];
    if (lastCompared.get(finding)?.now !== now) {
      const checked = before + finding.text + after;
      const isTaken = (fixed) => distance(checked, fixed) + distance(fixed, now) === distance(checked, now);
      lastCompared.set(finding, { now, taken: finding.suggestions?.find((words) => now.includes(words) && isTaken(before + words + after)) });
    }
    return lastCompared.get(finding).taken;
  }

  #inserted(change) {
    return this.#text.slice(change.newStart, change.newEnd);
  }

  #inCorrected({ start, end }) {
    const move = (offset, side) => {
      const fix = this.#fixes[bisect(this.#fixes, ({ finding }) => finding.start >= offset) - 1];
      return !fix ? offset : offset < fix.finding.end ? fix[side] : offset + fix.end - fix.finding.end;
    };
    return { start: move(start, "start"), end: move(end, "end") };
  }

  #statusInSentence(item, span) {
    const around = this.#sentences[bisect(this.#sentences, (one) => one.end > item.start)] ?? item;
    const checked = { start: Math.min(around.start, item.start), end: Math.max(around.end, item.end) };
    const sentence = this.#inCorrected(checked);
    const changes = this.#changes.touching(sentence);
    const isStale = changes.some((change) => {
      const inserted = this.#inserted(change);
      if (!(inserted + this.#corrected.slice(change.start, change.end)).trim()) return false;
      // Another sentence has come or gone beside this one.
      if (change.end <= sentence.start) return !/(^|[.!?\n]["”’)]?)\s*$/.test(inserted);
      if (change.start >= sentence.end) return !/[.!?]["”’)]?$/.test(this.#corrected.slice(sentence.start, sentence.end)) && !/^\s*\n/.test(inserted);
      const isNear = change.start < span.end + NEAR && change.end > span.start - NEAR;
      return isNear || !this.#isAttempt(change, checked);
    });
    // In a sentence that has been rewritten, the same word is there by chance.
    const lost = changes.reduce((sum, { start, end }) => sum + Math.min(end, sentence.end) - Math.max(start, sentence.start), 0);
    return !isStale ? "open" : lost > (sentence.end - sentence.start) / 2 ? "changed" : "stale";
  }

  // Whether a change keeps to the words of a finding, as when a learner acts on a hint.
  #isAttempt(change, sentence) {
    const first = bisect(this.#findings, (one) => one.end > sentence.start);
    const last = bisect(this.#findings, (one) => one.start >= sentence.end);
    return this.#findings.slice(first, last).map((finding) => this.#inCorrected(finding))
      .some(({ start, end }) => start - 1 <= change.start && change.end <= end + 1);
  }
}
