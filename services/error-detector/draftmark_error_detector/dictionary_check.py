"""The editor has no dictionary, and passes misspellings that look like words. This tells it."""

from dataclasses import replace

from rapidfuzz.distance import OSA

from draftmark_analysis.edit_tags import SPELL
from draftmark_analysis.editor import Option, Review
from draftmark_analysis.lexicon import Lexicon
from draftmark_analysis.reader import Parse
from draftmark_error_detector.morphology import wrongly_inflected
from draftmark_error_detector.speller import can_be_misspelt
from draftmark_error_detector.word_lists import DAYS, MONTHS

_LEAST_ODDS = 0.85
# The short ones are too like names: Juno, Marco, Augusto.
_LONG_DATES = DAYS | {name for name in MONTHS if len(name) > 6}


def _is_near_a_date(word: str) -> bool:
    """Days and months have capitals, but "Wendesday" is nobody's name."""
    return any(
        OSA.distance(word.lower(), name, score_cutoff=2) <= len(name) // 4 for name in _LONG_DATES
    )


def checked(review: Review, parse: Parse, lexicon: Lexicon) -> Review:
    """The review, with each word that the dictionary rejects, marked for the speller."""
    plurals = {node.token for node in parse.nodes if node.tag == "NNS"}
    rejected = [
        place
        for place, word in enumerate(review.words)
        if (word.islower() or _is_near_a_date(word))
        and word.isascii()
        and can_be_misspelt(word)
        and "-" not in review.words[max(0, place - 1) : place + 2]
        and (word not in lexicon or (place in plurals and wrongly_inflected(word, lexicon)))
    ]
    wrong = review.wrong.copy()
    wrong[rejected] = wrong[rejected].clip(_LEAST_ODDS)
    options = list(review.options)
    for place in rejected:
        own = [option for option in options if option.place == place and option.tag == SPELL]
        if not own or own[0].odds < _LEAST_ODDS:
            options = [*(o for o in options if o not in own), Option(place, SPELL, "", _LEAST_ODDS)]
    return replace(review, wrong=wrong, options=tuple(options))
