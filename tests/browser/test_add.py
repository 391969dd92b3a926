"""A game from a real table goes in through the form."""

from playwright.sync_api import expect


def test_a_deal_is_picked_checked_and_saved(server, open_page, axe, engine):
    page = open_page(f"{server.url.rstrip('/')}/#/add", "phone")

    def press(name, within=page):
        within.get_by_role("button", name=name, exact=True).click()

    def figures(legend, *values):
        for box, value in zip(
            page.get_by_role("group", name=legend).get_by_role("textbox").all(), values, strict=True
        ):
            box.fill(value)

    page.get_by_label("Your opponent").fill("Bob")
    press("Add a deal")
    page.get_by_label("Them", exact=True).check()
    figures("The score before", "88", "95")
    press("Pick your six cards")
    for key in ("4", "5", "of hearts", "5", "J", "2", "9"):
        press(key)
    expect(page.locator("[data-line='0.hand']")).to_have_text("✓ 4 5H 5 J 2 9")
    page.get_by_role("textbox", name="The two that you tossed").fill("2 8")
    page.get_by_role("textbox", name="The starter").fill("3")
    figures("The final score", "121", "110")
    expect(page.locator("[data-line='0.toss']")).to_contain_text("8 is tossed, but is not in")
    press("Save the game")
    expect(page.get_by_text("Nothing is saved yet")).to_be_visible()
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.reload()
    page.get_by_role("textbox", name="The two that you tossed").fill("2 9")
    expect(page.locator(".understood")).to_have_text(
        "You won, 121 to 110, today, with 1 deal to review."
    )
    press("Save the game")
    expect(page.get_by_text("That night stands at 2/1 +11")).to_be_visible()
    page.get_by_role("link", name="Review it").click()
    expect(page.get_by_text("You won")).to_be_visible(timeout=60_000)


def test_a_bare_result_takes_two_taps_and_is_corrected_in_the_same_form(server, open_page, axe):
    page = open_page(f"{server.url.rstrip('/')}/#/add", "phone")
    winners = page.get_by_role("group", name="Who won")
    page.get_by_label("Your opponent").fill("Bob")
    winners.get_by_label("Bob").check()
    page.keyboard.type("98")
    page.get_by_role("button", name="Save the game").click()
    expect(page.get_by_text("That night stands at 0/0 -23")).to_be_visible()

    page.reload()
    winners.get_by_label("You").check()
    expect(page.locator(".understood")).to_have_text("You won, today.")
    page.get_by_role("button", name="Save the game").click()
    expect(page.get_by_text("It is game 2 in")).to_contain_text("against Bob")

    page.goto(f"{server.url.rstrip('/')}/#/games/1/correct")
    expect(page.get_by_role("group", name="The final score").locator("input").first).to_have_value(
        "98"
    )
    winners.get_by_role("radio").first.check()
    expect(page.locator(".understood")).to_contain_text("You won, 121 to 98, on ")
    axe(page)
    page.get_by_role("button", name="Save the correction").click()
    page.get_by_role("button", name="Replace the game").click()
    expect(page.locator(".toast")).to_contain_text("Game 1 is corrected.")
