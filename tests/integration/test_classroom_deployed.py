"""The classroom behind HAProxy with TLS, and with a real gateway that goes down and comes back."""

import socket

from playwright.sync_api import expect

from classroom_pages import opened_by, press, saved, sign_up
from programs import background, run
from samples import LETTER
from schools import School, feedback_in, words_in
from servers import eventually, free_port, serving

PROXY = """
defaults
  mode http
  timeout connect 5s
  timeout client 90s
  timeout server 90s
listen school
  bind 127.0.0.1:{port} ssl crt {certificate}
  option forwardfor
  http-request set-header X-Forwarded-Proto https
  server classroom 127.0.0.1:{classroom}
"""
KEY = "a-key-for-the-classroom"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_behind_an_https_proxy(new_database, tutor, new_page, tmp_path):
    port, certificate = free_port(), tmp_path / "school.pem"
    run(
        *("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"),
        *("-out", certificate, "-keyout", f"{certificate}.key"),
    )
    url = f"https://127.0.0.1:{port}"
    with School(database_url=new_database(), gateway_url=tutor.url, public_url=url) as school:
        config = PROXY.format(port=port, certificate=certificate, classroom=school.port)
        (tmp_path / "haproxy.cfg").write_text(config)
        school.enter_context(background("haproxy", "-db", "-f", tmp_path / "haproxy.cfg"))
        eventually(lambda: is_listening(port))

        def visit(address):
            assert address.startswith(url)
            return new_page(address, ignore_https_errors=True)

        sign_up(head := visit(school.first_link), "head")
        press(head, "Invite a teacher")
        sign_up(teacher := visit(head.locator(".secret").inner_text()), "teacher")
        teacher.get_by_label("Class name").fill("9B")
        press(teacher, "Create class")
        expect(teacher.locator("main")).to_contain_text(f"{url}/join")
        key = teacher.locator(".secret").inner_text()
        for step in ("New task", "An invitation", "Save task"):
            press(teacher, step)
            teacher.wait_for_load_state()
        expect(teacher.get_by_role("button", name="Close task")).to_be_visible()

        ana = visit(f"{url}/join")
        ana.get_by_label("Class key").fill(key)
        sign_up(ana, "ana")
        press(ana, "An invitation")
        ana.locator(".surface #text").fill("My brother swim.")
        press(ana, "Get feedback")
        expect(ana.locator(".backdrop .finding")).to_have_text("swim")
        cookies = ana.context.cookies()
        assert len(cookies) == 3
        assert all(one["secure"] and one["name"].startswith("__Host-") for one in cookies)
        second = ana.context.new_page()
        second.goto(url)
        press(second, "Sign out")
        expect(ana.locator("h1")).to_have_text("Sign in")
        assert ana.url == f"{url}/sign-in"


def test_what_is_submitted_while_the_gateway_is_down_is_assessed_when_it_is_back(
    new_database, new_page
):
    port = free_port()
    settings = {"gateway_url": f"http://127.0.0.1:{port}", "gateway_key": KEY}
    with School(database_url=new_database(), **settings) as school:
        ben = school.opened().new_learner("ben")
        with serving(port=port, api_keys=KEY):
            assert feedback_in(ben.write(school.task, LETTER))["errors"]
        ben.write(school.task, f"{LETTER} I have two dog.")
        page = opened_by("ana", new_page(school.running.url + school.task))
        page.locator(".surface #text").fill(LETTER)
        press(page, "Get feedback")
        expect(page.locator("#problem")).to_contain_text("The checker is not working")
        expect(page.locator("#waiting")).to_be_visible()
        saved(page)

        def listed():
            return words_in(school.teacher.get(f"{school.task}/responses"))

        assert listed().count("Being checked") == 2
        school.restart()
        with serving(port=port, api_keys=KEY):
            eventually(lambda: "Being checked" not in listed())
        expect(page.locator(".backdrop .finding", has_text="beautifull")).to_be_attached()
        expect(page.locator("#waiting")).to_be_hidden()
        assert feedback_in(ben.get(school.task))["text"].endswith("two dog.")
