"""A tab keeps its person, and Crib asks when it does not know who is playing."""

import pytest
from playwright.sync_api import expect

from crib.table.session import sign_in
from crib.table.settings import COUNTING, OPPONENT, TABLE
from tests.browser.pages import asked, button, game_on, link, row
from tests.serving import Server


@pytest.fixture
def url(terminal, serve):
    """Of a server on which Ann, Edna and Harold play. Harold was the last."""
    for name in ("Edna", "Harold"):
        sign_in(terminal.home, name)
    return serve().url.rstrip("/")


@pytest.fixture
def open_as(url, open_page):
    def open_at(name, address):
        page = open_page(f"{url}/#/{address}", "phone")
        row(page, name).click()
        page.get_by_role("heading", name="Who is playing?").wait_for(state="detached")
        return page

    return open_at


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def save_a_game(page):
    page.get_by_label("Your opponent").fill("Cy")
    scores = page.get_by_role("group", name="The final score").get_by_role("textbox")
    scores.first.fill("121")
    scores.last.fill("100")
    button(page, "Save the game").click()


def test_a_tab_keeps_its_person_and_a_new_one_takes_the_last(url, open_as, sound):
    edna = open_as("Edna", "add")
    other = another_tab(edna, f"{url}/#/settings")
    expect(other.get_by_text("These settings are Edna’s.")).to_be_visible()
    button(other, "Change player").click()
    sound(other)
    row(other, "Harold").click()
    expect(other.get_by_text("These settings are Harold’s.")).to_be_visible()
    edna.reload()
    expect(edna.get_by_text("This game will be Edna’s.")).to_be_visible()
    save_a_game(edna)
    expect(edna.get_by_text("in Edna's career")).to_be_visible()
    expect(another_tab(edna, f"{url}/#/games").get_by_text("are Harold’s games")).to_be_visible()


def test_crib_asks_once_the_tabs_person_is_removed(url, open_as, console_errors, sound):
    page = open_as("Edna", "games")
    page.goto(f"{url}/#/players/everyone")
    row(page, "Edna").click()
    button(page, "Remove Edna").click()
    button(page, "Remove the player").click()
    expect(page.locator(".toast").get_by_text("Edna is removed.")).to_be_visible()
    page.goto(f"{url}/#/add")
    expect(page.get_by_text("is not in Crib any more")).to_be_visible()
    page.reload()
    expect(page.get_by_text("is not in Crib any more")).to_be_visible()
    sound(page)
    row(page, "Harold").click()
    expect(page.get_by_text("This game will be Harold’s.")).to_be_visible()
    assert all("410" in error for error in console_errors)
    console_errors.clear()


def test_a_game_that_is_added_before_any_name_asks_for_one(serve, open_page, console_errors):
    page = open_page(f"{serve().url.rstrip('/')}/#/add", "phone")
    save_a_game(page)
    page.get_by_label("Your name").fill("Edna")
    button(page, "Add player").click()
    expect(page.get_by_text("in Edna's career")).to_be_visible()
    assert all("401" in error for error in console_errors)
    console_errors.clear()


def test_changing_player_brings_that_players_own_choices(terminal, open_as):
    hers = {OPPONENT: "club", TABLE: "short", COUNTING: "muggins"}
    sign_in(terminal.home, "Dorothy").settings.remember(hers)
    page = open_as("Harold", "new")
    button(page, "Change player").click()
    row(page, "Dorothy").click()
    expect(page.get_by_text("This game will be Dorothy’s.")).to_be_visible()
    expect(page.get_by_role("combobox", name="The game")).to_have_value("short")
    button(page, "Start the game").click()
    assert [seat["name"] for seat in game_on(page)["seats"]] == ["Dorothy", "Club"]
    assert asked(page, "/api/settings")["terms"] == {each.name: hers[each] for each in hers}


def test_namesakes_are_added_merged_and_separated(url, open_as, sound):
    page = open_as("Edna", "games")
    page.goto(f"{url}/#/players")
    page.get_by_label("Someone new").fill("Harold")
    button(page, "Add player").click()
    button(page, "I am someone else").click()
    expect(row(page, "Harold (2)")).to_contain_text("Playing")
    link(page, "Rename, merge or remove someone").click()
    page.get_by_role("link", name="Harold (2)").click()
    page.get_by_label("Harold (2) is the same person as").select_option(label="Edna")
    sound(page)
    button(page, "Merge").click()
    button(page, "Merge them").click()
    expect(page.locator(".list-row")).to_have_count(3)
    row(page, "Edna").click()
    button(page, "Separate Harold").click()
    row(page, "Harold (2)").click()
    page.get_by_label("New name").fill("Hal")
    button(page, "Save the name").click()
    expect(row(page, "Hal")).to_be_visible()


def test_a_removal_is_undone_from_its_toast(open_as):
    page = open_as("Edna", "learn")
    page.evaluate("location.hash = '#/players/everyone'")
    row(page, "Harold").click()
    button(page, "Remove Harold").click()
    button(page, "Remove the player").click()
    expect(page.locator(".list-row")).to_have_count(2)
    button(page, "Undo").click()
    button(page, "Undo it").click()
    expect(row(page, "Harold")).to_be_visible()


@pytest.mark.parametrize("command", [("serve", "--no-browser"), ("host",)], ids=["serve", "host"])
def test_two_tabs_that_press_play_at_once_both_reach_a_table(
    home, open_page, console_errors, command
):
    with Server(home, command=command) as server:
        first = open_page(server.url)
        tabs = first, another_tab(first, server.url)
        held = []
        for tab in tabs:
            # The first tab looks at its table only once the second has sat down.
            tab.route(
                "**/api/table/sit", lambda route: held.append((route, route.fetch())), times=1
            )
            tab.get_by_label("Your name").fill("Ann")
        for tab in tabs:
            first.context.clear_cookies()
            with tab.expect_request("**/api/table/sit"):
                button(tab, "Play").click()
            while len(held) <= tabs.index(tab):
                tab.wait_for_timeout(20)
        for route, response in reversed(held[:2]):
            route.fulfill(json=response.json())
        for tab in tabs:
            expect(tab.locator(".felt[data-ask]")).to_be_visible(timeout=30_000)
        assert game_on(tabs[0])["game"] == game_on(tabs[1])["game"]
        first.context.close()
    console_errors.clear()
