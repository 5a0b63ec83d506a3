import re
import time

import pytest

from connected_schools import Course, platform_path
from draftmark_classroom.lti.addresses import origin_of
from draftmark_classroom.lti.outbound import PlatformError, guarded_session
from learning_platforms import LTI, TEACHER, TOOL, Canvas, Moodle
from schools import found


def new_link(school):
    return found('class="secret">(.*?)<', school.administrator.submit("/lti/links"))


def test_a_link_calls_nobody_until_it_is_confirmed_and_works_once(school):
    link = new_link(school)
    with Moodle() as first, Moodle() as second:
        page = school.stranger().get(first.registration_url(link))
        assert first.url in page.headers["Content-Security-Policy"] and first.calls == []
        first.faults["registration"] = lambda _: (401, {"reason": "token_already_used"})
        assert "token_already_used" in first.register(school, link).text
        first.faults.clear()
        assert "is connected" in first.register(school, link).text
        assert second.register(school, link).status_code == 410 and second.calls == []
        assert link.rpartition("/")[2] not in "".join(school.running.log)
        assert "email" not in first.tool[TOOL]["claims"]


def test_a_revoked_link_is_refused(school):
    link = new_link(school)
    page = school.administrator.get("/lti/platforms")
    school.administrator.submit(re.findall(r"/lti/links/\d+/revoke", page.text)[-1])
    assert school.stranger().get(link).status_code == 410


def test_canvas_is_told_where_to_offer_tasks(canvas):
    assert "assignment_selection" in canvas.tool[TOOL]["messages"][0]["placements"]


def test_no_platform_can_take_over_anothers_issuer(school, course):
    with Canvas() as other:
        other.issuer = course.platform.issuer
        assert "names another site" in other.register(school).text and other.tool is None
        for path in ("/lti/platforms/new", platform_path(school, course.platform)):
            assert (
                "needs an issuer of its own" in school.administrator.submit(path, **other.form).text
            )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"client_id": " "}, "Give the platform"),
        ({"token_url": "moodle.test/token"}, "whole web address"),
        ({"key_set_url": "http://moodle.test/certs"}, "must begin with https://"),
        ({"other_origins": "https://a.test;script-src"}, "whole web address"),
    ],
)
def test_the_form_says_what_is_wrong(school, changes, words):
    with Moodle() as platform:
        page = school.administrator.submit("/lti/platforms/new", **platform.form | changes)
        assert page.status_code == 422 and words in page.text


def test_a_platform_is_registered_by_the_form_and_removed(school):
    with Moodle() as platform:
        school.administrator.submit("/lti/platforms/new", **platform.form)
        again = school.administrator.submit("/lti/platforms/new", **platform.form)
        assert "registered already" in again.text
        assert platform.launch(school.stranger(), "2", TEACHER).status_code == 200
        school.administrator.submit(f"{platform_path(school, platform)}/remove", confirmed="on")
        login = {"iss": platform.issuer, "login_hint": "2"}
        assert school.stranger().get("/lti/login", params=login).status_code == 400


def test_both_sides_rotate_their_keys(school, course):
    def published():
        return school.stranger().get("/lti/jwks").json()["keys"]

    (old,) = published()
    page = school.administrator.submit("/lti/keys")
    assert "takes over at" in page.text and published()[0] == old
    school.administrator.submit(re.search(r"/lti/keys/\d+/remove", page.text)[0])
    (new,) = published()
    assert new["kid"] != old["kid"] and set(new) == {"kty", "kid", "n", "e", "alg", "use"}
    course.platform.key_name = "second"
    assert Course(school, course.platform).item["type"] == "ltiResourceLink"


def test_a_choice_goes_back_only_to_a_registered_address(school, moodle):
    name = f"{LTI}-dl/claim/deep_linking_settings"
    settings = moodle.claims("2", TEACHER, choosing=True)[name]
    with Moodle() as other:
        changes = {name: settings | {"deep_link_return_url": f"{other.url}/return"}}
        page = moodle.launch(school.stranger(), "2", TEACHER, changes, choosing=True)
        assert page.status_code == 403 and other.url in page.text


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTPS://School.test:443/a?b#c", "https://school.test"),
        ("https://school.test:8443?a", "https://school.test:8443"),
        ("https://school.test@other.test/", ""),
        ("https://school.test\\@other.test/", ""),
        ("https://school.test/\n", ""),
        ("javascript:alert(1)", ""),
    ],
)
def test_an_origin_is_read_strictly(url, origin):
    assert origin_of(url) == origin


def test_a_call_follows_no_redirect_and_has_a_time_out():
    def dripping(request):
        request.send_response(200)
        request.end_headers()
        while True:
            request.wfile.write(b" ")
            time.sleep(0.05)

    with Moodle() as platform, Moodle() as other, guarded_session([platform.url], 0.5) as http:
        platform.faults = {
            "moved": lambda _: (302, {}, ("Location", f"{other.url}/certs")),
            "silent": lambda _: time.sleep(1.5),
            "dripping": dripping,
        }
        for url, words in (
            (f"{other.url}/certs", "not one of its registered"),
            (f"{platform.url}/moved", "answered 302"),
            (f"{platform.url}/silent", "did not answer"),
            (f"{platform.url}/dripping", "did not answer"),
        ):
            with pytest.raises(PlatformError, match=words):
                http.get(url)
        assert other.calls == []
