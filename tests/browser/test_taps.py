"""No stray tap or key decides anything, and quick ones that are meant all count."""

import pytest
from playwright.sync_api import expect

from crib.features.play_on.start import FromScore
from crib.table.prompts import Ask
from crib.table.settings import TUTOR
from tests import windows
from tests.browser.pages import button
from tests.browser.playing import PLAYABLE, move, play_until, presses_after, prompt, typing

SLOW_DOUBLE = 600
# Whatever is named comes to lie under the finger, however the page is laid out.
PUT_UNDER = """(node, [x, y]) => {
  const box = node.getBoundingClientRect();
  node.style.transform = `translate(${x - box.x - 12}px, ${y - box.y - 20}px)`;
  for (let up = node; up; up = up.parentElement) up.style.overflow = "visible";
  Object.assign(node.style, { zIndex: 999, transition: "none" });
}"""
HEAR = """() => {
  window.heard = [];
  for (const kind of ["click", "keydown"]) document.addEventListener(kind, () => heard.push(kind));
}"""


def tap(target):
    """Gives the spot."""
    target.wait_for()
    box = target.bounding_box()
    target.tap(position={"x": 12, "y": 20})
    return box["x"] + 12, box["y"] + 20


def is_ignored(page, press, after=SLOW_DOUBLE):
    page.evaluate(HEAR)
    with presses_after(page, after):
        press()
    return not page.evaluate("heard.length")


def tap_is_ignored(target, spot, after=SLOW_DOUBLE):
    target.evaluate(PUT_UNDER, spot)
    assert target.evaluate("(n, at) => n.contains(document.elementFromPoint(...at))", spot)
    ignored = is_ignored(target.page, lambda: target.page.touchscreen.tap(*spot), after)
    target.page.evaluate("for (const n of document.querySelectorAll('*')) n.style.transform = ''")
    return ignored


def enter_is_ignored(page, after=SLOW_DOUBLE):
    return is_ignored(page, lambda: page.keyboard.press("Enter"), after)


def double_is_ignored(page, by):
    """Press the main button, and again when the next prompt is up."""
    main, spots = page.locator("#main"), []
    if by == "key":
        move(page, typing("Enter"))
        return enter_is_ignored(page)
    move(page, lambda *_: spots.append(tap(main)))
    return tap_is_ignored(main, *spots)


def before_a_count(update):
    """The other hand is on show, and the player counts next."""
    frame = update.frames[-1]
    return update.prompt.ask is Ask.GO_ON and frame.dealer == 0 and frame.show.seat == 1


@pytest.mark.usefixtures("engine")
@pytest.mark.parametrize("after", [180, SLOW_DOUBLE])
def test_a_second_tap_does_not_overrule_the_tutor(sit, terminal, after):
    terminal.settings[TUTOR] = "on"
    page, _ = sit(Ask.TOSS, opponent="club")
    typing("3", "5")(page, prompt(page))
    spot = tap(page.locator("#main"))
    anyway = button(page, "Make that move anyway")
    assert tap_is_ignored(anyway, spot, after)
    anyway.tap()
    expect(page.locator(".hand button")).to_have_count(4)


def test_no_run_of_taps_abandons_a_game(sit):
    page, _ = sit(Ask.PLAY)
    page.set_viewport_size({"width": 640, "height": 360})
    prompt(page)
    button(page, "Menu").tap()
    page.get_by_role("link", name="Rules").wait_for()
    button(page, "Abandon game").scroll_into_view_if_needed()
    spot = tap(button(page, "Abandon game"))
    for _ in range(6):
        assert tap_is_ignored(button(page, "Abandon the game"), spot)


def test_a_second_tap_does_not_fall_through_a_dialog_or_a_page(sit):
    page, _ = sit(Ask.PLAY)
    prompt(page)
    button(page, "Pace").tap()
    spot = tap(button(page, "Done"))
    assert tap_is_ignored(page.locator(PLAYABLE).first, spot)
    page.keyboard.press("m")
    page.get_by_role("link", name="Rules").wait_for()
    spot = tap(page.get_by_role("link", name="Settings"))
    page.wait_for_selector(".page-settings input")
    assert tap_is_ignored(page.get_by_role("link", name="Back to the table"), spot)


@pytest.mark.parametrize("by", ["tap", "key"])
def test_going_on_twice_does_not_claim_and_a_claim_of_nothing_asks_first(sit, axe, by):
    page, window = sit(before_a_count, counting="muggins")
    prompt(page)
    assert double_is_ignored(page, by)
    expect(page.locator("#main")).to_have_text("Claim 0")
    for answer in ("Count again", "Claim nothing"):
        assert window.look().prompt.ask is Ask.CLAIM
        page.tap("#main") if by == "tap" else page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text("Nothing in your hand?")
        axe(page)
        button(page, answer).tap()
    expect(page.locator("#spoken")).to_contain_text("missed")


def test_pegging_nothing_is_one_tap(sit):
    page, _ = sit(lambda update: update.prompt.kinds, counting="gentle")
    prompt(page)
    with page.expect_request("**/answer") as sent:
        button(page, "Claim 0").tap()
    assert sent.value.post_data_json["points"] == 0


@pytest.mark.parametrize("by", ["button", "cloth", "key"])
def test_a_press_meant_for_hurry_does_not_answer_what_has_just_been_asked(sit, by):
    page, window = sit(Ask.PLAY)
    prompt(page)
    # No press of the page's own leads to this prompt.
    windows.until(window, Ask.GO_ON)
    page.wait_for_selector("[data-ask='go on']")
    press = {
        "button": page.locator("#main").tap,
        "cloth": lambda: page.tap(".felt", position={"x": 3, "y": 3}),
        "key": lambda: page.keyboard.press("Enter"),
    }[by]
    assert is_ignored(page, press, after=300)
    assert is_ignored(page, press)
    assert not is_ignored(page, press, after=800)


def test_a_button_that_changes_under_a_resting_finger_is_not_pressed(sit):
    page, window = sit(Ask.PLAY, size="desktop")
    prompt(page)
    page.hover("#main")
    page.mouse.down()
    windows.until(window, Ask.GO_ON)
    page.wait_for_selector("[data-ask='go on']")
    assert is_ignored(page, page.mouse.up)


def test_whoever_goes_on_pressing_gets_through(sit):
    page, _ = sit(Ask.GO_ON)
    move(page)
    assert [enter_is_ignored(page) for _ in range(4)] == [True, True, True, False]


def test_enter_to_hurry_leaves_the_result_up_and_it_leads_on(sit):
    page, _ = sit(start=FromScore("118-119", dealer=True))
    play_until(page, "over")
    expect(button(page, "Next game").and_(page.locator("dialog *"))).to_be_focused()
    assert enter_is_ignored(page, after=900)
    assert all(enter_is_ignored(page, after=300) for _ in range(12))
    page.keyboard.press("Enter")
    expect(page.locator(".score b")).to_have_text(["0", "0"])


@pytest.mark.parametrize("by", ["tap", "key"])
def test_a_doubled_toss_does_not_take_the_hand_over(sit, by):
    page, _ = sit(Ask.TOSS, company=("Bob",))
    move(page)
    typing("1", "2")(page, "toss")
    assert double_is_ignored(page, by)
    assert prompt(page) == "hand over"


def test_a_card_that_slides_under_the_finger_is_not_played(sit):
    page, _ = sit(Ask.PLAY)
    spots = []
    move(page, lambda *_: spots.append(tap(page.locator(PLAYABLE).first)))
    assert prompt(page) == "play"
    assert tap_is_ignored(page.locator(PLAYABLE).first, spots[0])


def test_a_doubled_shortcut_takes_back_one_move(sit):
    page, _ = sit(Ask.TOSS)
    move(page)
    page.keyboard.press("u")
    move(page, lambda *_: button(page, "Take it back").tap())
    move(page)
    move(page)
    move(page, typing("u"))
    assert is_ignored(page, lambda: page.keyboard.press("u"))


def test_a_toss_is_made_as_fast_as_the_player_likes(sit):
    page, _ = sit(Ask.TOSS)
    prompt(page)
    first, second = (page.locator(PLAYABLE).nth(at) for at in (0, 1))
    edge = first.bounding_box()["width"] * 0.7
    first.tap(position={"x": edge, "y": 20})
    with presses_after(page, 100):
        first.tap(position={"x": edge, "y": 20})
        second.tap(position={"x": 12, "y": 20})
        expect(page.locator(".hand .marked")).to_have_count(2)
        page.tap("#main")
    expect(page.locator(".hand button")).to_have_count(4)


def test_points_are_stepped_typed_and_claimed_without_waiting(sit):
    page, _ = sit(lambda update: update.prompt.countable, counting="gentle")
    prompt(page)
    button(page, "One point more").tap()
    with presses_after(page, 50):
        for name in ("more", "more", "more", "fewer"):
            button(page, f"One point {name}").tap()
        expect(page.locator("#main")).to_have_text("Claim 3")
        with page.expect_request("**/answer") as sent:
            typing("1", "1", "Enter")(page, "claim")
    assert sent.value.post_data_json["points"] == 11


def test_enter_goes_back_to_the_game_and_the_focus_stays_in_sight(sit):
    page, _ = sit(Ask.PLAY, size="desktop")
    prompt(page)
    for names in (["Pace", "Done"], ["Sound"]):
        for name in names:
            button(page, name).click()
        expect(page.locator("#main")).to_be_focused()
    move(page)
    expect(page.locator("#main:focus-visible")).to_be_visible()


def test_up_scrolls_the_log(sit):
    page, _ = sit(lambda update: update.frames[-1].deal == 4, size="desktop")
    prompt(page)
    for opener, log in (([], ".side .log"), (["l"], ".dialog-body")):
        typing(*opener)(page, None)
        foot = page.locator(log).evaluate("log => log.scrollTop")
        page.keyboard.press("ArrowUp")
        assert page.locator(log).evaluate("log => log.scrollTop") < foot
