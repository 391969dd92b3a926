"""A director starts a club, seats a night and types a card."""

from playwright.sync_api import expect

from tests.browser.fitting import OFF_THE_EDGE, off_the_edge_with_large_text
from tests.browser.pages import GO, button, link, posted


def test_a_card_that_is_typed_briskly_outlasts_a_reload(server, open_page):
    page = open_page(f"{server.url}#/clubs", "phone")
    page.get_by_label("The name of a new club").fill("Pegs")
    button(page, "Start the club").tap()
    page.get_by_label("New members").fill("Ann, Bob, Cy, Di")
    button(page, "Add them").tap()
    link(page, "Tonight").tap()
    for name in ("Ann", "Bob", "Cy", "Di"):
        button(page, name).tap()
    button(page, "Draw the seats").tap()
    expect(page.get_by_text("Being played now")).to_be_visible()

    page.get_by_role("radio", name="Results").check()
    page.get_by_label("Game 1: game points").focus()
    page.keyboard.type("214\n3\n35\n08\n")
    page.reload()
    expect(page.locator(".card-total strong")).to_have_text("5/2 +41")
    page.get_by_role("radio", name="Standings").check()
    expect(page.get_by_role("cell", name="5/2 +41")).to_be_visible()


def test_a_clubs_pages_are_accessible_and_fit_with_large_text(server, open_page, axe):
    page = open_page(server.url, "phone", reduced_motion="reduce")
    club = posted(page, "/api/clubs/start", {"name": "Tuesday Peggers"})["id"]
    night = {"club": club, "day": "2025-11-18"}
    names = "Ann, Bob, Cy, Margaret Featherstone, Harold"
    posted(page, "/api/night/newcomers", {**night, "names": names, "guests": False})
    first, second = posted(page, "/api/night/seat", night)["games"][0]["tables"]
    # The first table has a result, and the second has two cards that disagree.
    for table, seat in ((first, 0), (second, 0), (second, 1)):
        line = {"table": table["game"], "person": table["seats"][seat]["id"]}
        posted(page, "/api/night/line", {**night, **line, "points": "2", "spread": "14"})

    parts = ["people", "tables", "room", "cards", "results", "results&by=game", "standings"]
    nights = [f"night/{club}/{night['day']}?part={part}" for part in parts]
    faults = []
    for address in (f"clubs/{club}", *nights, f"season/{club}"):
        page.evaluate(GO, f"#/{address}")
        page.locator(".page h1").wait_for()
        if address.endswith("standings"):
            page.get_by_role("cell", name="2/1 +14").wait_for()
        found = page.evaluate(OFF_THE_EDGE) + off_the_edge_with_large_text(page)
        faults.extend(f"{address}: {fault}" for fault in found)
        axe(page)
    assert not faults, "\n".join(faults)
