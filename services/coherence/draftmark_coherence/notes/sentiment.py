"""Whether a short, plain sentence says something good or something bad."""

import re
from collections.abc import Iterable
from importlib.resources import files

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import Words

_GOOD, _BAD = (
    frozenset(line.split())
    for line in files(__package__).joinpath("sentiment.txt").read_text().splitlines()[1:]
)
NEGATION = re.compile(r"n't\b|\b(?:not?|never|cannot|nobody|nothing|without|dont|cant)\b")
# With one of these, a sentence weighs, advises or reverses, and has no one sentiment.
_QUALIFIED = re.compile(
    r"\b(?:but|(?:al)?though|if|while|whereas|despite|should|must|would|need|ought|please|however"
    r"|unless|even|than|some|others|most|best|only|now|today|nowadays|less|used to|decided?"
    r"|(?:reduc|decreas|avoid|prevent|forget|stop|solv)\w*|rid)\b|\?"
)
_LONGEST = 15  # tokens


def vector_names(parse: Parse) -> list[str]:
    return [f"vector_{n}" for n in range(len(parse.vector))]


def signs_in(words: Iterable[str]) -> set[int]:
    """1 if there is a good word, and -1 if there is a bad one."""
    return {(word in _GOOD) - (word in _BAD) for word in map(str.lower, words)} - {0}


class Sentiment:
    def __init__(self, registry: ModelRegistry) -> None:
        folder, self._reader = registry.folder("coherence"), registry.reader
        names = vector_names(self._reader.parse([("Yes",)])[0])
        self._model = Predictor(folder, "sentiment.onnx", names)
        self._limits: dict[str, float] = folder.settings

    def __call__(self, words: Words) -> int:
        """1 for good, -1 for bad, and 0 where there is any doubt."""
        line, signs = " ".join(words).lower(), signs_in(words)
        if len(words) > _LONGEST or NEGATION.search(line) or _QUALIFIED.search(line):
            return 0
        good = self._model.probabilities([self._reader.parse([words])[0].vector])[0]
        sign = 1 if good > 0.5 else -1
        least = self._limits["sentiment_with_a_word_above" if signs else "sentiment_above"]
        return sign if signs <= {sign} and max(good, 1 - good) > least else 0
