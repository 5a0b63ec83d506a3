"""The writing surface in Firefox, through Selenium: Playwright drives only its patched build."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from made_up_tutor import PROMPT, TEXT
from screens import RANDOM_EDITS, SIZES, screenshot_path
from servers import eventually


@pytest.fixture(scope="module", params=["light", "dark"])
def firefox(request):
    # Given no paths, Selenium would download the programs.
    program, driver = shutil.which("firefox-esr"), shutil.which("geckodriver")
    assert program and driver, "firefox-esr and geckodriver must be on the PATH."
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("-headless")
    options.set_preference(
        "layout.css.prefers-color-scheme.content-override", int(request.param == "light")
    )
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.implicitly_wait(30)
        browser.set_script_timeout(120)
        yield browser, request.param


@pytest.mark.parametrize(("seed", "size"), [*enumerate(SIZES, 1)])
def test_a_fix_an_undo_a_reload_and_random_edits(firefox, tutor, tmp_path, seed, size):
    browser, theme = firefox

    def find(selector):
        return browser.find_element(By.CSS_SELECTOR, selector)

    def press(*keys):
        ActionChains(browser).key_down(keys[0]).send_keys(*keys[1:]).key_up(keys[0]).perform()

    browser.browsing_context.set_viewport(browser.current_window_handle, SIZES[size])
    browser.get(tutor.url)
    find(".welcome")
    find("#prompt").send_keys(PROMPT)
    find("#text").send_keys(TEXT)
    press(Keys.CONTROL, Keys.ENTER)
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", find(".finding"))
    ActionChains(browser).move_to_element(find(".finding")).click().perform()
    find("#mark-card-body button").click()
    browser.save_screenshot(screenshot_path(f"firefox-{size}-{theme}", tmp_path))
    find(".fix").click()
    assert find("#text").get_property("value") == TEXT.replace("swim", "swims")
    press(Keys.CONTROL, "z")
    assert find("#text").get_property("value") == TEXT

    browser.refresh()
    find(".cefr")
    browser.execute_script("hints.click(); document.querySelector('.panel .links button').click()")
    edits = f"return (\n{RANDOM_EDITS})(arguments)"
    assert browser.execute_script(edits, seed * 104729 + len(theme), 100) is None

    browser.execute_script("window.confirm = () => true; document.getElementById('clear').click()")
    eventually(lambda: not find("#text").get_property("value"))
    press(Keys.CONTROL, "z")
    assert find("#text").get_property("value") == ""
