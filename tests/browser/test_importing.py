"""A sheet is shown, put right, and only then saved."""

from playwright.sync_api import expect

from tests.browser.pages import asked, button
from tests.web.history import add_games

SHEET = "Date,Opponent,Score\n1/7/2026,Bob,121-98\n2/7/2026,Bobby,110-121\n"


def test_a_sheet_is_settled_saved_and_undone(home, serve, open_page, sound):
    add_games(home, 1)
    page = open_page(f"{serve().url}/#/games/import", "phone")
    page.get_by_label("Or paste the text").fill(SHEET)
    button(page, "Show the games").click()
    page.get_by_role("button", name="July").click()
    page.get_by_text("Change who a name is").click()
    page.get_by_label("Who is Bobby?").select_option(label="The same person as Bob")
    expect(page.get_by_text("On 2 July 2026, Ann lost to Bob 110 to 121.")).to_be_visible()
    sound(page)
    assert len(asked(page, "/api/games")["games"]) == 1
    button(page, "Save 2 games").click()
    expect(page.locator(".list-row bdi")).to_have_count(3)
    button(page, "Undo").click()
    button(page, "Undo it").click()
    expect(page.locator(".list-row bdi")).to_have_count(1)
