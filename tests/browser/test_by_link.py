"""Friends on a real `crib host`, each in a browser of their own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import row
from tests.browser.playing import OUT_OF_SIGHT, by_keys, by_pointing, play_until, prompt
from tests.browser.test_layout import check_at_every_size
from tests.serving import host

STATE = "felt => [felt.dataset.ask, felt.dataset.version]"


@pytest.fixture
def hosting(home):
    with host(home) as server:
        yield server


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(
        page.get_by_role("link", name=name, exact=True)
    ).last.click()


def from_the_menu(page, name):
    press(page, "Menu")
    press(page, name)


def without_pauses(page):
    from_the_menu(page, "Pace and sound")
    with page.expect_response("**/api/settings/choose"):
        page.get_by_label("Instant").check()
    press(page, "Done")


@pytest.fixture
def gather(hosting, open_page):
    """The first sets the table, and the rest open its link. The second has a phone."""

    def at(names, table="short", on_the_way=lambda page: None):
        first = open_page(hosting.url)
        first.get_by_label("Your name").fill(names[0])
        row(first, "A friend by link").click()
        first.get_by_role("combobox", name="The game").select_option(table)
        on_the_way(first)
        press(first, "Get a link to send")
        press(first, "Not now")
        link, pages = first.get_by_role("textbox", name="The link").input_value(), [first]
        on_the_way(first)
        for name in names[1:]:
            pages.append(page := open_page(link, "phone" if len(pages) == 1 else "desktop"))
            page.get_by_label("Your name").fill(name)
            on_the_way(page)
            press(page, "Deal me in")
            if name in names[: len(pages) - 1]:
                press(page, f"No, I am another {name}")
            press(page, "Not now")
        for page in pages:
            without_pauses(page)
        return pages

    return at


def play_on(pages, until=lambda asks: set(asks) == {"over"}):
    while not until(asks := [page.locator(".felt").get_attribute("data-ask") for page in pages]):
        for page in pages:
            asked, version = page.locator(".felt").evaluate(STATE)
            if asked not in ("wait", "over"):
                assert page.evaluate(OUT_OF_SIGHT) == []
                (by_pointing if page is pages[1] else by_keys)(page, asked)
                same = f"[data-ask='{asked}'][data-version='{version}']"
                page.wait_for_selector(f".felt:not({same})", state="attached")
    return asks


def test_two_friends_play_a_whole_game_review_it_and_have_a_rematch(gather, axe):
    ann, bob = pages = gather(["Ann", "Bob"], on_the_way=axe)
    expect(ann.locator(".scores")).to_contain_text("Bob")
    assert [prompt(page) for page in pages] == ["toss", "toss"]
    assert ann.get_by_role("button", name=re.compile("Hint|Take back")).count() == 0
    axe(bob)
    play_on(pages)
    results = [page.locator("dialog[open] h2").text_content() for page in pages]
    assert sorted(result.startswith("You win") for result in results) == [False, True]
    press(ann, "Offer a rematch")
    expect(bob.locator(".result-choices")).to_contain_text("Ann would like a rematch.Accept")
    bob.get_by_role("link", name="Review").click()
    bob.wait_for_url(re.compile(r"#/games/\d+$"))
    expect(bob).to_have_title(re.compile("Your turn"))
    bob.evaluate("location.hash = '#/'")
    row(bob, "Ann").filter(has_text="You are offered a rematch").click()
    press(bob, "Accept")
    assert [prompt(page) for page in pages] == ["toss", "toss"]


@pytest.mark.timeout(400)
def test_four_friends_play_a_deal_as_partners_and_go_on_to_the_next(gather):
    pages = gather(["Ann", "Bob", "Cy", "Ann"], "partners")
    expect(pages[2].locator(".scores")).to_contain_text("Ann 2")
    play_on(pages, until=lambda asks: "go on" in asks)
    assert "toss" in play_on(pages, until=lambda asks: "toss" in asks)


def test_a_friends_toss_leaves_the_cards_that_you_have_picked(gather):
    ann, bob = gather(["Ann", "Bob"])
    assert prompt(ann) == prompt(bob) == "toss"
    version = ann.locator(".felt").get_attribute("data-version")
    ann.keyboard.press("1")
    by_pointing(bob, "toss")
    expect(bob.locator("#table")).to_contain_text("Waiting for Ann to toss")
    expect(bob).to_have_title("Crib")
    expect(ann).to_have_title("Your turn! Crib")
    expect(ann.locator(".felt")).not_to_have_attribute("data-version", version)
    expect(ann.locator(".hand [aria-pressed=true]")).to_have_count(1)
    check_at_every_size(bob)


def test_a_game_outlasts_a_restart_of_the_host_and_a_closed_page(gather, hosting, console_errors):
    _, bob = pages = gather(["Ann", "Bob"])
    play_on(pages, until=lambda asks: "play" in asks)
    hosting.kill()
    hosting.start()
    address, phone = bob.url, bob.context
    bob.close()
    pages[1] = phone.new_page()
    pages[1].goto(address)
    play_on(pages, until=lambda asks: "go on" in asks)
    assert all("net::ERR" in error for error in console_errors)
    console_errors.clear()


def test_a_remark_is_shown_as_text_and_resigning_ends_the_game(gather):
    ann, bob = gather(["Ann", "<b>Bob</b>"])
    prompt(bob)
    press(bob, "Talk")
    chosen = bob.locator(".remark-list button").last
    words = chosen.text_content()
    chosen.click()
    expect(ann.locator(".label.remark")).to_have_text(words)
    ann.reload()
    expect(ann.locator(".label.remark")).to_have_text(words)
    expect(ann.locator(".log-remark")).to_have_text(f"<b>Bob</b>: “{words}”")
    from_the_menu(bob, "Resign")
    press(bob.get_by_role("dialog"), "Resign")
    expect(ann.locator("dialog[open]")).to_contain_text("<b>Bob</b> resigned")


def test_a_private_link_brings_a_guest_to_another_device(hosting, open_page, axe):
    desk = open_page(hosting.url)
    desk.get_by_label("Your name").fill("Ann")
    press(desk, "Play")
    play_until(desk, "toss")
    hand = desk.locator(".hand .card").evaluate_all("all => all.map((card) => card.ariaLabel)")
    desk.goto(f"{hosting.url}/#/data")
    press(desk, "Make my private link")
    phone = open_page(desk.get_by_role("textbox").input_value(), "phone")
    axe(desk)
    press(phone, "Go on")
    phone.locator("a[href^='#/game/']").first.click()
    assert prompt(phone) == "toss"
    assert phone.locator(".hand .card").evaluate_all("c => c.map((c) => c.ariaLabel)") == hand
    phone.goto(f"{hosting.url}/#/data")
    press(phone, "Remove my data")
    press(phone.get_by_role("dialog"), "Remove my data")
    press(phone, "Go on")
    expect(phone.get_by_role("heading", name="Welcome to Crib")).to_be_visible()


def test_a_rematch_is_one_tap_on_people_for_each_friend(gather, console_errors):
    ann, bob = gather(["Ann", "Bob"])
    game = int(bob.url.rpartition("/")[2])
    bob.evaluate(
        "game => import('./js/api.js').then(({post}) => post('/api/tables/resign', {game}))", game
    )
    for page in (ann, bob):
        page.goto(page.url.partition("#")[0] + "#/people")
    expect(row(bob, "Ann")).to_contain_text("You trail, 0 to 1")
    press(ann, "Rematch: Bob")
    expect(ann.get_by_role("heading", name="Rematch offered")).to_be_visible()
    press(bob, "No, thank you: Ann")
    expect(ann.get_by_text("Bob said no to a rematch.")).to_be_visible()
    assert "404" in console_errors.pop()  # Her page asked for the table that had gone.
    press(bob, "Rematch: Ann")
    press(ann, "People")
    press(ann, "Accept: Bob")
    for page in (ann, bob):
        expect(page.locator(".felt")).to_have_attribute("data-ask", "toss")
