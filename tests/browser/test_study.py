"""The review, practice and the analyser, used as a player would."""

import re

from playwright.sync_api import expect

from crib.table.prompts import Ask
from tests.browser.pages import (
    ENGINE_MS,
    MARKUP,
    button,
    game_on,
    link,
    play_until,
)
from tests.web.history import add_games


def test_a_review_and_a_puzzle_are_played_on_from(home, server, open_page):
    add_games(home, 1)
    page = open_page(f"{server.url}/#/review/1")
    button(page, "Later").click(timeout=ENGINE_MS)
    button(page, "Play on from here").click()
    assert not game_on(page)["about"]["counts"]
    page.goto(f"{server.url}/#/practice/toss")
    expect(page.locator(".pick")).to_have_count(6, timeout=ENGINE_MS)
    hand = page.locator(".pick .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")
    button(page, "Play on from here").click()
    assert game_on(page)["game"] == 3
    for name in hand:
        expect(page.locator("#table").get_by_role("button", name=name)).to_be_visible()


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


def test_a_review_leads_to_its_worst_mistakes_and_a_reload_keeps_the_place(visit):
    page = visit("review/1")
    listed = page.locator(".ways button")
    expect(listed.first).to_be_visible(timeout=ENGINE_MS)
    worst, second = (re.search(r"[\d.]+%", words)[0] for words in listed.all_inner_texts()[:2])
    listed.nth(1).click()
    expect(page.locator(".verdict")).to_contain_text(second)
    page.reload()
    expect(page.locator(".verdict")).to_contain_text(second)
    button(page, "Summary").click()
    button(page, "Worst mistake").click()
    expect(page.locator(".verdict")).to_contain_text(worst)
    button(page, "Next worst").click()
    expect(page.locator(".verdict")).to_contain_text(second)


def test_a_game_between_people_is_listed_once_and_read_as_each(home, server, open_page, sound):
    play_until(home, Ask.OVER, company=(MARKUP,))
    play_until(home, Ask.OVER, company=("Bea", "Cy"))
    page = open_page(f"{server.url}/#/games", "phone")
    names = [re.compile("Ann against Bea and Cy"), re.compile(f"Ann against {MARKUP}")]
    expect(page.locator(".games li")).to_have_text(names)
    link(page, "Review, game 1").click()
    expect(link(page, "As Ann")).to_have_attribute("aria-current", "page", timeout=ENGINE_MS)
    link(page, f"As {MARKUP}").click()
    expect(link(page, f"As {MARKUP}")).to_have_attribute("aria-current", "page")
    button(page, "Later").click()
    sound(page)
    button(page, "Play on from here").click()
    assert game_on(page)["about"]["company"] == "Ann against Club"
