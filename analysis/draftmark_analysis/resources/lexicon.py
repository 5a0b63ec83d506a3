"""The dictionary: which words exist, how they inflect, and how each variety spells them."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import OSA

from draftmark_analysis.model_folder import ModelFolder

WordClass = Literal["noun", "verb", "adjective"]

# The slots of a paradigm, in the order in which they are stored. The first holds the lemma.
SLOTS: dict[WordClass, tuple[str, ...]] = {
    "noun": ("singular", "plural"),
    "verb": ("base", "past", "participle", "gerund", "third"),
    "adjective": ("positive", "comparative", "superlative"),
}
SLOT_PLACES = {
    slot: (word_class, place)
    for word_class, slots in SLOTS.items()
    for place, slot in enumerate(slots)
}
_COMMON_COUNT = 100
# AGID lists a rare sense of these first ("ringed"), or takes a form for another verb ("bit").
_IRREGULAR_VERBS = (
    "bite bit bitten biting bites",
    "light lit lit lighting lights",
    "ring rang rung ringing rings",
    "spit spat spat spitting spits",
    "tear tore torn tearing tears",
    "wake woke woken waking wakes",
    "wind wound wound winding winds",
)


def in_case_of(model: str, word: str) -> str:
    """`word`, with the capitals that the writer gave `model`."""
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


class Lexicon:
    def __init__(
        self,
        counts: Mapping[str, int],
        names: Mapping[str, str],
        paradigms: Mapping[WordClass, Sequence[str]],
        respellings: Mapping[str, Mapping[str, str]],
        variants: Mapping[str, str],
        supplement: Collection[str] = (),
    ) -> None:
        """
        `counts`: every word, in lower case, with its count in the background.
        `names`: the words that are nearly always written with capitals, and how.
        `paradigms`: the forms of each lemma, joined by spaces, commonest lemma first.
        `respellings`: for a variety, the spellings that it does not accept, and those it uses.
        `variants`: each spelling that has others, to one spelling that stands for them all.
        `supplement`: newer words, which have no counts and no paradigms.
        """
        self.counts = counts
        self.names = names
        self.respellings = respellings
        self._variants = variants
        self._supplement = frozenset(supplement)
        self._paradigms: dict[WordClass, dict[str, list[str]]] = {}
        for word_class, lines in paradigms.items():
            by_form = self._paradigms[word_class] = {}
            for forms in map(str.split, reversed(lines)):
                by_form.update(dict.fromkeys(forms, forms))
        verbs = self._paradigms.get("verb", {})
        for forms in map(str.split, _IRREGULAR_VERBS):
            if listed := verbs.get(forms[0]):
                verbs.update(dict.fromkeys(listed + forms, forms))

    @classmethod
    def load(cls, folder: ModelFolder, supplement: Collection[str] = ()) -> "Lexicon":
        return cls(**folder.json("lexicon.json"), supplement=supplement)

    def __contains__(self, word: str) -> bool:
        lower = word.lower()
        return (
            lower in self.counts
            or lower.removesuffix("'s") in self.counts
            # The supplement cannot tell a name from a word, so it vouches only for lower case.
            or word.removesuffix("'s") in self._supplement
        )

    def looks_misspelt(self, word: str) -> bool:
        """Whether an unknown word is a slip or two from a common one, as few names are."""
        lower = word.lower()
        if len(lower) < 4 or word in self or lower in self._supplement:
            return False
        if any(self.paradigm(lower.removesuffix(end), "verb") for end in ("ed", "d")):
            return True
        slips = 1 if len(lower) < 7 else 2
        return bool(
            process.extractOne(lower, self._common, scorer=OSA.distance, score_cutoff=slips)
        )

    @cached_property
    def _common(self) -> list[str]:
        return [
            word
            for word, count in self.counts.items()
            if count >= _COMMON_COUNT and word not in self.names
        ]

    def neutral(self, word: str) -> str:
        """One lower-case spelling for all the varieties' spellings of a word."""
        lower = word.lower()
        if "'" not in lower:
            return self._variants.get(lower, lower)
        stem = lower.removesuffix("'s")
        return self._variants.get(stem, stem) + lower[len(stem) :]

    def spelt_in(self, variety: str, word: str) -> str:
        stem = word.removesuffix("'s")
        respelt = self.respellings.get(variety, {}).get(stem.lower())
        return in_case_of(stem, respelt) + word[len(stem) :] if respelt else word

    def in_one_variety(self, word: str) -> str:
        """The spelling that the encoders read, so that the writer's variety changes no score."""
        return self.spelt_in("american", word)

    def paradigm(self, word: str, word_class: WordClass) -> list[str] | None:
        by_form = self._paradigms[word_class]
        return by_form.get(word.lower()) or by_form.get(self.neutral(word))

    def inflect(self, word: str, slot: str) -> str | None:
        word_class, place = SLOT_PLACES[slot]
        forms = self.paradigm(word, word_class)
        return forms[place] if forms else None

    def lemma(self, word: str, word_class: WordClass) -> str:
        return self.inflect(word, SLOTS[word_class][0]) or word.lower()

    def usual_case(self, word: str) -> str:
        """How a word is written in the middle of a sentence. Unknown words are left as they are."""
        lower = word.lower()
        return self.names.get(lower, lower if word in self else word)
