import re

import pytest
from playwright.sync_api import expect

from crib.api import play
from crib.features.play_on.start import FromScore
from crib.table.prompts import Ask
from crib.table.settings import TUTOR
from tests import windows
from tests.browser.pages import button
from tests.browser.playing import (
    by_keys,
    by_pointing,
    move,
    play_until,
    prompt,
    what_is_shown,
)
from tests.windows import way


@pytest.fixture
def table(terminal, server):
    """The address of a game against club that has not begun."""
    return f"{server.url}/#/game/{play.sit_down(terminal, way(opponent='club')).number}"


@pytest.mark.parametrize("make", [by_pointing, by_keys])
def test_a_whole_game_fits_the_window(table, open_page, size, make):
    page = open_page(table, size)
    play_until(page, "over", make)
    expect(page.locator(".instruction")).to_contain_text("121 to")
    expect(page.locator("#spoken")).to_contain_text("121 to")


@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("desktop", "dark")])
def test_a_deal_and_the_tables_dialogs_are_accessible(table, open_page, axe, size, scheme):
    page, checked = open_page(table, size, color_scheme=scheme), set()
    while (asked := prompt(page)) and "Deal 2" not in page.text_content(".scores"):
        if asked not in checked:
            axe(page)
        checked.add(asked)
        move(page)
    for key in "wlm?":
        page.keyboard.press(key)
        page.wait_for_selector("dialog")
        axe(page)
        page.keyboard.press("Escape")
        page.wait_for_selector("dialog", state="detached")


def test_the_menu_is_short_and_has_keys_only_with_a_mouse(sit, size):
    page, _ = sit(lambda update: update.frames[-1].deal == 2, size=size)
    button(page, "Menu").click()
    keys = ["Keys"] if size == "desktop" else []
    items = ["The log", "The last deal", "Pace and sound", "About this game", "The rules"]
    expect(page.locator("dialog li")).to_have_text([*items, *keys, "Abandon game"])


def test_a_score_appears_above_its_cards(sit):
    def scored(update):
        return update.frames[-1].lit and update.prompt.ask is Ask.PLAY

    page, window = sit(scored)
    expect(page.locator(".label.tag")).to_have_text(window.look().frames[-1].tag.words)
    tag, card = (page.locator(part).last.bounding_box() for part in (".label.tag", ".piece.lit"))
    assert abs(tag["y"] + tag["height"] - card["y"]) < 12


def test_a_tap_on_a_mark_of_the_board_explains_it(sit):
    page, _ = sit(lambda update: update.frames[-1].deal == 2)
    prompt(page)
    for mark, words in (("skunk", "90 or less is skunked"), ("par", "A diamond marks par")):
        box = page.locator(f"[data-mark={mark}]").first.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("dialog li")).to_have_text([re.compile(words)])
        button(page, "Close").tap()


def test_a_remark_comes_from_the_face_and_a_reload_does_not_repeat_it(sit):
    page, _ = sit(opponent="classic")
    remark = page.locator(".label.remark")
    while prompt(page) != "over" and not remark.count():
        move(page)
    face, words = page.locator(".sitter").bounding_box(), remark.bounding_box()
    assert face["x"] < words["x"]
    assert words["y"] < face["y"] + face["height"] / 2 < words["y"] + words["height"]
    page.reload()
    prompt(page)
    expect(remark).to_have_count(0)


def test_a_server_that_is_frozen_is_said_not_to_answer(sit):
    page, _ = sit(Ask.GO_ON)
    prompt(page)
    held = []
    page.route("**/*", lambda request: held.append(request))
    page.tap("#main")
    expect(page.locator(".lost")).to_contain_text("Crib is not answering", timeout=8000)
    page.unroute_all()
    expect(page.locator(".lost")).to_have_count(0)
    prompt(page)


def test_a_reload_a_visit_and_a_second_tab_all_show_the_same_table(table, open_page):
    page = open_page(table)
    play_until(page, "play")
    move(page)
    shown = what_is_shown(page)
    page.reload()
    assert what_is_shown(page) == shown
    page.get_by_role("link", name="Back to Play").click()
    page.wait_for_url("**/#/")
    page.go_back()
    assert what_is_shown(page) == shown
    other = open_page(table)
    assert what_is_shown(other) == shown
    page.goto("about:blank")
    move(other)
    prompt(other)
    page.go_back()
    assert what_is_shown(page) == what_is_shown(other)


def test_a_move_in_the_terminal_appears_by_itself(sit):
    page, window = sit(Ask.TOSS)
    prompt(page)
    windows.step(window)
    expect(page.locator(".notices")).to_contain_text("another window")
    expect(page.locator(".hand button")).to_have_count(4)


def test_play_goes_on_after_the_server_is_killed(table, server, open_page, console_errors):
    page = open_page(table)
    play_until(page, "play")
    shown = what_is_shown(page)
    server.kill()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    server.start()
    expect(page.locator("#offline")).to_be_empty()
    assert what_is_shown(page) == shown
    play_until(page, "go on")
    assert all("net::ERR_" in error for error in console_errors)
    console_errors.clear()


def test_the_show_is_counted_with_its_cards_lit(table, open_page):
    page = open_page(table)
    play_until(page, "go on")
    button(page, "Menu").click()
    button(page, "Pace and sound").click()
    page.get_by_role("group", name="Sound").get_by_label("On").check()
    with page.expect_response("**/api/settings/choose"):
        page.get_by_label("Slow").check()
    page.get_by_role("button", name="Done").click()
    page.click("#main")
    expect(page.locator(".show-list li")).to_have_text([re.compile("15 for 2$")])
    lit = page.locator(".lit .card").evaluate_all("c => c.map(c => c.ariaLabel.split(' ')[0])")
    values = {"ace": 1, "jack": 10, "queen": 10, "king": 10}
    assert sum(values.get(rank) or int(rank) for rank in lit) == 15


@pytest.mark.usefixtures("engine")
def test_the_tutor_and_a_hint_come_before_a_toss(table, open_page, terminal):
    terminal.settings[TUTOR] = "on"
    page = open_page(table, "phone")
    play_until(page, "toss")
    for key in ("3", "5", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".facts")).to_contain_text("assisted")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".advice")).to_contain_text("Hint: toss")
    expect(page.locator(".hand .lit")).to_have_count(2)
    button(page, "Why?").click()
    expect(page.get_by_role("dialog")).to_contain_text("The figures")
    button(page, "Close").click()
    page.wait_for_selector("dialog", state="detached")
    page.keyboard.press("Enter")
    expect(page.locator(".hand button")).to_have_count(4)


def test_abandoning_asks_first(table, open_page):
    page = open_page(table)
    play_until(page, "toss")
    for answer, cards in (("Keep playing", 6), ("Abandon the game", 0)):
        page.keyboard.press("m")
        page.get_by_role("button", name="Abandon game").click()
        page.get_by_role("button", name=answer).click()
        expect(page.locator(".hand button")).to_have_count(cards)
    page.wait_for_url("**/#/")


def test_a_move_is_taken_back_and_a_second_tab_follows(sit, open_page):
    page, _ = sit(Ask.TOSS, size="desktop")
    cards, _, log = what_is_shown(page)
    take_back = page.get_by_role("button", name="Take back")
    expect(take_back).to_be_hidden()
    move(page)
    other = open_page(page.url)
    expect(other.locator(".hand button")).to_have_count(4)
    take_back.click()
    page.get_by_role("button", name="Take it back").click()
    expect(other.locator(".notices")).to_contain_text("taken back in another window")
    for tab in (page, other):
        expect(tab.locator(".scores")).to_contain_text("assisted")
        expect(tab.locator(".hand button")).to_have_count(6)
        assert what_is_shown(tab)[::2] == (cards, log)
    move(other)
    expect(page.locator(".hand button")).to_have_count(4)
    prompt(page)
    page.keyboard.press("u")
    expect(page.locator(".hand button")).to_have_count(6)


def test_a_game_from_a_position_says_so_and_leads_to_play(sit, terminal):
    play.sit_down(terminal, way(opponent="novice"))
    page, window = sit(start=FromScore("118-119", dealer=True))
    expect(page.locator(".scores")).to_contain_text("From a position")
    play_until(page, "over")
    page.reload()
    assert prompt(page) == "over"
    assert page.url.endswith(f"#/game/{window.number}")
    page.get_by_role("link", name="Back to Play").click()
    page.wait_for_url("**/#/")
    expect(page.locator("#table")).to_be_hidden()
