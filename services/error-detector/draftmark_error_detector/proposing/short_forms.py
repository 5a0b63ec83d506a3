"""Short forms typed with no apostrophe are mended first, since the models misread "dont"."""

from collections.abc import Sequence

from draftmark_analysis.resources.lexicon import in_case_of
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explaining.word_lists import SUBJECTS, words

_HELPERS = words("do does did is are was were have has had could should would must")
_SHORT_FORMS = {f"{helper}nt": f"{helper}n't" for helper in _HELPERS}
_SHORT_FORMS |= {"im": "I'm", "ive": "I've", "youre": "you're", "theyre": "they're"}


def missing_apostrophes(sentence: Sequence[str], known: frozenset[str]) -> list[Edit]:
    """Only where the letters can be nothing else: "cant" is also a noun, and "Im" a name."""
    edits = []
    for place, word in enumerate(sentence):
        lower = word.lower()
        fix = _SHORT_FORMS.get(lower)
        if lower == "cant" and place and sentence[place - 1].lower() in SUBJECTS:
            fix = "can't"
        if fix and lower not in known and (word == lower or (place == 0 and word.istitle())):
            edits.append(Edit(place, place + 1, (fix if word == lower else in_case_of(word, fix),)))
    return edits
