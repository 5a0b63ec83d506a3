"""One edit, seen with the words and the grammar around it."""

from collections.abc import Sequence
from typing import NamedTuple

from draftmark_analysis.encoders.reader import ROOT, Node, Parse
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_error_detector.edits import Edit, applied, difference


class Explanation(NamedTuple):
    category: str
    message_id: str
    args: dict[str, str]
    lesson: str | None = None


def joined(words: Sequence[str]) -> str:
    text = ""
    for word in words:
        text += word if not text or word[0] in ".,;:!?)'-" or text[-1] in "-(" else f" {word}"
    return text


class Case:
    def __init__(
        self,
        words: Sequence[str],
        edit: Edit,
        others: Sequence[Edit],
        parse: Parse,
        lexicon: Lexicon,
    ) -> None:
        """`others` are the other corrections. No reason may rest on a word that they change."""
        self.words, self.parse, self.lexicon = words, parse, lexicon
        self._whole, self._others = edit, others
        core = difference(words, applied(words, [edit]), ignore_case=True)
        self.only_case = core.start == core.end and not core.words
        self.edit = edit if self.only_case else core
        self.start, self.end = self.edit.start, self.edit.end
        self.old = tuple(word.lower() for word in words[self.start : self.end])
        self.new = tuple(word.lower() for word in self.edit.words)
        # The two sides as plain strings, for comparing with single words.
        self.was, self.now = " ".join(self.old), " ".join(self.new)
        self.before, self.after = self.lower(self.start - 1), self.lower(self.end)

    def lower(self, place: int) -> str:
        """The word at a place, or nothing if there is none or it is itself being corrected."""
        inside = 0 <= place < len(self.words)
        return self.words[place].lower() if inside and self.is_settled(place) else ""

    def is_settled(self, place: int) -> bool:
        return not any(
            other.start <= place < other.end
            and self.words[place].lower() not in map(str.lower, other.words)
            for other in self._others
        )

    def node(self, place: int) -> Node:
        return self.parse.nodes[self.parse.node_of(min(place, len(self.words) - 1))]

    def head(self, node: Node) -> Node | None:
        return None if node.head == ROOT else self.parse.nodes[node.head]

    def noun_ahead(self) -> Node | None:
        """The noun that the words straight after the edit lead up to."""
        for place in range(self.end, min(self.end + 4, len(self.words))):
            node = self.node(place)
            if node.word_class == "NOUN" and node.relation != "compound":
                owner = self.words[place].lower().endswith("'s")
                return node if self.is_settled(place) and not owner else None
            if node.relation not in ("amod", "compound", "advmod"):
                break
        return None

    def phrase(self, before: int, after: int) -> str:
        """The corrected words, with up to so many of their neighbours."""
        start, end = self._whole.start, self._whole.end
        while (
            start > self.start - before
            and self._is_plain(start - 1)
            and self.node(start - 1).word_class != "CCONJ"
        ):
            start -= 1
        while end < self.end + after and self._is_plain(end):
            end += 1
        whole = self._whole
        return joined(
            [*self.words[start : whole.start], *whole.words, *self.words[whole.end : end]]
        )

    def noun_phrase(self, before: int = 0) -> str:
        """The corrected words as far as the next noun."""
        ahead = range(self.end, min(self.end + 4, len(self.words)))
        nouns = (
            place
            for place in ahead
            if self.node(place).word_class in ("NOUN", "PROPN", "PRON", "NUM", "VERB")
            and self.node(place).relation not in ("compound", "nmod:poss", "amod", "nummod")
        )
        return self.phrase(before, next(nouns, self.end) - self.end + 1)

    def because(self, category: str, message_id: str, **args: str) -> Explanation:
        """Every explanation may name the writer's words, the fix and their neighbours."""
        offered = {
            "word": joined(self.words[self.start : self.end]),
            "fix": joined(self.edit.words),
            "before": self.words[self.start - 1] if self.start else "",
            "next": self.words[self.end] if self.end < len(self.words) else "",
            "phrase": self.phrase(1, 1),
        }
        return Explanation(category, message_id, offered | args)

    def _is_plain(self, place: int) -> bool:
        changed = any(o.start <= place < max(o.end, o.start + 1) for o in self._others)
        return 0 <= place < len(self.words) and self.words[place][0].isalnum() and not changed
