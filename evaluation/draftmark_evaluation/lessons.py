"""The checker over the lessons' sentences, which no model is trained on. It tests both."""

from collections.abc import Iterator

from draftmark_evaluation.report import print_table
from draftmark_evaluation.textbook import Outcome, outcomes_of
from draftmark_teaching.lessons import LessonFile, lessons
from draftmark_training.corpora.textbook import TextbookSentence
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.workspace import Workspace


def evaluate(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    right, examples, choices = (
        outcomes_of([one for lesson in lessons().values() for one in part(lesson)], registry)
        for part in (_right_sentences, _wrong_examples, _wrong_choices)
    )
    changed = [outcome for outcome in right if outcome.findings]
    print_table(
        "The lessons' right sentences",
        ["Sentences", "Changed", "Share"],
        [(len(right), len(changed), len(changed) / len(right))],
    )
    print_table(
        "The lessons' wrong sentences",
        ["Source", "Sentences", "Marked", "Corrected", "Naming this lesson", "Naming another"],
        [("Examples", *_counts(examples)), ("Wrong choices", *_counts(choices))],
    )
    print_table(
        "Right sentences that the checker changes",
        ["Lesson", "Sentence", "Changed to"],
        [(one.sentence.kind, one.sentence.text, one.mended) for one in changed],
    )
    print_table(
        "Wrong examples that it does not correct as the lesson does",
        ["Lesson", "Sentence", "Changed to"],
        [
            (one.sentence.kind, one.sentence.text, one.mended if one.findings else "")
            for one in examples
            if not one.is_right
        ],
    )


def _right_sentences(lesson: LessonFile) -> Iterator[TextbookSentence]:
    return (TextbookSentence(lesson.id, text, (text,)) for text in lesson.right_sentences())


def _wrong_examples(lesson: LessonFile) -> Iterator[TextbookSentence]:
    return (TextbookSentence(lesson.id, one.wrong, (one.right,)) for one in lesson.examples)


def _wrong_choices(lesson: LessonFile) -> Iterator[TextbookSentence]:
    for exercise in lesson.exercises:
        fixed = (exercise.filled(exercise.answer),)
        for choice in exercise.choices:
            if choice != exercise.answer:
                yield TextbookSentence(lesson.id, exercise.filled(choice), fixed)


def _counts(outcomes: list[Outcome]) -> tuple[int, ...]:
    """The last two are counted among the corrected."""
    named = [
        (one.sentence.kind, {finding.lesson for finding in one.findings} - {None})
        for one in outcomes
        if one.is_right
    ]
    return (
        len(outcomes),
        sum(bool(one.findings) for one in outcomes),
        len(named),
        sum(lesson in names for lesson, names in named),
        sum(bool(names) and lesson not in names for lesson, names in named),
    )
