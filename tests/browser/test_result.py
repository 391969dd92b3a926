"""The result of a game, and the guided game's lessons."""

import pytest
from playwright.sync_api import expect

from crib.core.match import Length, Place
from crib.features.matches.scorecard import open_match
from crib.features.play_on.start import FromScore
from crib.table.prompts import Ask
from crib.table.settings import CUTS
from tests import windows
from tests.browser.pages import game_on
from tests.browser.playing import PLAYABLE, by_pointing, prompt
from tests.result.endings import finished, perfect_game

NEAR_BUTTONS = """([x, y]) => [...document.querySelectorAll(".result .button")].filter((button) => {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return x > left - 20 && x < right + 20 && y > top - 20 && y < bottom + 20;
}).length"""
ANIMATED = """[...new Set(document.getAnimations().flatMap(({ effect }) =>
  effect.getKeyframes().flatMap(Object.keys)))].sort()"""


@pytest.fixture
def table(serve, open_page):
    return lambda number, **more: open_page(f"{serve().url}/#/game/{number}", "phone", **more)


def test_a_match_leads_its_result_and_goes_on(terminal, table, axe):
    open_match(terminal.db, "a" * 16)
    page = table(finished(terminal, 121, 80, match=Place("a" * 16, Length(3), 1)).id)
    page.tap("#main:text('See the result')")
    expect(page.locator(".result h2")).to_have_text("You lead the match 1\N{EN DASH}0")
    of_any_keyframe = {"composite", "computedOffset", "easing", "offset"}
    assert set(page.evaluate(ANIMATED)) - of_any_keyframe <= {"opacity", "transform"}
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(ANIMATED) == []
    axe(page)
    page.tap(".result .primary:text('Next game')")
    page.wait_for_url("**/#/game/2")
    assert game_on(page)["about"]["occasion"] == ["Best of 3, game 2."]


def test_a_result_is_in_sight_and_clear_of_the_finger_wherever_that_was(terminal, table):
    page = table(finished(terminal, 121, 119, table="lowball").id)
    prompt(page)
    for width, height in ((320, 560), (640, 360)):
        page.set_viewport_size({"width": width, "height": height})
        for spot in [[width * 0.7, height * down] for down in (0.45, 0.6, 0.75, 0.85, 0.95)]:
            page.evaluate(
                "([clientX, clientY]) => dispatchEvent(new PointerEvent('pointerdown',"
                " { clientX, clientY }))",
                spot,
            )
            page.dispatch_event("#main", "click")
            for part in ("h2", ".primary"):
                expect(page.locator(f".result {part}")).to_be_in_viewport(ratio=1)
            assert page.evaluate(NEAR_BUTTONS, spot) == 0, spot
            page.keyboard.press("Escape")
            expect(page.locator(".result")).to_have_count(0)


def test_play_again_is_the_same_game_with_new_cards(terminal, table):
    page = table(finished(terminal, 50, 61, table="short").id)
    page.tap("#main:text('See the result')")
    page.tap(".result .primary:text('Play again')")
    page.wait_for_url("**/#/game/2")
    view = game_on(page)
    assert (view["about"]["company"], view["rules"]["target"]) == ("Ann against Club", 61)


def test_a_game_from_a_score_leads_to_play(sit):
    page, _ = sit(Ask.OVER, start=FromScore("120-120", dealer=True))
    page.tap("#main:text('See the result')")
    page.tap(".result .primary:text('Back to Play')")
    page.wait_for_url("**/#/")
    expect(page.locator("#table")).to_be_hidden()


def test_a_29_is_celebrated_as_it_is_counted(terminal, table):
    window = perfect_game(terminal)
    windows.until(window, lambda update: len(update.frames[-1].held) == 1)
    page = table(window.number)
    by_pointing(page, prompt(page))
    expect(page.locator(".result h2")).to_have_text("Your hand is a perfect 29!")
    page.tap(".result .primary")
    expect(page.locator(".result h2")).to_have_text("You win!")


def test_play_waits_at_each_lesson_and_a_reload_repeats_only_the_unread(
    terminal, serve, open_page, axe
):
    terminal.settings[CUTS] = "automatic"
    page = open_page(f"{serve().url}/#/new/guided", "phone")
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size({"width": 320, "height": 560})
    title, done = page.locator(".lesson h2"), page.locator(".lesson button")
    expect(title).to_have_text("The aim")
    axe(page)
    done.click()
    expect(title).to_have_text("The crib")
    page.reload()
    expect(title).to_have_text("The crib")
    hand = page.locator(".hand .piece").first.bounding_box()
    assert page.locator(".lesson").bounding_box()["y"] >= hand["y"] + hand["height"] * 0.9
    done.click()
    expect(title).to_have_text(
        ("Their crib", "Your crib")[game_on(page)["frames"][0]["dealer"] == 0]
    )
    done.click()
    by_pointing(page, prompt(page))
    expect(title).to_have_text("The starter")
    expect(page.locator(PLAYABLE)).to_have_count(0)
