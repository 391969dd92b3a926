"""Settings and remarks."""

import re

from playwright.sync_api import expect

from tests.browser.pages import MARKUP, button, link, press, row, tab_to, type_in


def test_settings_are_remembered_and_a_name_stays_text(server, open_page, sound):
    page = open_page(f"{server.url}/#/settings", "phone")
    button(page, "Change player").click()
    type_in(page, page.get_by_label("Someone new"), MARKUP)
    expect(page.get_by_text(f"These settings are {MARKUP}’s.")).to_be_visible()
    page.get_by_role("radio", name="Large index").check()
    sound(page)
    row(page, "Opponent: Classic").click()
    tab_to(page, page.get_by_role("radio", name="Classic"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#spoken").get_by_text("Saved.")).to_have_count(2)
    page.reload()
    expect(page.get_by_role("radio", name=re.compile("^Expert"))).to_be_checked()
    expect(page.locator("html")).to_have_attribute("data-deck", "large-index")
    link(page, "Back").click()
    expect(row(page, "Opponent: Expert")).to_be_visible()


def test_remarks_are_managed_and_stay_text(server, open_page, sound, console_errors):
    page = open_page(f"{server.url}/#/remarks", "phone")
    page.get_by_role("radio", name="Rare").check()
    press(page, page.locator(".list-row").first)
    type_in(page, page.get_by_label("A new remark"), MARKUP)
    row(page, MARKUP).click()
    page.get_by_label("The remark").fill(f"{MARKUP}!")
    sound(page)
    page.keyboard.press("Enter")
    mine = row(page, f"{MARKUP}!")
    for action, tag in ("Stop saying it", "Not said"), ("Say it again", "Yours"):
        expect(mine).to_be_focused()
        page.keyboard.press("Enter")
        press(page, button(page, action))
        expect(mine).to_contain_text(tag)
    mine.click()
    for answer, left in ("Keep it", 1), ("Delete it", 0):
        button(page, "Delete").click()
        button(page, answer).click()
        expect(page.get_by_label("The remark")).to_have_count(left)
    expect(mine).to_have_count(0)
    link(page, "Back").click()
    expect(page.get_by_role("radio", name="Rare")).to_be_checked()
    page.route("**/api/remarks/frequency", lambda route: route.fulfill(json={}, status=503))
    page.get_by_role("radio", name="Often").click()
    expect(page.get_by_role("radio", name="Rare")).to_be_checked()
    assert "503" in console_errors.pop()
