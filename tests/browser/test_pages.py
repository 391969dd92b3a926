"""The pages of a player's own records."""

from playwright.sync_api import expect

from tests.browser.pages import (
    ENGINE_MS,
    MARKUP,
    button,
    link,
    press,
)
from tests.records.tables import ONE_DEAL
from tests.scouting.sittings import sit_for
from tests.web.history import add_games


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
