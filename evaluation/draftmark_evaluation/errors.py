"""Corrections and detection on held-out essays, beside the rule-based peers."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from draftmark_analysis.text.segmentation import segment
from draftmark_contract.api import AssessRequest, ErrorAssessment, Finding
from draftmark_error_detector.assessor import ErrorDetector
from draftmark_evaluation import peers, textbook
from draftmark_evaluation.edit_scoring import (
    ConfusionCounts,
    correction_counts,
    counts_by_edit,
    detection_counts,
)
from draftmark_evaluation.report import print_table
from draftmark_training.corpora.learners import GoldEdit as TextEdit
from draftmark_training.corpora.learners import LearnerEssay, read_fce, read_write_and_improve
from draftmark_training.corpora.prose import read_clean_web_prose
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.workspace import Workspace

_CONFIDENCE_BINS = (0.0, 0.6, 0.7, 0.8, 0.9)
_DETECTION_THRESHOLD = 0.5

Edits = list[list[TextEdit]]


def evaluate(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    corpora = {
        "Write & Improve": read_write_and_improve(workspace.data, workspace.split),
        "FCE": read_fce(workspace.data, workspace.split),
    }
    prose = read_clean_web_prose(workspace.data, workspace.split)
    essays = [essay for corpus in corpora.values() for essay in corpus]
    texts = [essay.text for essay in essays] + prose
    registry.prefetch(texts)
    detector = ErrorDetector(registry)
    replies = {text: detector(AssessRequest(text=text)) for text in texts}

    checkers: dict[str, Callable[[Sequence[str]], Edits]] = {
        "Draftmark": lambda texts: [_edits(replies[text]) for text in texts]
    }
    if workspace.peers:
        checkers[peers.PORT] = peers.port_edits
        checkers[peers.HARPER] = partial(peers.harper_edits, folder=workspace.peers)
    words = sum(segment(text).word_count for text in prose) / 1000
    rows = []
    levels: dict[str, ConfusionCounts] = defaultdict(ConfusionCounts)
    types: Counter[tuple[str, bool]] = Counter()
    for name, check in checkers.items():
        ours = name == "Draftmark"
        for corpus, some in corpora.items():
            corrected, detected = ConfusionCounts(), ConfusionCounts()
            for essay, edits in zip(some, check([essay.text for essay in some]), strict=True):
                confusion, found = correction_counts(essay.text, essay.edits, edits)
                suspects = _suspects(replies[essay.text]) if ours else []
                corrected += confusion
                detected += detection_counts(essay.text, essay.edits, edits + suspects)
                if ours:
                    types += found
                    levels[essay.level[:2] if essay.level else "FCE"] += confusion
            rows.append((name, corpus, *_figures(corrected), detected.f_half))
    columns = ["Checker", "Essays", "Precision", "Recall", "Correction F0.5", "Detection F0.5"]
    print_table(f"Errors ({workspace.split})", columns, rows)

    alarms = [(name, sum(map(len, check(prose))) / words) for name, check in checkers.items()]
    alarms.insert(
        1, ("Draftmark's suspects", sum(len(_suspects(replies[t])) for t in prose) / words)
    )
    print_table("Alarms in clean CWEB prose", ["Checker", "Per 1,000 words"], alarms)
    by_level = [(level, *_figures(levels[level])) for level in sorted(levels)]
    print_table("By level", ["Level", "Precision", "Recall", "F0.5"], by_level)
    _print_breakdowns(essays, replies)
    wanted = Counter(kind for kind, _ in types.elements())
    recall = [(kind, count, types[kind, True] / count) for kind, count in wanted.most_common()]
    print_table("Recall by ERRANT type", ["Type", "Errors", "Recall"], recall)
    _print_editor_alone(registry, read_fce(workspace.data, "dev"))
    textbook.evaluate(workspace)


def _figures(confusion: ConfusionCounts) -> tuple[float, float, float]:
    return confusion.precision, confusion.recall, confusion.f_half


def _edits(reply: ErrorAssessment) -> list[TextEdit]:
    return [TextEdit(f.start, f.end, f.suggestions[0]) for f in reply.errors or []]


def _suspects(reply: ErrorAssessment) -> list[TextEdit]:
    return [TextEdit(suspect.start, suspect.end, None) for suspect in reply.suspects or []]


def _print_breakdowns(essays: Sequence[LearnerEssay], replies: dict[str, ErrorAssessment]) -> None:
    # A change of spacing alone is no ERRANT edit, so it can be neither right nor wrong here.
    judged = [
        (finding, confusion.hits == confusion.proposed)
        for essay in essays
        for finding, confusion in zip(
            replies[essay.text].errors or [],
            counts_by_edit(essay.text, essay.edits, _edits(replies[essay.text])),
            strict=True,
        )
        if confusion.proposed
    ]
    groupings: dict[str, Callable[[Finding], str]] = {
        "Category": lambda finding: finding.category,
        "Source": lambda finding: finding.source,
        "Confidence": lambda f: f"from {max(b for b in _CONFIDENCE_BINS if f.confidence >= b)}",
    }
    for name, key in groupings.items():
        groups = defaultdict(list)
        for finding, right in judged:
            groups[key(finding)].append((finding.confidence, right))
        rows = [
            (group, len(found), *(sum(column) / len(found) for column in zip(*found, strict=True)))
            for group, found in sorted(groups.items())
        ]
        print_table(f"By {name.lower()}", [name, "Findings", "Mean confidence", "Precision"], rows)


def _print_editor_alone(registry: DiskCachedRegistry, essays: Sequence[LearnerEssay]) -> None:
    confusion = ConfusionCounts()
    for essay in essays:
        sentences = segment(essay.text).sentences
        flagged = [
            TextEdit(token.start, token.end, None)
            for sentence, review in zip(sentences, registry.reviews(sentences), strict=True)
            for token, wrong in zip(sentence.tokens, review.wrong, strict=False)
            if wrong >= _DETECTION_THRESHOLD
        ]
        confusion += detection_counts(essay.text, essay.edits, flagged)
    title = f"The editor's error probability alone, at {_DETECTION_THRESHOLD} (FCE dev)"
    print_table(title, ["Precision", "Recall", "Detection F0.5"], [_figures(confusion)])
