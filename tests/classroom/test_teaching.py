import csv
import io
import re

from draftmark_classroom.changes import changes
from draftmark_classroom.routes.tasks import STARTERS, TaskForm
from samples import ADVANCED, LETTER, SPANISH, mended
from schools import PASSWORD, TASK, feedback_in, found


def test_what_the_teacher_withholds_never_reaches_the_learner(school):
    task = school.new_task(hints_only="on", hides_level="on")
    school.learner.write(task, LETTER)
    whole = feedback_in(school.teacher.get("/revisions/1"))
    school.teacher.submit("/revisions/1/review", level="C2")
    assert ["beautiful"] in [error["suggestions"] for error in whole["errors"]]
    assert len(feedback_in(school.learner.get(task))["errors"]) == len(whole["errors"])
    secrets = (
        rf"\bbeautiful\b|{whole['score']['value']}|(>|Level |: \")({whole['score']['cefr']}|C2)"
    )
    for path in (task, "/tasks", "/revisions/1", "/account/export"):
        assert not re.search(secrets, school.learner.get(path).text), path


def test_the_teacher_has_the_last_word(school):
    learner, teacher = school.learner, school.teacher
    learner.write(school.task, LETTER)
    (wrong,) = [
        e for e in feedback_in(teacher.get("/revisions/1"))["errors"] if e["text"] == "beautifull"
    ]
    assert "<dt>Spelling" in teacher.get(school.class_path).text
    teacher.submit(f"/revisions/1/mistakes/{wrong['mistake']}", dismissed="true")
    teacher.submit("/revisions/1/review", comment="<b>Good</b>", level="C1")
    page = learner.get(school.task)
    assert "&lt;b&gt;Good" in page.text and 'class="cefr">C1' in page.text
    assert feedback_in(page)["score"] is None
    overview = teacher.get(school.class_path).text
    assert "<dt>Spelling" not in overview and "<td>C1</td>" in overview

    page = learner.write(school.task, LETTER.replace("buyed", "bought"))
    assert "beautifull" not in [error["text"] for error in feedback_in(page)["errors"]]
    assert "&lt;b&gt;Good" in page.text
    assert "<del>buyed </del><ins>bought </ins>" in teacher.get("/revisions/2").text


def test_the_export_and_the_flags(school):
    school.new_learner("ben", name="=1+1").write(school.task, SPANISH)
    school.learner.write(school.task, LETTER)
    school.learner.write(school.task, "-Not yet checked", "save")
    assert "Not english" in school.teacher.get(school.class_path).text
    sheet = school.teacher.get(f"{school.class_path}/export").content.decode("utf-8-sig")
    ben, ana = csv.DictReader(io.StringIO(sheet))
    assert (ben["learner"], ben["flags"], ben["level"]) == ("'=1+1", "not_english", "")
    assert (ana["text"], ana["revisions"]) == ("'-Not yet checked", "1")


def test_questionnaires_are_off_until_turned_on_and_feed_the_usage_figures(school):
    learner, other = school.learner, school.new_learner("ben")
    assert learner.submit("/questionnaires/background", language="Polish").status_code == 404
    first = feedback_in(learner.write(school.task, LETTER))
    assert "questionnaires" not in learner.get("/tasks").text
    school.teacher.submit(school.class_path, name="9B", asks_background="on", asks_survey="on")
    assert learner.get("/tasks").text.count("/questionnaires/") == 2
    learner.submit("/questionnaires/background", language="Polish", age="not a choice")
    other.submit("/questionnaires/background", language="Thai", skip="1")
    assert "Polish" in school.teacher.get("/learners/3").text
    assert "Thai" not in school.teacher.get("/learners/4").text
    for person, mark in ((learner, 1), (learner, 5), (other, 4)):
        person.submit("/questionnaires/survey", writing=mark, ease=9)
    assert "questionnaires" not in learner.get("/tasks").text

    learner.write(school.task, mended(LETTER, first["errors"]))
    for text in (ADVANCED, ADVANCED, "Hello.", LETTER):
        other.write(school.task, text)
    page = school.administrator.get("/administration")
    assert re.findall(r"</dt><dd>([\d.%]+)</dd>", page.text)[:3] == ["2", "5", "2.5"]
    assert found(r"beat the first \(of 2\)</dt><dd>(.*?)<", page) == "50%"
    assert "<td>4.50</td><td>2</td>" in page.text and "<td>5</td><td>2</td>" in page.text


def test_a_learner_exports_and_deletes_everything(school, tmp_path):
    school.teacher.submit(school.class_path, name="9B", asks_background="on")
    learner = school.new_learner("zebedee")
    learner.submit("/questionnaires/background", language="Zebra")
    learner.write(school.task, f"Zebra one. {LETTER}")
    learner.submit(school.task, version=0, text="Zebra two.")
    (response,) = learner.get("/account/export").json()["responses"]
    assert response["set_aside"] == ["Zebra two."] and response["revisions"][0]["feedback"]["score"]
    assert learner.submit("/account/delete", password="wrong").status_code == 422
    assert "is deleted" in learner.submit("/account/delete", password=PASSWORD).text
    assert learner.sign_in("zebedee").status_code == 401
    assert school.teacher.get("/responses/1").status_code == 404
    school.back_up(tmp_path / "backup.db")
    assert not [
        file for file in tmp_path.iterdir() if re.search(b"(?i)zebra|zebedee", file.read_bytes())
    ]


def test_a_bad_task_keeps_what_was_typed(school):
    page = school.teacher.submit(f"{school.class_path}/tasks", **TASK | {"most_words": 5})
    assert page.status_code == 422 and TASK["instructions"] in page.text


def test_nine_starter_tasks_cover_every_level():
    assert len(STARTERS) == 9
    assert len({TaskForm(**task).target_level for task in STARTERS}) == 6


def test_changes_are_whole_words():
    assert list(changes("She work here.", "She works here too.")) == [
        ("She ", "", ""),
        ("", "work ", "works "),
        ("here ", "", ""),
        ("", "", "too"),
        (".", "", ""),
    ]
