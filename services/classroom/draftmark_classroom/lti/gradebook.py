"""Assignment and Grade Services: sends one grade to a platform."""

from datetime import UTC, datetime
from typing import Any, cast

from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.grade import Grade as Score
from pylti1p3.lineitem import LineItem

from draftmark_classroom.lti.connector import LINE_ITEM_SCOPE, SCORE_SCOPE, Connector
from draftmark_classroom.lti.grading import FULL_MARKS
from draftmark_classroom.lti.outbound import PlatformError, reading_answers
from draftmark_classroom.lti.tables import Activity, Grade

_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
_SCOPES = (SCORE_SCOPE, LINE_ITEM_SCOPE, f"{LINE_ITEM_SCOPE}.readonly")


def send(connector: Connector, grade: Grade, subject: str, stamp: datetime) -> None:
    claim = grade.activity.gradebook
    scopes = [scope for scope in claim.get("scope", []) if scope in _SCOPES]
    if SCORE_SCOPE not in scopes or not (claim.get("lineitem") or claim.get("lineitems")):
        raise _no_column()
    service = AssignmentsGradesService(connector, cast(Any, claim | {"scope": scopes}))
    with reading_answers():
        column = None if claim.get("lineitem") else _column(service, grade.activity)
        service.put_grade(_score(grade, subject, stamp), column)


def _column(service: AssignmentsGradesService, activity: Activity) -> LineItem:
    """A launch names none if the activity has none yet or, in Moodle, has several."""
    link = activity.resource_link
    if service.can_read_lineitem() and (found := service.find_lineitem_by_resource_link_id(link)):
        return found
    if not service.can_create_lineitem():
        raise _no_column()
    column = LineItem().set_label(activity.title or "Draftmark").set_score_maximum(FULL_MARKS)
    return service.create_lineitem(column.set_resource_link_id(link))


def _score(grade: Grade, subject: str, stamp: datetime) -> Score:
    score = Score().set_user_id(subject).set_timestamp(_iso(stamp))
    # Canvas would otherwise count each score as a new attempt, handed in as it arrives.
    is_new = grade.submitted_at != grade.reported_submission
    submission = {"new_submission": is_new, "submitted_at": _iso(grade.submitted_at)}
    score.set_extra_claims({_CANVAS_SUBMISSION: submission})
    if grade.fraction is None:
        return score.set_activity_progress("Submitted").set_grading_progress("PendingManual")
    score.set_score_given(round(grade.fraction * FULL_MARKS, 2)).set_score_maximum(FULL_MARKS)
    return score.set_activity_progress("Completed").set_grading_progress("FullyGraded")


def _iso(moment: datetime) -> str:
    return moment.replace(tzinfo=UTC).isoformat(timespec="milliseconds")


def _no_column() -> PlatformError:
    return PlatformError(
        "The platform takes no grades for this activity. Allow them in its settings, and open "
        "the activity once."
    )
