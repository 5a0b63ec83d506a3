// A text area, and where the findings on an earlier version of its text stand now.
export class Draft {
  #area;
  #text = "";
  #spans = new Map();

  constructor(area) {
    this.#area = area;
    area.addEventListener("input", () => this.#catchUp());
  }

  get wordCount() {
    return this.#area.value.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’]*/gu)?.length ?? 0;
  }

  follow(feedback) {
    // A text area counts in UTF-16.
    const starts = [0];
    for (const letter of feedback.text) starts.push(starts.at(-1) + letter.length);
    const place = (offset) => (feedback.offsets === "utf16" ? offset : starts[offset]);
    this.#text = feedback.text;
    this.#spans = new Map((feedback.errors ?? []).map((one) => [one, [place(one.start), place(one.end)]]));
    this.#catchUp();
  }

  // False if the learner has since changed the words of the finding.
  apply(finding, suggestion) {
    const span = this.#spans.get(finding);
    if (!span) return false;
    this.#area.setRangeText(suggestion, ...span, "preserve");
    this.#spans.delete(finding);
    this.#move(...span, suggestion.length);
    this.#area.dispatchEvent(new Event("input", { bubbles: true }));
    return true;
  }

  #catchUp() {
    const [before, after] = [this.#text, this.#area.value];
    if (before === after) return;
    const shorter = Math.min(before.length, after.length);
    let start = 0;
    let tail = 0;
    while (start < shorter && before[start] === after[start]) start++;
    while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    this.#move(start, before.length - tail, after.length - tail - start);
    // Typing "s" after "work" leaves the span alone, but it is now another word.
    const letter = /[\p{L}\p{N}]/u;
    for (const [finding, [first, last]] of this.#spans) {
      const grew = last === start && letter.test(after[last] ?? "");
      if (grew || (first === after.length - tail && letter.test(after[first - 1] ?? ""))) this.#spans.delete(finding);
    }
  }

  #move(start, end, length) {
    const shift = length - (end - start);
    for (const [finding, [first, last]] of this.#spans) {
      if (first >= end) this.#spans.set(finding, [first + shift, last + shift]);
      else if (last > start) this.#spans.delete(finding);
    }
    this.#text = this.#area.value;
  }
}
