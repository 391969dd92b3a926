"""A director starts a club, seats a night and types a card."""

from playwright.sync_api import expect

from tests.browser.pages import button, link


def test_a_card_that_is_typed_briskly_outlasts_a_reload(server, open_page, axe):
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
    axe(page)
    page.get_by_role("radio", name="Standings").check()
    expect(page.get_by_role("cell", name="5/2 +41")).to_be_visible()
