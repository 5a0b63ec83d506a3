"""One browser, one learner after another, over plain HTTP, where Clear-Site-Data does nothing."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from classroom_pages import opened_by, press, saved
from schools import PASSWORD

ESSAY = "My secret essay."
STORED = "JSON.stringify([{...sessionStorage}, {...localStorage}])"


@pytest.fixture(scope="module")
def browser():
    """Chromium trusts loopback as it does HTTPS, so the classroom gets another name here."""
    expect.set_options(timeout=30_000)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            chromium_sandbox=os.getuid() != 0,
            args=["--host-resolver-rules=MAP school.test 127.0.0.1", "--no-proxy-server"],
            ignore_default_args=["--disable-back-forward-cache"],
        ) as launched,
    ):
        yield launched


@pytest.fixture
def page(school, new_page):
    school.new_learner("ben")
    school.restart(secure_cookies=False)
    page = new_page(f"http://school.test:{school.port}{school.task}")
    assert not page.evaluate("isSecureContext")
    return page


def test_the_history_holds_nothing_of_the_last_learner(school, page):
    page.get_by_label("Username").fill("anna")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    opened_by("ana", page).locator(".surface").wait_for()
    page.context.clear_cookies(name="draftmark-login")
    school.learner.write(school.task, "My secret draft from home.", "save")
    page.locator("#text").fill(ESSAY)
    press(page, "Save")
    page.get_by_label("Username").fill("ana")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in and go on")
    press(page, "Go on with this one")
    expect(page.locator(".surface #text")).to_have_value(ESSAY)
    press(page, "Sign out")
    page.get_by_label("Username").fill("ben")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_role("link", name="Ben")).to_be_visible()

    posts, devtools = [], page.context.new_cdp_session(page)
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    entries = devtools.send("Page.getNavigationHistory")["entries"]
    assert len(entries) >= 8
    for entry in reversed(entries[1:-1]):
        with page.expect_navigation(wait_until="commit"):
            devtools.send("Page.navigateToHistoryEntry", {"entryId": entry["id"]})
        for _ in ("after Back", "after a reload"):
            expect(page.get_by_role("link", name="Ben")).to_be_visible()
            typed = page.locator("textarea, input").evaluate_all("all => all.map(e => e.value)")
            everything = f"{page.content()} {typed} {page.evaluate(STORED)}"
            assert "My secret" not in everything and PASSWORD not in everything
            page.reload()
    assert posts == []


@pytest.mark.parametrize("way", ["signs out", "walks away"])
def test_a_second_tab_keeps_nothing(school, page, way):
    opened_by("ana", page).locator(".surface #text").fill(ESSAY)
    saved(page)
    page.route(f"**{school.task}", lambda route: route.abort())
    page.locator("#text").fill(f"{ESSAY} Not yet saved.")
    assert ESSAY in page.evaluate(STORED)
    if way == "walks away":
        page.context.clear_cookies(name="draftmark-login")
    other = page.context.new_page()
    other.goto(f"http://school.test:{school.port}/")
    if way == "signs out":
        press(other, "Sign out")
    else:
        opened_by("ben", other)
    expect(page.locator("h1")).to_have_text("Sign in" if way == "signs out" else "My tasks")
    assert ESSAY not in page.content() + page.evaluate(STORED)
