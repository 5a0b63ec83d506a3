"""What `draftmark assess` writes for a class: a marks sheet, and a report for each learner."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from draftmark.failure import CommandError
from draftmark.terminal import printable
from draftmark_contract.api import Feedback, Task
from draftmark_contract.levels import CUT_POINTS, TRAITS
from draftmark_web.report import report
from draftmark_web.spreadsheet import Cell, to_csv

_REPORT_SUFFIX = ".feedback.html"
_HEADINGS = (
    *("file", "words", "cefr", "value", "fce_mark", "target_fraction", "custom_mark", *TRAITS),
    *("errors", "coherence", "relevance", "flags", "problem"),
    *("points_covered", "points_unsure", "points_missing", "word_range_met", "notes"),
)


class ClassResults:
    def __init__(
        self,
        files: Sequence[Path],
        sheet: Path | None,
        reports: Path | None,
        overwrite: bool,
        prompt: str | None,
    ) -> None:
        """Fails now, and not after an hour's work, if the results cannot be written."""
        self._sheet, self._reports, self._prompt = sheet, reports, prompt
        self._root = Path(os.path.commonpath([os.path.abspath(file.parent) for file in files]))  # noqa: PTH100
        self._rows: list[list[Cell]] = []
        outputs = [self._report_path(reports, file) for file in files] if reports else []
        for path in [*outputs, sheet] if sheet else outputs:
            if path.exists() and (not overwrite or path.is_dir()):
                raise CommandError(f"{path} exists already. Give another name, or --overwrite.")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise CommandError(f"{path.parent}: {error.strerror}.") from None

    @staticmethod
    def is_report(file: Path) -> bool:
        return file.name.endswith(_REPORT_SUFFIX)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Even when interrupted, so that the marks so far are kept.
        if self._sheet and self._rows:
            _write(self._sheet, to_csv(_HEADINGS, self._rows))

    def add(self, file: Path, outcome: Feedback | str) -> None:
        name = printable(str(self._relative(file)))
        cells = {"problem": outcome} if isinstance(outcome, str) else _marks(outcome)
        self._rows.append([name, *(cells.get(heading) for heading in _HEADINGS[1:])])
        if self._reports and isinstance(outcome, Feedback):
            # The id is a path on the teacher's machine.
            feedback = outcome.model_dump(mode="json", exclude={"id", "source_map"})
            page = report(printable(file.stem), feedback, CUT_POINTS, self._prompt)
            _write(self._report_path(self._reports, file), page.encode())
        elif self._reports:
            # An earlier report would pass for that of the file as it is now.
            _remove(self._report_path(self._reports, file))

    def _relative(self, file: Path) -> Path:
        return Path(os.path.relpath(file, self._root))

    def _report_path(self, reports: Path, file: Path) -> Path:
        # With its own suffix, since ana.docx and ana.pdf may be two learners.
        return reports / f"{self._relative(file)}{_REPORT_SUFFIX}"


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}.") from None


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}.") from None


def _marks(feedback: Feedback) -> dict[str, Cell]:
    cells: dict[str, Cell] = {
        "words": feedback.word_count,
        "errors": None if feedback.errors is None else len(feedback.errors),
        "flags": " ".join(flag.code for flag in feedback.flags or []),
        "problem": ", ".join(f"{one.service}: {one.reason}" for one in feedback.unavailable),
    }
    if feedback.notes is not None:
        cells["notes"] = len(feedback.notes)
    if task := feedback.task:
        cells |= _task_marks(task)
    if coherence := feedback.coherence:
        cells |= {"coherence": coherence.score, "relevance": coherence.relevance}
    if score := feedback.score:
        cells |= {"cefr": score.cefr, "value": score.value, "fce_mark": score.fce_mark}
        cells |= score.traits
        cells["target_fraction"] = score.target.fraction if score.target else None
        cells["custom_mark"] = score.custom.value if score.custom else None
    return cells


def _task_marks(task: Task) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    if task.points:
        cells["points_covered"] = sum(point.status == "covered" for point in task.points)
        for status in ("unsure", "missing"):
            texts = (point.text for point in task.points if point.status == status)
            cells[f"points_{status}"] = "; ".join(texts)
    if task.word_range:
        cells["word_range_met"] = "yes" if task.word_range.met else "no"
    return cells
