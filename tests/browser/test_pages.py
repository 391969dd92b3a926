"""The pages of a player's own records."""

from playwright.sync_api import expect

from crib.core.match import Length
from crib.features import REPORTS
from crib.table.prompts import Ask
from tests.browser.pages import (
    ENGINE_MS,
    MARKUP,
    asked,
    button,
    link,
    play_until,
    press,
)
from tests.records.tables import ONE_DEAL
from tests.scouting.sittings import sit_for
from tests.web.history import add_games


def test_me_and_people_lead_to_a_rivalry_and_to_a_games_page(visit, sound):
    page = visit("me")
    expect(page.locator(".big-figure").first).to_contain_text("of 2")
    expect(page.get_by_role("link", name="Past games")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Your data")).to_contain_text("not made a backup yet")
    button(page, "Bring my level up to date").click()
    expect(page.get_by_role("img", name="1 game ago")).to_be_visible(timeout=ENGINE_MS)
    sound(page)
    link(page, "People").click()
    expect(page.get_by_role("link", name="Hall of shame")).to_be_visible()
    sound(page)
    page.get_by_role("link", name="Club You").click()
    expect(link(page, "Play Club")).to_be_in_viewport()
    expect(page.locator(".recent-form li")).to_have_count(2)
    sound(page)
    page.locator("a[href='#/games/1']").click()
    expect(page.get_by_text("Your costliest moment")).to_be_in_viewport(timeout=ENGINE_MS)
    sound(page)
    page.get_by_role("link", name="Each deal, face up").click()
    button(page, "Show Deal 1").click()
    page.get_by_role("heading", name="Deal 1, face up").wait_for()
    page.reload()
    expect(page.get_by_role("heading", name="Deal 1, face up")).to_be_visible()
    sound(page)


def test_someone_with_no_games_is_asked_to_play(server, open_page):
    page = open_page(f"{server.url}/#/me", "phone")
    for place, words in ("People", "Your record starts here"), ("Me", "Who will be first?"):
        expect(page.get_by_role("heading", name=words)).to_be_visible()
        expect(link(page, "Play a game")).to_be_in_viewport()
        link(page, place).click()


def test_your_data_is_reached_when_the_record_cannot_be_read(server, open_page, console_errors):
    page = open_page(f"{server.url}/#/learn", "phone")
    page.route("**/api/me", lambda route: route.fulfill(status=409, json={"error": "Damaged."}))
    link(page, "Me").click()
    expect(page.locator(".notice.bad")).to_have_text("Damaged.")
    page.get_by_role("link", name="Your data").click()
    expect(page.get_by_role("heading", name="Your data", exact=True)).to_be_visible()
    assert all("409" in error for error in console_errors)
    console_errors.clear()


def test_every_report_fits_the_narrowest_phone(home, server, open_page):
    play_until(home, Ask.OVER, opponent="club", match=Length(3))
    page = open_page(server.url, "phone", viewport={"width": 320, "height": 560})
    scrolls = (
        "all => all.filter(box => box.scrollWidth > box.clientWidth).map(box => box.innerText)"
    )
    for name in REPORTS:
        title = asked(page, f"/api/report?name={name}&game=1")["title"]
        page.goto(f"{server.url}/#/report/{name}?game=1")
        expect(page.locator(".page h1")).to_have_text(title, timeout=ENGINE_MS)
        page.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
        assert not page.locator("html, .report-grid").evaluate_all(scrolls), name


def test_the_career_analyses_its_games_and_charts_them(home, visit, sound):
    page = visit("report/career")
    press(page, button(page, "Analyse 2 games"))
    expect(page.get_by_role("heading", name="Your habits")).to_be_visible(timeout=ENGINE_MS)
    expect(button(page, "Analyse 2 games")).to_have_count(0)
    add_games(home, 3, 4, 5)
    page.get_by_role("combobox").select_option("standard")
    expect(page.get_by_role("img", name="of the last 5").locator("rect")).to_have_count(5)
    press(page, page.locator("summary", has_text="The figures").first)
    expect(page.get_by_role("listitem").filter(has_text="121")).to_have_count(5)
    sound(page)


def test_the_browser_checks_a_deck_and_can_find_it_wrong(visit, sound):
    def move_a_card(route):
        report = route.fetch().json()
        last = report["blocks"][-1]
        last["text"] = last["text"][:-4] + last["text"][-2:] + last["text"][-4:-2]
        route.fulfill(json=report)

    page = visit("games/1/decks")
    checker = button(page, "Check the decks in this browser")
    press(page, checker)
    expect(page.get_by_text("Each finished deal of game 1 matches")).to_be_visible()
    sound(page)
    page.route("**/api/report?*", move_a_card)
    press(page, checker)
    expect(page.get_by_text("does not match. Its fingerprint is")).to_be_visible()


def test_games_are_exported_imported_and_reviewed(visit, sound):
    page = visit("games/2")
    with page.expect_download() as download:
        press(page, page.get_by_role("button", name="Export this game"))
    assert download.value.suggested_filename == "crib-game-2.txt"
    page.evaluate("location.hash = '#/games/import'")
    page.get_by_label("From a file").set_input_files(download.value.path())
    expect(page.get_by_text("It is here as game 2.")).to_be_visible()
    record = ONE_DEAL.replace("Bob", MARKUP, 1).replace("Bob", "Seat 2").replace("Ada", "Ann")
    press(page, button(page, "Start again"))
    page.get_by_label("Or paste the text").fill(record)
    press(page, button(page, "Show the games"))
    held = []
    page.route("**/api/import/save", lambda route: held.append(route))
    press(page, button(page, "Save 1 game"))
    link(page, "Learn").click()  # The end of the import must leave the player here.
    expect(page.get_by_role("heading", name="Learn", exact=True)).to_be_visible()
    held[0].continue_()
    expect(page.locator(".toast")).to_contain_text("Imported 1 game")
    assert page.url.endswith("#/learn")
    page.evaluate("location.hash = '#/games'")
    page.get_by_role("link", name=MARKUP).click()
    link(page, "Review the game").click()
    button(page, "Go through every deal").click(timeout=ENGINE_MS)
    expect(page.get_by_role("img", name="a card that nobody saw")).to_have_count(2)
    sound(page)


def test_the_scouting_report_is_read_switched_off_and_forgotten(home, visit, sound):
    sit_for(home, 3, player=MARKUP)
    page = visit("settings")
    button(page, "Change player").click()
    page.get_by_role("dialog").get_by_role("button", name=MARKUP).click()
    expect(page.get_by_text(f"These settings are {MARKUP}’s.")).to_be_visible()
    page.evaluate("location.hash = '#/report/scouting'")
    learned = page.get_by_text("It has learned from your last")
    expect(learned).to_be_visible(timeout=ENGINE_MS)
    sound(page)
    press(page, button(page, "Turn scouting off"))
    expect(button(page, "Turn scouting on")).to_be_visible()
    press(page, button(page, "Make the expert forget"))
    press(page, button(page, "No, leave it"))
    page.reload()
    expect(button(page, "Turn scouting on")).to_be_visible()
    expect(learned).to_be_visible()
    press(page, button(page, "Make the expert forget"))
    press(page, button(page.get_by_role("dialog"), "Make the expert forget"))
    expect(page.locator(".toast")).to_contain_text("The expert has forgotten")
    expect(learned).to_have_count(0)
