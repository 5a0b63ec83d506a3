"""An essay's level, mark and traits, or the reason why it has none."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from draftmark_analysis.feature_vector import Columns
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import SentenceCache, Words
from draftmark_analysis.text.essay import Essay, Sentence
from draftmark_analysis.text.language import why_unreadable
from draftmark_analysis.text.segmentation import segment
from draftmark_analysis.text.tokens import tokenise
from draftmark_contract.api import AssessRequest, Flag, Score, ScriptAssessment
from draftmark_contract.messages import say
from draftmark_script_scorer.custom_scale import CustomScale, Outputs, named_outputs
from draftmark_script_scorer.language_features import FIGURES, all_figures
from draftmark_script_scorer.originality import originality
from draftmark_script_scorer.padding import PaddingFinder, log_odds
from draftmark_script_scorer.rankers import Estimates, Rankers
from draftmark_script_scorer.reasons import ReadSentence, reasons_for
from draftmark_script_scorer.scales import score_of, target_of
from draftmark_script_scorer.sentence_statistics import (
    SentenceStatistics,
    statistics_of,
    terms_of,
    totals,
)
from draftmark_script_scorer.spacing import with_spacing
from draftmark_script_scorer.vocabulary import vocabulary_profile

FEWEST_WORDS = 25
_MOST_REPEATED, _MOST_COPIED = 0.45, 0.7
# With more words misspelt, a beginner's sentences are as strange to the models as scrambled ones.
_MOST_MISSPELT_IF_SCRAMBLED = 0.15
# The threshold is fitted on essays and openings together, and this moves it, in log odds, by the
# number of words. A beginner's few lines can look scrambled, and a scrambled text that gets through
# only earns the lowest level. Chosen on the dev essays.
_SHORT_AND_LONG, _EXTRA_LOG_ODDS = (50, 130), (6.0, -2.7)
# A sentence's statistics hold a vector for each word, so fewer are kept than of other things.
_CACHED_CHARACTERS = 200_000


class NoScoreError(Exception):
    def __init__(self, code: str) -> None:
        args = {"words": str(FEWEST_WORDS)} if code == "too_short" else {}
        self.flag = Flag(code=code, blocks_score=True, **say(f"flag.{code}", **args))
        super().__init__(self.flag.message)


class ScriptScorer:
    def __init__(
        self, registry: ModelRegistry, custom_scale: Path | None = None, guard_padding: bool = True
    ) -> None:
        """Evaluation turns `guard_padding` off, to see what the guard costs honest essays."""
        folder = registry.folder("script-scorer")
        self._registry = registry
        self._levels: dict[str, int] = folder.json("word_levels.json")
        self._rankers = Rankers(folder)
        self._scrambled = Predictor(folder, "scrambled.onnx", FIGURES)
        self._padding = PaddingFinder(folder) if guard_padding else None
        self._statistics = SentenceCache("sentence statistics", self._read, _CACHED_CHARACTERS)
        self._settings = folder.settings
        self._scale = CustomScale.load(custom_scale) if custom_scale else None
        self._model = folder.short_checksum

    def __call__(self, request: AssessRequest) -> ScriptAssessment:
        essay = segment(request.text)
        reply = ScriptAssessment(model=self._model, word_count=essay.word_count, score=None)
        try:
            reply.score, outputs = self.score(essay, request.prompt, request.known_words)
        except NoScoreError as refusal:
            reply.flags = [refusal.flag]
            return reply
        if request.target_level:
            reply.score.target = target_of(reply.score.value, request.target_level)
        if self._scale:
            reply.score.custom = self._scale.mark(outputs)
        return reply

    def score(
        self, essay: Essay, prompt: str | None = None, known_words: Iterable[str] = ()
    ) -> tuple[Score, Outputs]:
        """The score, and what a marking scale reads."""
        task = segment(prompt or "")
        sentences = self._original_sentences(essay, task)
        cached, columns = zip(*self._statistics([one.words for one in sentences]), strict=True)
        statistics = with_spacing(cached, sentences, essay.text)
        language, exam = self._estimates(statistics, columns, [s.paragraph for s in sentences])
        level, *traits = language.tolist()
        exam_level, mark, *exam_traits, error_rate, words = exam.tolist()
        margin = float(np.interp(words, *self._settings["margin_by_words"]))
        score = score_of(level, mark, traits, margin)
        score.vocabulary = vocabulary_profile(use for one in statistics for use in one.uses)
        read = [
            ReadSentence(
                sentence,
                facts if sentence.block == "prose" else facts.as_line(),
                counted.uses,
                counted.spacing_faults,
            )
            for sentence, facts, counted in zip(
                sentences, self._registry.facts(sentences), statistics, strict=True
            )
        ]
        task_words = {self._registry.lexicon.neutral(word) for one in task.words for word in one}
        known = {token.text.lower() for token in tokenise(" ".join(known_words))}
        score.reasons = reasons_for(essay.text, read, score.cefr, task_words, known)
        as_exam = score_of(exam_level, mark, exam_traits, margin)
        return score, named_outputs(as_exam, error_rate, round(words))

    def _original_sentences(self, essay: Essay, task: Essay) -> list[Sentence]:
        if unreadable := why_unreadable(essay, self._registry.lexicon):
            raise NoScoreError(unreadable)
        if essay.word_count < FEWEST_WORDS:
            raise NoScoreError("too_short")
        sentences, repeated, copied = originality(essay, task)
        if copied > _MOST_COPIED:
            raise NoScoreError("copied_prompt")
        if repeated > _MOST_REPEATED:
            raise NoScoreError("repetitive")
        if sum(sentence.word_count for sentence in sentences) < FEWEST_WORDS / 2:
            raise NoScoreError("copied_prompt" if copied > repeated else "repetitive")
        return sentences

    def _read(self, run: Sequence[Words]) -> list[tuple[SentenceStatistics, Columns]]:
        return [
            (
                statistics_of(one, self._registry, self._levels),
                self._rankers.vectoriser.columns(terms_of(one)),
            )
            for one in self._registry.facts_of_words(run)
        ]

    def _is_scrambled(self, figures: Mapping[str, float], total: Mapping[str, float]) -> bool:
        probability = self._scrambled.probabilities([list(figures.values())])[0]
        found, usual = log_odds(np.array([probability, self._settings["scrambled_above"]]))
        return bool(
            found > usual + np.interp(total["words"], _SHORT_AND_LONG, _EXTRA_LOG_ODDS)
            and total["misspelt"] <= _MOST_MISSPELT_IF_SCRAMBLED * total["words"]
        )

    def _estimates(
        self,
        sentences: Sequence[SentenceStatistics],
        columns: Sequence[Columns],
        paragraphs: Sequence[int],
    ) -> Estimates:
        figures = all_figures(sentences)
        if self._is_scrambled(figures, totals(sentences)):
            raise NoScoreError("gibberish")
        whole = self._rankers(sentences, figures, columns)
        # Padding may lower a score, but never raise it. Its effect grows with the doubt, so that a
        # small change to an honest essay never costs many points.
        mixes = [list(whole)]
        for kept, doubt in self._padding.doubted(sentences, paragraphs) if self._padding else ():
            rest = [sentences[place] for place in kept]
            without = self._rankers(rest, all_figures(rest), [columns[place] for place in kept])
            mixes.append([a + doubt * (b - a) for a, b in zip(whole, without, strict=True)])
        return Estimates(*(min(kind, key=lambda one: one[0]) for kind in zip(*mixes, strict=True)))
