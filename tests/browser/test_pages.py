"""The menu, and the pages of a player's own records and settings."""

import re

from playwright.sync_api import expect

from crib.features import REPORTS
from crib.notation.match import read_length
from crib.table.prompts import Ask
from tests.browser.pages import (
    ENGINE_MS,
    MARKUP,
    asked,
    button,
    game_on,
    link,
    play_until,
    press,
    tab_to,
    type_in,
)
from tests.records.tables import ONE_DEAL
from tests.scouting.sittings import sit_for
from tests.web.history import add_games


def test_the_menu_offers_every_report_and_leads_back_to_the_game(home, server, open_page, sound):
    play_until(home, Ask.OVER, opponent="club", match=read_length("best of 3"))
    page = open_page(f"{server.url}/#/game/1", "phone")
    page.evaluate("location.hash = '#/report/rules?choice=lowball'")
    expect(page.locator(".tabs [aria-current=page]")).to_have_text("Lowball")
    for name, listing in REPORTS.items():
        button(page, "Menu").click()
        link(page, listing.title).click()
        title = asked(page, f"/api/report?name={name}&game=1")["title"]
        expect(page.locator(".report h1")).to_have_text(title, timeout=ENGINE_MS)
        sound(page)
    page.get_by_role("link", name="Back to the table").click()
    assert game_on(page)["game"] == 1


def test_the_career_analyses_its_games_and_charts_them(home, visit, sound):
    page = visit("report/career")
    press(page, button(page, "Analyse 2 games"))
    expect(page.get_by_role("heading", name="Costliest habits")).to_be_visible(timeout=ENGINE_MS)
    expect(button(page, "Analyse 2 games")).to_have_count(0)
    add_games(home, 3, 4, 5)
    press(page, link(page, "Standard"))
    expect(page.get_by_role("img", name="of the last 5").locator("rect")).to_have_count(5)
    press(page, page.get_by_text("The figures").first)
    expect(page.get_by_role("listitem").filter(has_text="121")).to_have_count(5)
    sound(page)


def test_remarks_are_managed_and_stay_text(visit, sound, console_errors):
    page = visit("remarks")
    page.get_by_role("radio", name="Rare").check()
    press(page, page.locator("summary").first)
    type_in(page, page.get_by_label("A new remark").first, MARKUP)
    button(page, f"Edit: {MARKUP}").click()
    page.get_by_label("The remark").fill(f"{MARKUP}!")
    page.keyboard.press("Enter")
    press(page, button(page, f"Remove: {MARKUP}!"))
    expect(button(page, f"Restore: {MARKUP}!")).to_be_focused()
    sound(page)
    page.keyboard.press("Enter")
    expect(button(page, f"Edit: {MARKUP}!")).to_be_focused()
    for answer, left in ("Keep it", 1), ("Delete it", 0):
        button(page, f"Delete: {MARKUP}!").click()
        button(page, answer).click()
        expect(button(page, f"Edit: {MARKUP}!")).to_have_count(left)
    page.reload()
    expect(page.get_by_role("radio", name="Rare")).to_be_checked()
    page.route("**/api/remarks/frequency", lambda route: route.fulfill(json={}, status=503))
    page.get_by_role("radio", name="Often").click()
    expect(page.get_by_role("radio", name="Rare")).to_be_checked()
    assert "503" in console_errors.pop()


def test_the_browser_checks_a_deck_and_can_find_it_wrong(visit, sound):
    def move_a_card(route):
        report = route.fetch().json()
        last = report["blocks"][-1]
        last["text"] = last["text"][:-4] + last["text"][-2:] + last["text"][-4:-2]
        route.fulfill(json=report)

    page = visit("report/fair?game=1")
    checker = button(page, "Check the decks in this browser")
    press(page, checker)
    expect(page.get_by_text("Each finished deal of game 1 matches")).to_be_visible()
    sound(page)
    page.route("**/api/report?*", move_a_card)
    press(page, checker)
    expect(page.get_by_text("does not match. Its fingerprint is")).to_be_visible()


def test_games_are_exported_imported_and_reviewed(visit, sound):
    page = visit("games")
    with page.expect_download() as download:
        press(page, page.get_by_role("button", name="Export, game 2"))
    assert download.value.suggested_filename == "crib-game-2.txt"
    page.get_by_label("From a file").set_input_files(download.value.path())
    expect(page.get_by_text("1 game was already here.")).to_be_visible()
    record = ONE_DEAL.replace("Bob", MARKUP, 1).replace("Bob", "Seat 2").replace("Ada", "Ann")
    page.get_by_label("Or paste the text").fill(record)
    press(page, button(page, "Import"))
    expect(page.locator(".games li").first).to_contain_text(f"Ann against {MARKUP}")
    sound(page)
    page.locator(".games li").first.get_by_role("link", name="Review").click()
    button(page, "Later").click(timeout=ENGINE_MS)
    expect(page.get_by_role("img", name="a card that nobody saw")).to_have_count(2)
    sound(page)


def test_settings_are_remembered_and_a_name_stays_text(visit, sound):
    page = visit("settings")
    button(page, "Change player").click()
    page.get_by_label("Someone new").fill(MARKUP)
    button(page, "Add player").click()
    expect(page.get_by_text(f"These settings are {MARKUP}’s.")).to_be_visible()
    page.get_by_role("radio", name="Large index").check()
    tab_to(page, page.get_by_role("radio", name="Classic"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#spoken").get_by_text("Saved.")).to_have_count(2)
    page.reload()
    expect(page.get_by_role("radio", name=re.compile("^Expert"))).to_be_checked()
    expect(page.locator("html")).to_have_attribute("data-deck", "large-index")
    sound(page)
    for name, heading in (("Career", f"Career for {MARKUP}"), ("Rules", "The show")):
        press(page, button(page, "Menu"))
        press(page, page.get_by_role("link", name=name, exact=True))
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        sound(page)


def test_the_scouting_report_is_read_switched_off_and_forgotten(home, visit, sound):
    sit_for(home, 3, player=MARKUP)
    page = visit("settings")
    button(page, "Change player").click()
    button(page, MARKUP).click()
    expect(page.get_by_text(f"These settings are {MARKUP}’s.")).to_be_visible()
    page.evaluate("location.hash = '#/report/scouting'")
    habit = page.get_by_role("heading", name="You follow with your highest card every time.")
    expect(habit).to_be_visible(timeout=ENGINE_MS)
    sound(page)
    press(page, button(page, "Turn scouting off"))
    expect(button(page, "Turn scouting on")).to_be_visible()
    press(page, button(page, "Forget my habits"))
    press(page, button(page, "No, leave it"))
    page.reload()
    expect(button(page, "Turn scouting on")).to_be_visible()
    expect(habit).to_be_visible()
    press(page, button(page, "Forget my habits"))
    press(page, button(page.get_by_role("dialog"), "Forget my habits"))
    expect(page.get_by_text("The expert has forgotten")).to_be_visible()
    expect(habit).to_have_count(0)
