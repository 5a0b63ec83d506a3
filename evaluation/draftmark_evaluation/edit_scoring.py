"""Score edits: ERRANT spans for correction (Bryant et al. 2017), tokens for detection."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import Any

from draftmark_training.corpora.learners import GoldEdit as TextEdit

_TOKEN = re.compile(r"\w+(?:['’]\w+)?|[^\w\s]")
_SENTENCE_GAP = re.compile(r"(?<=[.!?])\s+|\s*\n\s*")

ErrantEdit = tuple[int, int, str]


@dataclass
class ConfusionCounts:
    hits: int = 0
    proposed: int = 0
    wanted: int = 0

    def __add__(self, other: "ConfusionCounts") -> "ConfusionCounts":
        return ConfusionCounts(
            self.hits + other.hits, self.proposed + other.proposed, self.wanted + other.wanted
        )

    @property
    def precision(self) -> float:
        return self.hits / max(self.proposed, 1)

    @property
    def recall(self) -> float:
        return self.hits / max(self.wanted, 1)

    @property
    def f_half(self) -> float:
        return 1.25 * self.hits / max(self.proposed + self.wanted / 4, 1)


def with_edits(text: str, edits: Sequence[TextEdit], start: int = 0, end: int | None = None) -> str:
    """A stretch of the text with the edits inside it made, and its spacing regular."""
    end = len(text) if end is None else end
    pieces, reached = [], start
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.replacement is not None and reached <= edit.start and edit.end <= end:
            # FCE's insertions come with no spaces of their own.
            space = " " * (edit.start == edit.end and edit.replacement[:1].isalnum())
            pieces += [text[reached : edit.start], space, edit.replacement, space]
            reached = edit.end
    return " ".join("".join([*pieces, text[reached:end]]).split())


def correction_counts(
    text: str, gold: Sequence[TextEdit], proposed: Sequence[TextEdit]
) -> tuple[ConfusionCounts, Counter[tuple[str, bool]]]:
    """The counts, and the gold edits counted by ERRANT type and by whether they were found."""
    confusion = ConfusionCounts()
    found: Counter[tuple[str, bool]] = Counter()
    for start, end in _stretches(text, [*gold, *proposed]):
        source = with_edits(text, [], start, end)
        wanted = _errant_edits(source, with_edits(text, gold, start, end))
        mine = _errant_edits(source, with_edits(text, proposed, start, end))
        confusion += ConfusionCounts(len(wanted.keys() & mine.keys()), len(mine), len(wanted))
        found.update((kind, edit in mine) for edit, kind in wanted.items())
    return confusion, found


def counts_by_edit(
    text: str, gold: Sequence[TextEdit], proposed: Sequence[TextEdit]
) -> list[ConfusionCounts]:
    """For each proposed edit, made alone, how many of its ERRANT edits are gold ones."""
    stretches = list(_stretches(text, [*gold, *proposed]))
    confusions = []
    for edit in proposed:
        start, end = next((s for s in stretches if edit.end <= s[1]), stretches[-1])
        source = with_edits(text, [], start, end)
        wanted = _errant_edits(source, with_edits(text, gold, start, end))
        mine = _errant_edits(source, with_edits(text, [edit], start, end))
        confusions.append(ConfusionCounts(len(wanted.keys() & mine.keys()), len(mine)))
    return confusions


def detection_counts(
    text: str, gold: Sequence[TextEdit], proposed: Sequence[TextEdit]
) -> ConfusionCounts:
    wanted, mine = _marked_tokens(text, gold), _marked_tokens(text, proposed)
    return ConfusionCounts(len(wanted & mine), len(mine), len(wanted))


def _stretches(text: str, edits: Sequence[TextEdit]) -> Iterator[tuple[int, int]]:
    """Sentences, kept together where an edit spans the gap between them."""
    start = 0
    for gap in _SENTENCE_GAP.finditer(text):
        if all(edit.start > gap.start() or edit.end < gap.end() for edit in edits):
            yield start, gap.end() - 1
            start = gap.end()
    yield start, len(text)


@cache
def _annotator() -> Any:
    import errant

    return errant.load("en")


@lru_cache(maxsize=2_000)
def _parsed(text: str) -> Any:
    return _annotator().parse(text, tokenise=True)


@lru_cache(maxsize=50_000)
def _errant_edits(source: str, target: str) -> dict[ErrantEdit, str]:
    if not source or source == target:
        return {}
    edits = _annotator().annotate(_parsed(source), _parsed(target))
    return {(edit.o_start, edit.o_end, edit.c_str): edit.type.partition(":")[2] for edit in edits}


def _marked_tokens(text: str, edits: Sequence[TextEdit]) -> set[int]:
    """The tokens that edits change. A missing word marks the token after it."""
    spans = [match.span() for match in _TOKEN.finditer(text)]
    marked: set[int] = set()
    for start, end, replacement in edits:
        first = sum(token_end <= start for _, token_end in spans)
        covered = [span for span in spans[first:] if span[0] < end]
        if not covered or replacement is None:
            marked.update(range(first, first + max(len(covered), 1)))
            continue
        old = [text[a:b] for a, b in covered]
        new = _TOKEN.findall(text[covered[0][0] : start] + replacement + text[end : covered[-1][1]])
        for change, a, b, _, _ in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if change != "equal":
                marked.update(range(first + a, first + max(b, a + 1)))
    return marked
