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
    page = open_page(f"{server.url}/#/games/1/review")
    button(page, "Go through every deal").click(timeout=ENGINE_MS)
    button(page, "Play on from here").click()
    assert not game_on(page)["about"]["counts"]
    page.goto(f"{server.url}/#/practice/toss")
    expect(page.locator(".pick")).to_have_count(6, timeout=ENGINE_MS)
    hand = page.locator(".pick .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")
    button(page, "Play on from here").click()
    assert game_on(page)["game"] == 3
    for name in hand:
        expect(page.locator("#table").get_by_role("button", name=name)).to_be_visible()


def step_heading(page):
    return page.locator(".review-step h2")


def verdict(page):
    return page.locator(".review-step .notice")


def test_a_review_is_stepped_by_buttons_keys_and_the_graph(visit, sound):
    page = visit("games/1/review")
    page.get_by_text("Luck and skill, in figures").click(timeout=ENGINE_MS)
    expect(page.get_by_text("The cards dealt")).to_be_visible()
    moment = page.locator(".moment").first
    moment.get_by_text("Why not another move?").click()
    moment.locator(".list-row").nth(1).click()
    expect(moment.locator(".answer")).to_have_count(1)
    sound(page)
    button(page, "Go through every deal").click()
    expect(page.locator(".review-step .card")).to_have_count(12)
    page.keyboard.press("n")
    expect(verdict(page)).to_contain_text(re.compile("A (mistake|blunder)"))
    expect(verdict(page)).to_be_in_viewport()
    page.get_by_text("Why not another move?").click()
    expect(page.get_by_role("button", name="chosen")).to_be_visible()
    sound(page)
    for key in "sdd":
        page.keyboard.press(key)
    expect(step_heading(page)).to_contain_text("Deal 2.")
    page.keyboard.press("ArrowLeft")
    expect(step_heading(page)).to_contain_text("Deal 1.")
    page.locator(".chart").click()
    expect(step_heading(page)).to_contain_text(re.compile(r"Deal [3-9]\."))


def test_gold_marks_the_best_move_and_a_reload_keeps_the_place(home, server, open_page):
    def cards(selector):
        return page.locator(selector).evaluate_all("all => all.map(card => card.ariaLabel).sort()")

    add_games(home, 1)
    page = open_page(f"{server.url}/#/games/1/review")
    listed = page.locator(".mistake")
    page.get_by_text("All your mistakes").click(timeout=ENGINE_MS)
    costs = [float(re.search(r"([\d.]+)%", words)[1]) for words in listed.all_inner_texts()[:2]]
    worst, second = (f"about {round(cost)} more games in 100" for cost in costs)
    # A row says "tossed these, not those".
    named = [card.get_attribute("aria-label") for card in listed.nth(1).get_by_role("img").all()]
    listed.nth(1).click()
    expect(verdict(page)).to_contain_text(second)
    assert cards(".raised") == sorted(named[: len(named) // 2])
    assert cards(".shining") == sorted(named[len(named) // 2 :])
    page.reload()
    expect(verdict(page)).to_contain_text(second, timeout=ENGINE_MS)
    button(page, "Summary").click()
    button(page, "See the deal").first.click()
    expect(verdict(page)).to_contain_text(worst)
    button(page, "Next worst").click()
    expect(verdict(page)).to_contain_text(second)


def test_a_game_between_people_is_listed_once_and_read_as_each(home, server, open_page, sound):
    play_until(home, Ask.OVER, company=(MARKUP,))
    play_until(home, Ask.OVER, company=("Bea", "Cy"))
    page = open_page(f"{server.url}/#/games", "phone")
    expect(page.locator(".list-row bdi")).to_have_text(["Bea and Cy", MARKUP])
    page.get_by_role("link", name=MARKUP).click()
    link(page, "Review the game").click()
    expect(page.get_by_role("radio", name="As Ann")).to_be_checked(timeout=ENGINE_MS)
    page.get_by_role("radio", name=f"As {MARKUP}").click()
    expect(page.get_by_text(f"All {MARKUP}’s mistakes")).to_be_visible(timeout=ENGINE_MS)
    button(page, "Go through every deal").click()
    expect(page.get_by_text(f"{MARKUP}’s chance")).to_be_visible()
    sound(page)
    button(page, "Play on from here").click()
    assert game_on(page)["about"]["company"] == "Ann against Club"
