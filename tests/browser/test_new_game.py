"""Play, and the pages that start a game."""

from playwright.sync_api import expect

from crib.api import play
from crib.core.duplicate import Deals, ScoreToBeat
from crib.core.match import Length
from crib.notation.challenge import write_challenge
from crib.table.prompts import Ask
from crib.table.settings import OPPONENT
from tests.browser.pages import MARKUP, asked, button, game_on, link, play_until, row, type_in
from tests.browser.playing import prompt
from tests.web.history import add_games

CODE = write_challenge(Deals("short", 1, 0, (), ScoreToBeat((61, 48), "club")))
IS_UNCOVERED = """node => {
    const {x, y, width, height} = node.getBoundingClientRect();
    return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def go_to(page, address):
    page.goto(f"{page.url.partition('#')[0]}#/{address}")


def start(page):
    button(page, "Start the game").click()
    return game_on(page)


def test_a_returning_player_is_in_their_game_or_a_new_one_in_one_tap(sit, terminal, sound):
    page, _ = sit(Ask.PLAY)
    terminal.settings[OPPONENT] = "club"
    go_to(page, "")
    expect(row(page, "Novice")).to_contain_text("Your turn")
    expect(link(page, "Ann is playing. Change player")).to_be_visible()
    sound(page)
    button(page, "New game Against Club").dblclick()
    assert game_on(page)["about"]["company"] == "Ann against Club"
    page.go_back()
    row(page, "Novice").click()
    assert (game_on(page)["game"], prompt(page)) == (1, "play")
    assert len(play.unfinished(terminal)) == 2


def test_a_code_is_read_out_and_played_beside_the_unfinished_game(sit, terminal, console_errors):
    page, _ = sit(Ask.TOSS)
    go_to(page, "new/challenge")
    type_in(page, page.get_by_label("Your friend’s code"), "nonsense")
    expect(page.locator(".notice.bad")).to_contain_text("code")
    assert "400" in console_errors.pop()
    page.get_by_label("Your friend’s code").fill(CODE)
    expect(page.locator(".notice.good")).to_contain_text("they won, 61 to 48, against Club")
    assert start(page)["about"]["company"] == "Ann against Club"
    assert len(play.unfinished(terminal)) == 2


def test_a_match_is_left_or_taken_up_between_two_games(home, terminal, serve, open_page):
    for length in (3, 5):
        play_until(home, Ask.OVER, table="five-card", opponent="novice", match=Length(length))
    page = open_page(serve().url, "phone")
    button(page, "Leave this match").first.click()
    button(page, "Leave the match").click()
    expect(page.locator(".toast")).to_contain_text("You have left the match")
    expect(row(page, "Novice")).to_have_count(1)
    row(page, "Novice").click()
    assert game_on(page)["about"]["occasion"] == ["Best of 3, game 2."]
    assert not play.between_games(terminal)


def test_a_page_that_cannot_be_fetched_says_so_plainly(server, open_page, console_errors):
    page = open_page(server.url)
    page.route("**/js/pages/settings.js", lambda route: route.abort())
    go_to(page, "settings")
    expect(page.locator(".notice.bad")).to_contain_text("Check that Crib is running")
    console_errors.clear()


def test_a_first_start_takes_a_name_and_one_tap(serve, open_page, size, sound):
    page = open_page(serve().url, size)
    name, teach = page.get_by_label("Your name"), button(page, "Teach me as I play")
    for control in (name, button(page, "Play"), teach):
        expect(control).to_be_in_viewport(ratio=1)
    sound(page)
    teach.click()
    expect(page.get_by_text("Please type your name first.")).to_be_visible()
    assert asked(page, "/api/table/choices")["players"] == []
    name.fill("Edith")
    teach.click()
    assert game_on(page)["about"]["company"] == "Edith against Novice"


def test_going_back_from_the_guided_game_begins_no_other(server, open_page):
    page = open_page(f"{server.url}/#/new/guided")
    assert game_on(page)["about"]["company"] == "Ann against Novice"
    for lesson in ("The aim", "The cut for deal"):
        page.get_by_role("dialog", name=lesson).get_by_role("button").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.go_back()
    expect(row(page, "Novice")).to_have_count(1)


def test_people_and_computers_are_seated_at_partners(
    home, server, open_page, sound, console_errors
):
    add_games(home, 3, player="Bea")
    page = open_page(f"{server.url}/#/new/people", "phone", color_scheme="dark")
    page.get_by_label("The game").select_option("partners")
    page.get_by_role("combobox", name="on your left").select_option(label="The computer")
    page.get_by_role("combobox", name="Your partner").select_option("Bea")
    page.get_by_role("combobox", name="on your right").select_option(label="Someone new")
    button(page, "Start the game").click()
    expect(page.get_by_text("Give each new person a name.")).to_be_visible()
    stranger = page.get_by_role("textbox", name="on your right")
    type_in(page, stranger, "ann")
    expect(page.get_by_text("cannot have two seats")).to_be_visible()
    assert "400" in console_errors.pop()
    stranger.fill(MARKUP)
    page.get_by_role("radio", name="Allowed", exact=True).check()
    sound(page)
    again = start(page)["about"]["again"]
    assert (again["company"], again["hints"]) == (["", "Bea", MARKUP], True)


def test_a_namesake_is_asked_about(home, server, open_page):
    add_games(home, 3, player="Bea")
    page = open_page(f"{server.url}/#/new/people?with=bea")
    button(page, "Start the game").click()
    button(page, "Yes, the same person").click()
    assert game_on(page)["about"]["company"] == "Ann against Bea"


def test_a_refusal_is_explained_and_a_match_begun(server, open_page, sound):
    page = open_page(f"{server.url}/#/new", "phone")
    expect(page.get_by_role("radio", name="Club Level 7 A steady club player")).to_be_checked()
    expect(button(page, "Start the game")).to_be_in_viewport(ratio=1)
    page.get_by_role("combobox", name="The game").select_option("lowball")
    expect(page.get_by_text("cannot play lowball")).to_be_in_viewport()
    expect(page.get_by_role("radio", name="Classic")).to_be_checked()
    page.get_by_role("combobox", name="Match").select_option("best of 3")
    sound(page)
    view = start(page)
    assert view["rules"]["lowball"]
    assert view["about"]["occasion"] == ["Best of 3, game 1."]


def test_the_fields_for_starting_from_a_score_are_in_sight(server, open_page, sound):
    page = open_page(f"{server.url}/#/new/challenge", viewport={"width": 320, "height": 560})
    page.get_by_role("radio", name="A score").check()
    scores, theirs = page.get_by_label("The scores"), page.get_by_role("radio", name="Theirs")
    for control in (scores, theirs, button(page, "Start the game")):
        expect(control).to_be_in_viewport(ratio=1)
        assert control.evaluate(IS_UNCOVERED)
    scores.fill("95-102")
    theirs.check()
    sound(page)
    view = start(page)
    assert (view["frames"][-1]["scores"], view["about"]["counts"]) == ([95, 102], False)
