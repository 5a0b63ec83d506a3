"""An essay's level, mark and traits, or the reason why it has none."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from draftmark_analysis.feature_vector import Columns, Vectoriser
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import SentenceCache, Words
from draftmark_analysis.text.essay import Essay
from draftmark_analysis.text.language import why_unreadable
from draftmark_analysis.text.segmentation import segment
from draftmark_contract.api import AssessRequest, Flag, Score, ScriptAssessment
from draftmark_contract.messages import say
from draftmark_script_scorer.custom_scale import CustomScale, Outputs, named_outputs
from draftmark_script_scorer.features import ASPECTS, essay_figures
from draftmark_script_scorer.nystroem import Array, NystroemFeatures
from draftmark_script_scorer.originality import originality
from draftmark_script_scorer.padding import PaddingFinder
from draftmark_script_scorer.reasons import reasons_for
from draftmark_script_scorer.scales import score_of, target_of
from draftmark_script_scorer.sentence_statistics import (
    SentenceStatistics,
    statistics_of,
    terms_of,
    totals,
)

FEWEST_WORDS = 25
_MOST_REPEATED, _MOST_COPIED = 0.45, 0.7
# A sentence's statistics hold a vector for each word, so fewer are kept than of other things.
_CACHED_CHARACTERS = 200_000


class NoScoreError(Exception):
    def __init__(self, code: str) -> None:
        args = {"words": str(FEWEST_WORDS)} if code == "too_short" else {}
        self.flag = Flag(code=code, blocks_score=True, **say(f"flag.{code}", **args))
        super().__init__(self.flag.message)


class ScriptScorer:
    def __init__(self, registry: ModelRegistry, custom_scale: Path | None = None) -> None:
        folder = registry.folder("script-scorer")
        self._registry = registry
        self._levels: dict[str, int] = folder.json("word_levels.json")
        self._vectoriser = Vectoriser(**folder.json("features.json"))
        self._rankers = Predictor(folder, "rankers.onnx")
        self._scrambled = Predictor(folder, "scrambled.onnx")
        self._nystroem = NystroemFeatures(
            *(folder.array(f"{name}.npy") for name in NystroemFeatures._fields)
        )
        self._padding = PaddingFinder(folder)
        self._statistics = SentenceCache("sentence_stats", self._tallied, _CACHED_CHARACTERS)
        self._settings = folder.settings
        self._scale = CustomScale.load(custom_scale) if custom_scale else None
        self._model = folder.short_checksum

    def __call__(self, request: AssessRequest) -> ScriptAssessment:
        essay = segment(request.text)
        reply = ScriptAssessment(model=self._model, word_count=essay.word_count, score=None)
        try:
            reply.score, outputs = self.score(essay, request.prompt)
        except NoScoreError as refusal:
            reply.flags = [refusal.flag]
            return reply
        if request.target_level:
            reply.score.target = target_of(reply.score.value, request.target_level)
        if self._scale:
            reply.score.custom = self._scale.mark(outputs)
        return reply

    def score(self, essay: Essay, prompt: str | None = None) -> tuple[Score, Outputs]:
        if unreadable := why_unreadable(essay, self._registry.lexicon):
            raise NoScoreError(unreadable)
        if essay.word_count < FEWEST_WORDS:
            raise NoScoreError("too_short")
        own = originality(essay, segment(prompt or ""))
        if own.copied_share > _MOST_COPIED:
            raise NoScoreError("copied_prompt")
        if own.repeated_share > _MOST_REPEATED:
            raise NoScoreError("repetitive")
        if sum(sentence.word_count for sentence in own.sentences) < FEWEST_WORDS / 2:
            raise NoScoreError(
                "copied_prompt" if own.copied_share > own.repeated_share else "repetitive"
            )

        sentence_stats, columns = zip(
            *self._statistics([one.words for one in own.sentences]), strict=True
        )
        figures = essay_figures(sentence_stats)
        if (
            self._scrambled.probabilities([list(figures.values())])[0]
            > self._settings["scrambled_above"]
        ):
            raise NoScoreError("gibberish")
        whole = self._outputs(sentence_stats, figures, columns)
        # Padding may lower a score, but never raise it. Its effect grows with the doubt, so that a
        # small change to an honest essay never costs many points.
        blends = []
        for kept, doubt in self._padding.doubted(
            sentence_stats, [s.paragraph for s in own.sentences]
        ):
            rest = [sentence_stats[place] for place in kept]
            without = self._outputs(rest, essay_figures(rest), [columns[place] for place in kept])
            blends.append(whole + doubt * (without - whole))
        *outputs, error_rate, words = min([whole, *blends], key=lambda one: one[0]).tolist()
        score = score_of(outputs[: -len(ASPECTS)], self._settings)
        score.reasons = reasons_for(
            score.value, outputs[-len(ASPECTS) :], self._settings["typical_points"]
        )
        return score, named_outputs(score, error_rate, round(words))

    def _tallied(self, run: Sequence[Words]) -> list[tuple[SentenceStatistics, Columns]]:
        return [
            (
                statistics_of(one, self._registry, self._levels),
                self._vectoriser.columns(terms_of(one)),
            )
            for one in self._registry.facts_of_words(run)
        ]

    def _outputs(
        self,
        sentence_stats: Sequence[SentenceStatistics],
        figures: Mapping[str, float],
        columns: Sequence[Columns],
    ) -> Array:
        """The rankers' outputs, the aspects' points, the errors a word, and the words."""
        row = self._vectoriser.row(figures, np.concatenate(columns))
        curved = self._nystroem(row[: len(figures)].astype(np.float64))
        total = totals(sentence_stats)
        error_rate = total["wrong"] / total["words"]
        return np.append(self._rankers(row[None])[0] + curved, (error_rate, total["words"]))
