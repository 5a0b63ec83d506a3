"""The practice page, the console and the reports, in Chromium."""

import io
import json

import docx
import pytest
from playwright.sync_api import expect

from draftmark_analysis.text.segmentation import segment
from draftmark_contract.levels import CUT_POINTS
from draftmark_teaching.languages import LANGUAGES
from draftmark_web.report import report
from made_up_tutor import PROMPT, TEXT, tutoring
from practice_page import OPEN, check, checked, tap, use_fix
from samples import SPANISH
from screens import SIZES, screenshot_path

MARKUP = '</script><img src=x onerror="throw 1"> 🐕'
OTHER = "Our school has a small garden, where the children grow beans and flowers."
DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  const drop = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
  document.getElementById("text").dispatchEvent(drop);
}"""


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def test_from_the_sample_to_a_better_score_with_the_real_models(server, new_page, look):
    page = new_page(server.base_url)
    expect(page.locator("h1")).to_have_text("Practise your writing")
    look(page, "practice-empty")
    page.get_by_role("button", name="Try a sample").press("Enter")
    expect(page.locator(".cefr")).to_be_visible()
    look(page, "practice-sample")
    while page.locator(OPEN).count():
        use_fix(page, page.locator(OPEN).first.inner_text())
    page.keyboard.press("Control+Enter")
    expect(page.locator(".progress")).to_contain_text("Up")
    checked(page, SPANISH, "")
    expect(page.locator(".panel")).to_contain_text("not seem to be in English")


def test_only_a_revision_is_compared_with_the_last_check(tutor, new_page):
    page = new_page(tutor.url)
    page.get_by_role("button", name="Try a sample").click()
    expect(page.locator(".cefr")).to_be_visible()
    checked(page)
    expect(page.locator(".progress")).to_have_count(0)
    use_fix(page, "swim")
    expect(page.locator(".outdated")).to_be_visible()
    check(page)
    page.reload()
    expect(page.locator(".progress")).to_contain_text("Up 1.0 since your last check")
    expect(page.locator(".outdated")).to_be_hidden()


def test_a_double_click_is_one_check_and_typing_goes_on_meanwhile(tutor, new_page):
    page = new_page(tutor.url)
    area, button = page.get_by_label("Your text"), page.locator("#check")
    area.fill(TEXT)
    place = button.bounding_box()
    tutor.awake.clear()
    button.dblclick()
    assert button.bounding_box() == place
    area.press("Control+Home")
    page.keyboard.type("Hi. ")
    tutor.awake.set()
    expect(page.locator(OPEN).first).to_have_text("swim")
    page.keyboard.type("Yes. ")
    expect(area).to_have_value(f"Hi. Yes. {TEXT}")
    button.dblclick(delay=200)
    expect(page.locator(".outdated")).to_be_hidden()
    assert len(tutor.requests) == 2


def test_a_file_gives_its_text_or_the_reason_why_not(tutor, new_page):
    page, document, content = new_page(tutor.url), docx.Document(), io.BytesIO()
    expect(page.locator("h1")).to_be_visible()
    document.add_paragraph("My brother swim well.")
    document.save(content)
    page.evaluate(DROP, ["essay.docx", list(content.getvalue())])
    expect(page.locator(OPEN)).to_have_text("swim")
    picture = {"name": "essay.png", "mimeType": "image/png", "buffer": page.screenshot()}
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a file").click()
    chooser.value.set_files(picture)
    expect(page.get_by_role("alert")).to_contain_text("cannot open this kind of file")
    with page.expect_event("dialog") as asked:
        page.evaluate(DROP, ["other.txt", list(OTHER.encode())])
    asked.value.dismiss()
    expect(page.locator("#text")).to_have_value("My brother swim well.")


def test_two_tabs_keep_both_drafts(tutor, new_page, look):
    first = checked(new_page(tutor.url))
    second = another_tab(first)
    expect(second.locator(OPEN)).to_have_count(5)
    second.locator("#text").fill(OTHER)
    expect(second.locator("#others")).to_contain_text("Dear Sam")
    first.reload()
    expect(first.locator("#text")).to_have_value(TEXT)
    first.close()
    look(second, "practice-drafts")
    second.locator("#others").get_by_role("button", name="Dear Sam").click()
    expect(second.locator(OPEN)).to_have_count(5)
    expect(second.locator("#others")).to_contain_text("Our school")


def test_the_released_pages_draft_opens(tutor, new_page):
    draft = {"history": [31.5], "hints": False, "text": OTHER, "prompt": "Gardens", "target": "B1"}
    saved = [{"name": "draftmark", "value": json.dumps(draft)}]
    state = {"cookies": [], "origins": [{"origin": tutor.url, "localStorage": saved}]}
    page = new_page(tutor.url, storage_state=state)
    expect(page.locator("#text")).to_have_value(OTHER)
    expect(page.locator("#target")).to_have_value("B1")


def test_a_key_is_asked_for_and_starting_again_leaves_nothing_in_any_tab(new_page):
    with tutoring(api_keys="sesame") as tutor:
        first = checked(new_page(tutor.url))
        second = another_tab(first)
        for page in (second, first):
            check(page)
            expect(page.get_by_label("Access key")).to_be_focused()
            page.keyboard.type("sesame")
            check(page)
        tap(first, "swim")
        first.get_by_role("button", name="Ignore").click()
        first.once("dialog", lambda dialog: dialog.accept())
        first.get_by_role("button", name="Start again").click()
        for page in (second, first):
            expect(page.locator(".welcome")).to_be_visible()
            assert page.evaluate("localStorage.length + sessionStorage.length") == 0
            for key in ["Control+z"] * 3 + ["Control+Shift+z"] * 3:
                page.locator("#text").press(key)
            for field in ("#text", "#prompt", "#key"):
                expect(page.locator(field)).to_have_value("")


def test_each_kind_of_trouble_is_named_and_a_check_can_be_cancelled(tutor, new_page, look):
    page = new_page(tutor.url)
    page.clock.install()
    alert, button = page.get_by_role("alert"), page.locator("#check")
    tutor.broken.add("script-scorer")
    expect(checked(page).locator(".panel")).to_contain_text("we could not check your level")
    page.locator("#text").fill(f"{TEXT}!")
    tutor.awake.clear()
    button.click()
    page.clock.fast_forward(9000)
    expect(alert).to_contain_text("The server is slow")
    look(page, "practice-slow")
    page.get_by_role("button", name="Cancel").click()
    expect(alert).to_be_empty()
    tutor.awake.set()
    for answer, said in (
        (lambda route: route.fulfill(status=503, json={"code": "busy"}), "Many people"),
        (lambda route: route.fulfill(status=503, json={"code": "deadline"}), "took too long"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway"), "cannot reach"),
        (lambda route: route.abort("connectionrefused"), "cannot reach"),
    ):
        page.route("**/v1/feedback", answer, times=1)
        button.click()
        expect(alert).to_contain_text(said)
    expect(page.locator(".outdated")).to_be_visible()
    for text, said in ((" ", "Write something"), ("a " * 26_000, "too long")):
        page.locator("#text").fill(text)
        button.click()
        expect(alert).to_contain_text(said)
    page.context.set_offline(True)
    button.click()
    expect(alert).to_contain_text("You are offline")


def test_the_page_counts_words_as_the_server_does(tutor, new_page):
    page = new_page(tutor.url)
    for text in (
        "We met at 7:30 and paid 2.50 or 1,000.",
        "I don't like well-known and/or new café food, e.g. this 🐕 – no.",
        "Write to ana@example.com or see https://example.com/a?b=1 and notes.pdf now.",
        "It was late.we left.Then it rained,and we ran.",
        "I need:\n1. a pen\n2. a book",
        "She lives in the U.S.A. and gets up at 7 a.m. in the 1990s.",
    ):
        page.locator("#text").fill(text)
        assert page.locator(".count").inner_text() == f"Words: {segment(text).word_count}", text


def test_the_page_starts_in_the_browsers_language_and_english_stays_english(tutor, new_page, look):
    page = checked(new_page(tutor.url, locale="ar-EG"), hints=False)
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    assert page.locator("#check").inner_text() != "Check my writing"
    tap(page, "swim")
    for english in ("#text", ".backdrop", ".mark-card .fixes", ".checklist bdi >> nth=0"):
        expect(page.locator(english)).to_have_css("direction", "ltr")
        expect(page.locator(english)).to_have_attribute("lang", "en")
    look(page, "practice-arabic")
    page.locator("#firstLanguage").select_option("fr")
    with page.expect_response("**/v1/feedback") as translated:
        page.locator("#language").select_option("es")
    assert translated.value.json()["language"] == "es"
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    with page.expect_request("**/v1/feedback") as asked:
        page.locator("#check").click()
    assert asked.value.post_data_json["first_language"] == "fr"


def test_every_language_fits_a_phone(tutor, tmp_path, new_page):
    page = checked(new_page(tutor.url, viewport=SIZES["phone"]))
    for language in LANGUAGES[1:]:
        with page.expect_response("**/v1/feedback"):
            page.locator("#language").select_option(language)
        expect(page.locator("#check")).to_have_attribute("aria-disabled", "false")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, language
        assert page.locator("#dock").bounding_box()["height"] < 130, language
        page.screenshot(path=screenshot_path(f"language-{language}", tmp_path))


def test_the_console_makes_a_call_and_asks_no_other_host(tutor, new_page):
    page, urls = new_page(tutor.url), []
    page.on("request", lambda request: urls.append(request.url))
    page.goto(f"{tutor.url}/docs")
    page.get_by_text("/v1/feedback", exact=True).click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"works"')
    assert all(url.startswith((tutor.url, "data:")) for url in urls)


@pytest.mark.parametrize("language", ["en", "ar"])
def test_a_report_stands_alone_and_shows_the_task(tutor, tmp_path, new_page, look, language):
    page, text = new_page(tutor.url), f"{MARKUP} {TEXT}"
    asked = {"text": text, "prompt": PROMPT, "language": language}
    feedback = page.request.post(f"{tutor.url}/v1/feedback", data=asked).json()
    file = tmp_path / "report.html"
    file.write_text(report("<b>ana", feedback, CUT_POINTS, PROMPT), "utf-8")
    page.goto(file.as_uri())
    expect(page.locator("html")).to_have_attribute("lang", language)
    for shown in ("<b>ana", PROMPT, "say how you travel", "is chat."):
        expect(page.locator("main")).to_contain_text(shown)
    expect(page.locator("mark .finding").first).to_have_text("swim")
    page.locator(".reasons button").last.click()
    expect(page.locator(".lit")).to_have_text(["bakery", "trains"])
    shown = page.evaluate("""[...document.querySelectorAll(".row .written")].map((row) => {
        const copy = row.cloneNode(true);
        copy.querySelectorAll("sup, .stars, .unseen").forEach((one) => one.remove());
        return copy.textContent }).join(" ")""")
    assert shown.split() == text.split()
    assert page.evaluate("performance.getEntriesByType('resource').length") == 0
    look(page, f"report-{language}")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("html")).to_have_css("color", "rgb(28, 42, 51)")
    page.pdf(path=screenshot_path(f"report-{language}", tmp_path).with_suffix(".pdf"))
