// Converts between what is selected in the drawn essay and offsets into its text, in code points.
const DECORATION = "sup, .stars, .unseen";

export class Passages {
  #text;
  #pieces = [];

  // The view leaves out only white space, so each of its text nodes is the next of its kind.
  constructor(view, text) {
    this.#text = text;
    let at = 0;
    for (const paragraph of view.querySelectorAll(".written")) {
      const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
      for (let node; (node = walker.nextNode()); ) {
        const start = node.parentElement.closest(DECORATION) ? -1 : text.indexOf(node.data, at);
        if (start >= 0) this.#pieces.push({ node, start, end: (at = start + node.length) });
      }
    }
  }

  words({ start, end }) {
    return [...this.#text].slice(start, end).join("");
  }

  // Null if the range has none of the essay's words.
  spanOf(range) {
    const touched = this.#pieces.filter(({ node }) => range.intersectsNode(node));
    if (!touched.length) return null;
    const [first, last] = [touched[0], touched.at(-1)];
    const start = first.start + (first.node === range.startContainer ? range.startOffset : 0);
    const end = last.node === range.endContainer ? last.start + range.endOffset : last.end;
    const words = this.#text.slice(start, end);
    if (!words.trim()) return null;
    return this.inCodePoints({ start: end - words.trimStart().length, end: start + words.trimEnd().length });
  }

  inCodePoints(span) {
    const [start, end] = [span.start, span.end].map((at) => [...this.#text.slice(0, at)].length);
    return { start, end };
  }

  rangesOf(span) {
    const [start, end] = [span.start, span.end].map((at) => this.words({ start: 0, end: at }).length);
    return this.#pieces.filter((piece) => piece.start < end && start < piece.end).map(({ node, start: at }) => {
      const range = new Range();
      range.setStart(node, Math.max(0, start - at));
      range.setEnd(node, Math.min(node.length, end - at));
      return range;
    });
  }
}
