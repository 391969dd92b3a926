"""Every table, counting your own points, matches and replays, in the page."""

import pytest
from playwright.sync_api import expect

from crib.core.rules import TABLES
from crib.core.scoring import Kind
from crib.live.game import Prompt
from crib.live.session import Session
from crib.live.settings import CUTS, MATCH, PACE
from crib.players import novice
from tests.browser.test_table import ASKED, OUT_OF_SIGHT, by_keys, prompt

DOUBLE_TAP_MS = 600
"""A second tap on one spot counts only after this long."""
ROWS_OF_BUTTONS = """() => new Set(
  [...document.querySelectorAll(".actions > button:not([hidden])")].map((b) => b.offsetTop)
).size"""


@pytest.fixture
def sit(home, serve, open_page):
    """Open a game against the novice, once the terminal has played as far as `until`."""

    def at(table, counting="auto", until=lambda game: True, match="off", size="phone"):
        chosen = {"player": "Ann", "opponent": "novice", "table": table, "counting": counting}
        with Session(home, seed=1, **chosen) as session:
            session.settings[PACE], session.settings[CUTS] = "instant", "automatic"
            session.settings[MATCH] = match
            game = session.open_game()
            while not until(game):
                step(game)
        return open_page(serve().url, size)

    return at


def step(game):
    view = game.view
    moves = {
        Prompt.CUT: game.cut,
        Prompt.TOSS: lambda: game.choose(view.hand[: view.rules.tossed]),
        Prompt.PLAY: lambda: game.choose(view.playable[:1]),
        Prompt.CLAIM: lambda: game.claim(view.reckoning.worth),
        Prompt.CALL: game.call,
    }
    moves.get(game.prompt, game.step)()


def reckoning(home):
    with Session(home) as session:
        return session.open_game().view.reckoning


def move(page, keys=()):
    felt = page.wait_for_selector(ASKED)
    asked, number = felt.evaluate("({dataset}) => [dataset.prompt, dataset.move]")
    for key in keys:
        page.keyboard.press(key)
    if not keys:
        by_keys(page, asked)
    page.wait_for_selector(f"{ASKED}:not([data-move='{number}'])")


def finish(page):
    while prompt(page) != "over":
        assert page.evaluate(OUT_OF_SIGHT) == []
        move(page)
    return page.get_by_role("dialog")


@pytest.mark.parametrize("name", [name for name in TABLES if name != "five-card"])
def test_a_whole_game_fits_a_phone(sit, name):
    page, rules = sit(name), TABLES[name]
    expect(page.locator(".board .lane")).to_have_count(rules.sides)
    expect(page.locator(".label.seat")).to_have_count(rules.seats - 1 if rules.seats > 2 else 0)
    expect(page.get_by_text("First to 121 loses")).to_have_count(int(rules.lowball))
    expect(finish(page)).to_contain_text("1 played")
    assert str(rules.target) in page.locator(".score b").all_text_contents()


def test_a_whole_game_of_five_card_is_claimed_and_called(sit, home, axe, monkeypatch):
    def missed(game):
        return game.prompt is Prompt.CALL and game.view.reckoning.missed

    # The novice's slips are left to chance, so its first is made certain.
    monkeypatch.setattr(novice, "OVERLOOKS", dict.fromkeys(Kind, 1))
    page, checked = sit("five-card", "muggins", missed), set()
    while (asked := prompt(page)) != "over":
        assert page.evaluate(OUT_OF_SIGHT) == []
        if asked not in ("claim", "call"):
            move(page)
            continue
        if asked not in checked:
            axe(page)
        checked.add(asked)
        due = reckoning(home)
        move(page, [*str(due.worth if asked == "claim" else due.missed), "Enter"])
    log = page.text_content(".side .log")
    assert "You call muggins" in log
    assert "You missed" not in log


def test_combinations_are_tapped_and_the_rest_are_shown(sit, home, axe):
    def rich(game):
        due = game.view.reckoning
        return game.prompt is Prompt.CLAIM and due.starter is not None and len(due.items) > 1

    page, first = sit("standard", "gentle", rich), reckoning(home).items[0]
    for card in first.cards:
        page.tap(f"[data-card='{card.code}']", position={"x": 12, "y": 20})
    assert page.evaluate(ROWS_OF_BUTTONS) == 1
    axe(page)
    page.get_by_role("button", name="Count these").tap()
    page.wait_for_timeout(DOUBLE_TAP_MS)
    page.get_by_role("button", name=f"Claim {first.points}").tap()
    expect(page.locator(".advice")).to_contain_text("Not picked")
    board, note = (page.locator(part).bounding_box() for part in (".board", ".advice"))
    assert note["y"] >= board["y"] + board["height"]


def test_a_score_in_the_play_is_picked_by_name(sit):
    def fifteen(game):
        return game.prompt is Prompt.CLAIM and game.view.total == 15

    page = sit("standard", "gentle", fifteen, size="desktop")
    page.get_by_role("button", name="31").click()
    expect(page.locator(".instruction")).to_contain_text("does not score")
    page.get_by_role("button", name="Fifteen").click()
    expect(page.get_by_label("Points")).to_have_value("2")
    page.get_by_label("Points").fill("x")
    expect(page.locator("#main")).to_have_attribute("aria-disabled", "true")


def test_the_next_game_is_chosen_and_a_refusal_explained(sit, axe):
    page = sit("standard")
    prompt(page)
    page.keyboard.press("w")
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Next game").click()
    page.get_by_label("Lowball").check()
    page.get_by_label("Counting").select_option("muggins")
    expect(page.locator(".status")).to_contain_text("would pay to miss points")
    assert page.evaluate(OUT_OF_SIGHT) == []
    axe(page)
    for name in ("Play", "Abandon it", "Abandon the game"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator(".scores")).to_contain_text("First to 121 loses")


def test_a_match_has_a_scorecard_and_its_cards_can_be_played_again(sit, axe):
    page = sit("five-card", until=lambda game: max(game.view.scores) > 45, match="best of 3")
    result = finish(page)
    expect(result).to_contain_text("Game 1:")
    expect(result.get_by_role("button", name="Review")).to_have_count(0)
    result.get_by_role("link", name="Replay or share").click()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".told")).to_contain_text("in that seat")
    axe(page)
    page.get_by_label("Their challenge code").fill(page.text_content(".code"))
    page.get_by_role("button", name="Play these cards").click()
    expect(page.locator(".side .log")).to_contain_text("A challenge")
