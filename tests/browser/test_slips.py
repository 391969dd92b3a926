"""Slips are put right in the page."""

from playwright.sync_api import expect

from tests.records.tables import ONE_DEAL, history, load
from tests.web.history import add_games


def test_a_game_is_corrected_and_deleted(home, serve, open_page, axe, console_errors):
    add_games(home, 1)
    add_games(home, 2, player="Anne")
    with history(home) as session:
        load(session, ONE_DEAL.replace("Ada", "Ann"))
    url = serve("--player", "Ann").url.rstrip("/")
    page = open_page(f"{url}/#/games", "phone")
    rows = page.locator(".games li")

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    expect(rows).to_have_count(2)
    press("Correct, game 3")
    record = page.get_by_label("The record of game 3")
    expect(record).to_be_visible()
    text = record.input_value()
    record.fill(text.replace("Ann 13", "Ann 14"))
    press("Check and save")
    expect(rows.first).to_contain_text("nothing was changed")
    expect(record).to_be_focused()
    assert "Ann 14" in record.evaluate(
        "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    )
    assert "400" in console_errors.pop()
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    record.fill(text.replace("Bob", "Rob"))
    press("Check and save")
    press("Replace the game")
    expect(rows.first).to_contain_text("Ann against Rob")
    press("Delete, game 1")
    press("No, leave it")
    expect(rows.last).to_contain_text("Nothing was changed.")
    press("Delete, game 1")
    press("Delete the game")
    expect(page.get_by_text("Game 1 is deleted.")).to_be_visible()
    press("Undo")
    press("Undo it")
    expect(rows).to_have_count(2)
