import time
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest

from connected_schools import Course, allow
from draftmark_classroom.lti.claims import role_of
from learning_platforms import LEARNER, LIS, LTI, TEACHER, Moodle
from made_up_tutor import TEXT
from schools import TASK, draft_in, hidden_fields
from servers import eventually


def is_signed_in(browser):
    return browser.get("/account").url.path == "/account"


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        ([TEACHER], "teacher"),
        (["Instructor"], "teacher"),
        (["Learner"], "learner"),
        ([LEARNER, TEACHER], "teacher"),
        ([f"{LIS}/membership/Instructor#TeachingAssistant"], "teacher"),
        ([LEARNER, f"{LIS}/membership/Instructor#TeachingAssistant"], "learner"),
        ([f"{LIS}/membership/Learner#Instructor"], "learner"),
        ([LEARNER, f"{LIS}/institution/person#Instructor"], "learner"),
        ([f"{LIS}/institution/person#Instructor", f"{LIS}/system/person#Administrator"], None),
        ([f"{LIS}/membership#Mentor"], None),
        ([f"{LIS}/membership#ContentDeveloper"], None),
        ([], None),
    ],
)
def test_only_a_role_in_the_course_counts(roles, role):
    assert role_of(roles) == role


def test_a_course_becomes_a_class_with_no_password_key_or_name(school, platform):
    course = Course(school, platform)
    assert course.item["title"] == TASK["title"] and course.item["lineItem"]["scoreMaximum"] == 100
    course.learner("5", TEXT)
    assert draft_in(course.launch(school.stranger(), "5")) == TEXT
    colleague = school.stranger()
    page = course.launch(colleague, "colleague", TEACHER)
    assert f"English {course.id}" in page.text and "Learner " in page.text
    assert page.url.path == f"{course.task}/responses"


@pytest.mark.parametrize(
    ("changes", "status", "words"),
    [
        ({"exp": -120, "iat": -180}, 401, "has expired"),
        ({"exp": 700, "iat": 600}, 401, "clocks"),
        ({"exp": None}, 401, "no “exp”"),
        ({"aud": "another"}, 401, "another audience"),
        ({"azp": "another"}, 401, "another audience"),
        ({"iss": "https://another.test"}, 401, "registered issuer"),
        ({"nonce": "another"}, 401, "nonce of another launch"),
        ({"sub": None}, 401, "“sub”"),
        ({f"{LTI}/claim/context": None}, 401, "“context”"),
        ({f"{LTI}/claim/version": "1.1"}, 401, "“version”"),
        ({f"{LTI}/claim/resource_link": None}, 401, "Resource Link"),
        ({f"{LTI}/claim/deployment_id": "other"}, 403, "“other” is not registered"),
        ({f"{LTI}/claim/roles": [f"{LIS}/membership#Mentor"]}, 403, "membership#Mentor"),
    ],
)
def test_a_faulty_launch_is_refused_with_its_cause(school, moodle, changes, status, words):
    times = {name: int(time.time()) + at for name, at in changes.items() if isinstance(at, int)}
    page = moodle.launch(browser := school.stranger(), "2", TEACHER, changes | times)
    assert (page.status_code, words in page.text) == (status, True)
    assert not is_signed_in(browser)


def test_a_shared_token_must_name_us_as_its_party_and_clocks_may_differ_a_little(school, moodle):
    changes = {"aud": ["another", moodle.client_id], "iat": int(time.time()) + 30}
    assert moodle.launch(school.stranger(), "2", TEACHER, changes).status_code == 401
    changes["azp"] = moodle.client_id
    assert moodle.launch(school.stranger(), "2", TEACHER, changes).status_code == 200


def test_a_token_needs_the_platforms_signature(school, moodle):
    browser, header = school.stranger(), {"kid": moodle.key_name}
    for sign in (
        lambda claims: moodle.signed(claims, "another key"),
        lambda claims: jwt.encode(claims, None, "none", header),
        lambda claims: jwt.encode(claims, "s" * 32, "HS256", header),
    ):
        state, nonce = moodle.login(browser)
        token = sign(moodle.claims("2", TEACHER) | {"nonce": nonce})
        page = browser.post("/lti/launch", data={"state": state, "id_token": token})
        assert page.status_code == 401 and "no valid signature" in page.text
    page = browser.post("/lti/launch", data={"state": moodle.login(browser)[0], "id_token": "é"})
    assert "not a JSON Web Token" in page.text and not is_signed_in(browser)


def test_a_launch_works_once_and_only_in_its_browser(school, moodle):
    def begun(browser):
        state, nonce = moodle.login(browser)
        token = moodle.signed(moodle.claims("2", TEACHER) | {"nonce": nonce})
        return {"state": state, "id_token": token}

    browser, other = school.stranger(), school.stranger()
    first, second, third = begun(browser), begun(browser), begun(browser)
    cookies = dict(browser.cookies)
    assert browser.post("/lti/launch", data=first).status_code == 200
    other.cookies.update(cookies)
    assert "have been used" in other.post("/lti/launch", data=first).text
    replayed = first | {"state": second["state"]}
    assert "nonce of another" in other.post("/lti/launch", data=replayed).text
    other.cookies.clear()
    other.headers["Accept"] = "text/html"
    relayed = other.post("/lti/launch", data=hidden_fields(other.post("/lti/launch", data=third)))
    assert "began in another browser" in relayed.text and not is_signed_in(other)


def test_an_unknown_platform_or_deployment_waits_for_the_administrator(school, moodle):
    page = school.stranger().get("/lti/login?iss=https://unknown.test&login_hint=2")
    assert page.status_code == 400 and "https://unknown.test" in page.text
    changes = {f"{LTI}/claim/deployment_id": "second"}
    allow(school, moodle, "second")
    assert moodle.launch(school.stranger(), "2", TEACHER, changes).status_code == 403
    eventually(lambda: "lti_deployment" in "".join(school.running.log))
    assert "waiting for you" in school.administrator.get("/administration").text
    allow(school, moodle, "second")
    assert moodle.launch(school.stranger(), "2", TEACHER, changes).status_code == 200


def test_a_learner_gets_no_teachers_page(school, course):
    learner = course.learner("5")
    for path in (f"{course.task}/responses", course.class_path, "/lti/selections/1"):
        assert learner.get(path).status_code == 404
    page = course.launch(learner, "5", choosing=True)
    assert page.status_code == 403 and "Only an instructor" in page.text


def test_accounts_go_by_issuer_and_subject_and_never_by_name(school, course):
    named = {"name": "Head", "email": "head", "preferred_username": "head"}
    assert course.learner("head", TEXT, named).get("/administration").status_code == 404
    with Moodle() as another:
        another.register(school)
        page = another.launch(
            namesake := school.stranger(), "head", LEARNER, named, course=course.id
        )
        assert "has not set a task" in page.text
        another.launch(namesake, "teacher", TEACHER, course=course.id, item=course.item)
        assert namesake.get(f"{course.task}/responses").status_code == 404
        assert TASK["title"] not in namesake.get("/", follow_redirects=True).text


def test_a_teacher_who_becomes_a_learner_loses_the_class(school, course):
    course.learner("teacher")
    assert course.teacher.get(course.class_path).status_code == 404


def test_a_class_that_arrives_at_once_in_a_copied_course_gets_one_copy_and_no_answers(course):
    course.learner("5", TEXT)
    browsers = [course.school.stranger() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        pages = list(pool.map(lambda one: course.launch(one, "5", course="copy"), browsers))
    (path,) = {page.url.path for page in pages}
    assert path != course.task and TASK["instructions"] in pages[0].text
    assert draft_in(pages[0]) == ""
    assert course.teacher.get(f"{path}/responses").status_code == 404


def test_a_copy_of_a_copy_has_the_changes_made_in_between(course):
    page = course.launch(course.teacher, "teacher", TEACHER, course="second")
    edit = page.url.path.replace("responses", "edit")
    course.teacher.submit(edit, **TASK | {"title": "My street"})
    item = {"custom": course.item["custom"] | {"course_history": f"second,{course.id}"}}
    assert "My street" in course.launch(course.teacher, "5", course="third", item=item).text
    assert "My street" not in course.launch(course.teacher, "5").text


def test_an_activity_with_no_task_asks_its_teacher_for_one(school, course):
    learner, where = school.stranger(), {"link": "2", "item": None}
    assert "has not set a task" in course.launch(learner, "5", **where).text
    page = course.launch(course.teacher, "teacher", TEACHER, **where)
    course.teacher.submit(page.url.path, task_id=course.task.rpartition("/")[2])
    assert course.launch(learner, "5", **where).url.path == course.task
    course.teacher.submit(f"{course.task}/delete", confirmed="on")
    assert "Choose a task" in course.launch(course.teacher, "teacher", TEACHER).text


def test_only_registered_platforms_may_frame_a_page(school, course):
    def framers(page):
        return page.headers["Content-Security-Policy"].partition("frame-ancestors ")[2].split()

    assert framers(course.teacher.get(course.class_path)) == ["'none'"]
    course.teacher.cookies.set("draftmark-embedded", "1")
    allowed = framers(course.teacher.get(course.class_path))
    assert course.platform.url in allowed
    assert all(origin.startswith("http://127.0.0.1:") for origin in allowed)
