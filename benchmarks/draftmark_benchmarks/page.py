"""The CPU time of the practice page's main thread in Chromium, which must be on the PATH."""

import shutil
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from draftmark_benchmarks.essays import Essays
from draftmark_benchmarks.processes import server
from draftmark_evaluation.report import print_table
from draftmark_training.workspace import Workspace

_PAINTED = "() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))"
_PASTE = "value => { text.value = value; text.dispatchEvent(new Event('input', {bubbles: true})) }"
_TO_THE_MIDDLE = "() => { text.selectionStart = text.selectionEnd = text.value.length / 2 }"
_TYPED = " and then we all went home to have some dinner"
_COLUMNS = ["Text", "Marks", "A fix, ms", "A keystroke: median, ms", "Slowest, ms"]


def run(workspace: Workspace) -> None:
    essays = Essays(workspace)
    long = essays.of_words(8000)
    texts = {
        "800 words": essays.of_words(800),
        "8,000 words": long,
        "8,000 words in one paragraph": " ".join(long.split()),
    }
    with server(workspace, deadline_seconds=55) as whole, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=Path(shutil.which("chromium") or ""))
        rows = [(name, *measure(browser.new_page(), whole.url, texts[name])) for name in texts]
    print_table("The practice page", _COLUMNS, rows)


def measure(page: Page, url: str, text: str) -> list[str]:
    """With every mark shown, and the first and the last corrected before the typing starts."""
    page.goto(url)
    page.wait_for_selector(".welcome")
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(float(one["value"]) for one in metrics if one["name"] == "TaskDuration")

    def milliseconds(action: Callable[[str], object], argument: str) -> float:
        page.evaluate(_PAINTED)
        before = spent()
        action(argument)
        page.evaluate(_PAINTED)
        return 1000 * (spent() - before)

    def click(selector: str) -> None:
        page.evaluate("selector => document.querySelector(selector)?.click()", selector)

    click("#hints")
    page.evaluate(_PASTE, text)
    click("#check")
    page.wait_for_selector(".cefr, .to-correct, .notice.bad", timeout=70_000)
    if not page.locator(".to-correct").count():
        raise RuntimeError(f"No findings: {page.locator('.notice').all_inner_texts()}")
    click(".panel .links button")
    marks = page.locator(".backdrop .finding").count()
    fixes = []
    for end in ("first", "last"):
        click(f"li:{end}-child > .to-correct")
        fixes.append(milliseconds(click, ".fix"))
    page.evaluate(_TO_THE_MIDDLE)
    page.evaluate("scrollTo(0, document.body.scrollHeight / 2)")
    keystrokes = [milliseconds(page.keyboard.press, key) for key in _TYPED]
    page.close()
    figures = marks, max(fixes), median(keystrokes), max(keystrokes)
    return [f"{figure:,.0f}" for figure in figures]
