"""The correct sentences that the generators work on."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from draftmark_analysis.text.tokens import ends_sentence
from draftmark_training.corpora.background import read_background
from draftmark_training.corpora.corrections import CorrectedSentence
from draftmark_training.workspace import Workspace

_TOTAL = 45_000
_LENGTHS = range(4, 21)
_BACKGROUND = ("tatoeba", "stories", "onestop")
_FOR_EACH_WORD = 55
_FOR_EACH_PATTERN = 850
# Parsing is dear, so the rarer triggers are sought by their words alone.
_WORDS = """
    lend lends lent lending borrow borrows borrowed borrowing teach teaches taught teaching learn
    learned learnt tell tells told say says said remind reminds reminded listen listened listening
    hear heard watch watched raise raised rise rose risen rising stole stolen robbed wear wears
    wearing wore miss missed spend spent earn win won beat homework housework mistake mistakes
    decision noise effort progress photo photos exercise shopping research favour favor party fun
    attention advice information furniture luggage baggage equipment knowledge news evidence
    traffic weather bread money software pollution rubbish children men women feet teeth enough
    whose who's you're they're it's its we're too lose quite quiet whether hour week meet buy write
    piece accept except affect effect advise breathe choose through threw whole wait passed past
    ago since during until unless fewer few little less better worse best worst enjoy enjoyed avoid
    finish finished mind suggest suggested consider keep practise practice decide decided hope
    agree agreed promise promised refuse refused afford manage managed let lets depend depends
    interested afraid proud married arrive arrived explain explained discuss discussed enter
    entered belong belongs responsible similar different famous angry worried laugh laughed bored
    boring excited exciting tired tiring surprised confused disappointed embarrassed amazing
    frightened happened died born disappeared appeared despite although such each every another
    hungry thirsty myself himself themselves nobody neither hardly rarely seldom usually sometimes
"""
_PATTERNS = (
    r"\b(lend|lends|lent|lending|borrow\w*)\b",
    r"\b(teach|teaches|taught|teaching) (me|you|him|her|us|them)\b",
    r"\w (know|tell \w+|wonder\w*|ask\w*( \w+)?) (where|what|when|why|how|who)\b",
    r"\b(know|tell \w+|wonder\w*|ask\w*( \w+)?) (wh\w+|how|if) .*\b(is|are|was|were|can) [.?]",
    r"^(where|what|when|why|how)( \w+)? (do|does|did) ",
    r"^(where|what|when|why|how)( \w+)? (is|are|can|will|have|should) (i|you|he|she|we|they) ",
    r"^(do|does|did) .*\?",
    r", \w+n't \w+ \?",
    r"(n't|never|not) .*\b(anything|anyone|anybody|anywhere)\b",
    r"(n't|never) \w+ any\b",
    r"\b(nobody|nothing|no one)\b",
    r"\benough\b",
    r"\b(bored|excited|interested|surprised|confused|tired) (in|about|with|by|of|at|to)\b",
    r"er than\b",
    r"\bmore \w+ than\b",
    r"\bas \w+ as\b",
    r"\bthe (most \w+|\w+est)\b",
    r"\bif .* had .*would(n't)? have|would(n't)? have .* if .* had",
    r"\bif .*(\bwould|'d)\b|(\bwould|'d)\b.* if ",
    r"\bif .*(\bwill|'ll)\b|(\bwill|'ll)\b.* if ",
    r"\b(when|as soon as|until) .*(\bwill|'ll)\b|(\bwill|'ll)\b.* (when|as soon as|until|before) ",
    r"\b(how|too|so) (much|many) \w",
    r"\b(have|has|\w+'ve) .*\b(since|for \w+ (years|months|weeks|days|hours))\b",
    r"\b(yesterday|last (night|week|year|month|summer)|ago)\b",
    r"\b(always|never|often|usually)\b",
    r"\b(very much|very well|a lot) \.",
    r"\b(forward|used) to \w+ing\b",
    r"\b(want|wants|wanted|like) (me|you|him|her|us|them) to\b",
    r"\b(let|lets|make|makes|made) (me|you|him|her|us|them) \w",
    r"\b(years old|one of the)\b",
    r"\b(good|bad) at\b|\b(listen\w*) to\b|\bwait\w* for\b",
    r"\w (who|which|whose) ",
    r"\b(my|the|his|her|our) \w+('s| ?') \w",
)


def source_sentences(
    workspace: Workspace, real: Sequence[CorrectedSentence], rng: random.Random
) -> list[tuple[str, ...]]:
    """Short and correct: corrected learner sentences and everyday prose."""
    pool = [one.corrected for one in real if all(c.words is not None for c in one.changes)]
    for source in _BACKGROUND:
        pool += (tuple(words) for text in read_background(workspace, source) for words in text)
    pool = [words for words in dict.fromkeys(pool) if _is_whole(words)]
    rng.shuffle(pool)
    texts = [" ".join(words).lower() for words in pool]
    holding: defaultdict[str, list[int]] = defaultdict(list)
    for number, text in enumerate(texts):
        for word in text.split():
            holding[word].append(number)
    chosen = {number for word in _WORDS.split() for number in holding[word][:_FOR_EACH_WORD]}
    for pattern in map(re.compile, _PATTERNS):
        matching = (number for number, text in enumerate(texts) if pattern.search(text))
        chosen.update(islice(matching, _FOR_EACH_PATTERN))
    rest = (number for number in range(len(pool)) if number not in chosen)
    filling = list(islice(rest, max(0, _TOTAL - len(chosen))))
    return [pool[number] for number in sorted([*chosen, *filling])]


def _is_whole(words: Sequence[str]) -> bool:
    return (
        len(words) in _LENGTHS
        and words[0][0].isupper()
        and ends_sentence(words[-1])
        and '"' not in words
    )
