"""Plausible words that English lacks, traced to the real ones by way of the dictionary."""

from collections.abc import Iterator
from typing import NamedTuple

from draftmark_analysis.resources.lexicon import SLOT_PLACES, Lexicon
from draftmark_error_detector.explaining.word_lists import UNCOUNTABLE

_REGULAR_ENDINGS = {
    "s": ("plural", "third"),
    "ed": ("past", "participle"),
    "ing": ("gerund",),
    "er": ("comparative",),
    "est": ("superlative",),
}
_NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_SUFFIX_FAMILIES = (
    (
        "ness",
        "ity",
        "ty",
        "ment",
        "tion",
        "ation",
        "ion",
        "ance",
        "ence",
        "ce",
        "ship",
        "dom",
        "th",
    ),
    ("ful", "ous", "al", "ical", "ic", "ive", "able", "ible", "ish", "y", "ent", "ant"),
    ("er", "or", "ist", "ian", "ant"),
)
_SHORTEST_STEM = 3
_RARER = 15


class Inflection(NamedTuple):
    lemma: str
    slot: str  # "uncountable" where the noun has no plural
    form: str


def inflections_meant(word: str, lexicon: Lexicon) -> Iterator[Inflection]:
    """What a regular ending on the wrong stem was meant to be: buyed, knifes, stoped, childrens."""
    for ending, slots in _REGULAR_ENDINGS.items():
        if not word.endswith(ending):
            continue
        for stem in _stems(word.removesuffix(ending), ending):
            if ending == "s" and stem in UNCOUNTABLE:
                yield Inflection(stem, "uncountable", stem)
                continue
            if lexicon.inflect(stem, "past") == stem and lexicon.inflect(stem + "e", "past"):
                continue  # "rided" is from ride, not from rid
            for slot in slots:
                form = lexicon.inflect(stem, slot)
                if form and lexicon.neutral(form) != lexicon.neutral(word):
                    lemma = lexicon.lemma(stem, SLOT_PLACES[slot][0])
                    if stem in (lemma, form):
                        yield Inflection(lemma, slot, form)


def wrongly_inflected(word: str, lexicon: Lexicon) -> str | None:
    """The form that a real but rare word ("knifes") was most likely meant to be."""
    rare = _RARER * lexicon.counts.get(word, 0)
    return next(
        (i.form for i in inflections_meant(word, lexicon) if lexicon.counts.get(i.form, 0) > rare),
        None,
    )


def derivations_meant(word: str, lexicon: Lexicon) -> Iterator[str]:
    """Real words with the same stem and another affix of the same kind: unpossible, honestness."""
    for prefix in _NEGATIVE_PREFIXES:
        stem = word.removeprefix(prefix)
        if stem != word and len(stem) > _SHORTEST_STEM and stem in lexicon:
            yield from (other + stem for other in _NEGATIVE_PREFIXES if other + stem in lexicon)
    for family in _SUFFIX_FAMILIES:
        for suffix in family:
            stem = word.removesuffix(suffix)
            if stem != word and len(stem) > _SHORTEST_STEM and stem in lexicon:
                forms = (base + other for base in (stem, stem[:-1]) for other in (*family, "y"))
                yield from (form for form in forms if form in lexicon and form != stem)


def _stems(bare: str, ending: str) -> list[str]:
    stems = [bare, bare + "e"] if ending != "s" else [bare, bare.removesuffix("e")]
    if len(bare) > _SHORTEST_STEM and bare[-1] == bare[-2] and ending != "s":
        stems.append(bare[:-1])
    if bare.endswith(("i", "ie")):
        stems.append(bare.rstrip("e")[:-1] + "y")
    return [stem for stem in dict.fromkeys(stems) if len(stem) > 1]
