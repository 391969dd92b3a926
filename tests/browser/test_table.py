import pytest
from playwright.sync_api import expect

from crib.api import play
from crib.features.play_on.start import FromScore
from crib.table.prompts import Ask
from crib.table.settings import PACE, TUTOR, Settings
from tests import windows
from tests.browser.playing import (
    OUT_OF_SIGHT,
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
    """The server, with a game against club that has not begun."""
    play.sit_down(terminal, way(opponent="club"))
    return server


@pytest.mark.parametrize("make", [by_pointing, by_keys])
def test_a_whole_game_fits_the_window(table, open_page, size, make):
    page = open_page(table.url, size)
    play_until(page, "over", make)
    result = page.get_by_role("dialog")
    expect(result).to_contain_text("121 to")
    expect(result).to_contain_text("1 played")
    expect(page.locator("#spoken")).to_contain_text("121 to")
    result.get_by_role("button", name="Play again").press("Enter")
    expect(page.locator(".score b")).to_have_text(["0", "0"])


@pytest.mark.parametrize(("size", "scheme"), [("phone", "light"), ("desktop", "dark")])
def test_a_beginner_is_taught_one_accessible_deal(home, serve, open_page, axe, size, scheme):
    with play.open_home(home) as opened:
        Settings(opened.db, None)[PACE] = "instant"
    page = open_page(serve("--seed", 1).url, size, color_scheme=scheme)
    page.get_by_label("Your name").fill("<b>Ann</b>")
    axe(page)
    page.get_by_role("button", name="Teach me as I play", exact=True).click()
    expect(page.locator(".score bdi")).to_have_text(["<b>Ann</b>", "Novice"])
    checked = set()
    while (asked := prompt(page)) and "Deal 2" not in page.text_content(".scores"):
        expect(page.locator(".lesson")).to_be_visible()
        assert page.evaluate(OUT_OF_SIGHT) == []
        if asked not in checked:
            axe(page)
        checked.add(asked)
        move(page)
    expect(page.locator(".lesson")).to_be_hidden()
    for key in "wlm?":
        page.keyboard.press(key)
        page.wait_for_selector("dialog")
        axe(page)
        page.keyboard.press("Escape")
        page.wait_for_selector("dialog", state="detached")


def test_a_reload_a_visit_and_a_second_tab_all_show_the_same_table(table, open_page):
    page = open_page(table.url)
    play_until(page, "play")
    move(page)
    shown = what_is_shown(page)
    page.reload()
    assert what_is_shown(page) == shown
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Back to the table").click()
    assert what_is_shown(page) == shown
    other = open_page(table.url)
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


def test_play_goes_on_after_the_server_is_killed(table, open_page, console_errors):
    page = open_page(table.url)
    play_until(page, "play")
    shown = what_is_shown(page)
    table.kill()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    table.start()
    expect(page.locator("#offline")).to_be_empty()
    assert what_is_shown(page) == shown
    play_until(page, "go on")
    assert all("net::ERR_" in error for error in console_errors)
    console_errors.clear()


def test_the_show_is_counted_with_its_cards_lit(table, open_page):
    page = open_page(table.url)
    play_until(page, "go on")
    page.get_by_role("button", name="Sound").click()
    page.get_by_role("button", name="Pace").click()
    with page.expect_response("**/api/settings/choose"):
        page.get_by_label("Slow").check()
    page.get_by_role("button", name="Done").click()
    page.click("#main")
    expect(page.locator(".said")).to_have_text("Fifteen two,")
    lit = page.locator(".lit .card").evaluate_all("c => c.map(c => c.ariaLabel.split(' ')[0])")
    values = {"ace": 1, "jack": 10, "queen": 10, "king": 10}
    assert sum(values.get(rank) or int(rank) for rank in lit) == 15


@pytest.mark.usefixtures("engine")
def test_the_tutor_and_a_hint_come_before_a_toss(table, open_page, terminal):
    terminal.settings[TUTOR] = "on"
    page = open_page(table.url, "phone")
    play_until(page, "toss")
    for key in ("3", "5", "Enter"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".facts")).to_contain_text("assisted")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".advice")).to_contain_text("Hint: toss")
    page.keyboard.press("Enter")
    expect(page.locator(".hand button")).to_have_count(4)


def test_abandoning_asks_first(table, open_page):
    page = open_page(table.url)
    play_until(page, "toss")
    for answer, cards in (("Keep playing", 6), ("Abandon the game", 0)):
        page.keyboard.press("m")
        page.get_by_role("button", name="Abandon game").click()
        page.get_by_role("button", name=answer).click()
        expect(page.locator(".hand button")).to_have_count(cards)
    expect(page.get_by_role("heading", name="New game")).to_be_visible()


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


def test_a_game_from_a_position_says_so_and_leads_back(sit, terminal):
    waiting = play.sit_down(terminal, way(opponent="novice")).number
    page, window = sit(start=FromScore("118-119", dealer=True))
    expect(page.locator(".scores")).to_contain_text("From a position")
    play_until(page, "over")
    expect(page.get_by_role("dialog")).to_contain_text("stays out of your career")
    page.reload()
    assert prompt(page) == "over"
    assert page.url.endswith(f"#/game/{window.number}")
    page.get_by_role("button", name="Result").click()
    page.get_by_role("button", name="Back to your game").click()
    expect(page.locator(".score b")).to_have_text(["0", "0"])
    assert page.url.endswith(f"#/game/{waiting}")
