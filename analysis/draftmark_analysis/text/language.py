"""Whether a text is English at all, so that nothing else is mistaken for poor English."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.essay import Essay

Unreadable = Literal["not_english", "gibberish"]

# Most learners misspell under a third of their words; other languages share few of ours.
_LEAST_ENGLISH_SHARE = 0.5
_FEWEST_WORDS_TO_JUDGE = 6
# A short text may be all names or numbers; a longer one may not.
_MOST_NAMES, _SHORT_TEXT = 0.8, 15
# Rarer words, and short ones that are not common, turn up in other languages by chance.
_LEAST_COUNT, _LEAST_COUNT_IF_SHORT = 20, 2_500
_UNPRONOUNCEABLE = re.compile(r"[b-df-hj-np-tv-xz]{5}|(.)\1\1|^[b-df-hj-np-tv-xz]{3,}$|^[a-z]{30}")
# A beginner who spells by ear still gets some of these right.
_ENGLISH_FUNCTION_WORDS = re.compile(
    "the|and|my|is|am|are|i|i'm|im|you|your|he|she|it|we|they|his|her|this|that|to|of|at|for|with"
    "|from|have|has|was|not|but|like|go|very|old"
)
# Of the languages that share some of those, or that learners most often slip into.
_FOREIGN_FUNCTION_WORDS = re.compile(
    "de|het|een|en|ik|van|niet|zijn|ek|die|der|das|und|ich|ist|ein|nicht|el|la|los|las|que|y|es|un"
    "|una|con|por|le|les|et|je|est|il|di|che|e|sono|um|uma|com|eu|nie|w|z|na|jest|se|jsem|och|og"
    "|jag|jeg|det|er|ja|ve|bir|yang|dan|saya|ang|ng|sa|amb|els"
)
_SOUNDS = (("ph", "f"), ("gh", ""), ("c(?=[eiy])|z", "s"), ("[cq]", "k"), ("[aeiouyhw']", ""))
_LEAST_EVERYDAY_COUNT, _LEAST_SHARE_BY_EAR = 300, 0.75


# In one process, four services ask about the same essay.
@lru_cache(maxsize=16)
def why_unreadable(essay: Essay, lexicon: Lexicon) -> Unreadable | None:
    words = [w for sentence in essay.sentences for w in sentence.words if w[0].isalpha()]
    if essay.word_count >= _SHORT_TEXT and len(words) < essay.word_count / 4:
        return "gibberish"
    letters = "".join(words)
    if not letters.isascii() and sum(letter > "ɏ" for letter in letters) > len(letters) / 2:
        return "not_english"
    # Names say nothing about the language, unless nearly every word has a capital.
    if (
        sum(word[0].isupper() for word in words) < _MOST_NAMES * len(words)
        or len(words) < _SHORT_TEXT
    ):
        words = [word for word in words if word[0].islower() or word in lexicon]
    words = [word.lower() for word in words]
    foreign = [word for word in words if not _is_english(word, lexicon)]
    if len(words) < _FEWEST_WORDS_TO_JUDGE or len(foreign) <= (1 - _LEAST_ENGLISH_SHARE) * len(
        words
    ):
        return None
    if _is_spelt_by_ear(words, foreign, lexicon):
        return None
    mashed = sum(bool(_UNPRONOUNCEABLE.search(word)) for word in foreign)
    return "gibberish" if mashed > len(foreign) / 4 else "not_english"


def _is_english(word: str, lexicon: Lexicon) -> bool:
    count = lexicon.counts.get(word.removesuffix("'s"), 0)
    return count >= (_LEAST_COUNT_IF_SHORT if len(word) <= 2 else _LEAST_COUNT)


def _is_spelt_by_ear(words: Sequence[str], unknown: Sequence[str], lexicon: Lexicon) -> bool:
    """Its function words are English, and most of the rest sound like everyday English words."""
    english, foreign = (
        len(set(filter(listed.fullmatch, words)))
        for listed in (_ENGLISH_FUNCTION_WORDS, _FOREIGN_FUNCTION_WORDS)
    )
    if english < 2 or english <= 2 * foreign:
        return False
    sounds = _everyday_sounds(lexicon)
    strange = sum(not word.isascii() or _consonants(word) not in sounds for word in unknown)
    return strange <= (1 - _LEAST_SHARE_BY_EAR) * len(words)


@lru_cache(maxsize=1)
def _everyday_sounds(lexicon: Lexicon) -> frozenset[str]:
    counts = lexicon.counts.items()
    return frozenset(_consonants(word) for word, count in counts if count >= _LEAST_EVERYDAY_COUNT)


def _consonants(word: str) -> str:
    """What "skool" and "school" have in common."""
    for letters, sound in _SOUNDS:
        word = re.sub(letters, sound, word)
    return re.sub(r"(.)\1+", r"\1", word)
