"""Points, relevance and notes, through the assessor, on unseen tasks and essays."""

import random
import re
from collections import Counter
from collections.abc import Sequence

from draftmark_coherence.assessor import CoherenceAssessor
from draftmark_contract.api import AssessRequest, CoherenceAssessment, Point
from draftmark_evaluation.report import print_table
from draftmark_evaluation.statistics import mean
from draftmark_training.corpora.notes import NoteCase, read_note_cases, read_swapped_linkers
from draftmark_training.corpora.prompted import read_prompted, same_subject
from draftmark_training.corpora.tasks import WrittenTask, read_point_tasks
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.workspace import SEED, Workspace

_TRIES = 3


def evaluate(workspace: Workspace) -> None:
    assessor = CoherenceAssessor(DiskCachedRegistry(workspace, "reader"))
    tasks = read_point_tasks(workspace.split)
    print_tasks(assessor, tasks, workspace.split)
    plain = [task.plainly() for task in tasks if task.plain_parts]
    print_tasks(assessor, plain, f"{workspace.split}, answered in the points' own words")
    print_notes(assessor, read_note_cases(), "Notes on model-written texts")
    print_notes(assessor, read_note_cases(held_out=True), "Notes on held-out model-written texts")
    print_notes(assessor, read_swapped_linkers(), "Linkers swapped in model-written pairs")
    print_relevance(assessor, workspace)


def print_tasks(assessor: CoherenceAssessor, tasks: Sequence[WrittenTask], split: str) -> None:
    made, left_out, found, wins, flagged, near_flagged = [], [], [], [], [], []
    for task in tasks:
        real, near = (
            assessor(AssessRequest(text=text, prompt=task.prompt))
            for text in (task.answer(), task.near_miss)
        )
        wins.append(_relevance(real) > _relevance(near))
        flagged.append(_is_off_topic(real))
        near_flagged.append(_is_off_topic(near))
        found.append(_are_alike([point.text for point in _points(real)], task.points))
        for without in (None, *range(len(task.points))):
            request = AssessRequest(text=task.answer(without), points=list(task.points))
            statuses = [point.status for point in _points(assessor(request))]
            made += statuses if without is None else []
            left_out += [] if without is None else statuses[without : without + 1]
    outcomes = {
        "The real answer beats its near miss": wins,
        "Real answers flagged off_topic": flagged,
        "Near misses flagged off_topic": near_flagged,
        "All of a prompt's points are found, and no others": found,
        "A point that was made is covered": [status == "covered" for status in made],
        "A point that was made is missing": [status == "missing" for status in made],
        "A point that was left out is missing": [status == "missing" for status in left_out],
        "A point that was left out is covered": [status == "covered" for status in left_out],
    }
    rows = [(name, len(each), mean(each)) for name, each in outcomes.items()]
    print_table(f"Model-written tasks ({split})", ["", "Count", "Share"], rows)


def print_notes(assessor: CoherenceAssessor, cases: Sequence[NoteCase], title: str) -> None:
    totals: Counter[tuple[str, bool]] = Counter()
    noted: Counter[tuple[str, bool]] = Counter()
    for kind, prompt, text, span in cases:
        start, end = span or (0, len(text))
        notes = assessor(AssessRequest(text=text, prompt=prompt)).notes or []
        for name in (kind, "All"):
            totals[name, bool(span)] += 1
            noted[name, bool(span)] += any(
                note.kind == kind and note.start < end and start < note.end for note in notes
            )
    rows = [
        (name, *(f"{noted[name, fault]} of {totals[name, fault]}" for fault in (True, False)))
        for name in sorted({name for name, _ in totals}, reverse=True)
    ]
    print_table(title, ["Kind", "Faults noted", "Look-alikes noted"], rows)


def print_relevance(assessor: CoherenceAssessor, workspace: Workspace) -> None:
    rng, rows = random.Random(SEED), []
    for kind, pairs in read_prompted(workspace, workspace.split).items():
        prompts = sorted({pair.prompt for pair in pairs})
        wins, flagged, others_flagged = [], [], []
        for text, prompt in pairs:
            real = assessor(AssessRequest(text=text, prompt=prompt))
            flagged.append(_is_off_topic(real))
            others = [other for other in prompts if not same_subject(other, prompt)]
            for other in rng.sample(others, min(_TRIES, len(others))):
                wrong = assessor(AssessRequest(text=text, prompt=other))
                wins.append(_relevance(real) > _relevance(wrong))
                others_flagged.append(_is_off_topic(wrong))
        rows.append((kind, len(pairs), mean(wins), mean(flagged), mean(others_flagged)))
    columns = ["Prompts", "Texts", "Own prompt wins", "Flagged with it", "Flagged with another"]
    print_table(f"Relevance ({workspace.split})", columns, rows)


def _are_alike(found: Sequence[str], expected: Sequence[str]) -> bool:
    """As many points, in order, each with at least half of the expected one's words."""

    def words(point: str) -> set[str]:
        return set(re.findall(r"\w+", point.lower()))

    return len(found) == len(expected) and all(
        2 * len(words(one) & words(other)) >= len(words(other))
        for one, other in zip(found, expected, strict=True)
    )


def _points(reply: CoherenceAssessment) -> list[Point]:
    return reply.task.points if reply.task else []


def _relevance(reply: CoherenceAssessment) -> float:
    return (reply.coherence and reply.coherence.relevance) or 0.0


def _is_off_topic(reply: CoherenceAssessment) -> bool:
    return any(flag.code == "off_topic" for flag in reply.flags)
