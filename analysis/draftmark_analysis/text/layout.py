"""A text's blocks: paragraphs, headings, list items, verse and the frame of a letter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from draftmark_analysis.text.essay import BlockKind, LeftOut, Token
from draftmark_analysis.text.left_out import answer_lines
from draftmark_analysis.text.lines import (
    Line,
    Wrapping,
    is_greeting,
    is_sign_off,
    is_wrapped,
    lines_of,
    wrapping_of,
)
from draftmark_analysis.text.word_lists import SUBJECTS

_BULLET = re.compile(r"[•·‣⁃・▪■□●○◦◆◇►▶➢➤→✓✔\uf0a7\uf0b7]|[*+.]\s|-+>|[-–—]+(?![\d-])")
_NUMBER = re.compile(
    r"[(（]?(\d{1,2}|[a-hA-H]|[ivx]{1,4})(\.?[)）])|\d{1,2}(\.\d{1,2})*(\.-|[.．、](?!\d)| ?[-–]\s)"
    r"|([a-h]|[ivx]{1,4})\.\s(?![ge]\.)|\d\.\d(?=\s[A-Z][a-z])|[①-⑳]"
)
# Alone, this is as likely to be an initial.
_CAPITAL = re.compile(r"([A-H]|[IVX]{1,4})\.\s")
_MEMO_FIELD = re.compile(r"(to|from|subject|re|cc|attn\.?) ?[:：]", re.IGNORECASE)
_LONGEST_HEADING, _LONGEST_VERSE, _LONGEST_SIGNATURE = 12, 14, 5  # words
_MOST_FRAME_LINES = 10
_FEWEST_VERSES = 3


@dataclass
class Block:
    lines: list[Line]
    kind: BlockKind = "prose"
    opens_paragraph: bool = True

    @property
    def tokens(self) -> list[Token]:
        return [token for line in self.lines for token in line.tokens]

    def is_short(self, most_words: int) -> bool:
        """Whether it is a single line that is of no other kind yet."""
        first = self.lines[0]
        return self.kind == "prose" and len(self.lines) == 1 and first.word_count <= most_words


def layout_of(text: str) -> tuple[list[Block], list[LeftOut]]:
    lines, left_out = answer_lines(lines_of(text))
    blocks = _blocks(lines, wrapping_of(lines))
    _mark_letter(blocks)
    for is_short, run in groupby(blocks, lambda block: block.is_short(_LONGEST_VERSE)):
        if is_short:
            _mark_verse(list(run))
    _mark_headings(blocks)
    return blocks, left_out


def _blocks(lines: Sequence[Line], wrapping: Wrapping | None) -> list[Block]:
    """Wrapped lines joined, and list items without their numbers."""
    lettered = sum(bool(_CAPITAL.match(line.text)) for line in lines) > 1
    blocks: list[Block] = []
    for line in lines:
        before = blocks[-1].lines[-1] if blocks else None
        goes_on = before is not None and is_wrapped(before, line, wrapping)
        marker = _BULLET.match(line.text) or _NUMBER.match(line.text)
        if lettered and not marker:
            marker = _CAPITAL.match(line.text)
        # A dash or a number can fall at the start of a wrapped line by chance.
        if marker and before and goes_on and blocks[-1].kind != "list_item":
            by_chance = not before.is_stopped and before.words[-1] != ":"
            marker = None if by_chance and (wrapping or line.text[0].isdigit()) else marker
        if marker and (item := [t for t in line.tokens if t.start >= line.start + marker.end()]):
            blocks.append(Block([replace(line, tokens=tuple(item))], "list_item"))
        elif goes_on and not _MEMO_FIELD.match(line.text):
            blocks[-1].lines.append(line)
        else:
            blocks.append(Block([line]))
    return blocks


def _mark_letter(blocks: Sequence[Block]) -> None:
    for index, block in enumerate(blocks):
        line = block.lines[0]
        if block.kind != "prose" or len(block.lines) > 1:
            continue
        if index < _MOST_FRAME_LINES and _MEMO_FIELD.match(line.text):
            block.kind = "letter_head"
        elif _only_greets(line):
            block.kind = "greeting"
            if index < _MOST_FRAME_LINES and all(_is_detail(one) for one in blocks[:index]):
                for one in blocks[:index]:
                    one.kind = "letter_head"
        elif index and is_sign_off(line.words):
            block.kind = "sign_off"
        elif index and blocks[index - 1].kind in ("sign_off", "signature") and _is_name(line):
            block.kind = "signature"
    # A letter may end on a bare name.
    is_letter = any(block.kind == "greeting" for block in blocks[:-2])
    if is_letter and blocks[-1].is_short(3) and _is_name(blocks[-1].lines[0]):
        blocks[-1].kind = "signature"


def _only_greets(line: Line) -> bool:
    """ "Hi Sam, how are you?" also begins the letter."""
    return is_greeting(line.words) and not any(
        word.lower() in SUBJECTS - {"it"} for word in line.words
    )


def _is_detail(block: Block) -> bool:
    line = block.lines[0]
    return block.kind == "letter_head" or (
        block.is_short(_LONGEST_HEADING) and not (line.is_stopped and line.word_count > 5)
    )


def _is_name(line: Line) -> bool:
    return (
        line.word_count <= _LONGEST_SIGNATURE
        and not any(word.lower() in SUBJECTS for word in line.words)
        and (not line.is_stopped or all(not word.islower() for word in line.words))
    )


def _mark_verse(run: Sequence[Block]) -> None:
    """Short lines that mostly end no sentence are verse, or a list if a colon leads into them."""
    if len(run) > _FEWEST_VERSES and run[1].lines[0].gap > run[2].lines[0].gap:
        run = run[run[0].lines[0].words[-1] != ":" :]  # a title
    lines = [block.lines[0] for block in run]
    if len(lines) < _FEWEST_VERSES or 2 * sum(line.is_stopped for line in lines) > len(lines):
        return
    if lines[0].words[-1] == ":":
        for block in run[1:]:
            block.kind = "list_item"
        return
    endings = [
        next((word[-2:].lower() for word in reversed(line.words) if word.isalpha()), "")
        for line in lines
    ]
    rhymes = sum(ending in endings[at + 1 : at + 3] for at, ending in enumerate(endings))
    commas = sum(line.words[-1] in ",;" for line in lines)
    # Beginners also put each sentence on a line, and leave out its full stop.
    statements = sum(line.words[0].lower() in SUBJECTS | {"my"} for line in lines)
    if 2 * statements > len(lines) and 2 * (rhymes + commas) < len(lines):
        return
    gap = min(line.gap for line in lines[1:])
    for block in run:
        block.kind = "verse"
        block.opens_paragraph = block is run[0] or block.lines[0].gap > gap


def _mark_headings(blocks: Sequence[Block]) -> None:
    """A short line with no full stop, over text that is longer or set apart."""
    for index, (block, following) in enumerate(pairwise(blocks)):
        line, below = block.lines[0], following.lines[0]
        if not block.is_short(_LONGEST_HEADING) or line.words[-1] in ",;":
            continue
        has_capitals = line.word_count > 1 and not any(
            word.islower() and len(word) > 4 for word in line.words
        )
        is_title = index == 0 and following.kind != "sign_off"
        if line.is_stopped and not (is_title and line.words[-1] == "?"):
            continue
        is_statement = line.words[0].lower() in SUBJECTS or (
            line.word_count > 3 and line.words[-1] == ":"
        )
        if is_statement and not (is_title and has_capitals and below.gap > 1):
            continue
        has_text = below.is_stopped or not following.is_short(_LONGEST_HEADING)
        if following.kind not in ("sign_off", "signature") and (
            has_text or (is_title and below.gap > 1)
        ):
            block.kind = "heading"
