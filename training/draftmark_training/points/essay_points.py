"""Points that any essay's task may have, matched by cue words with sentences of real essays.

The model-written tasks nearly always name their subject. Without these, a bare "give your opinion"
would be called missing from essays that give one.
"""

import random
import re
from typing import NamedTuple

from draftmark_analysis.sentence_cache import Words
from draftmark_coherence.task.coverage import words_of
from draftmark_training.corpora.learners import read_write_and_improve
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.points.examples import Example, sentences_of
from draftmark_training.workspace import Workspace


class _Kind(NamedTuple):
    cue: str
    wordings: tuple[str, ...]


_KINDS = (
    _Kind(
        r"\bi (\w+ly |also |do n't |do not )?(think|believe|agree|disagree|prefer|feel that)\b"
        r"|\bin my (\w+ )?(opinion|view)\b|\bmy point of view\b|\bshould (not |n't )?(be|have)\b",
        (
            "Give your opinion", "give your own opinion", "Say what you think", "State your view",
            "Do you agree or disagree?", "What is your opinion?", "Take a position",
            "To what extent do you agree?", "What do you think?", "say whether you agree",
            "express your point of view", "make your position clear", "Do you agree?",
        ),
    ),
    _Kind(
        r"\b(because|reasons?|that is why|that 's why|due to)\b",
        (
            "give reasons for it", "Give reasons for your answer", "Explain why", "give a reason",
            "Support your position with reasons", "justify your opinion", "Why or why not?",
            "give reasons", "Explain your reasoning", "provide reasons for your point of view",
        ),
    ),
    _Kind(
        r"\b(for (example|instance)|(an|one|another|good) example|such as|one time|when i was)\b"
        r"|\b(in my (own )?experience|i remember|last (year|summer))\b",
        (
            "include an example", "Give examples", "Support your answer with examples",
            "Include any relevant examples from your own knowledge or experience",
            "use specific examples", "give at least one example", "illustrate your points",
        ),
    ),
    _Kind(
        r"^(in conclusion|to (sum up|conclude|summari[sz]e)|in summary|all in all|overall)\b",
        (
            "End with a conclusion", "write a conclusion", "Sum up your ideas",
            "draw a conclusion", "finish with a short summary",
        ),
    ),
)  # fmt: skip

# An essay's sentences, each with the kinds of point that its words signal.
Cued = list[tuple[Words, frozenset[int]]]


def cued_essays(workspace: Workspace) -> list[Cued]:
    """Those with two kinds or more. Relevance is fitted and measured on other ELLIPSE essays."""
    texts = [essay.text for essay in read_ellipse(workspace.data, "train")[3::4]]
    texts += (essay.text for essay in read_write_and_improve(workspace.data, "train")[::3])
    essays = ([(one, kinds_in(one)) for one in sentences_of(text)] for text in texts)
    return [essay for essay in essays if len({k for _, kinds in essay for k in kinds}) > 1]


def kinds_in(words: Words) -> frozenset[int]:
    text = " ".join(words).lower()
    return frozenset(n for n, kind in enumerate(_KINDS) if re.search(kind.cue, text))


def from_essay(essay: Cued, rng: random.Random) -> Example:
    """A sentence with no cue may still make a point, so only cued ones are used."""
    kinds = sorted({kind for _, some in essay for kind in some})
    chosen = dict(rng.choice([one for one in essay if kind in one[1]]) for kind in kinds)
    return Example(
        [words_of(rng.choice(_KINDS[kind].wordings)) for kind in kinds],
        [(words, frozenset(map(kinds.index, some))) for words, some in chosen.items()],
    )
