import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from made_up_tutor import tutoring
from programs import NODE_MODULES
from screens import SIZES, screenshot_path

WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        options = {
            "executable_path": shutil.which("chromium"),
            "chromium_sandbox": os.getuid() != 0,
        }
        with playwright.chromium.launch(**options) as launched:
            yield launched


@pytest.fixture
def new_page(browser):
    """Opens another person's browser. A script error or a breach of the policy fails the test."""
    contexts, faults = [], []

    def open_(url, **options):
        context = browser.new_context(**{"viewport": SIZES["desktop"], "locale": "en-GB"} | options)
        contexts.append(context)
        context.on("weberror", lambda fault: faults.append(fault.error.message))
        context.on("console", lambda log: "Security Policy" in log.text and faults.append(log.text))
        page = context.new_page()
        page.goto(str(url))
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def look(tmp_path):
    """Checks a page at each size. The laptop has the dark theme."""

    def check(page, name):
        page.wait_for_load_state()
        page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text())
        for size, viewport in reversed(SIZES.items()):
            page.set_viewport_size(viewport)
            page.emulate_media(color_scheme="dark" if size == "laptop" else "light")
            result = page.evaluate("tags => axe.run({runOnly: tags, preload: false})", WCAG_AA)
            faults = [(one["id"], one["nodes"][0]["html"]) for one in result["violations"]]
            assert faults == [], (name, size)
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], name
            path = screenshot_path(f"{name}-{size}", tmp_path)
            page.screenshot(path=path, full_page=size == "desktop", caret="initial")

    return check


@pytest.fixture
def tutor():
    with tutoring() as running:
        yield running
