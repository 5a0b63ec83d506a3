import re

from connected_schools import Course, platform_path
from draftmark_classroom.app import ROUTERS
from learning_platforms import TEACHER
from made_up_tutor import TEXT
from schools import TASK, hidden_fields

# These prove themselves by a token, and must give nothing to anybody without one.
OPEN = {"/lti/jwks", "/lti/login", "/lti/login/check", "/lti/launch", "/lti/register/{token}"}
ADMINISTRATION = ("/lti/platforms", "/lti/links", "/lti/keys")


def test_every_lti_route_as_every_role(school, course):
    other = Course(school, course.platform)
    people = {
        "stranger": school.stranger(),
        "learner": course.learner("5", TEXT),
        "outsider": other.learner("6"),
        "local teacher": school.new_teacher("local"),
        "colleague": school.stranger(),
        "teacher": course.teacher,
        "administrator": school.administrator,
    }
    other.launch(people["colleague"], "colleague", TEACHER).raise_for_status()
    ids = {"platform_id": platform_path(school, course.platform).rpartition("/")[2]}
    fields = TASK | {"task_id": 1, "confirmed": "on"}
    routes = [(*route.methods, route.path) for router in ROUTERS for route in router.routes]
    routes = sorted(one for one in routes if one[1].startswith("/lti"))
    routes.sort(key=lambda one: one[1].endswith("/remove"))
    assert {path for _, path in routes} > OPEN
    for method, path in routes:
        url = re.sub(r"{(\w+)}", lambda name: ids.get(name[1], "1"), path)
        allowed = "administrator" if path.startswith(ADMINISTRATION) else "teacher"
        for role, person in people.items():
            if method == "GET":
                page = person.get(url, follow_redirects=False)
            elif path in OPEN:
                page = person.post(url, data=fields, follow_redirects=False)
            else:
                assert person.post(url, data=fields | {"form_token": "forged"}).status_code == 403
                page = person.submit(url, follow_redirects=False, **fields)
            where = role, method, path
            assert page.status_code < 500 and "bakery" not in page.text, where
            if path in OPEN:
                assert page.is_client_error == (path != "/lti/jwks"), where
                assert "Set-Cookie" not in page.headers, where
            else:
                to_sign_in = page.headers.get("Location", "").startswith("/sign-in")
                assert (to_sign_in or page.status_code in (401, 404)) != (role == allowed), where


def test_a_teacher_can_choose_a_copy_of_their_task_but_not_anothers(school, course):
    def choosing(subject):
        browser = school.stranger()
        page = course.launch(browser, subject, TEACHER, course=subject, choosing=True)
        return browser.submit(page.url.path, task_id=course.task.rpartition("/")[2])

    assert choosing("colleague").status_code == 404
    item = course.platform.receive(hidden_fields(choosing("teacher"))["JWT"])
    page = course.launch(school.stranger(), "5", course="teacher", item=item)
    assert TASK["instructions"] in page.text and page.url.path != course.task
