import re

from draftmark_classroom.app import ROUTERS
from made_up_tutor import TEXT
from schools import PASSWORD, TASK, found, hidden_fields, secret_in, words_in
from servers import draftmark

EVERYONE = {"stranger", "learner", "classmate", "outsider", "teacher", "colleague", "administrator"}
LEARNERS, TEACHERS = {"learner", "classmate", "outsider"}, {"teacher", "colleague"}
CLASS = {"learner", "classmate"}
# Who may use each route, on the ids of one teacher's class and one learner's work. The
# administration is for the administrator, and whatever else is not listed is for that teacher.
ALLOWED = {
    "/sign-in": EVERYONE,
    "/sign-out": EVERYONE,
    "/join": EVERYONE,
    "/language": EVERYONE,
    "/unavailable": EVERYONE,
    "/replies/{name}": EVERYONE,
    "/invitations/{token}": EVERYONE,
    "/account/deleted": EVERYONE,
    "/": EVERYONE - {"stranger"},
    "/account": EVERYONE - {"stranger"},
    "/account/password": EVERYONE - {"stranger"},
    "/account/delete": LEARNERS,
    "/account/export": LEARNERS,
    "/account/first-language": LEARNERS,
    "/join/another": LEARNERS,
    "/tasks": LEARNERS,
    "/tasks/file": LEARNERS,
    "/questionnaires/{name}": CLASS,
    "/tasks/{task_id}": CLASS,
    "/lessons/{lesson_id}": LEARNERS | TEACHERS,
    "GET /practice/{practice_id}": CLASS | {"teacher"},
    "POST /practice/{practice_id}": CLASS,
    "/revisions/{revision_id}": {"learner", "teacher"},
    "/revisions/{revision_id}/feedback": {"learner"},
    "/classes": TEACHERS,
}
# These end something that the others need, so they come last.
LAST = [
    "/practice/{practice_id}/delete",
    "/classes/{class_id}/archive",
    "/classes/{class_id}/learners/{learner_id}/password",
    "/administration/teachers/{teacher_id}/password",
    "/sign-out",
]


def test_every_route_as_every_role(school):
    colleague = school.new_teacher("colleague")
    people = {
        "stranger": school.stranger(),
        "learner": school.learner,
        "classmate": school.new_learner("ben"),
        "outsider": school.new_learner("cai", key=school.new_class(colleague)[1]),
        "colleague": colleague,
        "teacher": school.teacher,
        "administrator": school.administrator,
    }
    school.administrator.submit("/administration/invitations")
    school.teacher.submit(school.class_path, name="9B", asks_survey="on")
    school.teacher.submit(f"{school.class_path}/practice", lesson="third-person-s")
    school.learner.write(school.task, TEXT)
    fields = TASK | {"name": "9B", "asks_survey": "on", "text": TEXT, "version": 0}
    fields |= {"class_id": 1, "teacher_id": 2, "lesson": "third-person-s"}
    ids = {"learner_id": 3, "teacher_id": 2, "name": "survey", "token": "spent"}
    ids["lesson_id"] = fields["lesson"]
    routes = [(*route.methods, route.path) for router in ROUTERS for route in router.routes]
    routes = [one for one in routes if not one[1].startswith("/lti")]
    routes.sort(key=lambda one: (one[0], LAST.index(one[1]) if one[1] in LAST else -1))
    assert {name.split()[-1] for name in ALLOWED} <= {path for _, path in routes}
    for method, path in routes:
        ids["user_id"] = 3 if "users" in path else 1
        url = re.sub(r"{(\w+)}", lambda name: str(ids.get(name[1], 1)), path)
        usual = {"administrator"} if path.startswith("/administration") else {"teacher"}
        allowed = ALLOWED.get(path) or ALLOWED.get(f"{method} {path}", usual)
        for role, person in people.items():
            if method == "GET":
                page = person.get(url, follow_redirects=False)
                assert role in ("learner", "teacher") or "bakery" not in page.text, (role, path)
            else:
                files = {"file": ("essay.txt", TEXT)} if path == "/tasks/file" else None
                forged = person.submit(url, files=files, **fields, form_token="forged")
                assert forged.status_code == 403
                page = person.submit(url, follow_redirects=False, files=files, **fields)
            to_sign_in = page.headers.get("Location", "").startswith("/sign-in")
            refused = page.status_code == 404 or (
                path not in ("/sign-in", "/sign-out") and (to_sign_in or page.status_code == 401)
            )
            assert page.status_code < 500 or path == "/unavailable", (role, method, path)
            assert refused != (role in allowed), (role, method, path)
    assert school.learner.get("/tasks").url.path == "/sign-in"


def test_a_teacher_cannot_dismiss_anothers_finding_through_a_revision_of_their_own(school):
    school.learner.write(school.task, TEXT)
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
    assert set(page.headers.get_list("Set-Cookie")[0].split("; ")) >= {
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
    password = secret_in(school.teacher.submit("/classes/1/learners/3/password"))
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


def test_a_browser_never_gets_a_page_in_answer_to_a_form(school):
    browser = school.stranger()
    browser.headers["Accept"] = "text/html"
    for path, fields, status in (
        ("/sign-in", {"username": "anna", "password": PASSWORD}, 401),
        ("/sign-in", {"username": "ana", "password": PASSWORD, "form_token": "old"}, 403),
        ("/join", {"key": "wrong", "password": PASSWORD}, 422),
        (school.task, {"text": TEXT, "version": 0, "owner": 3}, 401),
    ):
        page = browser.submit(path, **fields)
        assert [one.status_code for one in (*page.history, page)] == [303, status]
        assert PASSWORD not in page.text
    assert "bakery" in browser.get(page.url).text
    assert "bakery" not in school.stranger().get(page.url).text
    again = hidden_fields(page) | {"again_username": "ana", "again_password": PASSWORD}
    browser.sign_in("teacher")
    assert "bakery" not in browser.get(page.url).text
    replayed = browser.post(school.task, data=again)
    assert replayed.status_code == 403 and "bakery" not in replayed.text
    assert browser.get("/").url.path == "/classes"


def test_a_teachers_reset_opens_no_other_teachers_class(school):
    colleague, ana = school.new_teacher("colleague"), school.learner
    other_class, key = school.new_class(colleague, "Drama")
    other_task = school.new_task(colleague, other_class)
    ana.submit("/join/another", key=key)
    ana.write(other_task, TEXT)
    assert "bakery" not in school.teacher.get("/classes/1/learners/3").text
    assert "Spelling" not in school.teacher.get("/classes/1/learners/3").text

    thief = school.stranger()
    temporary = secret_in(school.teacher.submit("/classes/1/learners/3/password"))
    assert "Password reset by Teacher (teacher)" in words_in(thief.sign_in("ana", temporary))
    assert thief.get(school.task).url.path == "/account"
    assert colleague.submit(f"{other_class}/learners/3/unlock").status_code == 422
    assert thief.submit("/account/password", new_password=temporary).status_code == 422
    thief.submit("/account/password", new_password=PASSWORD)
    thief.submit("/join/another", key=key)
    assert thief.get(school.task).status_code == 200
    for path in (other_task, "/revisions/1", "/revisions/1/feedback", "/tasks", "/account/export"):
        assert not re.search("bakery|Spelling", thief.get(path).text), path
    assert thief.submit("/account/delete", password=PASSWORD).status_code == 422

    assert "waiting to be let back" in colleague.get("/classes").text
    colleague.submit(f"{other_class}/learners/3/unlock")
    assert "bakery" in thief.get(other_task).text


def test_an_administrator_reads_no_essay_by_a_reset_or_by_handing_a_class_over(school):
    head = school.administrator
    school.learner.write(school.task, TEXT)
    puppet, teacher = school.new_teacher("puppet"), school.stranger()
    head.submit("/administration/classes", class_id=1, teacher_id=4)
    teacher.recover("teacher", secret_in(head.submit("/administration/teachers/2/password")))
    assert "Password reset by Head (head)" in words_in(teacher.get("/account"))
    for person in (puppet, teacher):
        assert "9B is locked" in person.get("/classes").text
        assert person.submit("/classes/1/unlock", code=school.key).status_code == 422
        for path in ("/classes/1", "/classes/1/export", "/revisions/1"):
            assert person.get(path).status_code == 404
        assert person.submit("/classes", name="Copy", learners_from=1).status_code == 404
    assert "needs this code" not in school.new_learner("latecomer").get("/tasks").text
    code = found('Teacher needs this code.*?dir="ltr">(.*?)<', school.learner.get("/tasks"))
    assert puppet.submit("/classes/1/unlock", code=code).status_code == 422
    teacher.submit("/classes/1/unlock", code=code.lower())
    assert "bakery" in teacher.get("/revisions/1").text
    assert "Unlocked 9B" in draftmark("classroom", "unlock", "puppet", **school.settings).stdout
    assert puppet.get("/revisions/1").status_code == 200


def test_an_administrator_disables_leavers_removes_administrators_and_revokes_links(school):
    head = school.administrator
    head.submit("/administration/users/2/disable", disabled="true")
    head.submit("/administration/learners/disable", learner="Ana", disabled="true")
    for person, username in ((school.teacher, "teacher"), (school.learner, "ana")):
        assert person.get("/").url.path == "/sign-in"
        assert "has closed this account" in person.sign_in(username).text
    head.submit("/administration/users/2/disable", disabled="false")
    assert school.teacher.sign_in("teacher").url.path == "/classes"

    link = secret_in(head.submit("/administration/invitations", invitee="New starter"))
    people = head.get("/administration/people")
    head.submit(found('New starter.*?action="(.*?)"', people))
    assert school.stranger().get(link).status_code == 410

    link = secret_in(head.submit("/administration/invitations", role="administrator"))
    deputy = school.signed_up(link, "deputy")
    spare = secret_in(deputy.submit("/administration/invitations", role="administrator"))
    assert "Deputy" in head.get("/administration/people").text
    assert head.submit("/administration/administrators/1/remove").status_code == 422
    head.submit("/administration/administrators/4/remove")
    assert deputy.sign_in("deputy").status_code == 401
    assert school.stranger().get(spare).status_code == 410
