"""Notes on false friends: their precision on FCE, and their silence on edited English."""

import re
from collections import Counter
from collections.abc import Iterable

from draftmark_analysis.text.segmentation import segment
from draftmark_coherence.false_friends import FIRST_LANGUAGES, false_friend_notes
from draftmark_contract.api import Note
from draftmark_evaluation.report import print_table
from draftmark_training.corpora.learners import LearnerEssay, Split, read_fce
from draftmark_training.corpora.prose import read_clean_web_prose
from draftmark_training.workspace import Workspace


def evaluate(workspace: Workspace) -> None:
    splits: list[Split] = ["train", "dev"] if workspace.split == "dev" else ["train", "dev", "test"]
    print_table(
        "False friends on FCE, given each writer's first language",
        ["Split", "Answers", "Notes", "Word replaced", "Precision", "By the word suggested"],
        [(split, *_figures(read_fce(workspace.data, split))) for split in splits],
    )
    prose = [segment(text) for text in read_clean_web_prose(workspace.data, workspace.split)]
    noted = Counter(
        language
        for essay in prose
        for language in FIRST_LANGUAGES
        for _ in false_friend_notes(essay, language)
    )
    print_table(
        f"False friends on clean web prose ({workspace.split}), read as each first language",
        ["Words", "First languages", "Notes in all", "Most for one language"],
        [
            (
                sum(essay.word_count for essay in prose),
                len(FIRST_LANGUAGES),
                noted.total(),
                max(noted.values(), default=0),
            )
        ],
    )


def replacements(note: Note, essay: LearnerEssay) -> list[str]:
    """What the examiner put in place of the noted word. A change of its form does not count."""
    stem = note.args["word"].lower()[:4]
    return [
        edit.replacement or ""
        for edit in essay.edits
        if edit.start < note.end
        and note.start < edit.end
        and note.args["word"] in essay.text[edit.start : edit.end]
        and not _has_stem([edit.replacement or ""], stem)
    ]


def _has_stem(texts: Iterable[str], stem: str) -> bool:
    return any(re.search(rf"\b{re.escape(stem)}", text.lower()) for text in texts)


def _figures(essays: list[LearnerEssay]) -> tuple[object, ...]:
    judged = [
        (note, replacements(note, essay))
        for essay in essays
        for note in false_friend_notes(segment(essay.text), essay.first_language)
    ]
    replaced = sum(bool(found) for _, found in judged)
    same = sum(_has_stem(found, note.args["fix"][:4]) for note, found in judged)
    return len(essays), len(judged), replaced, replaced / len(judged) if judged else "none", same
