"""The editor has no dictionary. This tells it of misspellings."""

from dataclasses import replace

from rapidfuzz.distance import OSA

from draftmark_analysis.encoders.edit_tags import DELETE, REPLACE, SPELL
from draftmark_analysis.encoders.editor import Option, Review
from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_error_detector.explaining.word_lists import DAYS, MONTHS
from draftmark_error_detector.proposing.morphology import inflections_meant, wrongly_inflected
from draftmark_error_detector.proposing.speller import can_be_misspelt

_MIN_PROBABILITY = 0.85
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
        if (word not in lexicon or (place in plurals and wrongly_inflected(word, lexicon)))
        and word.isascii()
        and can_be_misspelt(word)
        and (word.islower() or _is_near_a_date(word))
        and "-" not in review.words[max(0, place - 1) : place + 2]
    ]
    wrong = review.wrong.copy()
    options = list(review.options)
    for place in rejected:
        wrong[place] = max(wrong[place], _MIN_PROBABILITY)
        asked = [option for option in options if option.place == place and option.tag == SPELL]
        if not asked or asked[0].probability < _MIN_PROBABILITY:
            options = [
                *(o for o in options if o not in asked),
                Option(place, SPELL, "", _MIN_PROBABILITY),
            ]
    # What goes before a misspelt noun is judged in the second pass, once the noun can be read.
    determiners = {
        node.token
        for node in parse.nodes
        if node.relation == "det"
        and (noun := parse.nodes[node.head]).token in rejected
        and not any(inflections_meant(noun.word, lexicon))
    }
    options = [o for o in options if o.place not in determiners or o.tag != DELETE]
    prepositions = {n.token for n in parse.nodes if n.tag == "IN" and n.token + 1 in rejected}
    options = [o for o in options if o.place not in prepositions or o.tag != REPLACE]
    return replace(review, wrong=wrong, options=tuple(options))
