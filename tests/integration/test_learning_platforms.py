"""LTI in a browser. The platforms are at localhost and Draftmark at 127.0.0.1: another site."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from connected_schools import Course, school_for_platforms
from learning_platforms import LEARNER, TEACHER, Moodle
from made_up_tutor import PROMPT, TEXT
from schools import PASSWORD
from servers import eventually, free_port, status_of

BLOCK = 2


@pytest.fixture
def school(new_database):
    with school_for_platforms(new_database()) as school:
        yield school


@pytest.fixture
def administrator(school, new_page):
    page = new_page(f"{school.running.url}/sign-in")
    page.get_by_label("Username").fill("head")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    page.get_by_role("link", name="Learning platforms").click()
    return page


@pytest.fixture
def strict_page(browser, tmp_path):
    """Blocks third-party cookies or, like an older Safari, every cookie in a platform's frame."""

    def open_(url, *, partitioned):
        rules = {} if partitioned else {"127.0.0.1,localhost": {"setting": BLOCK}}
        profile = {
            "cookie_controls_mode": 1,
            "content_settings": {"exceptions": {"cookies": rules}},
        }
        folder = tmp_path / f"profile-{free_port()}"
        (folder / "Default").mkdir(parents=True)
        (folder / "Default" / "Preferences").write_text(json.dumps({"profile": profile}))
        context = browser.browser_type.launch_persistent_context(
            folder, executable_path=shutil.which("chromium"), chromium_sandbox=os.getuid() != 0
        )
        page = stack.enter_context(context).pages[0]
        page.goto(url)
        return page

    with ExitStack() as stack:
        yield open_


@contextmanager
def open_edx(folder, port, school):
    script, url = Path(__file__).parents[1] / "open_edx.py", f"http://localhost:{port}"
    with subprocess.Popen([sys.executable, script, folder, str(port), school.running.url]) as site:
        try:
            eventually(lambda: site.poll() is not None or status_of(f"{url}/scores") == 200)
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                yield client
        finally:
            site.kill()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def frame_of(page):
    return page.frame_locator("iframe")


def write_task(page):
    page.get_by_role("link", name="Write a new task").click()
    page.get_by_label("Title").fill("A letter to Sam")
    page.get_by_label("Instructions", exact=True).fill(PROMPT)
    press(page, "Add to the course")


def write_essay(page):
    page.get_by_label("Your text").fill(TEXT)
    press(page, "Get feedback")
    expect(page.locator("#feedback")).to_contain_text("A2")


def test_the_whole_way_with_open_edx(school, administrator, new_page, strict_page, look, tmp_path):
    port = free_port()
    with open_edx(tmp_path, port, school) as edx:
        url, studio = f"http://localhost:{port}", edx.get("/studio").json()
        administrator.get_by_role("link", name="fill in the form").click()
        for label, value in {
            "Name": "Open edX",
            "Issuer": url,
            "Client ID": studio["client_id"],
            "Authentication address": studio["oidc_callback"],
            "Access token address": studio["token_url"],
            "Key set address": studio["keyset_url"],
            "Deployment IDs": studio["deployment_id"],
        }.items():
            administrator.get_by_label(label).first.fill(value)
        look(administrator, "lti-platform")
        press(administrator, "Save platform")
        expect(administrator.get_by_text("Deployments: 1")).to_be_visible()

        teacher = new_page(studio["deep_linking_launch_url"])
        write_task(teacher)
        expect(teacher.get_by_text("successfully saved in the LMS")).to_be_visible()

        write_essay(frame_of(strict_page(f"{url}/unit/2", partitioned=True)))
        eventually(lambda: edx.get("/scores").json() == {"user-2": "PendingManual"})

        teacher.goto(f"{url}/unit/1")
        marking = frame_of(teacher)
        expect(marking.get_by_text("2 not started")).to_be_visible()
        marking.get_by_role("link", name="Start marking").click()
        press(marking, "Done")
        eventually(lambda: edx.get("/scores").json() == {"user-2": 0.6})

    marking.get_by_role("link", name="Learner").first.click()
    marking.get_by_role("combobox", name="Level").select_option("B1")
    press(marking, "Done")
    expect(marking.get_by_role("heading", name="Gradebook")).to_be_visible()
    frame = teacher.frames[1]
    eventually(lambda: frame.goto(frame.url) and "did not answer" in frame.content())
    with open_edx(tmp_path, port, school) as edx:
        eventually(lambda: edx.get("/scores").json() == {"user-2": 0.8})


def test_a_link_registers_and_a_frame_without_cookies_offers_a_window(
    school, administrator, new_page, strict_page, look
):
    with Moodle("localhost") as moodle, Moodle("localhost") as unregistered:
        press(administrator, "Make a registration link")
        link = administrator.locator(".secret").inner_text()
        look(new_page(moodle.registration_url(link)), "lti-register")
        page = new_page(moodle.framing(moodle.registration_url(link)))
        press(frame_of(page), "Connect")
        expect(page).to_have_title("org.imsglobal.lti.close")
        administrator.get_by_role("link", name="Learning platforms").click()
        look(administrator, "lti-platforms")

        def in_new_window(page):
            # Chromium can lose a click on another site's frame that it has not yet painted.
            page.bring_to_front()
            with page.context.expect_page() as opened:
                frame_of(page).get_by_role("link", name="Open in a new window").press("Enter")
            return opened.value

        choosing = moodle.framing(moodle.activity("1", TEACHER, choosing=True))
        page = strict_page(choosing, partitioned=False)
        write_task(in_new_window(page))
        expect(frame_of(page).get_by_text("Added A letter to Sam")).to_be_visible()

        (item,) = moodle.chosen
        page.goto(moodle.framing(moodle.activity("5", LEARNER, item=item)))
        first = in_new_window(page)
        page.goto(moodle.framing(moodle.activity("5", LEARNER, item=item)))
        expect(in_new_window(page).get_by_label("Your text")).to_be_visible()
        # The second launch has not put the first window's form out of date.
        moodle.faults["scores"] = lambda _: (403, {"reason": "Line item does not exist."})
        write_essay(first)

        teacher = new_page(moodle.activity("1", TEACHER, item=item))
        expect(teacher.get_by_role("heading", name="Gradebook")).to_be_visible()
        eventually(lambda: teacher.reload() and "has failed" in teacher.content())
        look(teacher, "lti-failed-grade")
        teacher.goto(moodle.activity("1", TEACHER, choosing=True))
        teacher.get_by_text("A letter to Sam").click()
        look(teacher, "lti-choose")

        with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            page.goto(unregistered.framing(moodle.activity("5", LEARNER, item=item)))


def test_a_frame_of_the_same_site_takes_over_from_a_local_sign_in(school, administrator, look):
    """As when Moodle and Draftmark share the school's domain, and so its cookies."""
    with Moodle() as moodle:
        moodle.register(school)
        course, page = Course(school, moodle), administrator
        for subject in ("5", "6"):
            launch = moodle.activity(subject, LEARNER, course=course.id, item=course.item)
            page.goto(moodle.framing(launch))
            expect(frame_of(page).get_by_label("Your text")).to_be_empty()
            write_essay(frame_of(page))
            course.await_grade(subject, "PendingManual")
        page.goto(moodle.activity("teacher", TEACHER, course=course.id, item=course.item))
        page.get_by_role("link", name=f"English {course.id}").click()
        look(page, "lti-class")
        press(page, "Sign out")
        expect(page.get_by_text("Open the activity there again")).to_be_visible()
        page.goto(f"{school.running.url}/account")
        expect(page.get_by_label("Username")).to_be_visible()
        page.goto(moodle.activity("7", "Mentor"))
        expect(page.get_by_role("alert")).to_contain_text("Your roles are: Mentor")
        look(page, "lti-refusal")
