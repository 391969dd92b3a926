"""Words have a place of their own: on small screens nothing covers anything, or is cut off."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from crib.core.match import Length
from crib.table.prompts import Ask
from tests import windows
from tests.browser.playing import move, prompt

GEOMETRY = Path(__file__).with_name("geometry.js").read_text(encoding="utf-8")
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
SIZES = SHORT, LOW, TALL, WIDE = "320x560", "640x360", "360x640", "844x390"
LONG = "Wilhelmina Featherstonehaugh-Cholmondely", "Maximilian Bartholomew Montgomery-Smythe"
SMALLEST_CARD = 35
HINT = ".advice:has-text('Hint')"
ENGINE_LOADS_MS = 60_000


def resize(page, size):
    width, height = map(int, size.split("x"))
    page.set_viewport_size({"width": width, "height": height})


def faults(page):
    """Those that last: a change between two frames is laid out before it is painted."""

    def look():
        page.evaluate(PAINTED)
        return page.evaluate(GEOMETRY)

    return look() and look()


def check_at_every_size(page, also=lambda: None):
    for size in SIZES:
        resize(page, size)
        assert faults(page) == [], size
        also()


def check(page):
    """Gives where the felt lies."""
    assert faults(page) == []
    widths = page.locator(".piece").evaluate_all("all => all.map((card) => card.offsetWidth)")
    assert max(widths) >= SMALLEST_CARD
    return page.locator(".felt").bounding_box()


def enlarge_text(page):
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.evaluate("dispatchEvent(new Event('resize'))")


@pytest.mark.usefixtures("engine")
@pytest.mark.parametrize(
    ("size", "large", "wish"),
    [
        (TALL, True, {"match": Length(3)}),
        (LOW, False, {"opponent": "classic"}),
        (SHORT, False, {"table": "three", "counting": "muggins"}),
        (LOW, False, {"company": LONG[:1], "counting": "muggins", "hints": True}),
        (SHORT, True, {"company": (LONG[0], "", LONG[1]), "hints": True}),
        (WIDE, False, {"company": LONG, "hints": True}),
    ],
)
def test_nothing_is_covered_and_the_cards_stay_put_for_a_whole_deal(sit, size, large, wish):
    page, _ = sit(cuts="ask", **wish)
    resize(page, size)
    if large:
        enlarge_text(page)
    hint, hinted, felts = page.get_by_role("button", name="Hint"), set(), []
    while (asked := prompt(page)) and "Deal 2" not in page.text_content(".scores"):
        felts.append(check(page))
        if asked in ("toss", "play") and asked not in hinted:
            hint.click()
            if not hinted:
                page.get_by_role("button", name="Show the hint").click()
            hinted.add(asked)
            page.wait_for_selector(HINT, timeout=ENGINE_LOADS_MS)
            felts.append(check(page))
            move(page, lambda page, _: page.keyboard.press("Enter"))
        else:
            move(page)
    assert hinted == {"toss", "play"}
    assert all(felt == felts[0] for felt in felts)


def test_a_verdict_goes_with_the_next_answer(sit):
    def fifteen(update):
        return update.prompt.kinds and update.frames[-1].total == 15

    page, _ = sit(fifteen, counting="gentle")
    move(page)
    expect(page.locator(".verdict")).to_contain_text("missed")
    check_at_every_size(page)
    move(page)
    expect(page.locator(".verdict")).to_have_count(0)


def test_a_long_count_is_listed_whole(sit):
    def long_count(update):
        show = update.frames[-1].show
        return show and len(show.combinations) > 5

    page, window = sit(long_count, table="partners")
    listed = window.look().frames[-1].show.combinations
    entries = page.locator(".show-list li")
    expect(entries.locator("b")).to_have_text([str(each.points) for each in listed])
    expect(entries.locator(".small-card")).to_have_count(sum(len(each.cards) for each in listed))
    check_at_every_size(page, lambda: expect(entries.last).to_be_in_viewport(ratio=0.9))


@pytest.mark.parametrize(("seat", "table"), [(1, "standard"), (0, "three")])
def test_a_go_is_said_beside_the_cards(sit, seat, table):
    page, window = sit(
        lambda update: seat in update.frames[-1].gone, table=table, counting="muggins"
    )
    expect(page.locator(".label.go")).to_have_count(len(window.look().frames[-1].gone))
    check_at_every_size(page)


def test_notices_and_a_lost_server_cover_nothing(sit, console_errors):
    page, window = sit(Ask.TOSS, match=Length(3))
    for _ in range(2):
        prompt(page)
        move(page, lambda *_: windows.step(window))
    expect(page.locator(".notices p")).to_have_text("This game was played on in another window.")
    page.context.set_offline(True)
    expect(page.locator(".lost")).to_contain_text("not answering")

    def in_sight():
        expect(page.locator(".lost")).to_be_in_viewport(ratio=0.9)
        expect(page.locator(".facts .occasion")).to_contain_text("Best of 3: level")

    check_at_every_size(page, in_sight)
    page.close()
    assert all("net::ERR_" in error for error in console_errors)
    console_errors.clear()


def test_the_check_sees_words_on_the_cards_and_a_lost_button(sit):
    page, _ = sit(Ask.TOSS)
    prompt(page)
    assert faults(page) == []
    page.locator(".instruction").evaluate("(words) => words.style.translate = '0 -100px'")
    page.locator("#main").evaluate("(button) => button.style.translate = '0 30px'")
    found = "\n".join(faults(page))
    assert "overlaps instruction" in found
    assert "off the screen: main" in found
