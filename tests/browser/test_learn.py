"""Learn, practice and the analyser, used as a player would."""

import re

import pytest
from playwright.sync_api import expect

from crib.table.prompts import Ask
from tests.browser import playing
from tests.browser.pages import ENGINE_MS, asked, button, link, posted, row, tab_to, type_in
from tests.web.history import add_games
from tests.windows import sit, until, view_of

CARDS = "cards => cards.map(card => card.ariaLabel)"


@pytest.fixture
def learn(home, server, open_page):
    """Learn on a phone, for Ann, whose two careless games have been reviewed."""
    add_games(home, 1, 2)
    page = open_page(f"{server.url}/#/analyser", "phone")
    page.get_by_role("heading", name="Toss analyser").wait_for()
    for game in (1, 2):
        asked(page, f"/api/review?game={game}")
    link(page, "Learn").click()
    return page


def test_learn_stays_lit_on_the_page_of_habits(server, open_page):
    page = open_page(f"{server.url}/#/report/habits", "phone")
    expect(page.locator("#places [aria-current=page]")).to_have_text("Learn")


def test_a_newcomer_is_offered_the_guided_game(server, open_page):
    page = open_page(f"{server.url}/#/learn")
    expect(link(page, "Play a guided game")).to_have_attribute("href", "#/new/guided")


def test_the_habit_is_drilled_and_gold_rings_the_best_toss_not_the_chosen(learn, sound):
    expect(learn.get_by_role("heading", name="You break up your best hand")).to_be_visible()
    with learn.expect_response("**/api/practice/next") as answered:
        link(learn, "Practise this").click()
    expect(learn.locator(".puzzle h2")).to_have_text("A new toss")
    puzzle = answered.value.json()
    hand, best = puzzle["hand"], posted(learn, "/api/practice/hint", {"id": puzzle["id"]})["best"]
    names = dict(zip(hand, learn.locator(".pick .card").evaluate_all(CARDS), strict=True))
    worse = [name for code, name in names.items() if code not in best][:2]
    for name in worse:
        button(learn, name).click()
    button(learn, "Toss").click()
    expect(button(learn, "Next puzzle")).to_be_focused()
    assert set(learn.locator(".shining").evaluate_all(CARDS)) == {names[code] for code in best}
    assert learn.locator(".raised").evaluate_all(CARDS) == worse
    sound(learn)


def test_a_puzzle_whose_game_was_deleted_leads_to_the_next(learn):
    row(learn, "Practice").click()
    expect(learn.locator(".puzzle h2")).to_contain_text("in game 2")
    for game in (1, 2):
        posted(learn, "/api/games/delete", {"game": game, "agreed": True})
    button(learn, "Hint").click()
    expect(learn.locator(".puzzle h2")).to_contain_text("A new", timeout=ENGINE_MS)
    expect(learn.locator(".toast")).to_contain_text("here is the next")


def test_a_daily_puzzle_that_is_solved_shows_as_solved(server, open_page):
    # Somebody else's hint gives the answer, since a hint of Ann's would count against her.
    page = open_page(f"{server.url}/#/learn", "phone")
    row(page, "Daily puzzle").click()
    daily = page.locator(".puzzle").get_attribute("data-key", timeout=ENGINE_MS)
    bob = posted(page, "/api/players/add", {"name": "Bob"})["person"]
    hint = page.request.post(
        f"{server.url}/api/practice/hint", data={"id": daily}, headers={"Crib-Person": bob}
    )
    posted(page, "/api/practice/answer", {"id": daily, "answer": " ".join(hint.json()["best"])})
    page.reload()
    expect(page.get_by_text("You have solved today's puzzle.")).to_be_visible()
    expect(button(page, "Hint")).to_have_count(0)
    link(page, "Back").click()
    expect(row(page, "Daily puzzle")).to_contain_text("Solved")


def test_each_kind_of_puzzle_is_answered(server, open_page, sound):
    page = open_page(f"{server.url}/#/practice/count", color_scheme="dark")
    type_in(page, page.get_by_label("How many points?"), "nineteen")
    expect(page.locator(".notice")).to_contain_text("not 19")
    expect(page.locator(".puzzle-progress")).to_contain_text("0 of 1 mistake mastered")
    page.locator(".puzzle-marking .buttons button").first.click()
    expect(page.locator(".shining").first).to_be_visible()
    sound(page)
    page.get_by_role("radio", name="Toss").click()
    expect(page.locator(".pick")).to_have_count(6, timeout=ENGINE_MS)
    button(page, "Hint").click()
    expect(page.locator(".pick[aria-pressed=true]")).to_have_count(2)
    button(page, "Toss").click()
    expect(page.locator(".notice")).to_contain_text("Right")
    expect(page.get_by_text("0 of 2 right without help.")).to_be_visible()
    expect(button(page, "Next puzzle")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".puzzle h2")).to_be_focused(timeout=ENGINE_MS)
    for key in ("1", "6", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("of 3 right")).to_be_visible()
    page.get_by_role("radio", name="Play").click()
    page.locator(".play-puzzle .pick:enabled").first.click()
    expect(page.get_by_text("of 4 right")).to_be_visible()
    sound(page)
    button(page, "Play on from here").click()
    page.wait_for_url(re.compile("#/game/1$"))


def test_pressing_a_card_keeps_what_was_typed(server, open_page):
    page = open_page(f"{server.url}/#/analyser")
    typed = page.get_by_label("Six cards")
    typed.fill("5 5♥ J qc theirs at 9-10")
    button(page, "ace of spades").click()
    expect(typed).to_have_value("5 5♥ J qc AS theirs at 9-10")
    button(page, "queen of clubs").click()
    expect(typed).to_have_value("5 5♥ J AS theirs at 9-10")


def test_the_analyser_refuses_the_hand_of_a_shared_game(terminal, serve, open_page, console_errors):
    window = sit(terminal.home, "Ann", company=("Bob",), hints=False)
    until(window, Ask.TOSS)
    page = open_page(f"{serve('--player', 'Ann').url}/#/game/{window.number}")
    playing.play_until(page, "toss")
    page.evaluate("location.hash = '#/analyser'")
    type_in(page, page.get_by_label("Six cards"), " ".join(map(str, view_of(window).hand)))
    expect(page.locator(".notice.bad")).to_contain_text("Hints are off")
    assert "400" in console_errors.pop()


def test_the_analyser_ranks_cards_picked_or_typed(server, open_page, sound, console_errors):
    page = open_page(f"{server.url}/#/analyser", "phone")
    tab_to(page, button(page, "ace of spades"))
    for key in ("Enter", "ArrowRight", "Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    for name in ("jack of clubs", "queen of clubs", "king of clubs"):
        button(page, name).click()
    expect(page.get_by_label("Six cards")).to_have_value("AS 2S 2H JC QC KC")
    page.get_by_role("radio", name="Their crib").check()
    page.get_by_text("Allow for the score").click()
    page.get_by_label("Your score").fill("95")
    button(page, "Find the best toss").click()
    expect(page.locator(".notice.bad")).to_contain_text("both scores")
    page.get_by_label("Their score").fill("0")
    button(page, "Find the best toss").click()
    expect(page.locator(".ranking")).to_contain_text("their crib, you 95", timeout=ENGINE_MS)
    expect(page.locator(".ranking .shining")).to_have_count(2)
    page.get_by_text("Details of every toss").click()
    expect(page.locator("tbody tr")).to_have_count(15)
    sound(page)
    button(page, "Clear").click()
    page.get_by_label("Six cards").fill("5 5 J")
    page.keyboard.press("Enter")
    expect(page.locator(".notice.bad")).to_contain_text(re.compile("six|6"))
    assert "400" in console_errors.pop()
