"""The writing surface in Chromium, on the practice page, with made-up services."""

import random
import re

import pytest
from playwright.sync_api import expect

from made_up_tutor import PROMPT, TEXT
from practice_page import OPEN, check, checked, tap, use_fix
from screens import RANDOM_EDITS, SIZES


@pytest.fixture
def page(tutor, new_page):
    return checked(new_page(tutor.url))


def test_a_beginner_sees_five_findings_and_the_keyboard_reaches_them_all(page, look):
    expect(page.locator(OPEN)).to_have_text(["swim", "beautifull", "work", "buyed", "informations"])
    page.get_by_role("button", name="Show the rest (3)").click()
    expect(page.locator(OPEN)).to_have_count(8)
    page.keyboard.press("F8")
    expect(page.get_by_role("dialog", name="Verb agreement")).to_be_focused()
    assert "swims" not in page.locator("main").inner_text()
    look(page, "editor-hint")
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#text")).to_have_value(TEXT.replace("swim", "swims"))
    for key in ("F8", "F8", "Shift+F8", "Escape"):
        page.keyboard.press(key)
    page.keyboard.press("Backspace")
    expect(page.locator(".backdrop .fixed")).to_have_text(["swims", "beautiful"])


def test_a_fix_and_the_typing_before_it_are_undone(page):
    page.locator("#text").press("Control+End")
    page.keyboard.type(" Lopez")
    use_fix(page, "buyed")
    expect(page.locator("#text")).to_have_value(TEXT.replace("buyed", "bought") + " Lopez")
    page.keyboard.press("Control+z")
    expect(page.locator(OPEN)).to_have_count(5)
    page.keyboard.press("Control+z")
    expect(page.locator("#text")).to_have_value(TEXT)


def test_a_fix_between_two_others_works_after_a_reload_and_after_a_letter_typed_and_deleted(page):
    use_fix(page, "swim")
    use_fix(page, "informations")
    page.reload()
    tap(page, "buyed")
    page.keyboard.press("x")
    page.keyboard.press("Backspace")
    use_fix(page, "buyed")
    expect(page.locator(".backdrop .fixed")).to_have_text(["swims", "bought", "information"])


@pytest.mark.parametrize(
    ("old", "new", "finding", "status"),
    [
        ("brother", "brothers", "swim", "stale"),
        ("My brother", "Yesterday my brother", "swim", "stale"),
        ("every day", "yesterday", "swim", "stale"),
        ("brother swim", "brother can swim", "swim", "stale"),
        ("My brother", "Hello! My brother", "swim", "open"),
        ("every day.", "every day. He is ten.", "swim", "open"),
        ("My brother", "My  brother", "swim", "open"),
        ("town", "city", "beautifull", "open"),
        ("beautifull", "lovely", "work", "open"),
        ("buyed", "bought", "new bike", "open"),
        ("buyed new", "bought a new", "a new bike", "fixed"),
        ("more bigger", "bigger", "bigger", "fixed"),
        ("more bigger", "mor bigger", "bigger", None),
        ("swim", "swimming", "swimming", None),
        ("brother swim", "brothers swims", "swims", None),
        ("My brother swim in the sea every day", "Some ducks swim across our pond", "swim", None),
    ],
)
def test_a_fix_is_withdrawn_only_when_its_sentence_changes(page, old, new, finding, status):
    page.get_by_role("button", name="Show the rest").click()
    page.locator("#text").fill(TEXT.replace(old, new))
    marks = page.locator(".backdrop .finding").filter(has_text=finding)
    assert [mark.get_attribute("class") for mark in marks.all()] == [f"finding {status}"] * bool(
        status
    )
    if status == "stale":
        tap(page, finding)
        expect(page.get_by_role("dialog")).to_contain_text("You have changed this sentence")
        expect(page.get_by_role("button", name=re.compile("Show answer|Use"))).to_have_count(0)


@pytest.mark.parametrize(("seed", "size"), [*enumerate(SIZES, 1)])
def test_marks_stay_on_their_words_under_any_edits_and_undos(tutor, new_page, seed, size):
    page = checked(new_page(tutor.url, viewport=SIZES[size]), hints=False)
    page.get_by_role("button", name="Show the rest").click()
    assert page.evaluate(RANDOM_EDITS, [seed * 7919, 200]) is None


def test_every_fix_of_a_crowded_text_can_be_taken_in_any_order(server, new_page):
    text = (
        "i dont know what happend yesterday,my freind and me goes to the the park.it was more "
        "better then home , we plays futbol and he explain me that he is agree with me"
    )
    page = new_page(server.base_url)
    for seed in range(3):
        checked(page, text, "", hints=seed > 0)
        page.get_by_role("button", name="Show the rest").click()
        findings = page.locator(".to-correct").all()
        for finding in random.Random(seed).sample(findings, len(findings)):
            finding.dispatch_event("click")
            page.locator(".fix").first.dispatch_event("click")
        assert {finding.get_attribute("data-status") for finding in findings} == {"fixed"}


def test_the_line_being_typed_stays_above_the_dock(page):
    page.locator("#text").press("Control+End")
    page.keyboard.type("\n" * 25 + "Bye")
    line = page.locator(".backdrop span").last.bounding_box()
    assert 0 < line["y"] < page.locator("#dock").bounding_box()["y"] - line["height"]


def test_an_input_method_composes_undisturbed(page):
    page.locator("#text").press("Control+Home")
    browser = page.context.new_cdp_session(page)
    for text in ("に", "にほ", "にほん"):
        caret = {"selectionStart": len(text), "selectionEnd": len(text)}
        browser.send("Input.imeSetComposition", {"text": text, **caret})
    browser.send("Input.insertText", {"text": "日本"})
    expect(page.locator("#text")).to_have_value(f"日本{TEXT}")
    expect(page.locator(OPEN)).to_have_count(5)


def test_what_is_ignored_stays_so_after_a_reload_and_another_check(page, tutor):
    for words, choice in (("swim", "Ignore"), ("beautifull", "Add to my words")):
        tap(page, words)
        page.get_by_role("button", name=choice, exact=True).click()
    page.reload()
    check(page)
    assert tutor.requests[-1]["known_words"] == ["beautifull"]
    expect(page.locator(OPEN).first).to_have_text("work")
    page.get_by_role("button", name="Stop ignoring").click()
    expect(page.locator(OPEN).first).to_have_text("swim")


def test_the_checklist_and_the_reasons_light_up_their_evidence(page, look):
    expect(page.locator(".checklist li")).to_contain_text(["Done", "Not sure", "Not found", "few"])
    expect(page.locator(".panel")).to_contain_text("Your sentences follow well")
    expect(page.locator(".columns dd").first).to_have_text("28")
    page.locator("#text").fill(f"Hello. {TEXT}")
    page.get_by_role("button", name="You use punctuation and capital letters well").click()
    expect(page.locator(".lit")).to_have_text(["bakery", "trains"])
    page.get_by_role("button", name="describe your town").click()
    assert "".join(page.locator(".lit").all_text_contents()) == "We live in a beautifull town,"
    page.get_by_label("Colour my sentences").check()
    look(page, "editor-evidence")
    use_fix(page, "asap")
    expect(page.locator("#text")).to_have_value(re.compile("send it soon"))


def test_on_a_phone_a_tap_opens_a_sheet_that_leaves_its_word_in_view(tutor, new_page):
    page = checked(new_page(tutor.url, viewport=SIZES["phone"], has_touch=True, is_mobile=True))
    expect(page.locator(".glance")).to_be_in_viewport()
    word = page.locator(".backdrop .finding", has_text="informations")
    word.scroll_into_view_if_needed()
    box = word.bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 10)
    page.get_by_role("button", name="Show answer").tap()
    sheet, box = page.get_by_role("dialog").bounding_box(), word.bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] < sheet["y"]
    assert round(sheet["y"] + sheet["height"]) == SIZES["phone"]["height"]
    page.get_by_role("button", name="Use “information”").tap()
    expect(page.locator("#text")).to_have_attribute("inputmode", "none")
    box = page.locator(".backdrop .fixed").bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 10)
    assert page.locator("#text").get_attribute("inputmode") is None
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#text")).to_have_value(TEXT)


def test_a_lesson_opens_in_place_and_practice_starts_with_the_learners_sentences(page, tutor, look):
    lesson = page.request.get(f"{tutor.url}/v1/lessons/third-person-s").json()
    tap(page, "swim")
    page.get_by_role("button", name="Learn the rule").click()
    expect(page.get_by_role("dialog")).to_contain_text(lesson["rule"])
    look(page, "editor-lesson")
    page.get_by_role("button", name="Practise").click()
    practice = page.get_by_role("dialog", name="Practise")
    expect(practice).to_contain_text("My brother swim in the sea every day.")
    for attempt, verdict in (("swimming", "Try again"), ("swims", "That is right")):
        practice.get_by_role("textbox").fill(attempt)
        page.keyboard.press("Enter")
        expect(practice).to_contain_text(verdict)
    look(page, "practise-sentence")
    while practice.get_by_role("textbox").count():
        practice.get_by_role("button", name="Next").click()
    asked = practice.locator(".written").inner_text()
    answer = next(one["answer"] for one in lesson["exercises"] if one["text"] == asked)
    practice.get_by_role("button", name=answer, exact=True).click()
    look(page, "practise-exercise")
    while practice.get_by_role("button", name="Next").count():
        practice.get_by_role("button", name="Next").click()
    expect(practice).to_contain_text("Right first time: 1 of 2")


def test_with_hints_only_no_answer_is_given_away(tutor, new_page):
    def withhold(route):
        reply = route.fetch().json()
        for finding in reply["errors"]:
            del finding["suggestions"], finding["message"]
        route.fulfill(json=reply)

    def with_the_same_mistake(route):
        lesson = route.fetch().json()
        lesson["examples"].append({"wrong": "I buyed it.", "right": "I bought it."})
        lesson["exercises"] = [
            {"text": "I ___ it.", "choices": ["buyed", "bought"], "answer": "bought", "why": ""}
        ]
        route.fulfill(json=lesson)

    page = new_page(tutor.url)
    page.route("**/v1/feedback", withhold)
    page.route("**/v1/lessons/**", with_the_same_mistake)
    tap(checked(page), "buyed")
    page.get_by_role("button", name="Learn the rule").click()
    expect(page.locator(".examples")).to_be_visible()
    page.get_by_role("button", name="Practise").click()
    expect(page.get_by_role("button", name="Correct it in my text")).to_be_visible()
    while (onward := page.locator("dialog").get_by_role("button", name="Next")).count():
        assert not re.search("bought|Show answer", page.content())
        onward.click()


def test_an_answer_to_another_task_is_left_to_the_teacher(tutor, new_page):
    page = checked(new_page(tutor.url), "My brother swim in the sea.", PROMPT)
    expect(page.locator(".level")).to_contain_text("a teacher decides")
