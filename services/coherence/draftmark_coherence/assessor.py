"""An essay's coherence, whether it does its task, and notes on how it is built."""

from collections.abc import Sequence
from functools import partial

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import SentenceCache, Words
from draftmark_analysis.text.essay import Essay
from draftmark_analysis.text.language import why_unreadable
from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.false_friends import false_friend_notes
from draftmark_coherence.flow import FlowJudge
from draftmark_coherence.notes.adviser import Adviser
from draftmark_coherence.notes.draft import Draft
from draftmark_coherence.notes.letter_form import register_shown_by
from draftmark_coherence.paper_measures import PaperMeasures
from draftmark_coherence.profiles import Profile, profile_of
from draftmark_coherence.task.checker import TaskChecker
from draftmark_coherence.task.instructions import Instructions, instructions_of
from draftmark_contract.api import AssessRequest, CoherenceAssessment, Flag, Note, Task
from draftmark_contract.messages import say

# A profile holds a vector for each word, so fewer are kept than of other things.
_CACHED_CHARACTERS = 200_000
# Less text than this is too little to send to a teacher.
_FEWEST_WORDS_TO_FLAG = 25
_LEAST_RELEVANCE_WITH_NO_POINT_MADE = 0.5


def profiles_of(sentences: Sequence[Words], registry: ModelRegistry) -> list[Profile]:
    parses = registry.reader.parse(sentences)
    return [profile_of(parse, registry.lexicon, registry.semantic_space) for parse in parses]


class CoherenceAssessor:
    def __init__(self, registry: ModelRegistry) -> None:
        folder = registry.folder("coherence")
        self._registry = registry
        self._profiles = SentenceCache(
            "profiles", partial(profiles_of, registry=registry), _CACHED_CHARACTERS
        )
        self._flow = FlowJudge(folder, self._profiles)
        self._checker = TaskChecker(registry, self._profiles)
        self._adviser = Adviser(registry)
        self._measures = PaperMeasures(registry)
        self._off_topic_below: float = folder.settings["off_topic_below"]
        self._model = folder.short_checksum

    def __call__(self, request: AssessRequest) -> CoherenceAssessment:
        essay = segment(request.text)
        reply = CoherenceAssessment(model=self._model, word_count=essay.word_count, coherence=None)
        if why_unreadable(essay, self._registry.lexicon):
            return reply
        asked = instructions_of(request, self._registry.lexicon)
        coherence, incoherent = self._flow(essay)
        reply.coherence = coherence
        reply.task, coherence.relevance = self._checker(essay, asked)
        reply.notes = self._notes(essay, asked, request)
        if request.measures:
            coherence.measures = self._measures(essay, self._registry.parses(essay.sentences))
        off_topic = (
            coherence.relevance is not None
            and coherence.relevance < self._least_relevance(reply.task)
            and essay.word_count >= _FEWEST_WORDS_TO_FLAG
        )
        reply.flags = [
            Flag(code=code, blocks_score=False, **say(f"flag.{code}"))
            for code, raised in (("incoherent", incoherent), ("off_topic", off_topic))
            if raised
        ]
        return reply

    def _least_relevance(self, task: Task | None) -> float:
        """An answer that makes none of several points gets less benefit of the doubt."""
        points = task.points if task else []
        if len(points) > 1 and all(point.status == "missing" for point in points):
            return _LEAST_RELEVANCE_WITH_NO_POINT_MADE
        return self._off_topic_below

    def _notes(self, essay: Essay, asked: Instructions, request: AssessRequest) -> list[Note]:
        draft = Draft(
            essay,
            self._registry.parses(essay.sentences),
            self._registry.lexicon,
            register=asked.register or register_shown_by(essay),
            genre=asked.genre,
            task_words=frozenset(word.lower() for words in asked.prompt for word in words),
            target_level=request.target_level,
        )
        notes = self._adviser(draft) + false_friend_notes(essay, request.first_language)
        return sorted(notes, key=lambda note: (note.start, note.end))
