"""A guest whose browser has lost their seat, on a real `crib host`."""

from playwright.sync_api import expect

from tests.browser.playing import prompt
from tests.browser.test_by_link import from_the_menu, press
from tests.serving import host


def lose_the_answer(route):
    """The host gets the request, from somewhere that keeps no cookie for the browser."""
    route.fetch()
    route.request.frame.page.context.clear_cookies()
    route.abort()


def test_a_lost_answer_and_a_second_browser_both_lead_back_to_the_seat(
    home, open_page, axe, console_errors
):
    with host(home) as server:
        ann = open_page(f"{server.url}/#/friends", "phone")
        ann.get_by_label("Your name").fill("Ann")
        press(ann, "Get a link to send")
        press(ann, "Not now")
        link = ann.get_by_role("textbox", name="The link").input_value()

        bob = open_page(link, "phone")
        bob.get_by_label("Your name").fill("ann")
        press(bob, "Deal me in")
        press(bob, "Yes, that is me")
        expect(bob.locator("#pages")).to_contain_text("Your seat is safe")
        bob.reload()
        bob.get_by_label("Your name").fill("Bob")
        bob.route("**/api/tables/join", lose_the_answer, times=1)
        press(bob, "Deal me in")
        expect(bob.locator("#pages")).to_contain_text("not answering")
        press(bob, "Deal me in")
        press(bob, "Get my link")
        expect(bob.get_by_role("textbox", name="Your private link")).to_be_visible()
        press(bob, "Copy it")
        expect(bob.locator(".link-news")).to_be_visible()
        press(bob, "Done")
        assert prompt(bob) == "toss"

        other = open_page(bob.url, "phone")
        expect(other.locator("#table")).to_contain_text("Let a friend back in")
        axe(other)
        from_the_menu(ann, "Let a friend back in")
        press(ann, "Get a link for Bob")
        other.goto(ann.get_by_role("textbox", name="The link").input_value())
        press(other, "Take my seat")
        press(other, "Not now")
        assert prompt(other) == "toss"
        expect(bob.locator("#table")).to_contain_text("Ann let another browser into your seat")
        press(bob, "Back to Play")
        expect(bob.locator("#pages")).to_contain_text("Ann let another browser into your seat")
        for page in (ann, bob, other):
            page.close()  # Or their streams would break after the errors have been read.
    assert all("net::ERR" in error or "404" in error for error in console_errors)
    console_errors.clear()
