"""The screen is the board of a game with real cards."""

from playwright.sync_api import expect

from tests.browser.fitting import off_the_edge_with_large_text
from tests.browser.pages import button, posted, row
from tests.browser.playing import presses_after

BRISKLY = """labels => {
  for (const label of labels) {
    testClock.now += 500;
    document.querySelector(`[aria-label="${label}"]`).click();
  }
}"""


def test_a_game_is_set_out_pegged_counted_and_won(server, open_page, axe):
    page = open_page(server.url, "phone")
    row(page, "Keep score for a real game").tap()
    page.get_by_label("Two, to 61").check()
    page.get_by_label("Second player: their name").fill("Bob")
    page.get_by_role("radio", name="Bob").check()
    button(page, "Start the game").tap()
    scores = page.locator(".kept-score")
    expect(scores).to_have_text(["0", "0"])
    expect(page.locator("#places")).to_be_hidden()

    # None of these waits for an answer, and nor does the reload.
    large = ["Peg 10 or more for Ann", "Peg 24 for Ann"]
    page.evaluate(BRISKLY, ["Peg 2 for Bob", "Peg 2 for Bob", *large, *large, "Peg 1 for Bob"])
    page.reload()
    expect(scores).to_have_text(["5", "48"])
    axe(page)
    assert off_the_edge_with_large_text(page) == []

    button(page, "Count a hand").tap()
    for card in ("5♣", "5♥", "5♠", "J♦", "5♦"):
        page.get_by_text(card).tap()
    button(page, "Peg 29 for Ann").tap()
    expect(page.get_by_text("Ann leads Bob by 1 game to none.")).to_be_visible()
    axe(page)
    button(page, "Undo 29 for Ann").tap()
    expect(scores).to_have_text(["5", "48"])

    # The second half of a double tap lands on a small score, and pegs nothing.
    page.evaluate("testClock.gap = 200")
    button(page, "Peg 10 or more for Bob").tap()
    button(page, "Peg 24 for Bob").dblclick()
    button(page, "Peg 1 for Ann").tap()
    expect(scores).to_have_text(["29", "49"])


def test_a_double_tap_counts_once_and_quick_separate_taps_all_count(server, open_page):
    page = open_page(server.url, "phone")
    board = posted(page, "/api/scorekeeper/start", {"people": ["Ann", "Bob"], "dealer": 0})
    page.goto(f"{server.url}#/score/{board['id']}")
    with presses_after(page, 200):
        for key in ("2 for Ann", "2 for Ann", "2 for Bob", "1 for Bob"):
            button(page, f"Peg {key}").tap()
    with presses_after(page, 450):
        button(page, "Peg 1 for Bob").tap()
    scores = page.locator(".kept-score")
    expect(scores).to_have_text(["4", "2"])

    with presses_after(page, 200):
        button(page, "Undo 1 for Bob").dblclick()
        button(page, "Peg 5 for Ann").tap()
    expect(scores).to_have_text(["3", "7"])


def test_taps_that_crib_did_not_hear_outlast_the_tab(server, open_page, console_errors):
    page = open_page(server.url, "phone")
    board = posted(page, "/api/scorekeeper/start", {"people": ["Ann", "Bob"], "dealer": 0})
    address = f"{server.url}#/score/{board['id']}"
    page.goto(address)
    expect(page.locator(".kept-score")).to_have_text(["0", "0"])
    page.context.set_offline(True)
    page.evaluate(BRISKLY, ["Peg 2 for Bob", "Peg 6 for Ann"])
    expect(page.locator("#offline")).to_contain_text("not answering")
    page.close()

    page.context.set_offline(False)
    later = page.context.new_page()
    later.goto(address)
    expect(later.locator(".kept-score")).to_have_text(["2", "6"])
    assert all("ERR_INTERNET_DISCONNECTED" in error for error in console_errors)
    console_errors.clear()
