"""A game begins when its player chooses it."""

from playwright.sync_api import expect

from crib.api import play
from crib.core.duplicate import Deals, ScoreToBeat
from crib.core.match import Length
from crib.notation.challenge import write_challenge
from crib.table.prompts import Ask
from tests.browser.pages import (
    MARKUP,
    asked,
    button,
    game_on,
    play_until,
    type_in,
)
from tests.web.history import add_games

CODE = write_challenge(Deals("short", 1, 0, (), ScoreToBeat((61, 48), "club")))


def go_to(page, address):
    page.goto(f"{page.url.partition('#')[0]}#/{address}")


def test_a_code_is_read_out_and_queued_only_when_chosen(sit, terminal, axe):
    page, _ = sit(Ask.TOSS)
    go_to(page, "new/challenge")
    page.get_by_label("Their challenge code").fill(CODE)
    expect(page.locator(".page-new")).to_contain_text("they won, 61 to 48, against Club")
    button(page, "Play").click()
    expect(page.get_by_role("dialog")).to_contain_text("You have a game in play")
    page.keyboard.press("Escape")
    assert not play.queued(terminal)
    button(page, "Play").click()
    button(page, "Finish it first").click()
    page.wait_for_url("**/#/game/1")
    go_to(page, "new")
    expect(page.locator(".page-new")).to_contain_text("Queued against the computer")
    axe(page)
    button(page, "Cancel it").click()
    expect(page.locator(".page-new")).to_contain_text("Cancelled: the challenge")
    assert not play.queued(terminal)


def test_a_match_is_left_between_two_games(sit, terminal):
    page, _ = sit(Ask.OVER, table="five-card", match=Length(3))
    go_to(page, "new")
    expect(page.locator(".page-new")).to_contain_text("Game 2 is next.")
    button(page, "Leave the match").click()
    page.get_by_role("dialog").get_by_role("button", name="Leave the match").click()
    expect(page.locator(".page-new")).to_contain_text("You have left the match")
    assert not play.queued(terminal)
    assert not play.unfinished(terminal)


def test_a_namesake_is_asked_about_and_an_undealt_game_leaves_no_trace(server, open_page):
    page = open_page(server.url, "phone")
    page.get_by_label("Your name").fill("ann")
    button(page, "Play").click()
    button(page, "Yes, the same person").click()
    page.wait_for_url("**/#/game/1")
    expect(page.locator(".scores")).to_be_visible()
    button(page, "Menu").click()
    button(page, "Abandon game").click()
    button(page, "Abandon the game").click()
    expect(page.get_by_role("heading", name="New game")).to_be_visible()
    expect(page.locator("#back")).to_be_hidden()
    assert page.request.get(f"{server.url}/api/games").json()["games"] == []


def test_a_page_that_cannot_be_fetched_says_so_plainly(server, open_page, console_errors):
    page = open_page(server.url)
    page.route("**/js/pages/settings.js", lambda route: route.abort())
    go_to(page, "settings")
    expect(page.locator(".page .error")).to_contain_text("Check that Crib is running")
    console_errors.clear()


def test_a_first_start_takes_a_name_and_one_tap(serve, open_page, size, sound):
    page = open_page(serve().url, size)
    expect(page.get_by_role("heading", name="Welcome to Crib")).to_be_visible()
    for control in (
        page.get_by_label("Your name"),
        page.get_by_label("teach me"),
        button(page, "Play"),
    ):
        expect(control).to_be_in_viewport(ratio=1)
    sound(page)
    choices = asked(page, "/api/table/choices")
    assert (choices["players"], choices["unfinished"]) == ([], [])
    page.get_by_label("Your name").fill("Edith")
    page.get_by_label("The game").select_option("lowball")
    page.get_by_label("teach me").check()
    button(page, "Play").click()
    view = game_on(page)
    assert (view["about"]["company"], view["about"]["aim"]) == ("Edith against Novice", "To 121")
    assert page.evaluate("localStorage.getItem('crib.guide')") == "on"


def test_people_and_computers_are_seated_at_partners(home, visit, sound, console_errors):
    add_games(home, 3, player="Bea")
    page = visit("new")
    page.get_by_label("The game").select_option("partners")
    page.get_by_text("Play with other people").click()
    expect(page.get_by_label("Allow hints")).to_be_hidden()
    page.get_by_role("combobox", name="Your partner").select_option("Bea")
    page.get_by_role("combobox", name="on your right").select_option(label="Someone new…")
    expect(button(page, "Play")).to_be_in_viewport(ratio=1)
    button(page, "Play").click()
    expect(page.get_by_text("Give each new person a name.")).to_be_visible()
    stranger = page.get_by_role("textbox", name="on your right")
    type_in(page, stranger, "ann")
    expect(page.get_by_text("cannot have two seats")).to_be_visible()
    assert "400" in console_errors.pop()
    stranger.fill(MARKUP)
    page.get_by_label("Allow hints").check()
    sound(page)
    button(page, "Play").click()
    again = game_on(page)["about"]["again"]
    assert (again["company"], again["hints"]) == (["", "Bea", MARKUP], True)


def test_a_refusal_is_explained_and_a_match_begun(server, open_page):
    page = open_page(f"{server.url}/#/new")
    page.get_by_label("The game").select_option("lowball")
    expect(page.get_by_text("cannot play lowball")).to_be_visible()
    expect(page.get_by_role("combobox", name="The computer")).to_have_value("classic")
    page.get_by_text("Counting and matches").click()
    page.get_by_role("combobox", name="Match").select_option("best of 3")
    button(page, "Play").click()
    view = game_on(page)
    assert view["rules"]["lowball"]
    assert view["about"]["occasion"] == ["Best of 3, game 1."]


def test_an_unfinished_game_is_taken_up_or_given_up(home, server, open_page, sound, console_errors):
    play_until(home, Ask.TOSS, opponent="club")
    page = open_page(f"{server.url}/#/new/challenge", "phone")
    type_in(page, page.get_by_label("Their challenge code"), "nonsense")
    expect(page.locator(".status.error")).to_contain_text("code")
    assert "400" in console_errors.pop()
    page.get_by_label("Start from").select_option("A score")
    page.get_by_label("The scores").fill("95-102")
    page.get_by_role("radio", name="Theirs").check()
    sound(page)
    button(page, "Play").click()
    view = game_on(page)
    assert (view["game"], view["about"]["counts"]) == (2, False)
    expect(page.locator("#table")).to_contain_text("102")
    page.goto(f"{server.url}/#/new")
    page.get_by_text("Other unfinished games (1)").click()
    button(page, "Carry on with game 1").click()
    assert game_on(page)["game"] == 1
    for choice, game in (("Finish it first", 1), ("Abandon it", 3)):
        page.goto(f"{server.url}/#/new")
        button(page, "Play").click()
        button(page, choice).click()
        assert game_on(page)["game"] == game


def test_a_game_is_replayed_and_its_code_played(home, server, open_page, sound):
    play_until(home, Ask.OVER, opponent="club")
    page = open_page(f"{server.url}/#/replay/1", "phone")
    code = page.locator(".report code").inner_text()
    sound(page)
    button(page, "Play the duplicate").click()
    assert "A duplicate" in game_on(page)["about"]["occasion"][0]
    page.goto(f"{server.url}/#/new/challenge")
    type_in(page, page.get_by_label("Their challenge code"), code)
    button(page, "Abandon it").click()
    assert "A challenge" in game_on(page)["about"]["occasion"][0]
