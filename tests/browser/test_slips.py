"""Slips are put right in the page."""

from playwright.sync_api import expect

from tests.records.tables import ONE_DEAL, history, load
from tests.web.history import add_games


def test_a_game_is_corrected_and_deleted(home, serve, open_page, axe, console_errors):
    add_games(home, 1)
    add_games(home, 2, player="Anne")
    with history(home) as session:
        load(session, "Counting: gentle\n" + ONE_DEAL.replace("Ada", "Ann"))  # No form holds that.
    url = serve("--player", "Ann").url.rstrip("/")
    page = open_page(f"{url}/#/games", "phone")
    rows = page.locator(".list-row bdi")

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    expect(rows).to_have_count(2)
    rows.first.click()
    page.get_by_role("link", name="Correct this game").click()
    record = page.get_by_label("The record of game 3")
    expect(record).to_be_visible()
    text = record.input_value()
    record.fill(text.replace("Ann 13", "Ann 14"))
    press("Check and save")
    expect(page.get_by_text("nothing was changed")).to_be_visible()
    expect(record).to_be_focused()
    assert "Ann 14" in record.evaluate(
        "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    )
    assert "400" in console_errors.pop()
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    # The comments tie each name to a person, and Rob is somebody else.
    lines = [line for line in text.splitlines() if not line.startswith("#")]
    record.fill("\n".join(lines).replace("Bob", "Rob"))
    press("Check and save")
    press("Replace the game")
    expect(page.locator(".final-score")).to_contain_text("Rob")
    page.go_back()
    rows.last.click()
    press("Delete this game")
    press("No, leave it")
    press("Delete this game")
    press("Delete the game")
    expect(page.locator(".toast")).to_contain_text("Game 1 is deleted.")
    expect(rows).to_have_text(["Rob"])
    press("Undo")
    press("Undo it")
    expect(page.locator(".final-score")).to_contain_text("Club")
