"""The text that a browser would show for some HTML, with where each stretch of it came from."""

import html
import re
from collections import Counter
from html.parser import HTMLParser
from typing import NamedTuple

from draftmark_gateway.extraction.extracted import Extracted, Run, check_length

# fmt: off
_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details",
    "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4",
    "h5", "h6", "header", "hr", "li", "main", "nav", "ol", "p", "pre", "section", "summary",
    "table", "td", "th", "tr", "ul",
})
_VOID = frozenset({
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
})
_UNSEEN = frozenset({
    "annotation", "audio", "del", "iframe", "noscript", "object", "rp", "rt", "script", "style",
    "svg", "template", "title", "video", "xml",
})
# fmt: on
_CLOSED_BY_THE_NEXT = frozenset({"p", "li", "td", "th", "dd", "dt"})
# Word writes its bullets and its comments as text, and marks them by style.
_UNSEEN_STYLE = re.compile(
    r"display:none|visibility:hidden|mso-hide:all|mso-list:ignore"
    r"|mso-element:(comment|footnote|endnote)|mso-special-character:(comment|footnote)"
)
_UNSEEN_CLASSES = frozenset({"accesshide", "msocomanchor", "screenreader-only", "sr-only"})
# Google Docs and Word link the text to each comment or footnote, and each of those back again.
_LINK_TO_NOTE = re.compile(r"#(cmnt|ftnt|_msocom_|_ftn|_edn)\d")
_LINK_FROM_NOTE = re.compile(r"#(cmnt|ftnt)_ref\d")
_PIECE = re.compile(
    r"(?P<space>[ \t\r\n\f]+)"
    r"|(?P<reference>&(?:#\d{1,8}|#[xX][\da-fA-F]{1,8}|[a-zA-Z][a-zA-Z\d]{0,31});?)"
    r"|[^&\s]+|[\s\S]"
)
_MOST_HELD = 1_000


class _Element(NamedTuple):
    tag: str
    unseen: bool
    keeps_lines: bool


def read_html(source: str) -> Extracted:
    reader = _Reader(source)
    # Both changes keep every position. References are resolved here, where their places are
    # known, and "<![" opens a comment in HTML, though the parser would take it for SGML.
    reader.feed(source.replace("&", "_").replace("<![", "<!?"))
    reader.close()
    return Extracted("".join(reader.pieces), source, reader.runs)


class _Reader(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.runs: list[Run] = []
        self._source = source
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", source))]
        self._open = [_Element("", False, False)]
        self._counts: Counter[str] = Counter()
        self._length = 0
        self._verbatim = False
        # Line ends and spaces are held back until text follows them.
        self._line_ends = 0
        self._spaces: list[tuple[str, int, int]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _CLOSED_BY_THE_NEXT and self._open[-1].tag == tag:
            self.handle_endtag(tag)
        given = {name: value or "" for name, value in attrs}
        style, link = "".join(given.get("style", "").lower().split()), given.get("href", "")
        if _LINK_FROM_NOTE.match(link):
            self._hide_enclosing("div")
        parent = self._open[-1]
        unseen = bool(
            parent.unseen
            or tag in _UNSEEN
            or "hidden" in given
            or _UNSEEN_STYLE.search(style)
            or _LINK_TO_NOTE.match(link)
            or _UNSEEN_CLASSES.intersection(given.get("class", "").split())
        )
        if not unseen and (tag == "br" or tag in _BLOCKS):
            self._break(1 if tag == "br" else 2)
        if tag not in _VOID:
            keeps_lines = parent.keeps_lines or tag == "pre" or "white-space:pre" in style
            self._open.append(_Element(tag, unseen, keeps_lines))
            self._counts[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS and not self._open[-1].unseen:
            self._break(2)
        while self._counts[tag]:
            closed = self._open.pop().tag
            self._counts[closed] -= 1
            if closed == tag:
                return

    def handle_data(self, data: str) -> None:
        if self._open[-1].unseen:
            return
        line, column = self.getpos()
        start = self._line_starts[line - 1] + column
        for piece in _PIECE.finditer(self._source, start, start + len(data)):
            text = html.unescape(piece[0]) if piece["reference"] else piece[0]
            if "\n" in text and self._open[-1].keeps_lines:
                self._break(text.count("\n"))
            elif not text.isspace():
                self._write(text, *piece.span())
            elif self._length and not self._line_ends and len(self._spaces) < _MOST_HELD:
                text = text if text.strip(" \t\r\n\f") else " "
                if text != " " or not self._spaces or self._spaces[-1][0] != " ":
                    self._spaces.append((text, *piece.span()))

    def _hide_enclosing(self, tag: str) -> None:
        if self._counts[tag]:
            for depth in reversed(range(len(self._open))):
                self._open[depth] = self._open[depth]._replace(unseen=True)
                if self._open[depth].tag == tag:
                    return

    def _break(self, line_ends: int) -> None:
        self._line_ends = min(2, self._line_ends + line_ends) if self._length else 0
        self._spaces = []

    def _write(self, text: str, start: int, end: int) -> None:
        if self._line_ends:
            self.pieces.append("\n" * self._line_ends)
            self._length += self._line_ends
        for one in (*self._spaces, (text, start, end)):
            self._add_run(*one)
        self._line_ends, self._spaces = 0, []
        check_length(self._length)

    def _add_run(self, text: str, start: int, end: int) -> None:
        if not text:
            return
        verbatim, at = text == self._source[start:end], self._length
        self.pieces.append(text)
        self._length += len(text)
        if verbatim and self._verbatim and self.runs[-1][1::2] == (at, start):
            at, _, start, _ = self.runs.pop()
        self.runs.append((at, self._length, start, end))
        self._verbatim = verbatim
