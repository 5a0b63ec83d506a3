"""An edit to words, as a span of the learner's text and what to put there."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from draftmark_analysis.encoders.edit_tags import is_all_capitals
from draftmark_analysis.text.essay import Sentence
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explaining.case import Explanation

_WORD = re.compile(r"[\w']+")
_CLOSING = ".,;:!?)%"
_QUOTES = ('"', "'")


class Replacement(NamedTuple):
    start: int
    end: int
    suggestions: list[str]


class Renderer:
    def __init__(
        self,
        text: str,
        sentence: Sentence,
        view: Sequence[str],
        apostrophe: str,
        respell: Callable[[str], str] = str,
    ) -> None:
        """`view` is the sentence as the edits know it. `respell` gives the writer's variety."""
        self._respell = respell
        self._text, self._tokens, self._view = text, sentence.tokens, view
        self._apostrophe = apostrophe
        self._all_capitals = is_all_capitals(sentence.words)
        # The editor reads Every Word Capitalised in ordinary case.
        self._recases = sentence.block == "prose" and not self._all_capitals

    def needless_capitals(
        self, edits: Sequence[Edit], is_free: Callable[[int, int], bool]
    ) -> Iterator[Replacement]:
        """Each run of words that have a capital only because Every Word Has One."""

        def is_needless(place: int) -> bool:
            word, start, end = self._tokens[place]
            if word == self._view[place] or any(e.start <= place < e.end for e in edits):
                return False
            return is_free(start, end)

        for needless, run in groupby(range(len(self._view) * self._recases), is_needless):
            if needless:
                places = list(run)
                first, last = places[0], places[-1] + 1
                fix = self._rendered(Edit(first, first, ()), first, last)
                yield Replacement(self._tokens[first].start, self._tokens[last - 1].end, [fix])

    def explanation(self, why: Explanation, edit: Edit) -> Explanation:
        """The explanation, with its words as they stand in the text and in the suggestion."""

        def respelt(word: re.Match[str]) -> str:
            return self._in_variety(word[0]) if word[0] in edit.words else word[0]

        args = {name: self._typed(_WORD.sub(respelt, text)) for name, text in why.args.items()}
        return why._replace(args=args)

    def _in_variety(self, word: str) -> str:
        return word if word in self._view else self._respell(word)

    def _typed(self, word: str) -> str:
        """A word as this writer would type it."""
        return (word.upper() if self._all_capitals else word).replace("'", self._apostrophe)

    def replacements(
        self, edit: Edit, alternatives: Sequence[Edit] = (), others: Sequence[Edit] = ()
    ) -> list[Replacement]:
        """Ways to show the edit, best first. Neither a span nor a suggestion is ever empty, so an
        insertion or a deletion takes in a neighbour: the next word, or else the one before,
        and for choice one that none of the `others` needs."""
        tokens = self._tokens
        first, last = max(0, edit.start - 1), min(len(tokens), edit.end + 1)
        start, end = tokens[first].start, tokens[last - 1].end
        within = [a for a in alternatives if first <= a.start and a.end <= last]
        whole, *rivals = (self._rendered(option, first, last) for option in (edit, *within))
        lead = trail = ""
        if 0 < edit.start < len(tokens):
            lead = self._kept(first) + self._gap(edit.start)
        if 0 < edit.end < len(tokens):
            trail = self._gap(edit.end) + self._kept(edit.end)
        found = []
        for before, after in ((lead, trail), (lead, ""), ("", trail), ("", "")):
            cut = len(before) + len(after)
            suggestions = [
                option[len(before) : len(option) - len(after)]
                for option in (whole, *rivals)
                if option.startswith(before) and option.endswith(after) and len(option) > cut
            ]
            span = start + len(before), end - len(after)
            if span[0] < span[1] and suggestions and before + suggestions[0] + after == whole:
                written = self._text[span[0] : span[1]]
                kept = [s for s in dict.fromkeys(suggestions) if s != written and s == s.strip()]
                if kept[:1] == suggestions[:1] and self._cuts_cleanly(whole, before, after):
                    found.append(Replacement(*span, kept))
        needed = [(tokens[o.start].start, tokens[o.end - 1].end) for o in others if o.end > o.start]
        return sorted(found, key=lambda way: any(a < way.end and way.start < b for a, b in needed))

    @staticmethod
    def _cuts_cleanly(whole: str, before: str, after: str) -> bool:
        """Whether the suggestion begins and ends at the edges of words."""
        cuts = (len(before), len(whole) - len(after))
        return not any(0 < cut < len(whole) and whole[cut - 1 : cut + 1].isalnum() for cut in cuts)

    def _rendered(self, edit: Edit, first: int, last: int) -> str:
        """Tokens `first` to `last` with the edit made, keeping what it can of the writer's text."""
        old = self._view[first:last]
        new = (*self._view[first : edit.start], *edit.words, *self._view[edit.end : last])
        matcher = SequenceMatcher(None, [w.lower() for w in old], [w.lower() for w in new], False)
        origins: list[int | None] = []
        for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            paired = range(first + old_start, first + old_end)[: new_end - new_start]
            origins += [*paired, *[None] * (new_end - new_start - len(paired))]
        out = ""
        reached = first
        for index, (word, origin) in enumerate(zip(new, origins, strict=True)):
            if index:
                in_place = origin is not None and origins[index - 1] == origin - 1
                gaps = [self._gap(at) for at in range(reached + 1, (origin or 0) + 1)]
                if origin and in_place and self._keeps_gap(new[index - 1], word, origin):
                    out += gaps[-1]
                else:
                    out += self._new_gap(
                        new[index - 1 : index + 1], origins[index - 1 : index + 1], gaps
                    )
            if origin is not None and word == self._view[origin]:
                out += self._kept(origin)
            else:
                out += self._typed(self._in_variety(word))
            reached = reached if origin is None else origin
        return out

    def _kept(self, place: int) -> str:
        word, start, end = self._tokens[place]
        typed = self._text[start:end]
        return typed.lower() if self._recases and word != self._view[place] else typed

    def _gap(self, place: int) -> str:
        return self._text[self._tokens[place - 1].end : self._tokens[place].start]

    def _keeps_gap(self, left: str, right: str, place: int) -> bool:
        return all(
            new == old or (new[0].isalnum() and old[0].isalnum())
            for new, old in zip((left, right), self._view[place - 1 : place + 1], strict=True)
        )

    def _new_gap(
        self, pair: Sequence[str], origins: Sequence[int | None], gaps: Sequence[str]
    ) -> str:
        # What stood between the old words, such as an emoji or a line end, must not be lost.
        kept = max(gaps, key=lambda gap: (len(gap.strip(" ")), len(gap)), default="")
        left, right = pair
        opens = left in "($£€" or (left in _QUOTES and self._opens_quote(origins[0]))
        closes = not self._opens_quote(origins[1]) if right in _QUOTES else right[0] in _CLOSING
        if opens or closes or "-" in pair:
            return kept if kept.strip() else ""
        return kept or " "

    def _opens_quote(self, place: int | None) -> bool:
        if place is None or place + 1 == len(self._tokens):
            return False
        return not self._gap(place + 1) and (place == 0 or bool(self._gap(place)))
