"""A learner's steps on the practice page, through Playwright."""

from playwright.sync_api import expect

from made_up_tutor import PROMPT, TEXT

OPEN = ".backdrop .finding.open"


def check(page):
    with page.expect_response("**/v1/feedback"):
        page.locator("#check").click()
    expect(page.locator("#check")).to_have_attribute("aria-disabled", "false")


def checked(page, text=TEXT, prompt=PROMPT, hints=True):
    page.locator("#prompt").fill(prompt)
    page.locator("#text").fill(text)
    if not hints:
        page.locator(".settings summary").click()
        page.locator("#hints").uncheck()
    check(page)
    return page


def tap(page, words):
    mark = page.locator(".backdrop :is(.finding, .advised)", has_text=words).first
    mark.evaluate("mark => mark.scrollIntoView({block: 'center'})")
    box = mark.evaluate("mark => mark.getClientRects()[0].toJSON()")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".mark-card")).to_be_visible()


def use_fix(page, words):
    tap(page, words)
    for reveal in page.get_by_role("button", name="Show answer").all():
        reveal.click()
    page.locator(".fix").first.click()
