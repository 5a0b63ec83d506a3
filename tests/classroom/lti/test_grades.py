import threading
from datetime import datetime

import pytest

from connected_schools import Course, allow, school_for_platforms
from draftmark_classroom.lti.grading import fraction_for
from draftmark_classroom.tables import Revision, Task
from learning_platforms import GRADEBOOK, LEARNER, LINE_ITEM, SCORE, TEACHER, Moodle
from made_up_tutor import TEXT
from schools import TASK
from servers import draftmark, eventually, serving

PENDING = "PendingManual"
MARKED = {"marked_at": datetime(2026, 1, 1)}
UNSCORED = {"feedback": None, "value": None, "level": None}
NO_FRACTION = {"feedback": {"score": {"target": {"level": "B1", "fraction": None}}}}
CANVAS = "https://canvas.instructure.com/lti/submission"


def down(_):
    return 503, "Maintenance"


@pytest.mark.parametrize(
    ("choice", "changes", "fraction"),
    [
        ("fraction", {}, 0.68),
        ("fraction_reviewed", {}, None),
        ("fraction_reviewed", MARKED, 0.68),
        ("fraction", {"flags": "off_topic"}, None),
        ("fraction", {"flags": "too_short"} | MARKED, None),
        ("fraction", UNSCORED, None),
        ("fraction", NO_FRACTION, None),
        ("fraction", {"teacher_level": "B1"} | MARKED, 0.68),
        ("fraction", {"teacher_level": "A2"} | MARKED, 0.5),
        ("fraction", {"teacher_level": "B2"} | MARKED, 1),
        ("fraction_reviewed", {"teacher_level": "B1", "flags": "off_topic"} | MARKED, 0.8),
        ("fraction_reviewed", {"teacher_level": "B1"} | UNSCORED | MARKED, 0.8),
        ("completion", {}, 1),
        ("completion_reviewed", {}, None),
        ("completion_reviewed", MARKED, 1),
        ("completion", {"flags": "off_topic"}, None),
        ("completion", UNSCORED, None),
        ("completion", {"teacher_level": "A1", "flags": "too_short"} | MARKED, 1),
    ],
)
def test_what_a_revision_earns(choice, changes, fraction):
    feedback = {"score": {"target": {"level": "B1", "fraction": 0.68}}}
    fields = {"feedback": feedback, "value": 38, "level": "B1", "flags": ""} | changes
    earned = fraction_for(Revision(**fields), Task(target_level="B1"), choice)
    assert earned == pytest.approx(fraction)


def test_by_default_a_grade_waits_for_the_teacher_whose_level_wins(school, platform):
    course = Course(school, platform)
    learner = course.learner("5", TEXT)
    course.await_grade("5", PENDING)
    course.mark(comment="Good.")
    course.await_grade("5", 60)
    course.mark(level="B2")
    course.await_grade("5", 100)
    learner.write(course.task, "Hello.")
    course.learner("6", TEXT)
    course.await_grade("6", PENDING)
    scores = [one for one in platform.scores if one["userId"] == "5"]
    assert [one[CANVAS]["new_submission"] for one in scores] == [True, False, False]
    eventually(lambda: "1 graded, 1 pending" in course.overview())


def test_an_unscored_essay_is_pending_until_it_is_assessed(school, moodle):
    course = Course(school, moodle, grading="fraction")
    school.tutor.broken.add("script-scorer")
    try:
        course.learner("5", TEXT)
        course.await_grade("5", PENDING)
    finally:
        school.tutor.broken.clear()
    course.await_grade("5", 60)


def test_grades_follow_the_teachers_choice(school, moodle):
    course = Course(school, moodle, grading="none")
    course.learner("5", TEXT)
    assert "lineItem" not in course.item and "Gradebook" not in course.overview()
    course.teacher.submit(f"{course.task}/edit", **TASK, grading="completion")
    course.await_grade("5", 100)
    assert len(moodle.scores) == 1


def test_grades_outlast_an_outage_and_a_restore_and_two_replicas_keep_their_order(
    new_database, tmp_path
):
    with school_for_platforms(new_database()) as school, Moodle() as moodle:
        moodle.register(school)
        course = Course(school, moodle, grading="fraction")
        moodle.faults["token"] = down
        course.learner("5", TEXT)
        course.learner("6", TEXT)
        course.mark(level="B2")
        eventually(lambda: course.overview().count("answered 503") == 2)
        assert "have not arrived: 2" in course.teacher.get(course.class_path).text
        school.back_up(tmp_path / "backup.db")
        restored = school.settings | {"database_url": new_database()}
        draftmark("classroom", "restore", tmp_path / "backup.db", **restored).check_returncode()
        school.restart(**restored)
        school.enter_context(serving("classroom", **restored))
        moodle.faults.clear()
        eventually(lambda: len(moodle.scores) == 2)
        assert [(one["userId"], one["scoreGiven"]) for one in moodle.scores] == [
            ("6", 60),
            ("5", 100),
        ]


def test_a_refused_access_token_is_asked_for_again(course):
    course.platform.faults["token"] = lambda _: (400, {"error": "invalid_client"})
    course.learner("5", TEXT)
    eventually(lambda: "invalid_client" in course.overview())
    course.platform.faults.clear()
    course.await_grade("5", PENDING)


def test_a_grade_that_changes_on_its_way_is_sent_again(course):
    arrived, release, moodle = threading.Event(), threading.Event(), course.platform

    def slowly(request):
        arrived.set()
        release.wait(30)
        return moodle._scores(request)

    moodle.faults["scores"] = slowly
    course.learner("5", TEXT)
    assert arrived.wait(30)
    course.mark(level="B2")
    release.set()
    course.await_grade("5", 100)


def test_a_refused_grade_is_shown_and_holds_up_no_other(school, canvas):
    refusal = 422, {"errors": {"message": "User not found in course"}}
    canvas.faults["scores"] = lambda sent: refusal if '"5"' in sent.body else canvas._scores(sent)
    course = Course(school, canvas, grading="completion")
    course.learner("5", TEXT)
    course.learner("6", TEXT)
    course.await_grade("6", 100)
    assert (
        "422: User not found in course" in course.overview() and "has failed" in course.overview()
    )
    canvas.faults.clear()
    course.teacher.submit(f"/lti{course.task}/grades")
    course.await_grade("5", 100)


def test_a_column_is_found_on_a_later_page_or_made(school, platform):
    course = Course(school, platform, grading="completion")
    for link in ("x", "y", "listed"):
        platform.columns.append({"id": platform.column_url("9", link), "resourceLinkId": link})
    claim = {GRADEBOOK: {"scope": [LINE_ITEM, SCORE], "lineitems": f"{platform.url}/9/lineitems"}}
    course.learner("5", TEXT)
    for link, column in (("listed", "/listed/"), ("new", "/made/")):
        course.launch(course.teacher, "teacher", TEACHER, claim, link=link)
        eventually(lambda part=column: any(part in one["path"] for one in platform.scores))
    assert [one["resourceLinkId"] for one in platform.columns[3:]] == ["new"]


def test_a_gradebook_elsewhere_is_not_called_until_the_administrator_allows_it(school, course):
    with Moodle() as elsewhere:
        elsewhere.tokens = course.platform.tokens
        claim = {"scope": [SCORE], "lineitem": elsewhere.column_url("9", "1")}
        course.learner("5", TEXT, {GRADEBOOK: claim})
        eventually(lambda: "not one of its registered addresses" in course.overview())
        assert elsewhere.calls == []
        allow(school, course.platform, elsewhere.url)
        eventually(lambda: elsewhere.grade_of("5") == PENDING)


def test_the_roster_lists_those_who_have_not_started(school, platform):
    platform.members = [
        platform.member("teacher", TEACHER, name="Teacher One"),
        platform.member("5", LEARNER, name="Learner Five"),
        platform.member("6", LEARNER, name="Learner Six", status="Inactive"),
        platform.member("7", LEARNER, given_name="Learner", family_name="Seven"),
        platform.member(8, LEARNER, name="Learner Eight"),
    ]
    course = Course(school, platform)

    def listed():
        course.teacher.submit(f"/lti{course.class_path}/roster")
        return [one for one in ("Five", "Six", "Seven", "Eight") if one in course.overview()]

    assert "Learner Eight" in course.overview()
    course.learner("5", TEXT)
    assert listed() == ["Five", "Seven", "Eight"]
    platform.members[1:4] = []
    platform.faults["memberships"] = down
    assert listed() == ["Five", "Seven", "Eight"]
    assert "could not be read" in course.teacher.get(course.class_path).text
    platform.faults.clear()
    assert listed() == ["Five", "Eight"]
