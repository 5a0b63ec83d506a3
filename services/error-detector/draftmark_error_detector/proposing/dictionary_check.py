"""The editor has no dictionary and no ear. This tells it of misspellings, and of "a" and "an"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import OSA

from draftmark_analysis.encoders.edit_tags import DELETE, REPLACE, SPELL
from draftmark_analysis.encoders.editor import INSERT, Option, Review
from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon, in_case_of
from draftmark_error_detector.explaining.word_lists import DAYS, MONTHS, UNCOUNTABLE
from draftmark_error_detector.proposing.morphology import wrongly_inflected
from draftmark_error_detector.proposing.sounds import article_before
from draftmark_error_detector.proposing.speller import can_be_misspelt

_MIN_PROBABILITY = 0.85
_ARTICLES = ("a", "an")
_SURE_OF_THE_SOUND, _MOST_DOUBT = 0.95, 0.4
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
        own = [option for option in options if option.place == place and option.tag == SPELL]
        if not own or own[0].probability < _MIN_PROBABILITY:
            options = [
                *(o for o in options if o not in own),
                Option(place, SPELL, "", _MIN_PROBABILITY),
            ]
    for place, article in _misheard_articles(review, parse, lexicon):
        wrong[place] = max(wrong[place], _MIN_PROBABILITY)
        options = [o for o in options if o.place != place or o.tag == INSERT]
        options.append(Option(place, REPLACE, article, _SURE_OF_THE_SOUND))
    return replace(review, wrong=wrong, options=tuple(options))


def _misheard_articles(review: Review, parse: Parse, lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    """Each "a" or "an" that is the right article in the wrong form, and its right form."""
    for node, following in pairwise(parse.nodes):
        if node.word.lower() not in _ARTICLES or node.relation != "det":
            continue
        place, noun, right = node.token, parse.nodes[node.head], article_before(following.word)
        # Another article, or none, may be what is needed; or the next word may itself be wrong.
        doubt = sum(
            option.probability
            for option in review.options
            if (option.place == place and option.tag == DELETE)
            or (
                option.place == place
                and option.tag == REPLACE
                and option.phrase.lower() not in _ARTICLES
            )
            or option.place == following.token
        )
        if (
            right not in (None, node.word.lower())
            and following.word.islower()
            and following.word in lexicon
            and noun.tag == "NN"
            and noun.word not in UNCOUNTABLE
            and doubt < _MOST_DOUBT
        ):
            yield place, in_case_of(node.word, str(right))
