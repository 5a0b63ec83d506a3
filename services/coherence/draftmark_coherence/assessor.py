"""An essay's coherence, its weak transitions and its relevance."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import SentenceCache, Words
from draftmark_analysis.text.essay import Essay, Sentence
from draftmark_analysis.text.language import why_unreadable
from draftmark_analysis.text.segmentation import is_greeting_or_sign_off, segment
from draftmark_coherence.incoherence import incoherence_features, summary_of
from draftmark_coherence.order import Order, OrderMaps, transition_features
from draftmark_coherence.paper_measures import PaperMeasures
from draftmark_coherence.profiles import Profile, profile_of
from draftmark_coherence.relevance import relevance_features
from draftmark_contract.api import AssessRequest, Coherence, CoherenceAssessment, Flag, Transition
from draftmark_contract.messages import say

_MOST_MESSAGES = 3
# A profile holds a vector for each word, so fewer are kept than of other things.
_CACHED_CHARACTERS = 200_000
# A title, a date or a signature is no link in the argument.
_FEWEST_WORDS_IN_A_LINK = 4
# Less text than this is too little to send to a teacher.
FEWEST_SENTENCES_TO_FLAG, _FEWEST_WORDS_TO_FLAG = 5, 25


def profiles_of(sentences: Sequence[Words], registry: ModelRegistry) -> list[Profile]:
    parses = registry.reader.parse(sentences)
    return [profile_of(parse, registry.lexicon, registry.semantic_space) for parse in parses]


def can_be_faulted(before: Sentence, sentence: Sentence) -> bool:
    return before.paragraph == sentence.paragraph and not any(
        one.word_count < _FEWEST_WORDS_IN_A_LINK or is_greeting_or_sign_off(one.words)
        for one in (before, sentence)
    )


class CoherenceAssessor:
    def __init__(self, registry: ModelRegistry) -> None:
        folder = registry.folder("coherence")
        self._registry = registry
        self._profiles = SentenceCache(
            "profiles", partial(profiles_of, registry=registry), _CACHED_CHARACTERS
        )
        self._measures = PaperMeasures(registry)
        self._maps = OrderMaps(*(folder.array(f"{name}.npy") for name in OrderMaps._fields))
        self._order = Predictor(folder, "order.onnx")
        self._incoherence, self._usual = Predictor(folder, "muddle.onnx"), folder.array("usual.npy")
        self._relevance = Predictor(folder, "relevance.onnx")
        self._limits: dict[str, float] = folder.settings
        self._model = folder.short_checksum

    def __call__(self, request: AssessRequest) -> CoherenceAssessment:
        essay = segment(request.text)
        reply = CoherenceAssessment(model=self._model, word_count=essay.word_count, coherence=None)
        if why_unreadable(essay, self._registry.lexicon):
            return reply
        coherence = reply.coherence = Coherence(score=None, transitions=[])
        profiles = self._profiles(essay.words)
        codes = []
        if len(profiles) > 1:
            rows = transition_features(profiles, self._maps)
            probs = self._order(rows)
            order = Order.of(probs)
            coherence.score = order.score
            if len(profiles) >= FEWEST_SENTENCES_TO_FLAG:
                features = incoherence_features(summary_of(rows, probs), self._usual, len(rows))
                if (
                    self._incoherence.probabilities([features])[0]
                    > self._limits["incoherent_above"]
                ):
                    codes.append("incoherent")
            # Where all is weak, no transition stands out, yet the worst need telling.
            weak_below = 1 if codes else self._limits["weak_below"]
            coherence.transitions = self._transitions(essay, order.transitions.tolist(), weak_below)
        prompt = self._profiles(segment(request.prompt or "").words)
        if profiles and prompt:
            coherence.relevance = float(
                self._relevance.probabilities([relevance_features(profiles, prompt)])[0]
            )
            if (
                essay.word_count >= _FEWEST_WORDS_TO_FLAG
                and coherence.relevance < self._limits["off_topic_below"]
            ):
                codes.append("off_topic")
        if request.measures:
            coherence.measures = self._measures(essay, self._registry.parses(essay.sentences))
        reply.flags = [Flag(code=code, blocks_score=False, **say(f"flag.{code}")) for code in codes]
        return reply

    def _transitions(
        self, essay: Essay, scores: Sequence[float], weak_below: float
    ) -> list[Transition]:
        pairs = list(pairwise(essay.sentences))
        weak = [
            index
            for index, pair in enumerate(pairs)
            if scores[index] < weak_below and can_be_faulted(*pair)
        ]
        told = sorted(weak, key=scores.__getitem__)[:_MOST_MESSAGES]
        transitions = [
            Transition(start=sentence.start, end=sentence.end, score=score)
            for (_, sentence), score in zip(pairs, scores, strict=True)
        ]
        for index in told:
            transitions[index] = transitions[index].model_copy(update=say("transition.weak"))
        return transitions
