"""One edit, seen with the words and the grammar around it."""

from collections.abc import Sequence
from typing import NamedTuple

from draftmark_analysis.encoders.reader import ROOT, Node, Parse
from draftmark_analysis.resources.lexicon import SLOTS, Lexicon
from draftmark_error_detector.edits import Edit, applied, difference
from draftmark_error_detector.explaining.lessons import LESSON_OF
from draftmark_error_detector.explaining.quoting import whole_phrase
from draftmark_error_detector.grammar.rule_files import topics

_BE = {
    "be": "base", "am": "present", "is": "third", "are": "present", "was": "past", "were": "past",
    "been": "participle", "being": "gerund",
}  # fmt: skip
_NEGATIVES = {"don't": "do", "doesn't": "does", "didn't": "did", "isn't": "is", "aren't": "are"}
_NEGATIVES |= {"wasn't": "was", "weren't": "were"}


class Explanation(NamedTuple):
    category: str
    message_id: str
    args: dict[str, str]
    lesson: str | None = None


def because(category: str, message_id: str, **args: str) -> Explanation:
    return Explanation(category, message_id, args, LESSON_OF.get(message_id))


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
        # A neighbour that is only misspelt is quoted as it should be.
        self._quoted = list(words)
        for other in others:
            word = words[other.start] if other.end - other.start == len(other.words) == 1 else ""
            if word and (word not in lexicon or word.lower() == other.words[0].lower()):
                self._quoted[other.start] = other.words[0]
        core = difference(words, applied(words, [edit]), ignore_case=True)
        self.only_case = core.start == core.end and not core.words
        self.edit = edit if self.only_case else core
        self.start, self.end = self.edit.start, self.edit.end
        self.old = tuple(word.lower() for word in words[self.start : self.end])
        self.new = tuple(word.lower() for word in self.edit.words)
        # The two sides as plain strings, for comparing with single words.
        self.was, self.now = " ".join(self.old), " ".join(self.new)
        self.before, self.after = self.lower(self.start - 1), self.lower(self.end)
        self.is_reordering = sorted(self.old) == sorted(self.new)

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

    def added_before(self, within: int) -> list[str]:
        """The words that the other corrections put in, up to so many places before this one."""
        near = (o for o in self._others if self.start - within <= o.end <= self.start)
        return [word.lower() for other in near for word in other.words]

    def node(self, place: int) -> Node:
        """The nearest word's, for a place beyond either end of the sentence."""
        return self.parse.nodes[self.parse.node_of(max(0, min(place, len(self.words) - 1)))]

    def head(self, node: Node) -> Node | None:
        return None if node.head == ROOT else self.parse.nodes[node.head]

    def clause_head(self, verb: Node) -> int:
        helps = verb.relation in ("aux", "aux:pass", "cop")
        return verb.head if helps else self.parse.node_of(verb.token)

    def clause_of(self, place: int) -> Node:
        """The word that the one at `place` depends on."""
        return self.head(self.node(place)) or self.node(place)

    def lemma(self, word: str) -> str:
        """As a verb."""
        return "be" if word in _BE else self.lexicon.lemma(word, "verb")

    def slots(self, word: str, of: str = "") -> set[str]:
        """The places of `word` in the paradigm of the verb `of`, or else in its own."""
        word, of = _NEGATIVES.get(word, word), _NEGATIVES.get(of or word, of or word)
        if of in _BE:
            return {_BE[word]} if word in _BE else set()
        forms = self.lexicon.paradigm(of, "verb") or []
        same = (self.lexicon.neutral(form) == self.lexicon.neutral(word) for form in forms)
        return {slot for slot, found in zip(SLOTS["verb"], same, strict=False) if found}

    def is_contraction_of(self, side: str) -> bool:
        """Whether that side of the edit is the other with a short form of "be": I, I'm."""
        other = self.was if side == self.now else self.now
        return side in (f"{other}'m", f"{other}'re") or (
            side == f"{other}'s" and other in ("he", "she", "it", "that", "there")
        )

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
        if not (self._whole.words or before or after):
            before = after = 1
        while (
            start > self.start - before
            and self._is_plain(start - 1)
            and self.node(start - 1).word_class != "CCONJ"
        ):
            start -= 1
        while end < self.end + after and self._is_plain(end):
            end += 1
            # A word with a hyphen is quoted whole.
            while self.lower(end) == "-" and self._is_plain(end + 1):
                end += 2
        whole = self._whole
        fixed = range(whole.start, whole.end)
        quoted = whole_phrase(self.parse, range(start, end), fixed, self._is_plain)
        start, end = quoted.start, quoted.stop
        return joined(
            [*self._quoted[start : whole.start], *whole.words, *self._quoted[whole.end : end]]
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
        return because(category, message_id, **offered | args)

    def by_topic(self, name: str, **args: str) -> Explanation:
        """The reason that the grammar rules give for this kind of error."""
        topic = topics()[name]
        return self.because(topic.category, f"grammar.{name}", **args)._replace(lesson=topic.lesson)

    def _is_plain(self, place: int) -> bool:
        # A word that is put in parts this edit from what lies beyond it.
        gap = place + (place < self.start)
        changed = any(o.start <= place < o.end or o.start == o.end == gap for o in self._others)
        if not 0 <= place < len(self.words) or not self.words[place][0].isalnum():
            return False
        return not changed or self._quoted[place] != self.words[place]
