"""A parsed sentence as linked words, and the slips that generators make in it."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from draftmark_analysis.encoders.reader import ROOT, Node, Parse
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_training.corpora.corrections import Change, CorrectedSentence


@cache
def among(words: str) -> frozenset[str]:
    return frozenset(words.split())


@cache
def table(entries: str) -> dict[str, list[str]]:
    """Reads "a,b:x,y_z" as: each of a and b gives "x" or "y z"."""
    pairs = (entry.split(":") for entry in entries.split())
    return {
        key: values.replace("_", " ").split(",")
        for keys, values in pairs
        for key in keys.replace("_", " ").split(",")
    }


class Word:
    """A node. `low` is its word and `form` its whole token: "do" and "don't"."""

    def __init__(self, node: Node, token: str, lexicon: Lexicon) -> None:
        self.low, self.form, self.at = node.word.lower(), token.lower(), node.token
        self.pos, self.tag, self.relation = node.word_class, node.tag, node.relation
        keeps_capital = node.token or self.pos == "PROPN" or self.form.split("'")[0] == "i"
        self.text = token if keeps_capital else self.form
        self.lexicon = lexicon
        self.lemma = lexicon.lemma(self.low, "verb") if self.tag[:2] == "VB" else self.low
        if self.low in among("am is are was were been being 'm 're"):
            self.lemma = "be"
        self.head = self.before = self.after = self
        self.children: list[Word] = []
        self.sentence: list[Word] = []

    def __bool__(self) -> bool:
        """False for the blank that stands beyond the edges and for a missing dependant."""
        return self.at >= 0

    @property
    def whole(self) -> bool:
        return self.low == self.form

    def child(self, relations: str) -> "Word":
        wanted = among(relations)
        return next((w for w in self.children if w.relation in wanted), self.sentence[0].before)

    def has(self, words: str) -> bool:
        """Whether one of the words depends on this one."""
        return any(word.low in among(words) for word in self.children)

    @property
    def subject(self) -> "Word":
        return self.child("nsubj nsubj:pass expl")

    @property
    def phrase(self) -> list["Word"]:
        below = (word for child in self.children if child.pos != "PUNCT" for word in child.phrase)
        return sorted([self, *below], key=lambda word: word.at)

    @property
    def in_question(self) -> bool:
        return self.sentence[-1].low == "?"

    def inflected(self, slot: str) -> str:
        return self.lexicon.inflect(self.low, slot) or self.low

    def like(self, verb: str) -> str:
        """Another verb, in this one's form."""
        slots = {"VBD": "past", "VBN": "participle", "VBG": "gerund", "VBZ": "third"}
        return self.lexicon.inflect(verb, slots.get(self.tag, "base")) or verb


class Slip(NamedTuple):
    """What the tokens of some words become. With no edits, it marks a correct look-alike."""

    trigger: str
    edits: dict[Word, str]


Slips = Iterator[Slip]
Generator = Callable[[Word], Slips]


def swap(word: Word, wrong: str) -> Slip:
    return Slip(f"{word.form}>{wrong}", {word: wrong})


def move(trigger: str, word: Word, behind: Word) -> Slip:
    return Slip(trigger, {word: "", behind: f"{behind.text} {word.text}"})


def linked(tokens: Sequence[str], parse: Parse, lexicon: Lexicon) -> list[Word]:
    words = [Word(node, tokens[node.token], lexicon) for node in parse.nodes]
    blank = Word(Node("", -1, "", "", ROOT, ""), "", lexicon)
    blank.sentence = words
    row = [blank, *words, blank]
    for place, (word, node) in enumerate(zip(words, parse.nodes, strict=True)):
        word.before, word.after, word.sentence = row[place], row[place + 2], words
        word.head = blank if node.head == ROOT else words[node.head]
    for word in words:
        # A word on a cycle of heads would have an endless phrase.
        above = word.head
        for _ in words:
            above = above.head
        if word.head and not above:
            word.head.children.append(word)
    return words


def with_slip(right: Sequence[str], slip: Slip) -> CorrectedSentence:
    tokens = list(right)
    tokens[0] = next(iter(slip.edits)).sentence[0].text
    for word, text in slip.edits.items():
        tokens[word.at] = text
    wrong = " ".join(tokens).split()
    wrong[0] = wrong[0][0].upper() + wrong[0][1:]
    changes = [
        Change(start, end, tuple(right[first:last]))
        for kind, start, end, first, last in SequenceMatcher(None, wrong, right).get_opcodes()
        if kind != "equal"
    ]
    if changes and sorted(map(str.lower, wrong)) == sorted(map(str.lower, right)):
        # A move is one change, and not a deletion and an insertion.
        start, end = changes[0].start, changes[-1].end
        return CorrectedSentence(tuple(wrong), (Change(start, end, tuple(right[start:end])),))
    return CorrectedSentence(tuple(wrong), tuple(changes))
