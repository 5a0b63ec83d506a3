import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from programs import NODE_MODULES

SIZES = {"desktop": {"width": 1360, "height": 900}, "phone": {"width": 360, "height": 740}}
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        options = {
            "executable_path": shutil.which("chromium"),
            "chromium_sandbox": os.getuid() != 0,
        }
        with playwright.chromium.launch(**options) as own:
            yield own


@pytest.fixture
def new_page(browser):
    """Opens another person's browser. A script error or a breach of the policy fails the test."""
    contexts, faults = [], []

    def open_(url):
        contexts.append(browser.new_context(viewport=SIZES["desktop"], locale="en-GB"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.goto(str(url))
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def look(tmp_path):
    """Checks a page at both sizes. Set SCREENSHOTS to a folder to keep the pictures."""

    def check(page, name):
        page.wait_for_load_state()
        page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text())
        for size, viewport in reversed(SIZES.items()):
            page.set_viewport_size(viewport)
            result = page.evaluate("tags => axe.run({runOnly: tags, preload: false})", WCAG_AA)
            assert [(one["id"], one["nodes"][0]["html"]) for one in result["violations"]] == [], (
                name
            )
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], name
            folder = Path(os.environ.get("SCREENSHOTS", tmp_path))
            page.screenshot(path=folder / f"{name}-{size}.png", full_page=True, caret="initial")

    return check
