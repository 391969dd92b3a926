"""Every page but the table, used as a player would."""

import re

import pytest
from playwright.sync_api import expect

from tests.records.tables import ONE_DEAL
from tests.scouting.sittings import sit_for
from tests.web.history import add_games

MARKUP = "<img src=x><b>Al</b>"
ENGINE_MS = 90_000
"""The engine may have to be compiled first."""


@pytest.fixture
def visit(home, serve, open_page, size):
    """Open a page of Ann's, who has played two games. Light on a desktop, and dark on a phone."""
    add_games(home, 1, 2)
    server = serve("--player", "Ann", "--seed", 1)
    scheme = "dark" if size == "phone" else "light"
    return lambda name: open_page(f"{server.url.rstrip('/')}/#/{name}", size, color_scheme=scheme)


@pytest.fixture
def sound(axe):
    """The page is accessible, fits its width and has taken no text for markup."""

    def check(page):
        axe(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        expect(page.locator(".page img, .page b")).to_have_count(0)

    return check


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tab_to(page, target):
    """Reach a control with the Tab key alone."""
    target.wait_for(timeout=ENGINE_MS)
    for _ in range(100):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def press(page, target):
    tab_to(page, target)
    page.keyboard.press("Enter")


def type_in(page, field, text):
    tab_to(page, field)
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")


def test_the_career_analyses_its_games_and_charts_them(visit, sound):
    page = visit("career")
    press(page, button(page, "Analyse now"))
    expect(page.get_by_role("img", name="The error rate")).to_be_visible(timeout=ENGINE_MS)
    expect(page.locator(".chart rect")).to_have_count(2)
    expect(page.get_by_role("heading", name="Costliest habits")).to_be_visible()
    press(page, page.get_by_text("The figures").first)
    expect(page.get_by_role("cell", name=re.compile(r"121"))).to_have_count(2)
    sound(page)


def test_a_review_is_stepped_by_buttons_keys_and_the_graph(visit, sound):
    page = visit("review/1")
    expect(page.get_by_role("row", name="How the cards met")).to_be_visible(timeout=ENGINE_MS)
    sound(page)
    button(page, "Later").click()
    expect(page.locator(".baize .card")).to_have_count(12)
    page.keyboard.press("n")
    expect(page.locator(".verdict")).to_contain_text(re.compile("A (mistake|blunder)"))
    expect(page.locator(".verdict")).to_be_in_viewport()
    expect(page.get_by_role("row", name="chosen")).to_be_visible()
    sound(page)
    page.keyboard.press("s")
    page.keyboard.press("d")
    page.keyboard.press("d")
    expect(page.locator(".step h2")).to_contain_text("Deal 2.")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".step h2")).to_contain_text("Deal 1.")
    page.locator(".chart").click()
    expect(page.locator(".step h2")).to_contain_text(re.compile(r"Deal [3-9]\."))


def test_each_kind_of_puzzle_is_answered(visit, sound):
    page = visit("practice/count")
    type_in(page, page.get_by_label("How many points?"), "nineteen")
    expect(page.locator(".verdict")).to_contain_text("not 19")
    page.locator(".commentary .row button").first.click()
    expect(page.locator(".shining").first).to_be_visible()
    sound(page)
    page.get_by_role("radio", name="Toss").check()
    expect(page.locator(".pick")).to_have_count(6, timeout=ENGINE_MS)
    button(page, "Hint").click()
    expect(page.locator(".pick[aria-pressed=true]")).to_have_count(2)
    button(page, "Toss").click()
    expect(page.locator(".verdict")).to_contain_text("Right")
    expect(page.get_by_text("0 of 2 right without help.")).to_be_visible()
    expect(button(page, "Next puzzle")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".step h2")).to_be_focused()
    for key in ("1", "6", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("of 3 right")).to_be_visible()
    page.get_by_role("radio", name="Play").check()
    page.locator(".play-puzzle .pick:enabled").first.click()
    expect(page.get_by_text("of 4 right")).to_be_visible()
    sound(page)


def test_the_analyser_ranks_cards_that_are_picked_or_typed(visit, sound, console_errors):
    page = visit("analyser")
    tab_to(page, button(page, "ace of spades"))
    for key in ("Enter", "ArrowRight", "Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    for name in ("jack of clubs", "queen of clubs", "king of clubs"):
        button(page, name).click()
    expect(page.get_by_label("Six cards")).to_have_value("AS 2S 2H JC QC KC")
    page.get_by_role("radio", name="Theirs").check()
    page.get_by_label("Your score").fill("95")
    button(page, "Rank the tosses").click()
    expect(page.locator(".step h2")).to_contain_text("their crib, you 95", timeout=ENGINE_MS)
    expect(page.locator("tbody tr")).to_have_count(15)
    sound(page)
    button(page, "Clear").click()
    type_in(page, page.get_by_label("Six cards"), "5 5 J")
    expect(page.locator(".status.error")).to_contain_text(re.compile("six|6"))
    assert "400" in console_errors.pop()


def test_remarks_are_managed_and_stay_text(visit, sound):
    page = visit("remarks")
    page.get_by_role("radio", name="Rare").check()
    press(page, page.locator("summary").first)
    type_in(page, page.get_by_label("A new remark").first, MARKUP)
    button(page, f"Edit: {MARKUP}").click()
    page.get_by_label("The remark").fill(f"{MARKUP}!")
    page.keyboard.press("Enter")
    press(page, button(page, f"Remove: {MARKUP}!"))
    expect(button(page, f"Restore: {MARKUP}!")).to_be_focused()
    sound(page)
    page.keyboard.press("Enter")
    expect(button(page, f"Edit: {MARKUP}!")).to_be_focused()
    page.reload()
    expect(page.get_by_role("radio", name="Rare")).to_be_checked()


def test_the_browser_checks_a_deck_and_can_find_it_wrong(visit, sound):
    def check_first_deck():
        press(page, page.locator("summary").first)
        press(page, button(page, "Check this deck"))

    def move_a_card(route):
        decks = route.fetch().json()
        line = decks["deals"][-1]["line"]
        decks["deals"][-1]["line"] = line[:-4] + line[-2:] + line[-4:-2]
        route.fulfill(json=decks)

    page = visit("fairness/1")
    check_first_deck()
    expect(page.get_by_text("This deck matches")).to_be_visible()
    expect(page.locator("[open] .spent-deck li")).to_have_count(52)
    expect(page.get_by_role("heading", name="Fives dealt")).to_be_visible()
    sound(page)
    page.route("**/api/fingerprints*", move_a_card)
    page.reload()
    check_first_deck()
    expect(page.get_by_text("This deck does not match")).to_be_visible()


def test_games_are_exported_imported_and_reviewed(visit, sound):
    page = visit("games")
    with page.expect_download() as download:
        press(page, page.get_by_role("link", name="Export game 2"))
    assert download.value.suggested_filename == "crib-game-2.txt"
    page.get_by_label("From a file").set_input_files(download.value.path())
    expect(page.get_by_text("1 game was already here.")).to_be_visible()
    record = ONE_DEAL.replace("Bob", MARKUP, 1).replace("Bob", "Seat 2")
    page.get_by_label("Or paste the text").fill(record)
    press(page, button(page, "Import"))
    expect(page.locator(".games li").first).to_contain_text(f"Ada against {MARKUP}")
    sound(page)
    page.locator(".games li").first.get_by_role("link", name="Review").click()
    button(page, "Later").click(timeout=ENGINE_MS)
    expect(page.get_by_role("img", name="a card that nobody saw")).to_have_count(2)
    sound(page)


def test_settings_are_remembered_and_a_name_stays_text(visit, sound):
    page = visit("settings")
    type_in(page, page.get_by_label("Someone new"), MARKUP)
    expect(page.get_by_text(f"{MARKUP} is playing now.")).to_be_visible()
    page.get_by_role("radio", name="Large index").check()
    tab_to(page, page.get_by_role("radio", name="Classic"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#spoken").get_by_text("Saved.")).to_have_count(2)
    page.reload()
    expect(page.get_by_role("radio", name=re.compile("^Expert"))).to_be_checked()
    expect(page.locator("html")).to_have_attribute("data-deck", "large-index")
    sound(page)
    for name, heading in (("Career", f"Career for {MARKUP}"), ("Rules", "The show")):
        press(page, button(page, "Menu"))
        press(page, page.get_by_role("link", name=name, exact=True))
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        sound(page)


def test_the_scouting_report_is_read_switched_off_and_forgotten(home, visit, sound):
    sit_for(home, 3, player=MARKUP)
    page = visit("settings")
    page.get_by_label("Who is playing").select_option(MARKUP)
    expect(page.get_by_text("Saved.")).to_be_attached()
    page.evaluate("location.hash = '#/scouting'")
    habit = page.get_by_role("heading", name="You follow with your highest card every time.")
    expect(habit).to_be_visible(timeout=ENGINE_MS)
    sound(page)
    with page.expect_response("**/api/settings/choose"):
        page.get_by_role("radio", name="Off").check()
    press(page, button(page, "Forget my habits"))
    press(page, button(page, "Keep them"))
    page.reload()
    expect(page.get_by_role("radio", name="Off")).to_be_checked()
    expect(habit).to_be_visible()
    press(page, button(page, "Forget my habits"))
    press(page, button(page, "Forget them"))
    expect(page.get_by_text("The expert has forgotten")).to_be_visible()
    expect(habit).to_have_count(0)
