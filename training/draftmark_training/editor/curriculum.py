"""What the editor trains on, in order: synthetic errors first, real ones last."""

import random
from collections.abc import Iterator, Sequence

from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.text.tokens import ends_sentence
from draftmark_training.corpora.background import read_background
from draftmark_training.corpora.corrections import Change, CorrectedSentence
from draftmark_training.editor.synthetic_errors import ErrorModel
from draftmark_training.workspace import Workspace

# Sentences drawn from each source. Everyday English counts for more than its share.
_BACKGROUND = {
    "tatoeba": 55_000,
    "onestop": 14_000,
    "stories": 8_000,
    "masc": 12_000,
    "speeches": 18_000,
    "oanc": 36_000,
    "wikipedia": 20_000,
}
_LENGTHS = range(6, 41)
# Multiples of the learners' error rate. Dense errors teach most for the time that they take;
# nearly clean prose at the end teaches the editor to leave good writing alone.
_DENSE = (0.3, 1.0, 1.5, 2.0)
_SPARSE = (0.0, 0.0, 0.2, 0.6)
_MIXED = (0.0, 0.4, 0.8, 1.2)


def curriculum(
    workspace: Workspace, real: list[CorrectedSentence], lexicon: Lexicon, rng: random.Random
) -> Iterator[list[CorrectedSentence]]:
    errors = ErrorModel(real, lexicon)

    def corrupted(
        sentences: Sequence[Sequence[str]], boosts: Sequence[float]
    ) -> list[CorrectedSentence]:
        return [errors.corrupt(words, rng.choice(boosts), rng) for words in sentences]

    background = _background(workspace, rng)
    tenth = len(background) // 10
    yield corrupted([*background[: 6 * tenth], *_corrected(real)], _DENSE)
    yield corrupted(background[6 * tenth : 8 * tenth], _DENSE) + real
    mended = [half_mended(sentence, rng) for sentence in real]
    yield corrupted(background[8 * tenth : 9 * tenth], _SPARSE) + mended
    yield corrupted(background[9 * tenth :], _SPARSE) + real


def freshly_corrupted(
    workspace: Workspace, real: list[CorrectedSentence], lexicon: Lexicon, rng: random.Random
) -> list[CorrectedSentence]:
    """Sentences that no teacher knows by heart: corrected ones and prose, with new errors."""
    errors, background = ErrorModel(real, lexicon), _background(workspace, rng)
    sentences = [*_corrected(real), *background[: len(background) // 4]]
    return [errors.corrupt(words, rng.choice(_MIXED), rng) for words in sentences]


def _corrected(real: list[CorrectedSentence]) -> list[tuple[str, ...]]:
    whole = (one for one in real if all(change.words is not None for change in one.changes))
    return [one.corrected for one in whole if one.corrected]


def _background(workspace: Workspace, rng: random.Random) -> list[list[str]]:
    chosen = []
    for source, wanted in _BACKGROUND.items():
        whole = [
            words
            for document in read_background(workspace, source)
            for words in document
            if len(words) in _LENGTHS and words[0].istitle() and ends_sentence(words[-1])
        ]
        chosen += rng.sample(whole, min(wanted, len(whole)))
    rng.shuffle(chosen)
    return chosen


def half_mended(sentence: CorrectedSentence, rng: random.Random) -> CorrectedSentence:
    """Some of the errors already corrected, as the editor's second pass will find them."""
    words = list(sentence.words)
    changes: list[Change] = []
    shift = 0
    for start, end, right in sentence.changes:
        if right is not None and len(sentence.changes) > 1 and rng.random() < 0.3:
            words[start + shift : end + shift] = right
            shift += len(right) - (end - start)
        else:
            changes.append(Change(start + shift, end + shift, right))
    return CorrectedSentence(tuple(words), tuple(changes)) if words else sentence
