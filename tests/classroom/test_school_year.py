import io
import re
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

from draftmark_classroom.forms import FormError
from draftmark_classroom.tasks import STARTERS, fields_from, form_for
from draftmark_teaching.lessons import lessons
from made_up_tutor import TEXT
from schools import PASSWORD, TASK, found, hidden_fields, secret_in, words_in
from servers import eventually


def test_a_task_is_drafted_published_closed_copied_and_deleted(school):
    learner, teacher = school.learner, school.teacher
    task = school.new_task(title="Secret", state="draft", due_on="2020-03-01")
    assert learner.get(task).status_code == 404 and "Secret" not in learner.get("/tasks").text
    teacher.submit(f"{task}/state", state="open")
    assert "Due 1 Mar 2020" in learner.write(task, TEXT).text
    assert "To mark Late" in words_in(teacher.get(f"{task}/responses"))
    teacher.submit(f"{task}/state", state="closed")
    refused = learner.write(task, "Too late.")
    assert refused.status_code == 403 and "Too late." in refused.text
    assert "bakery" in learner.get(task).text
    copy = words_in(teacher.submit(f"{task}/copy", class_id=1))
    assert "This is a draft" in copy and "1 not started" in copy and "Due" not in copy
    assert teacher.submit(f"{task}/delete").status_code == 422
    teacher.submit(f"{task}/delete", confirmed="on")
    assert learner.get("/revisions/1").status_code == 404


def test_a_class_goes_on_next_term_and_is_archived_handed_over_and_deleted(school):
    learner, teacher, old = school.learner, school.teacher, school.class_path
    learner.write(school.task, TEXT)
    new, _ = school.new_class(teacher, "10B", learners_from=1, tasks_from=1)
    only_old = school.new_learner("ben")
    assert "My town Draft" in words_in(teacher.get(new))
    teacher.submit(f"{old}/archive", archived="true")
    assert re.search("10B.*9B Closed.*My town", words_in(learner.get("/tasks")))
    assert learner.write(school.task, "More.").status_code == 403
    assert "it is closed" in school.stranger().submit("/join", key=school.key).text

    colleague = school.new_teacher("colleague")
    assert teacher.submit(f"{old}/teachers/2/remove").status_code == 422
    teacher.submit(f"{old}/teachers", colleague="Colleague", hand_over=1)
    assert [one.get("/revisions/1").status_code for one in (teacher, colleague)] == [404, 200]
    assert colleague.submit(f"{old}/delete", confirmation="10B").status_code == 422
    colleague.submit(f"{old}/delete", confirmation="9b")
    assert learner.get("/account/export").json()["classes"] == ["10B"]
    assert only_old.sign_in("ben").status_code == 401


def test_removing_a_learner_leaves_their_other_class_alone(school):
    other, _ = school.new_class(school.teacher, "Drama")
    school.teacher.submit("/classes/1/learners/3/enrol", class_id=2)
    for task in (school.task, school.new_task(class_path=other)):
        school.learner.write(task, TEXT)
    school.teacher.submit("/classes/1/learners/3/delete", confirmation="ana")
    kept = school.learner.get("/account/export").json()["responses"]
    assert [one["class"] for one in kept] == ["Drama"]
    school.teacher.submit("/classes/2/learners/3/delete", confirmation="ana")
    assert school.learner.sign_in("ana").status_code == 401


def test_a_double_click_does_it_once(school):
    teacher = school.teacher

    def twice(person, path, **fields):
        fields = hidden_fields(person.get("/account" if person is teacher else "/join")) | fields
        # The browser sends both with the cookies that it had before the first.
        copies = [school.stranger(), school.stranger()]
        for copy in copies:
            copy.cookies.update(person.cookies)
        with ThreadPoolExecutor() as pool:
            return list(pool.map(lambda copy: copy.submit(path, **fields), copies))

    # Either request may win, and PostgreSQL does not reuse the id that the other drew.
    (made,) = {page.url.path for page in twice(teacher, "/classes", name="10A")}
    assert re.findall(r'href="([^"]*)">10A</a>', teacher.get("/classes").text) == [made]
    assert len({page.url.path for page in twice(teacher, "/classes/1/tasks", **TASK)}) == 1
    assert teacher.get("/classes/1").text.count("My town") == 2
    ben = {"name": "Ben", "username": "ben", "password": PASSWORD}
    joined = twice(school.stranger(), "/join", key=school.key, **ben)
    assert [page.url.path for page in joined] == ["/tasks", "/tasks"]
    link = secret_in(school.administrator.submit("/administration/invitations"))
    accepted = twice(school.stranger(), link, **ben | {"username": "mr ben"})
    assert [page.url.path for page in accepted] == ["/classes", "/classes"]
    pages = twice(teacher, "/classes/1/learners/3/password")
    (password,) = {secret_in(page) for page in (*pages, teacher.get(pages[0].url))}
    assert school.stranger().sign_in("ana", password).url.path == "/account"


def test_a_lesson_is_set_as_practice_and_seen_done(school):
    lesson = lessons()["third-person-s"]
    for _ in range(2):
        page = school.teacher.submit(f"{school.class_path}/practice", lesson=lesson.id)
    assert page.text.count("Done by 0 of 1") == 1
    answers = {f"exercise{n}": one.answer for n, one in enumerate(lesson.exercises)}
    total = len(answers)
    assert lesson.exercises[0].why not in words_in(school.learner.get("/practice/1"))
    page = school.learner.submit("/practice/1", **answers | {"exercise0": "wrong"})
    assert f"Right: {total - 1} of {total}" in page.text
    assert f"Right: {total} of" in school.learner.submit("/practice/1", **answers).text
    assert f"Ana ana {total - 1} of {total}" in words_in(school.teacher.get("/practice/1"))


def test_the_workbook_has_typed_cells_and_a_row_for_each_learner(school):
    text = f"{TEXT}\n- one\n=two"
    school.new_learner("007", name="=1+1").write(school.task, text)
    reply = school.teacher.get(f"{school.class_path}/export?format=xlsx")
    book = openpyxl.load_workbook(io.BytesIO(reply.content))
    assert list(book["Gradebook"].values)[1:] == [("=1+1", "007", "A2"), ("Ana", "ana", None)]
    cells = {heading.value: cell for heading, cell in zip(*book["Essays"][1:2], strict=True)}
    assert cells["text"].value == text
    assert [cells[name].data_type for name in ("learner", "score", "saved_at_utc")] == list("snd")


def test_questionnaires_are_off_until_turned_on_and_feed_the_usage_figures(school):
    learner, other = school.learner, school.new_learner("ben")
    assert learner.submit("/questionnaires/background", language="Polish").status_code == 404
    learner.write(school.task, TEXT)
    assert "questionnaires" not in learner.get("/tasks").text
    school.teacher.submit(school.class_path, name="9B", asks_background="on", asks_survey="on")
    assert learner.get("/tasks").text.count("/questionnaires/") == 2
    learner.submit("/questionnaires/background", language="Polish", age="not a choice")
    for person in (learner, other):
        person.submit("/questionnaires/background", language="Thai", skip="1")
    assert "Polish" in school.teacher.get("/classes/1/learners/3").text
    assert "Thai" not in school.teacher.get("/classes/1/learners/4").text
    for person, mark in ((learner, 1), (learner, 5), (other, 4)):
        person.submit("/questionnaires/survey", writing=mark, ease=9)
    assert "questionnaires" not in learner.get("/tasks").text
    assert learner.get("/account/export").json()["questionnaires"]["survey"] == {
        "Has your English writing got better with Draftmark?": "Very much"
    }

    learner.write(school.task, TEXT.replace("buyed", "bought"))
    for text in ("Hello.", "Hello.", "Hello, Sam.", TEXT):
        other.write(school.task, text)
    page = school.administrator.get("/administration")
    assert re.findall(r"</dt><dd>([\d.%]+)</dd>", page.text)[:3] == ["2", "5", "2.5"]
    assert found(r"beat the first \(of 2\)</dt><dd>(.*?)<", page) == "50%"
    assert "<td>4.50</td><td>2</td>" in page.text and "<td>5</td><td>2</td>" in page.text


def test_a_learner_exports_and_deletes_everything(school, tmp_path):
    school.teacher.submit(school.class_path, name="9B", asks_background="on")
    learner = school.new_learner("zebedee")
    learner.submit("/questionnaires/background", language="Zebra")
    learner.write(school.task, f"Zebra buyed one. {TEXT}")
    learner.submit(school.task, version=0, text="Zebra two.")
    (response,) = learner.get("/account/export").json()["responses"]
    assert response["set_aside"] == ["Zebra two."] and response["revisions"][0]["feedback"]["score"]
    assert learner.submit("/account/delete", password="wrong").status_code == 422

    fields = hidden_fields(learner.get("/account")) | {"password": PASSWORD}
    del learner.cookies["draftmark-login"]
    page = learner.submit("/account/delete", **fields)
    again = hidden_fields(page) | {"again_username": "zebedee", "again_password": PASSWORD}
    assert "is deleted" in learner.submit("/account/delete", **again).text
    assert learner.sign_in("zebedee").status_code == 401
    assert school.teacher.get("/responses/1").status_code == 404
    school.back_up(tmp_path / "backup.db")
    assert not [
        file for file in tmp_path.iterdir() if re.search(b"(?i)zebra|zebedee", file.read_bytes())
    ]


def test_an_account_can_be_deleted_during_a_check(school):
    school.tutor.awake.clear()
    with ThreadPoolExecutor() as pool:
        checking = pool.submit(school.learner.write, school.task, TEXT)
        eventually(lambda: school.tutor.requests)
        assert "is deleted" in school.learner.submit("/account/delete", password=PASSWORD).text
        school.tutor.awake.set()
        assert checking.result().url.path == "/sign-in"


def test_a_bad_task_keeps_what_was_typed(school):
    page = school.teacher.submit(f"{school.class_path}/tasks", **TASK | {"most_words": 5})
    assert page.status_code == 422 and TASK["instructions"] in page.text


def as_typed(fields):
    return {name: str(value) for name, value in form_for(fields).items()}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"title": " "}, "Give the task a title"),
        ({"most_words": "many"}, "as numbers from 1 to 8,000"),
        ({"target_level": "Z9"}, "from A1 to C2"),
        ({"points": ["a point"] * 13}, "up to 12 points"),
        ({"due_on": "31/31/31"}, "year-month-day"),
    ],
)
def test_a_bad_task_is_refused_in_plain_words(change, message):
    with pytest.raises(FormError, match=message):
        fields_from(as_typed(TASK | change))


def test_a_due_date_ends_at_the_teachers_midnight():
    fields = fields_from(as_typed(TASK | {"due_on": "2027-03-01", "minutes_behind_utc": 300}))
    assert f"{fields['due_at']:%d %H:%M}" == "02 04:59"


def test_nine_starter_tasks_cover_every_level():
    assert len(STARTERS) == 9
    assert len({fields_from(as_typed(task))["target_level"] for task in STARTERS}) == 6
