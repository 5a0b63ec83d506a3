"""Changes to a sentence, as the tags that the editor learns to give."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from os.path import commonprefix
from typing import NamedTuple

from rapidfuzz.distance import Indel

from draftmark_analysis.encoders import edit_tags
from draftmark_analysis.encoders.edit_tags import (
    DELETE,
    KEEP,
    MERGE,
    REPLACE,
    SPELL,
    UNLISTED,
    transform,
)
from draftmark_analysis.resources.lexicon import SLOT_PLACES, Lexicon
from draftmark_analysis.text.tokens import ends_sentence
from draftmark_training.corpora.corrections import Change, CorrectedSentence

_LEAST_PHRASE_USES = 3
_LEAST_ENDING_USES = 7
_LONGEST_PHRASE = 3
_MOST_ALIGNED = 8
_RELATED = 0.6


class Labels(NamedTuple):
    """What an editor's outputs stand for."""

    tags: Sequence[str] = ()
    phrases: Sequence[str] = ()


@dataclass
class EditLabels:
    """`wrong` and `insertions` have an extra entry, for the end of the sentence."""

    words: Sequence[str]
    wrong: list[int]
    tags: list[tuple[str, ...]]  # every tag that gives the right word
    replacements: list[str | None]
    insertions: list[str | None]


class Labeller:
    def __init__(
        self,
        lexicon: Lexicon,
        sentences: Sequence[CorrectedSentence],
        earlier: Labels | None = None,
    ) -> None:
        """The endings and phrases are those that `sentences` use often enough.

        An earlier editor's labels keep their numbers, so that its heads can be trained on.
        """
        self._lexicon, earlier = lexicon, earlier or Labels()
        self._word_tags = list(edit_tags.WORD_TAGS)
        self._phrase_ids: dict[str, int] | None = None
        endings = (tag for tag in earlier.tags if tag.startswith("ending:"))
        self._word_tags = _each_once(self._word_tags, endings, self._common_endings(sentences))
        uses = Counter(
            phrase
            for labels in map(self.label, sentences)
            for phrase in (*labels.replacements, *labels.insertions)
            if phrase and len(phrase.split()) <= _LONGEST_PHRASE
        )
        common = (phrase for phrase, count in uses.most_common() if count >= _LEAST_PHRASE_USES)
        self.tags = _each_once(earlier.tags, edit_tags.STRUCTURAL_TAGS, self._word_tags)
        self.phrases = _each_once([UNLISTED], earlier.phrases, common)
        self._phrase_ids = {phrase: index for index, phrase in enumerate(self.phrases)}

    def phrase_id(self, phrase: str | None) -> int:
        return -1 if phrase is None else (self._phrase_ids or {}).get(phrase, 0)

    def label(self, sentence: CorrectedSentence) -> EditLabels:
        count = len(sentence.words)
        labels = EditLabels(
            sentence.words,
            [0] * (count + 1),
            [(KEEP,)] * count,
            [None] * count,
            [None] * (count + 1),
        )
        for change in sentence.changes:
            if change.words is None:
                _give_up(labels, range(change.start, change.end))
            elif not self._label_rearrangement(labels, change, change.words):
                self._label_aligned(labels, change, change.words)
        return labels

    def word_tags(self, old: str, new: str) -> tuple[str, ...]:
        """The transformations that turn one word into another."""
        if old.lower() == new.lower():
            cases = edit_tags.CASE_TAGS
            return tuple(tag for tag in cases if transform(old, tag, self._lexicon) == new)
        wanted = self._lexicon.neutral(new)
        tags = tuple(
            tag
            for tag in self._word_tags[len(edit_tags.CASE_TAGS) :]
            if (word := transform(old, tag, self._lexicon))
            and self._lexicon.neutral(word) == wanted
        )
        return tuple(tag for tag in tags if tag in SLOT_PLACES) or tags

    def _label_rearrangement(self, labels: EditLabels, change: Change, new: Sequence[str]) -> bool:
        before = [word.lower() for word in labels.words[change.start : change.end]]
        after = [word.lower() for word in new]
        ways = [
            (change.start, tag)
            for tag in edit_tags.FOLDS
            if len(before) == 2 and after == [edit_tags.folded(before, tag, self._lexicon)]
        ]
        if len(before) == 2 and after == ["".join(before)]:
            ways = [(change.start, MERGE)]
        elif len(before) >= 2 and before != after and sorted(before) == sorted(after):
            ways = [
                (change.start + offset, tag)
                for tag, (width, by) in edit_tags.MOVES.items()
                if edit_tags.moved(before, offset := 0 if by > 0 else len(before) - width, tag)
                == (0, tuple(after))
            ]
        elif not ways:
            return False
        if ways:
            place, tag = ways[0]
            labels.tags[place] = (tag,)
            labels.wrong[change.start : change.end] = [1] * len(before)
        else:
            _give_up(labels, range(change.start, change.end))
        return True

    def _label_aligned(self, labels: EditLabels, change: Change, new: Sequence[str]) -> None:
        old = labels.words[change.start : change.end]
        if max(len(old), len(new)) > _MOST_ALIGNED:
            _give_up(labels, range(change.start, change.end))
            return
        used = []
        for offset, consumed, words in _align(tuple(old), tuple(new)):
            place = change.start + offset
            phrase = " ".join(map(self._lexicon.usual_case, words))
            if not consumed:
                earlier = labels.insertions[place]
                labels.insertions[place] = f"{earlier} {phrase}" if earlier else phrase
                used.append(phrase)
            elif words == (old[offset],) or _case_follows(labels, place, words):
                continue
            else:
                labels.tags[place] = self._tags(old[offset], words)
                if labels.tags[place] == (REPLACE,):
                    labels.replacements[place] = phrase
                    used.append(phrase)
            labels.wrong[place] = 1
        # Half of a rewrite is worse than none of it.
        if self._phrase_ids and any(phrase not in self._phrase_ids for phrase in used):
            _give_up(labels, (i for i in range(change.start, change.end) if labels.wrong[i]))

    def _tags(self, old: str, words: Sequence[str]) -> tuple[str, ...]:
        if not words:
            return (DELETE,)
        new = "".join(words)
        misspelt = old[0].isalpha() and old not in self._lexicon
        if misspelt and old.lower() != new.lower() and _likeness(old, new) >= _RELATED:
            return (SPELL,)
        if len(words) > 1:
            return (SPELL,) if misspelt and old.lower() == new.lower() else (REPLACE,)
        return self.word_tags(old, new) or (REPLACE,)

    def _common_endings(self, sentences: Iterable[CorrectedSentence]) -> list[str]:
        """Derivations such as different → difference, each seen with several stems."""
        stems: dict[str, set[str]] = {}
        for sentence in sentences:
            for start, end, words in sentence.changes:
                if words and len(words) == end - start == 1:
                    old, new = sentence.words[start].lower(), words[0].lower()
                    stem = commonprefix([old, new])
                    real = old in self._lexicon and new in self._lexicon and (old + new).isalpha()
                    if real and len(stem) > 3 and old != new and not self.word_tags(old, new):
                        tag = f"ending:{old[len(stem) :]}:{new[len(stem) :]}"
                        stems.setdefault(tag, set()).add(stem)
        return sorted(tag for tag, seen in stems.items() if len(seen) >= _LEAST_ENDING_USES)


def _each_once(*labels: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(chain(*labels)))


def _give_up(labels: EditLabels, places: Iterable[int]) -> None:
    for place in list(places):
        labels.wrong[place], labels.tags[place] = 1, (REPLACE,)
        labels.replacements[place] = UNLISTED


def _case_follows(labels: EditLabels, place: int, words: Sequence[str]) -> bool:
    """Whether a change of case only follows from the edit before it, which then implies it."""
    if len(words) != 1 or words[0].lower() != labels.words[place].lower():
        return False
    inserted = labels.insertions[place]
    if words[0][0].islower():
        return bool(inserted) and place == 0
    phrase = inserted or (labels.replacements[place - 1] if place else None)
    opens = place > 0 and all(tags == (DELETE,) for tags in labels.tags[:place])
    return opens or bool(phrase and ends_sentence(phrase.split()[-1]))


def _likeness(old: str, new: str) -> float:
    return Indel.normalized_similarity(old.lower(), new.lower())


Step = tuple[int, bool, tuple[str, ...]]


def _align(old: tuple[str, ...], new: tuple[str, ...]) -> Iterator[Step]:
    """The cheapest steps from `old` to `new`: where, whether a word is used up, and what is put."""

    @cache
    def best(i: int, j: int) -> tuple[float, tuple[Step, ...]]:
        options: list[tuple[float, int, int]] = []
        if i < len(old):
            options.append((1, 1, 0))
            for width in range(1, min(_LONGEST_PHRASE, len(new) - j) + 1):
                options.append((_cost(old[i], new[j : j + width]), 1, width))
        if j < len(new):
            options.append((1, 0, 1))
        paths = []
        for cost, consumed, width in options:
            rest, steps = best(i + consumed, j + width)
            paths.append((cost + rest, ((i, bool(consumed), new[j : j + width]), *steps)))
        return min(paths, key=lambda path: path[0], default=(0, ()))

    yield from best(0, 0)[1]


def _cost(old: str, words: Sequence[str]) -> float:
    if old.lower() == "".join(words).lower():
        return 0
    if old[0].isalnum() != words[0][0].isalnum():
        return 0.9 + len(words)
    if len(words) == 1:
        likeness = _likeness(old, words[0])
        return 1.3 - likeness if likeness >= _RELATED else 1.3 - likeness / 4
    return 0.8 + 0.6 * len(words)
