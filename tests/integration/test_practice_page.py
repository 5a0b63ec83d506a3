import re

from playwright.sync_api import expect

from samples import LETTER, SPANISH
from servers import draftmark, serving

MARKUP = '</script><img src=x onerror="throw 1"> 🐕'


def check(page):
    with page.expect_response("**/v1/feedback"):
        page.get_by_role("button", name="Check my writing").click()
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")


def test_from_the_sample_to_a_better_score_by_keyboard(server, new_page, look):
    page = new_page(server.base_url)
    look(page, "practice-empty")
    page.get_by_role("button", name="Try a sample").press("Enter")
    expect(page.locator(".cefr")).to_be_visible()
    expect(page.locator("#results")).to_be_focused()
    assert "beautiful”" not in page.locator("#results").inner_text()
    look(page, "practice-hints")
    for _ in range(page.locator("mark").count()):
        page.keyboard.press("Tab")
        while "Show answer" not in page.evaluate("document.activeElement.textContent"):
            page.keyboard.press("Tab")
        for key in ("Enter", "Tab", "Enter"):
            page.keyboard.press(key)
    expect(page.get_by_label("Your text")).to_have_value(
        re.compile("beautiful view.*She works", re.S)
    )
    page.get_by_label("Your text").press("Control+Enter")
    expect(page.locator(".progress")).to_contain_text("Up")
    look(page, "practice-revised")


def test_a_fix_lands_in_its_place_after_other_edits_and_a_reload_loses_nothing(
    server, new_page, look
):
    page = new_page(server.base_url)
    area = page.get_by_label("Your text")
    area.fill(f"{MARKUP} {LETTER}")
    page.get_by_label("Hints first").uncheck()
    check(page)
    expect(page.locator(".row").first).to_contain_text("<img src=x")
    look(page, "practice-answers")
    area.fill(f"🐈 Hello. {MARKUP} {LETTER}")
    area.fill(area.input_value().replace("She work", "She worked"))
    page.get_by_role("button", name="Use “beautiful”").click()
    page.get_by_role("button", name="Use “works”").click()
    expect(page.locator("#results")).to_contain_text("You have changed these words")
    wanted = f"🐈 Hello. {MARKUP} {LETTER}".replace("She work", "She worked").replace(
        "beautifull", "beautiful"
    )
    page.reload()
    expect(area).to_have_value(wanted)
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Try a sample").click()
    expect(area).to_have_value(wanted)


def test_a_key_is_asked_for_and_trouble_is_put_in_plain_words(server, new_page, look):
    with (
        serving("error-detector") as errors,
        serving(
            "gateway",
            error_detector_url=errors.url,
            api_keys="sesame",
            **{
                f"{name}_url": f"{errors.url}/gone"
                for name in ("script_scorer", "sentence_scorer", "coherence")
            },
        ) as gateway,
    ):
        page = new_page(gateway.url)
        page.get_by_label("Your text").fill(LETTER)
        check(page)
        expect(page.get_by_label("Access key")).to_be_focused()
        page.keyboard.type("sesame")
        check(page)
        expect(page.locator("#results")).to_contain_text(
            "we could not check your level, your sentences and"
        )
        expect(page.locator("mark").first).to_be_visible()
        look(page, "practice-partial")
    page.get_by_role("button", name="Check my writing").click()
    expect(page.get_by_role("alert")).to_contain_text("Your text is safe")

    page = new_page(server.base_url)
    for text, said in (
        (SPANISH, "not seem to be in English"),
        (" ", "Write something"),
        ("a " * 26_000, "too long"),
    ):
        page.get_by_label("Your text").fill(text)
        check(page)
        expect(page.locator("main")).to_contain_text(said)


def test_the_reference_lists_every_route(server, new_page, look):
    page = new_page(server.base_url.join("/docs"))
    for path in server.get("/openapi.json").json()["paths"]:
        expect(page.locator("main")).to_contain_text(path)
    look(page, "reference")


def test_a_report_stands_alone(tmp_path, new_page, look):
    (tmp_path / "<b>ana.txt").write_text(f"{MARKUP} {LETTER}", "utf-8")
    draftmark("assess", tmp_path, "--reports", tmp_path).check_returncode()
    page = new_page((tmp_path / "<b>ana.txt.feedback.html").as_uri())
    expect(page.locator("h1")).to_have_text("Feedback: <b>ana")
    expect(page.locator("mark", has_text="beautifull")).to_be_visible()
    shown = page.evaluate("""[...document.querySelectorAll(".row .written")].map((row) => {
        const copy = row.cloneNode(true);
        copy.querySelectorAll("sup, .stars, .unseen, .weak-link").forEach((one) => one.remove());
        return copy.textContent }).join(" ")""")
    assert shown.split() == f"{MARKUP} {LETTER}".split()
    assert page.evaluate("performance.getEntriesByType('resource').length") == 0
    look(page, "report")
