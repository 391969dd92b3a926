"""Every table, counting your own points, matches and replays, in the page."""

import pytest
from playwright.sync_api import expect

from crib.core.rules import TABLES
from crib.core.scoring import Kind
from crib.players import novice
from crib.table.prompts import Ask
from tests.browser.playing import OUT_OF_SIGHT, move, play_until, prompt, typing


def reckoning(window):
    window.look()
    return window.table.game.view(0).reckoning


@pytest.mark.parametrize("name", [name for name in TABLES if name != "five-card"])
def test_a_whole_game_fits_a_phone(sit, name):
    (page, _), rules = sit(table=name), TABLES[name]
    expect(page.locator(".board .lane")).to_have_count(rules.sides)
    expect(page.locator(".label.seat")).to_have_count(rules.seats - 1 if rules.seats > 2 else 0)
    expect(page.get_by_text("First to 121 loses")).to_have_count(int(rules.lowball))
    play_until(page, "over")
    assert str(rules.target) in page.locator(".score b").all_text_contents()


def test_a_whole_game_of_five_card_is_claimed_and_called(sit, axe, monkeypatch):
    def missed(update):
        show = update.frames[-1].show
        return update.prompt.ask is Ask.CALL and show and show.claimed == 0

    # The novice's slips are left to chance, so its first is made certain.
    monkeypatch.setattr(novice, "OVERLOOKS", dict.fromkeys(Kind, 1))
    (page, window), checked = sit(missed, table="five-card", counting="muggins"), set()
    while (asked := prompt(page)) != "over":
        assert page.evaluate(OUT_OF_SIGHT) == []
        if asked not in ("claim", "call"):
            move(page)
            continue
        if asked not in checked:
            axe(page)
        checked.add(asked)
        due = reckoning(window)
        move(page, typing(*str(due.missed), "Enter"))
    log = page.text_content(".side .log")
    assert "You call muggins" in log
    assert "You missed" not in log


def test_combinations_are_tapped_and_the_rest_are_shown(sit, axe):
    page, window = sit(lambda update: update.prompt.countable, counting="gentle")
    first, _, *_ = reckoning(window).items
    for card in first.cards:
        page.tap(f"[data-card='{card.code}']", position={"x": 12, "y": 20})
    axe(page)
    page.get_by_role("button", name="Count these").tap()
    expect(page.locator(".show-list b")).to_have_text([str(first.points)])
    page.get_by_role("button", name=f"Claim {first.points}").tap()
    page.get_by_role("button", name="More").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Not picked")


def test_a_score_in_the_play_is_picked_by_name(sit):
    def fifteen(update):
        return update.prompt.kinds and update.frames[-1].total == 15

    page, _ = sit(fifteen, size="desktop", counting="gentle")
    page.get_by_role("button", name="31").click()
    expect(page.locator(".instruction")).to_contain_text("does not score")
    page.get_by_role("button", name="Fifteen").click()
    expect(page.get_by_label("Points")).to_have_value("2")
    page.get_by_label("Points").fill("x")
    expect(page.locator("#main")).to_have_attribute("aria-disabled", "true")
