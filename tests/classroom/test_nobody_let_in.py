import re

from draftmark_classroom.app import ROUTERS
from samples import LETTER
from schools import PASSWORD, TASK, found

EVERYONE = {"stranger", "learner", "classmate", "outsider", "teacher", "colleague", "administrator"}
LEARNERS, TEACHERS = {"learner", "classmate", "outsider"}, {"teacher", "colleague"}
# Who may use each route, on the ids of one teacher's class and one learner's work.
ALLOWED = {
    "/sign-in": EVERYONE,
    "/sign-out": EVERYONE,
    "/join": EVERYONE,
    "/invitations/{token}": EVERYONE,
    "/": EVERYONE - {"stranger"},
    "/account": EVERYONE - {"stranger"},
    "/account/password": EVERYONE - {"stranger"},
    "/account/delete": LEARNERS,
    "/account/export": LEARNERS,
    "/tasks": LEARNERS,
    "/questionnaires/{name}": {"learner", "classmate"},
    "/tasks/{task_id}": {"learner", "classmate"},
    "/revisions/{revision_id}": {"learner", "teacher"},
    "/classes": TEACHERS,
    "/administration": {"administrator"},
    "/administration/invitations": {"administrator"},
    "/administration/teachers/{teacher_id}/password": {"administrator"},
}


def test_every_route_as_every_role(school):
    colleague = school.new_teacher("colleague")
    people = {
        "stranger": school.stranger(),
        "learner": school.learner,
        "classmate": school.new_learner("ben"),
        "outsider": school.new_learner("cai", key=school.new_class(colleague)[1]),
        "teacher": school.teacher,
        "colleague": colleague,
        "administrator": school.administrator,
    }
    school.teacher.submit(school.class_path, name="9B", asks_survey="on")
    school.learner.write(school.task, LETTER)
    fields = TASK | {"name": "9B", "asks_survey": "on", "text": LETTER, "version": 0}
    ids = {"learner_id": 3, "teacher_id": 2, "name": "survey", "token": "spent"}
    routes = [(*route.methods, route.path) for router in ROUTERS for route in router.routes]
    # Reading comes first, and what signs somebody out comes last.
    order = [
        "/learners/{learner_id}/password",
        "/administration/teachers/{teacher_id}/password",
        "/sign-out",
    ]
    routes.sort(key=lambda one: (one[0], order.index(one[1]) if one[1] in order else -1))
    assert ALLOWED.keys() <= {path for _, path in routes}
    for method, path in routes:
        url = re.sub(r"{(\w+)}", lambda name: str(ids.get(name[1], 1)), path)
        for role, person in people.items():
            if method == "GET":
                page = person.get(url, follow_redirects=False)
                assert role in ("learner", "teacher") or "harbour" not in page.text, (role, path)
            else:
                assert person.post(url, data=fields | {"form_token": "forged"}).status_code == 403
                page = person.submit(url, follow_redirects=False, **fields)
            to_sign_in = page.headers.get("Location", "").startswith("/sign-in")
            refused = page.status_code == 404 or (
                path not in ("/sign-in", "/sign-out") and (to_sign_in or page.status_code == 401)
            )
            assert page.status_code < 500, (role, method, path)
            assert refused != (role in ALLOWED.get(path, {"teacher"})), (role, method, path)
        if path == order[0]:
            assert school.learner.get("/tasks").url.path == "/sign-in"


def test_a_teacher_cannot_dismiss_anothers_finding_through_a_revision_of_their_own(school):
    school.learner.write(school.task, LETTER)
    school.new_learner("ben").write(school.task, "Hello.")
    assert school.teacher.submit("/revisions/2/mistakes/1", dismissed="true").status_code == 404


def test_cookies_are_secure_beyond_loopback_and_forms_come_only_from_our_pages(school):
    stranger, headers = school.stranger(), {"Host": "school.test"}
    page = stranger.get("/sign-in", headers=headers)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    token = found('name="form_token" value="(.*?)"', page)
    data = {"form_token": token, "username": " Ana", "password": PASSWORD}
    headers["Cookie"] = f"__Host-draftmark-form={token}"
    crossed = stranger.post(
        "/sign-in", data=data, headers=headers | {"Sec-Fetch-Site": "same-site"}
    )
    assert crossed.status_code == 403
    page = stranger.post(
        "/sign-in?next=//evil.test", data=data, headers=headers, follow_redirects=False
    )
    assert page.headers["Location"] == "/"
    assert set(page.headers["Set-Cookie"].split("; ")) >= {
        "HttpOnly",
        "Secure",
        "Max-Age=28800",
        "SameSite=lax",
    }


def test_guessing_a_password_locks_neither_the_school_nor_the_learner_for_long(school):
    guesser = school.stranger()
    statuses = [guesser.sign_in("ana", f"guess {n}").status_code for n in range(9)]
    assert statuses == [401] * 8 + [429]
    assert guesser.sign_in("ana").status_code == 429
    assert school.stranger().sign_in("teacher").status_code == 200
    password = found('class="secret">(.*?)<', school.teacher.submit("/learners/3/password"))
    assert [guesser.sign_in("ana", one).status_code for one in (PASSWORD, password)] == [401, 200]


def test_guessing_keys_is_stopped_while_the_class_still_joins(school):
    for _ in range(7):
        guesser = school.stranger()
        statuses = [guesser.submit("/join", key="AAAA").status_code for _ in range(11)]
        assert statuses == [422] * 10 + [429]
    assert "9B" in school.new_learner("ben", key=school.key.lower().replace("-", " ")).get("/").text


def test_a_closed_key_and_a_used_link_let_nobody_in(school):
    fields = {"name": "Eve", "username": "eve", "password": PASSWORD}
    assert school.stranger().submit(school.first_link, **fields).status_code == 410
    taken = school.stranger().submit("/join", key=school.key, **fields | {"username": "ANA"})
    assert "has that username" in taken.text
    school.teacher.submit("/keys/1/close")
    assert "it is closed" in school.stranger().submit("/join", key=school.key, **fields).text
    school.restart()
    assert "invitations" not in "".join(school.running.log)


def test_signing_out_ends_the_login_on_the_server(school):
    copy = school.stranger()
    copy.cookies.update(school.learner.cookies)
    assert copy.get("/tasks").url.path == "/tasks"
    school.learner.submit("/sign-out")
    assert copy.get("/tasks").url.path == "/sign-in"
