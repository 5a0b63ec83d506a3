"""A learner essay's character edits, as changes to the tokens of its sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from draftmark_analysis.encoders.edit_tags import editor_view, is_all_capitals
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.essay import Token
from draftmark_analysis.text.segmentation import segment
from draftmark_analysis.text.tokens import DASH, tokenise
from draftmark_training.corpora.learners import GoldEdit, LearnerEssay


class Change(NamedTuple):
    """Tokens `start` to `end` become `words`; None means that no correction was given."""

    start: int
    end: int
    words: tuple[str, ...] | None


class CorrectedSentence(NamedTuple):
    words: tuple[str, ...]
    changes: tuple[Change, ...]

    @property
    def corrected(self) -> tuple[str, ...]:
        words = list(self.words)
        for change in reversed(self.changes):
            if change.words is not None:
                words[change.start : change.end] = change.words
        return tuple(words)


def corrected_sentences(essay: LearnerEssay, lexicon: Lexicon) -> list[CorrectedSentence]:
    """One for each sentence of `segment(essay.text)`, in the editor's view."""
    sentences = segment(essay.text).sentences
    tokens = [token for sentence in sentences for token in sentence.tokens]
    changes = _changes(essay, tokens, lexicon)
    corrected, first = [], 0
    for sentence in sentences:
        last = first + len(sentence.tokens)
        local = []
        for start, end, words in changes:
            if start == end:
                # Between two sentences, a mark closes the first and a word opens the second.
                closes = bool(words and not words[0][0].isalnum())
                if first < start < last or start == (last if closes else first):
                    local.append(Change(start - first, end - first, words))
            elif start < last and end > first:
                whole = first <= start and end <= last
                inside = max(start, first) - first, min(end, last) - first
                local.append(Change(*inside, words if whole else None))
        view = editor_view(sentence.words, lexicon)
        if is_all_capitals(sentence.words):
            local = [recased for change in local if (recased := _recased(change, view, lexicon))]
        corrected.append(CorrectedSentence(view, tuple(local)))
        first = last
    return corrected


def _recased(change: Change, view: Sequence[str], lexicon: Lexicon) -> Change | None:
    if change.words is None:
        return change
    words = tuple(lexicon.usual_case(word.capitalize()) for word in change.words)
    same = " ".join(words).lower() == " ".join(view[change.start : change.end]).lower()
    return None if same else change._replace(words=words)


def _changes(essay: LearnerEssay, tokens: Sequence[Token], lexicon: Lexicon) -> list[Change]:
    starts, ends = [token.start for token in tokens], [token.end for token in tokens]
    changes: list[Change] = []
    for edit in sorted(essay.edits, key=lambda edit: edit[:2]):
        start, end = bisect_right(ends, edit.start), bisect_left(starts, edit.end)
        if changes and start < changes[-1].end:
            continue
        words = None
        if edit.replacement is not None:
            start, end, words = _trimmed(essay.text, edit, tokens, start, end, lexicon)
        if end > start or words:
            changes.append(Change(start, end, words))
    return changes


def _trimmed(
    text: str, edit: GoldEdit, tokens: Sequence[Token], start: int, end: int, lexicon: Lexicon
) -> tuple[int, int, tuple[str, ...]]:
    """The edit without the tokens that it keeps. A change of variety is no correction."""
    replacement = edit.replacement or ""
    if start == end and start and replacement.strip() in ("'s", "’s"):
        start -= 1
    elif start and replacement[:2] in ("'s", "’s") and tokens[start - 1].end >= edit.start - 1:
        start -= tokens[start].start >= edit.start
    before = text[tokens[start].start : edit.start].strip() if end > start else ""
    after = text[edit.end : tokens[end - 1].end] if end > start else ""
    new = [token.text for token in tokenise(before + replacement + after)]
    if replacement.startswith("-") and new[:1] == [DASH]:
        new[0] = "-"

    def same(old: str, word: str) -> bool:
        return old[0].isupper() == word[0].isupper() and (
            old == word
            or (old.lower() != word.lower() and lexicon.neutral(old) == lexicon.neutral(word))
        )

    while new and start < end and same(tokens[start].text, new[0]):
        start, new = start + 1, new[1:]
    while new and start < end and same(tokens[end - 1].text, new[-1]):
        end, new = end - 1, new[:-1]
    return start, end, tuple(new)
