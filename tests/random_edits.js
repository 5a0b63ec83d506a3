// Edits the practice page's checked text at random, with undo and redo. Returns the first fault, or null.
([seed, steps]) => {
  const area = document.getElementById("text");
  const checked = area.value;
  const random = (below) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * below);
  const pick = (items) => items[random(items.length)];

  function drawn() {
    const marks = [];
    let start = 0;
    for (const line of document.querySelector(".backdrop").children) {
      for (const piece of line.children) {
        const text = piece.textContent.replace("\u200b", "");
        if (piece.matches(".finding")) marks.push({ start, text, piece, status: piece.classList[1] });
        start += text.length;
      }
      start++;
    }
    return { marks, length: start - 1 };
  }

  const summary = () => JSON.stringify(drawn().marks.map(({ start, text, status }) => [start, text, status]));
  const first = drawn().marks.map(({ start, text }) => ({ start, text }));
  const seen = new Map([[checked, summary()]]);

  function fault() {
    const { marks, length } = drawn();
    const text = area.value;
    if (length !== text.length) return "the backdrop has another text";
    if (area.scrollHeight > area.clientHeight + 1) return "the text area is taller than its backdrop";
    if ((seen.get(text) ?? summary()) !== summary()) return "the same text has other marks than before";
    seen.set(text, summary());
    for (const mark of marks) {
      if (!text.startsWith(mark.text, mark.start)) return `“${mark.text}” is drawn at other words`;
      if (mark.status !== "fixed" && !first.some((one) => one.text === mark.text)) return `“${mark.text}” was never found`;
      mark.piece.scrollIntoView({ block: "center" });
      const box = [...mark.piece.getClientRects()].find(({ width }) => width > 0);
      const { offset } = document.caretPositionFromPoint(box.left + box.width / 2, box.top + box.height / 2);
      if (offset < mark.start || offset > mark.start + mark.text.length) return `“${mark.text}” is not under its words`;
    }
    // A finding whose line is as it was keeps its mark.
    for (const { start, text: words } of first) {
      const lineStart = checked.lastIndexOf("\n", start) + 1;
      const now = `\n${text}\n`.indexOf(`\n${checked.slice(lineStart).split("\n")[0]}\n`);
      const isMarked = marks.some((mark) => mark.start === now + start - lineStart && mark.text === words && mark.status === "open");
      if (now >= 0 && !isMarked) return `“${words}” has lost its mark`;
    }
    return null;
  }

  function type(start, end, words) {
    area.setSelectionRange(start, end);
    if (words || start < end) document.execCommand(words ? "insertText" : "delete", false, words);
  }

  function acceptFix() {
    pick([...document.querySelectorAll(".to-correct")]).click();
    (document.querySelector(".mark-card .fix") ?? document.querySelector(".mark-card .close")).click();
  }

  const undo = () => area.value !== checked && document.execCommand("undo");
  const anywhere = () => [0, ...area.value.matchAll(/[ -~\n]/g)].map((one) => one.index ?? 0);
  const moves = [
    (at) => type(at, at, pick(["s", " ", "\n", ". ", "🐕", "e\u0301", " swim ", "A new sentence. ", "x".repeat(90), "\t", "日本語", "     "])),
    (at) => type(at, anywhere().find((end) => end > at + random(12)) ?? at, pick(["", "", "the"])),
    acceptFix,
    undo,
    undo,
    () => document.execCommand("redo"),
  ];
  for (let step = 0; step < steps; step++) {
    area.focus();
    pick(moves)(pick(anywhere()));
    if (fault()) return `Step ${step}: ${fault()}, in ${JSON.stringify(area.value)}`;
  }
  for (let step = 0; step < steps && area.value !== checked; step++) undo();
  return area.value === checked ? fault() : "undo did not bring the text back";
}
