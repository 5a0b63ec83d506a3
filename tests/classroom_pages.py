"""Steps on the classroom's pages, through Playwright."""

from playwright.sync_api import expect

from schools import PASSWORD


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def sign_up(page, username):
    page.get_by_label("Your name").fill(username.title())
    page.get_by_label("Choose a username").fill(username)
    page.get_by_label("Choose a password").fill(PASSWORD)
    page.locator("main .primary").dblclick()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def opened_by(username, page):
    """From the sign-in page."""
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    return page


def saved(page):
    expect(page.locator("#kept")).to_have_text("Saved")
