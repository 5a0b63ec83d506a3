"""The fitted models of level, mark and traits, over the sentences of one text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from draftmark_analysis.feature_vector import Columns, Vectoriser
from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.predictor import Predictor
from draftmark_contract.levels import LEVEL_WIDTH, TRAITS
from draftmark_script_scorer.features import ESSAY_FIGURES
from draftmark_script_scorer.language_features import FIGURES, LANGUAGE_FIGURES, mean_vector
from draftmark_script_scorer.nystroem import Array, NystroemFeatures
from draftmark_script_scorer.scales import stretched
from draftmark_script_scorer.sentence_statistics import SentenceStatistics, totals

# The linear rankers' inputs. Each family of terms has a column for every term in features.json.
FEATURES = (*FIGURES, "terms.words", "terms.tags", "terms.rules")
_OF_ORDER = ("coherence.", "variety.local")
# The level has a model for short texts and one for long ones. Each is the mean of a linear ranker
# and boosted trees, over these figures. Neither sees the order, so reordering gains nothing.
LEVEL_FIGURES = {
    "short": LANGUAGE_FIGURES,
    "long": tuple(name for name in FIGURES if not name.startswith(_OF_ORDER)),
}
_LONG_BETWEEN_WORDS = (50, 90)
# The long model has learnt that essays of about 100 words are beginners'. Without this limit,
# writing on from 50 words to 90 could cost a level.
_MOST_LOWERED = LEVEL_WIDTH * 2 / 3


def blended_level(short: float, long: float, words: float) -> float:
    share = float(np.interp(words, _LONG_BETWEEN_WORDS, (0, 1)))
    return short + share * max(long - short, -_MOST_LOWERED)


class Estimates(NamedTuple):
    """Arrays, so that the estimates with and without some padding can be mixed."""

    language: Array  # the level, then the traits
    # As an examiner sees a whole answer, with its length: the level, the mark, the traits, then the
    # errors a word and the words.
    exam: Array


class Rankers:
    def __init__(self, folder: ModelFolder) -> None:
        self.vectoriser = Vectoriser(**folder.json("features.json"))
        self._linear = Predictor(folder, "rankers.onnx", FEATURES)
        self._trees = {
            name: Predictor(folder, f"{name}_level_trees.onnx", figures)
            for name, figures in LEVEL_FIGURES.items()
        }
        self._nystroem = NystroemFeatures(
            *(folder.array(f"nystroem_{name}.npy") for name in NystroemFeatures._fields)
        )
        self._vector_weights = folder.array("vector_weights.npy")
        self._knots: dict[str, list[list[float]]] = folder.settings["level_knots"]

    def __call__(
        self,
        sentences: Sequence[SentenceStatistics],
        figures: Mapping[str, float],
        columns: Sequence[Columns],
    ) -> Estimates:
        row = self.vectoriser.row(figures, np.concatenate(columns))
        outputs = self._linear(row[None])[0] + mean_vector(sentences) @ self._vector_weights
        outputs += self._nystroem(row[: len(ESSAY_FIGURES)].astype(np.float64))
        (short, long), traits, (exam_level, *exam) = np.split(outputs, [2, 2 + len(TRAITS)])
        total = totals(sentences)
        levels = self._level("short", short, figures), self._level("long", long, figures)
        level = blended_level(*levels, total["words"])
        exam_level = stretched(exam_level, self._knots["exam"])
        return Estimates(
            np.append(level, traits),
            np.array([exam_level, *exam, total["wrong"] / total["words"], total["words"]]),
        )

    def _level(self, name: str, linear: float, figures: Mapping[str, float]) -> float:
        trees = self._trees[name]([[figures[figure] for figure in LEVEL_FIGURES[name]]]).item()
        return stretched((linear + trees) / 2, self._knots[name])
