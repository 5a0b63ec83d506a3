// An invisible copy of the text behind the text area. It carries the marks and gives the height.
import { ENGLISH, el } from "../views/dom.js";

export class Backdrop {
  element = el("div", { class: "backdrop", "aria-hidden": true, ...ENGLISH });
  // One for each line of the text: its element, its offset and its pieces as last drawn.
  #lines = [];

  // Each decoration is {start, end, name}, where `name` is a CSS class. They may overlap.
  draw(text, decorations) {
    const lines = linesOf(text, decorations);
    const elements = reconcile(this.element, this.#lines, lines, (a, b) => a.key === b.key, () => el("div"));
    elements.forEach(([line, old]) => {
      reconcile(line.element, old?.pieces ?? [], line.pieces, (a, b) => a.text === b.text && a.name === b.name, () => el("span", {}, " "))
        .forEach(([{ element, text: words, name }]) => {
          if (element.className !== name) element.className = name;
          element.firstChild.data = words;
        });
    });
    this.#lines = lines;
  }

  // The boxes of a span on the screen, one or more for each row that it lies on.
  rectangles({ start, end }) {
    const range = document.createRange();
    range.setStart(...this.#position(start));
    range.setEnd(...this.#position(end));
    const boxes = [...range.getClientRects()];
    return boxes.length ? boxes : [range.startContainer.parentElement.getBoundingClientRect()];
  }

  #position(offset) {
    const { pieces, start } = this.#lines.findLast((line) => line.start <= offset);
    let rest = offset - start;
    for (const { element, text } of pieces) {
      if (rest < text.length || element === pieces.at(-1).element) return [element.firstChild, Math.min(rest, text.length)];
      rest -= text.length;
    }
  }
}

function linesOf(text, decorations) {
  const edges = decorations.filter(({ start, end }) => start < end)
    .flatMap(({ start, end, name }) => [{ at: start, name, opens: true }, { at: end, name }]).sort((a, b) => b.at - a.at);
  const active = [];
  let at = 0;
  return text.split("\n").map((words) => {
    const line = { start: at, pieces: [], key: words };
    for (const end = at + words.length; at < end;) {
      while (edges.at(-1)?.at <= at) {
        const { name, opens } = edges.pop();
        if (opens) active.push(name);
        else active.splice(active.indexOf(name), 1);
      }
      const [next, name] = [Math.min(end, edges.at(-1)?.at ?? end), active.join(" ")];
      line.pieces.push({ text: text.slice(at, next), name });
      line.key += `\n${next - at}${name}`;
      at = next;
    }
    // An empty line has a height only if there is something in it.
    if (!words) line.pieces.push({ text: "\u200b", name: "" });
    at++;
    return line;
  });
}

// Gives each new item an element of `parent`, and returns [item, old item] for those to be drawn.
// What is the same at either end is left alone, so that the browser lays out little for a keystroke.
function reconcile(parent, olds, news, same, create) {
  const shorter = Math.min(olds.length, news.length);
  let [head, tail] = [0, 0];
  for (; head < shorter && same(olds[head], news[head]); head++) adopt(news[head], olds[head]);
  for (; head + tail < shorter && same(olds.at(-1 - tail), news.at(-1 - tail)); tail++) adopt(news.at(-1 - tail), olds.at(-1 - tail));
  const spare = olds.slice(head, olds.length - tail);
  const following = olds[olds.length - tail]?.element ?? null;
  const changed = news.slice(head, news.length - tail).map((item, index) => {
    item.element = spare[index]?.element ?? parent.insertBefore(create(), following);
    return [item, spare[index]];
  });
  for (const { element } of spare.slice(changed.length)) element.remove();
  return changed;
}

function adopt(item, old) {
  item.element = old.element;
  if (old.pieces) item.pieces = old.pieces;
}
