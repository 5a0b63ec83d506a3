"""Lists of phrases with their replacements, and where they occur in a sentence.

A line of a list is `pattern = replacement, replacement`. In a pattern:

    a/b      either word             word?    may be left out
    ~verb    any form of the verb    word:ADJ only as that word class
    <word    comes before the span   >word    comes after it
    <!word   does not come before    >!word   does not come after

`^` and `$` are the edges of a sentence. A replacement's `~verb` takes the form of the pattern's.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon, in_case_of
from draftmark_analysis.text.essay import Sentence, Token

SLOT_OF_TAG = {"VBD": "past", "VBN": "participle", "VBG": "gerund", "VBZ": "third", "NNS": "plural"}


class _Slot(NamedTuple):
    words: frozenset[str]
    word_class: str
    optional: bool
    inflects: bool


class _Phrase(NamedTuple):
    slots: list[_Slot]
    context: list[tuple[str, frozenset[str]]]  # each sign, such as "<!", with its words
    replacements: list[str]


class Occurrence(NamedTuple):
    tokens: Sequence[Token]
    suggestions: list[str]


class PhraseList:
    def __init__(self, file: str, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._by_first_word: dict[str, list[_Phrase]] = defaultdict(list)
        for line in files(__package__).joinpath(file).read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                phrase = self._phrase(line)
                for word in phrase.slots[0].words:
                    self._by_first_word[word].append(phrase)

    def occurrences(self, sentence: Sentence, parse: Parse) -> Iterator[Occurrence]:
        """The longest at each place. None overlaps another."""
        words = [word.lower() for word in sentence.words]
        reached = 0
        for start, word in enumerate(words):
            phrases = self._by_first_word.get(word, ()) if start >= reached else ()
            ends = [(_end(phrase, words, start, parse), phrase) for phrase in phrases]
            end, phrase = max(ends, key=lambda pair: pair[0], default=(0, None))
            if phrase and end:
                reached = end
                tag = parse.nodes[parse.node_of(start)].tag if phrase.slots[0].inflects else ""
                suggestions = [self._inflected(one, tag) for one in phrase.replacements]
                # "ASAP" and "OK" are not shouted.
                model = sentence.words[start][: 1 if start == 0 else 0]
                cased = [in_case_of(model, one) for one in suggestions]
                before = words[start - 1] if start else ""
                yield Occurrence(
                    sentence.tokens[start:end], [one for one in cased if can_follow(before, one)]
                )

    def _phrase(self, line: str) -> _Phrase:
        pattern, _, replacements = line.partition(" = ")
        slots, context = [], []
        for part in pattern.split():
            if part[0] in "<>":
                sign = part[: 2 if part[1] == "!" else 1]
                context.append((sign, frozenset(part[len(sign) :].split("/"))))
                continue
            choices, _, word_class = part.removesuffix("?").partition(":")
            words = choices.removeprefix("~").split("/")
            if inflects := part[0] == "~":
                words = [form for w in words for form in self._lexicon.paradigm(w, "verb") or [w]]
            slots.append(_Slot(frozenset(words), word_class, part.endswith("?"), inflects))
        return _Phrase(slots, context, replacements.split(", ") if replacements else [])

    def _inflected(self, replacement: str, tag: str) -> str:
        if not replacement.startswith("~"):
            return replacement
        verb, space, rest = replacement[1:].partition(" ")
        return (self._lexicon.inflect(verb, SLOT_OF_TAG.get(tag, "base")) or verb) + space + rest


def can_follow(word: str, suggestion: str) -> bool:
    """A suggestion must not leave the wrong one of "a" and "an" before it."""
    vowel = suggestion[0].lower() in "aeiou" and not suggestion.startswith(("use", "uni"))
    return word != ("a" if vowel else "an")


def _end(phrase: _Phrase, words: Sequence[str], start: int, parse: Parse) -> int:
    """Where the phrase ends, or 0 if it is not here."""
    end = start
    for slot in phrase.slots:
        if (
            end < len(words)
            and words[end] in slot.words
            and slot.word_class in ("", parse.nodes[parse.node_of(end)].word_class)
        ):
            end += 1
        elif not slot.optional:
            return 0
    beside = {"<": words[start - 1] if start else "^", ">": words[end] if end < len(words) else "$"}
    fits = all((beside[sign[0]] in those) != sign.endswith("!") for sign, those in phrase.context)
    return end if fits else 0
