"""Bands and reasons as a learner gets them: alone, and beside the findings and notes."""

from collections import Counter
from collections.abc import Callable, Sequence

from draftmark_coherence.assessor import CoherenceAssessor
from draftmark_contract.api import Assessment, AssessRequest, Feedback, FeedbackRequest, Part
from draftmark_contract.levels import BANDS
from draftmark_error_detector.assessor import ErrorDetector
from draftmark_evaluation.report import print_table
from draftmark_evaluation.short_texts import task_cases, tasks_to_report
from draftmark_evaluation.statistics import share
from draftmark_gateway.merge import merge
from draftmark_script_scorer.assessor import ScriptScorer
from draftmark_sentence_scorer.assessor import SentenceScorer
from draftmark_training.corpora.learners import read_learners
from draftmark_training.corpora.textbook import read_textbook, read_textbook_cases
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.workspace import Workspace

_ESSAYS = 100


class _Services:
    def __init__(self, registry: DiskCachedRegistry) -> None:
        self._assessors: dict[Part, Callable[[AssessRequest], Assessment]] = {
            "score": ScriptScorer(registry),
            "sentences": SentenceScorer(registry),
            "errors": ErrorDetector(registry),
            "coherence": CoherenceAssessor(registry),
        }

    def __call__(
        self, text: str, parts: Sequence[Part] = (), prompt: str | None = None
    ) -> Feedback:
        request = FeedbackRequest(text=text, prompt=prompt, include=list(parts or self._assessors))
        return merge(request, {part: self._assessors[part](request) for part in request.include})


def evaluate(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    ask = _Services(registry)
    if workspace.cases and not task_cases(workspace):
        textbook = read_textbook_cases(workspace.cases)
    else:
        textbook = read_textbook(workspace.split)
    registry.prefetch(one.text for one in textbook)
    asked: dict[str, list[Part]] = {"Alone": ["sentences"], "With errors": ["sentences", "errors"]}
    rows = []
    for name, parts in asked.items():
        praised: dict[bool, list[bool]] = {False: [], True: []}
        for one in textbook:
            scores = [sentence.score for sentence in ask(one.text, parts).sentences or []]
            praised[one.is_correct].append(min(scores, default=0) >= BANDS["good"])
        rows.append((name, *(cell for of in praised.values() for cell in (len(of), share(of)))))
    print_table(
        "Textbook sentences banded `good` or `excellent`",
        ["Asked for", "With an error", "Share", "Correct", "Share"],
        rows,
    )

    learners = read_learners(workspace.data, workspace.split)
    essays = [ask(essay.text) for essay in learners[:: 1 + len(learners) // _ESSAYS]]
    bands: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    for reply in essays:
        for sentence in reply.sentences or []:
            marked = any(sentence.start <= f.start < sentence.end for f in reply.errors or [])
            bands[marked][sentence.band] += 1
    print_table(
        "The bands of learners' sentences",
        ["Sentences", *BANDS],
        [
            (f"With {'a' if marked else 'no'} finding", *(counts[band] for band in BANDS))
            for marked, counts in bands.items()
        ],
    )

    answers = [ask(task.answer(), prompt=task.prompt) for task in tasks_to_report(workspace)]
    print_table(
        "Reasons",
        ["Texts", "Count", "Reasons", "With evidence", "Texts with none", "Told to write more"],
        [_reasons("Learners' essays", essays), _reasons("Short answers to tasks", answers)],
    )


def _reasons(name: str, replies: Sequence[Feedback]) -> tuple[object, ...]:
    given = [reply.score.reasons for reply in replies if reply.score]
    return (
        name,
        len(given),
        sum(map(len, given)),
        share([bool(reason.evidence) for reasons in given for reason in reasons]),
        share([not reasons for reasons in given]),
        share([any(r.message_id == "work_on.development" for r in reasons) for reasons in given]),
    )
