"""No tap is swallowed, and no stray one decides anything. These are real touches, at real gaps."""

import pytest
from playwright.sync_api import expect

from crib.core.actions import Play
from crib.table.prompts import Ask
from crib.table.settings import PACE, TUTOR
from tests.browser.pages import button
from tests.browser.playing import PLAYABLE, move, play_until, presses_after, prompt, typing

GAPS_MS = (100, 300, 800, 1500)
LANDSCAPE = {"width": 640, "height": 360}
WATCH_REFUSALS = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (keyframes, options) {
    if (options?.id === "refusal") this.dataset.refused = "";
    return animate.call(this, keyframes, options);
  };
}"""


def tap(target):
    """Touch the middle of something, with no waiting for it to be ready. Gives the spot."""
    target.wait_for()
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    target.page.touchscreen.tap(*spot)
    return spot


def tap_again(page, spot, gaps=GAPS_MS):
    for gap in gaps:
        page.wait_for_timeout(gap)
        page.touchscreen.tap(*spot)


def cards_played(window):
    window.look()
    actions = [each.action for each in window.table.moves]
    return [each.card.code for each in actions if isinstance(each, Play) and each.seat == 0]


def before_a_count(update):
    """The other hand is on show, and the player counts next."""
    frame = update.frames[-1]
    return update.prompt.ask is Ask.GO_ON and frame.dealer == 0 and frame.show.seat == 1


# A harmless tap is always taken


def test_cut_go_on_and_next_deal_are_taken_as_soon_as_they_light(sit):
    page, _ = sit(Ask.CUT, cuts="ask")
    for gap, asked in zip((100, 100, 300, 100), ("cut", "go on", "go on", "go on"), strict=True):
        play_until(page, asked)
        page.wait_for_timeout(gap)
        move(page, lambda *_: tap(page.locator("#main")))
    assert prompt(page) == "toss"


@pytest.mark.parametrize("gap", [100, 440])
def test_hurry_finishes_the_count_and_the_next_tap_goes_on(sit, terminal, gap):
    page, _ = sit(Ask.GO_ON)
    terminal.settings[PACE] = "slow"
    page.reload()
    prompt(page)
    with page.expect_response("**/answer"):
        spot = tap(page.locator("#main"))
    tap(button(page, "Hurry"))
    assert prompt(page) == "go on"
    with page.expect_request("**/answer"):
        tap_again(page, spot, [gap])


def test_a_card_tapped_during_the_computers_turn_is_played_once(sit, terminal):
    page, window = sit(lambda update: update.prompt.ask is Ask.PLAY and not update.frames[-1].pile)
    terminal.settings[PACE] = "slow"
    page.reload()
    prompt(page)
    first, second = page.locator(PLAYABLE).evaluate_all("c => c.map(c => c.dataset.card)")[:2]
    before = cards_played(window)
    tap(page.locator(f"[data-card='{first}']"))
    page.wait_for_timeout(300)
    tap_again(page, tap(page.locator(f"[data-card='{second}']")), [450, 300])
    prompt(page)
    assert cards_played(window) == [*before, first, second]


def test_a_toss_is_made_as_fast_as_the_player_likes(sit):
    page, _ = sit(Ask.TOSS)
    prompt(page)
    for target in (page.locator(PLAYABLE).first, page.locator(PLAYABLE).last, "#main"):
        tap(page.locator(target) if isinstance(target, str) else target)
    expect(page.locator(".hand button")).to_have_count(4)


def test_a_card_moves_before_the_server_answers(sit):
    page, _ = sit(Ask.PLAY)
    prompt(page)
    held = []
    page.route("**/answer", lambda request: held.append(request))
    name = page.locator(f"{PLAYABLE} .card").first.get_attribute("aria-label")
    tap(page.locator(PLAYABLE).first)
    expect(page.get_by_role("group", name="On the table").get_by_label(name)).to_be_visible()
    expect(page.locator(".hand button")).to_have_count(3)
    held[0].continue_()
    prompt(page)


# What decides never appears under the finger


def test_no_run_of_taps_plays_two_cards(sit):
    page, window = sit(Ask.PLAY)
    prompt(page)
    tap_again(page, tap(page.locator(PLAYABLE).nth(1)))
    assert prompt(page) == "play"
    assert len(cards_played(window)) == 1


def test_no_run_of_taps_after_a_toss_shows_the_next_hand(sit):
    page, _ = sit(Ask.TOSS, company=("Bob",))
    move(page)
    typing("1", "2")(page, "toss")
    tap_again(page, tap(page.locator("#main")))
    assert prompt(page) == "hand over"
    expect(page.locator(".hand button")).to_have_count(0)


def test_the_button_that_shows_a_hand_moves_away_from_a_tap_in_its_place(sit):
    page, _ = sit(Ask.TOSS, company=("Bob",))
    prompt(page)
    spot = tap(page.locator("#main"))
    page.wait_for_selector("[data-ask=toss]")
    typing("1", "2")(page, "toss")
    held = []
    page.route("**/answer", lambda request: held.append(request), times=1)
    tap(page.locator("#main"))
    tap_again(page, spot, [100])
    held[0].continue_()
    assert prompt(page) == "hand over"
    tap_again(page, spot, [100, 300])
    assert prompt(page) == "hand over"


@pytest.mark.parametrize("first", ["go on", "claim", "call"])
def test_no_run_of_taps_answers_the_next_question(sit, first):
    def before_a_question(update):
        playing = update.prompt.ask == first and update.frames[-1].total < 21
        return before_a_count(update) if first == "go on" else playing

    page, window = sit(before_a_question, counting="muggins", table="standard")
    prompt(page)
    spots = []
    move(page, lambda *_: spots.append(tap(page.locator("#main"))))
    window.look()
    version = window.version
    tap_again(page, *spots, GAPS_MS if first == "claim" else [100, 300])
    window.look()
    assert window.version == version


@pytest.mark.usefixtures("engine")
def test_no_run_of_taps_answers_the_tutor(sit, terminal):
    terminal.settings[TUTOR] = "on"
    page, _ = sit(Ask.TOSS, opponent="club")
    typing("3", "5")(page, prompt(page))
    spot = tap(page.locator("#main"))
    button(page, "Make that move anyway").wait_for()
    tap_again(page, spot, [100, 800])
    button(page, "Make that move anyway").tap()
    expect(page.locator(".hand button")).to_have_count(4)


@pytest.mark.parametrize("landscape", [False, True])
def test_no_run_of_taps_abandons_a_game(sit, landscape):
    page, _ = sit(Ask.PLAY)
    if landscape:
        page.set_viewport_size(LANDSCAPE)
    prompt(page)
    button(page, "Menu").tap()
    button(page, "Abandon game").hover()
    tap_again(page, tap(button(page, "Abandon game")), [100, 300, 800])
    expect(button(page, "Abandon the game")).to_be_visible()


@pytest.mark.usefixtures("engine")
@pytest.mark.parametrize("ask", [Ask.TOSS, Ask.PLAY])
def test_a_second_tap_does_not_fall_through_a_dialog(sit, ask):
    page, window = sit(ask)
    prompt(page)
    version = window.version
    button(page, "Hint").tap()
    button(page, "Show the hint").hover()
    spot = tap(button(page, "Show the hint"))
    page.wait_for_selector(".advice", timeout=60_000)
    tap_again(page, spot, [100, 300])
    assert window.look().prompt.ask is ask
    assert window.version == version


# A press that is refused reacts


def test_a_card_that_does_not_fit_shakes_and_says_why(sit):
    def too_high(update):
        playable = update.prompt.playable
        return playable and len(playable) < len(update.frames[-1].held)

    page, _ = sit(too_high)
    prompt(page)
    page.evaluate(WATCH_REFUSALS)
    tap(page.locator(".hand .dim").first)
    expect(page.locator(".hand [data-refused]")).to_have_count(1)
    expect(page.locator(".instruction")).to_contain_text("does not fit")


def test_pass_to_is_plain_words_and_a_tap_on_it_points_to_the_button(sit):
    page, _ = sit(Ask.HAND_OVER, company=("Bob",))
    words = page.locator(".hand-over")
    expect(words).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(words).to_have_css("border-top-width", "0px")
    page.evaluate(WATCH_REFUSALS)
    tap(words)
    expect(page.locator("#main[data-refused]")).to_contain_text("show my cards")


# Keys


def test_enter_never_shows_a_hand(sit):
    page, _ = sit(Ask.TOSS, company=("Bob",))
    move(page)
    move(page)
    page.keyboard.press("Enter")
    expect(page.locator(".instruction")).to_have_text("Press S to show your cards.")


def test_a_doubled_enter_answers_no_question_and_a_claim_of_nothing_asks_first(sit, axe):
    page, _ = sit(before_a_count, counting="muggins")
    move(page)
    page.evaluate(WATCH_REFUSALS)
    with presses_after(page, 300):
        page.keyboard.press("Enter")
    expect(page.locator("#main[data-refused]")).to_have_text("Claim 0")
    page.keyboard.press("Enter")
    with presses_after(page, 300):
        typing(*["Enter"] * 5)(page, "claim")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing in your hand?")
    axe(page)
    button(page, "Claim nothing").tap()
    expect(page.locator(".verdict")).to_contain_text("missed")


def test_a_second_take_back_asks_first(sit):
    page, _ = sit(Ask.TOSS)
    move(page)
    move(page)
    page.keyboard.press("u")
    move(page, lambda *_: button(page, "Take it back").tap())
    page.keyboard.press("u")
    expect(page.get_by_role("dialog")).to_contain_text("Take back another move?")


def test_points_are_stepped_typed_and_claimed_without_waiting(sit):
    page, _ = sit(lambda update: update.prompt.countable, counting="gentle")
    prompt(page)
    for name in ("more", "more", "more", "more", "fewer"):
        tap(button(page, f"One point {name}"))
    expect(page.locator("#main")).to_have_text("Claim 3")
    with presses_after(page, 50), page.expect_request("**/answer") as sent:
        typing("1", "1", "Enter")(page, "claim")
    assert sent.value.post_data_json["points"] == 11


def test_enter_goes_back_to_the_game_and_up_scrolls_the_log(sit):
    def late(update):
        return update.frames[-1].deal == 4 and update.prompt.ask is Ask.GO_ON

    page, _ = sit(late, size="desktop")
    prompt(page)
    for name in ("Menu", "Close"):
        button(page, name).click()
    expect(page.locator("#main")).to_be_focused()
    for opener, log in (([], ".side .log"), (["l"], ".dialog-body")):
        typing(*opener)(page, None)
        foot = page.locator(log).evaluate("log => log.scrollTop")
        page.keyboard.press("ArrowUp")
        assert page.locator(log).evaluate("log => log.scrollTop") < foot
