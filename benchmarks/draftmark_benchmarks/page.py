"""The practice page in Chromium, which must be on the PATH."""

import shutil
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from draftmark_benchmarks.essays import Essays
from draftmark_benchmarks.processes import server
from draftmark_evaluation.report import print_table
from draftmark_training.workspace import Workspace

_TIMED = """async (selector) => {
  const began = performance.now();
  document.querySelector(selector).click();
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return (performance.now() - began) / 1000;
}"""


def run(workspace: Workspace) -> None:
    essays, rows = Essays(workspace), []
    with server(workspace) as whole, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=Path(shutil.which("chromium") or ""))
        for words in (800, 8000):
            page = browser.new_page()
            page.goto(whole.url)
            page.evaluate("value => { text.value = value }", essays.of_words(words))
            began = time.perf_counter()
            page.evaluate(_TIMED, "#check")
            page.wait_for_function("() => document.querySelector('mark')")
            whole_wait = time.perf_counter() - began
            times = whole_wait, *(page.evaluate(_TIMED, what) for what in ("#hints", ".fix"))
            rows.append((f"{words:,}", *(f"{seconds:.2f}" for seconds in times)))
    columns = ["Words", "From the click to feedback, s", "Drawing alone, s", "Applying a fix, s"]
    print_table("The practice page", columns, rows)
