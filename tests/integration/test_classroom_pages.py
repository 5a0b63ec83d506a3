"""The classroom in Chromium, as an administrator, a teacher and a learner use it."""

import re

from playwright.sync_api import expect

from classroom_pages import opened_by, press, saved, sign_up
from made_up_tutor import TEXT
from practice_page import tap, use_fix
from schools import PASSWORD, School, words_in


def select_words(page, words):
    page.locator(".essay .written span:not(:has(span))", has_text=words).first.evaluate(
        """(span, words) => {
            const at = span.textContent.indexOf(words);
            const node = span.firstChild;
            getSelection().setBaseAndExtent(node, at, node, at + words.length);
        }""",
        words,
    )


def test_the_whole_way(new_database, tutor, new_page, look):
    with School(database_url=new_database(), gateway_url=tutor.url) as school:
        head = new_page(school.first_link)
        sign_up(head, "head")
        press(head, "Invite a teacher")
        teacher = new_page(head.locator(".secret").inner_text())
        sign_up(teacher, "teacher")
        teacher.get_by_label("Class name").fill("Year 9 English")
        teacher.get_by_role("button", name="Create class").dblclick()
        school.key = teacher.locator(".secret").inner_text()
        press(teacher, "Settings")
        teacher.get_by_label("about their age").check()
        teacher.get_by_label("what they think").check()
        look(teacher, "class-settings")
        press(teacher, "Save settings")
        press(teacher, "New task")
        press(teacher, "Advice for a visitor")
        expect(teacher.get_by_label("Title")).to_have_value("Advice for a visitor")
        teacher.get_by_label("Due date").fill("2020-03-01")
        look(teacher, "task-form")
        teacher.get_by_role("button", name="Save task").dblclick()
        expect(teacher.get_by_role("button", name="Close task")).to_be_visible()
        for username, name in (("emile", "Émile Roy"), ("ana2", "Ana"), ("zoe", "Zoë Park")):
            other = school.new_learner(username, name=name)
            if username != "ana2":
                other.write("/tasks/1", TEXT.replace("Ana", name))

        ana = new_page(school.running.url)
        look(ana, "sign-in")
        press(ana, "Join with a class key")
        ana.get_by_label("Class key").fill(school.key)
        sign_up(ana, "ana")
        press(ana, "Skip")
        expect(ana.locator(".tile")).to_have_count(1)
        press(ana, "Advice for a visitor")
        ana.get_by_label("Your text").fill(f"🐕 {TEXT}")
        ana.get_by_role("button", name="Get feedback").dblclick()
        use_fix(ana, "beautifull")
        saved(ana)
        press(ana, "Get feedback")
        expect(ana.locator(".revisions li")).to_have_count(2)
        expect(ana.locator("#feedback")).to_contain_text("invite Sam to visit")
        tap(ana, "swim")
        press(ana, "Learn the rule")
        expect(ana.locator(".mark-card .examples")).to_be_visible()
        ana.keyboard.press("Escape")

        teacher.reload()
        look(teacher, "task")
        press(teacher, "Start marking (3)")
        expect(teacher.locator(".written ins")).to_have_text("beautiful")
        teacher.get_by_label("Comment for Ana").fill("A friendly letter. Now add some advice.")
        press(teacher.locator(".note", has_text="buyed"), "Dismiss as wrong")
        select_words(teacher, "so I walk")
        press(teacher, "Comment on this")
        teacher.keyboard.type("Say why you like walking.")
        teacher.get_by_label("Level").first.select_option("B1")
        press(teacher, "Next")
        expect(teacher.locator("h1")).to_contain_text("Émile")
        press(teacher, "Previous")
        expect(teacher.get_by_label("so I walk")).to_have_value("Say why you like walking.")
        expect(teacher.locator("main")).to_contain_text("1 of 3 · 2 left to mark")
        look(teacher, "marking")
        for name in ("Émile", "Zoë", "Advice"):
            press(teacher, "Done")
            expect(teacher.locator("h1")).to_contain_text(name)
        teacher.locator(".common-error", has_text="Verb agreement").get_by_role("button").click()
        expect(teacher.locator("#practice")).to_contain_text("Done by 0 of 4")
        look(teacher, "class")

        press(ana, "My tasks")
        expect(ana.locator(".tile").first).to_contain_text("New from your teacher")
        look(ana, "tasks")
        press(ana, "Advice for a visitor")
        expect(ana.locator(".from-teacher .new")).to_have_count(4)
        expect(ana.locator(".backdrop .finding").first).to_be_attached()
        expect(ana.locator(".backdrop .finding", has_text="buyed")).to_have_count(0)
        look(ana, "write")
        press(ana, "Revision 2")
        expect(ana.locator(".from-teacher")).to_contain_text("Say why you like walking.")
        expect(ana.locator(".from-teacher .new")).to_have_count(0)
        look(ana, "revision")
        press(ana, "My tasks")
        ana.locator(".tile", has_text="Practice").click()
        expect(ana.locator(".exercise").first).to_be_visible()
        for exercise in ana.locator(".exercise").all():
            exercise.get_by_role("radio").first.check()
        press(ana, "Check my answers")
        expect(ana.get_by_role("status")).to_contain_text("Right:")
        look(ana, "lesson")
        press(ana, "Ana")
        ana.get_by_label("My first language").select_option("es")
        press(ana, "Save")
        look(ana, "account")

        teacher.reload()
        expect(teacher.locator("#practice")).to_contain_text("Done by 1 of 4")
        teacher.get_by_role("link", name="Ana ana", exact=True).click()
        look(teacher, "learner")
        press(teacher, "Reset password")
        password = teacher.locator(".secret").inner_text()
        teacher.reload()
        expect(teacher.locator(".secret")).to_have_text(password)
        assert "reset by Teacher" in words_in(school.stranger().sign_in("ana", password))
        press(teacher, "My classes")
        expect(teacher.locator(".tile")).to_have_count(1)
        look(teacher, "classes")
        press(head, "People")
        look(head, "people")
        press(head, "Overview")
        look(head, "administration")


def test_pages_start_in_the_browsers_language_and_have_a_switch(school, new_page, look):
    school.learner.write(school.task, TEXT)
    page = new_page(school.running.url + school.task, locale="ar-EG")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    page.locator("[name=username]").fill("ana")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    tap(page, "swim")
    expect(page.locator(".mark-card")).to_contain_text(re.compile("[\u0621-\u064a]"))
    expect(page.locator("#text")).to_have_attribute("dir", "ltr")
    page.keyboard.press("Escape")
    look(page, "write-arabic")
    page.locator("#language select").select_option("en")
    expect(page.get_by_role("button", name="Get feedback")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("dir", "ltr")


def test_typing_survives_a_dead_server_an_expired_login_and_a_second_tab(school, new_page, look):
    page = opened_by("ana", new_page(school.running.url + school.task))
    area = page.locator(".surface #text")
    area.wait_for()
    school.running.process.kill()
    area.fill("One.")
    press(page, "Get feedback")
    expect(page.locator("#trouble")).to_contain_text("cannot reach the server")
    school.restart()
    page.reload()
    expect(area).to_have_value("One.")
    saved(page)

    page.context.clear_cookies(name="draftmark-login")
    area.fill("One. Two.")
    press(page, "Save")
    page.get_by_label("Username").fill("ana")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in and go on")
    expect(area).to_have_value("One. Two.")

    school.learner.write(school.task, "From elsewhere.", "save")
    for text in ("One. Two. Three.", "One. Two. Three. Four."):
        with page.expect_response(lambda response: response.status == 409):
            area.fill(text)
    expect(page.locator("#trouble")).to_contain_text("another window")
    press(page, "Save")
    expect(page.locator("h1")).to_have_text("You have two versions")
    look(page, "conflict")
    press(page, "Go on with the other one")
    expect(area).to_have_value("From elsewhere.")
    expect(page.locator("#results details .written")).to_have_text(["One. Two. Three. Four."])


def test_steady_typing_is_saved_and_a_lost_reply_is_no_conflict(school, new_page):
    page = opened_by("ana", new_page(school.running.url + school.task))
    page.locator(".surface #text").click()
    # The server saves it, but the browser never hears so.
    page.route(f"**{school.task}", lambda route: (route.fetch(), route.abort()), times=1)
    page.keyboard.type("steady typing " * 4, delay=200)
    assert "steady typing" in school.learner.get(school.task).text
    page.keyboard.type("and more")
    saved(page)
    stored = school.learner.get(school.task).text
    assert "typing and more" in stored and "Other versions" not in stored


def test_a_file_gives_its_text(school, new_page):
    page = opened_by("ana", new_page(school.running.url + school.task))
    page.locator(".surface").wait_for()

    def open_file(name, content):
        page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": content})

    open_file("photo.png", b"\x89PNG\r\n\x1a\n\0\0")
    expect(page.locator("#problem .notice.bad")).to_contain_text("file")
    open_file("essay.html", b"<p>My brother <b>swim</b>.</p>")
    expect(page.locator("#text")).to_have_value("My brother swim.")
    saved(page)


def test_a_comment_is_kept_through_an_outage_and_beside_another_tabs(school, new_page):
    school.learner.write(school.task, TEXT)
    first = opened_by("teacher", new_page(f"{school.running.url}/revisions/1"))
    first.locator(".essay").wait_for()
    second = first.context.new_page()
    second.goto(first.url)
    second.locator(".essay").wait_for()
    first.get_by_label("without Draftmark’s feedback").check()
    first.route("**/review", lambda route: route.abort())
    first.get_by_label("Comment for Ana").fill("From the first tab.")
    expect(first.locator("#kept")).to_have_text("Not saved")
    second.get_by_label("Comment for Ana").fill("From the second tab.")
    saved(second)
    first.reload()
    first.unroute("**/review")
    both = "From the second tab.\n\nFrom the first tab."
    expect(first.get_by_label("Comment for Ana")).to_have_value(both)
    expect(first.locator(".essay")).to_be_visible()
    expect(first.locator(".note").first).to_be_hidden()
    assert both in school.learner.get(school.task).text
