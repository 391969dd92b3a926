"""Asking "why not this?" on a phone."""

from playwright.sync_api import expect

from crib.table.prompts import Ask
from tests.browser.pages import ENGINE_MS, button
from tests.windows import view_of


def test_asking_why_not_after_a_hint_plays_no_card(sit):
    page, window = sit(Ask.TOSS)
    button(page, "Hint").click()
    button(page, "Show the hint").click()
    button(page, "Why?").click(timeout=ENGINE_MS)
    button(page, "Why not another move?").click()
    others = page.get_by_role("dialog", name="Why not another move?")
    expect(others.get_by_text("Why not ").filter(has_text=" and ")).to_have_count(14)
    others.locator("summary").first.click()
    expect(others.locator("details[open] > div > p").first).to_be_visible()
    button(others, "Close").click()
    button(page, "Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    window.refresh()
    assert not view_of(window).tossed


def test_a_toss_in_the_analysers_list_says_why_not(server, open_page):
    page = open_page(f"{server.url}/#/analyser", "phone")
    page.get_by_label("Six cards").fill("2S 5S 8S 10S 9D KC theirs")
    button(page, "Find the best toss").click()
    page.get_by_role("button", name="Why not this?").first.click(timeout=ENGINE_MS)
    expect(page.get_by_role("dialog")).to_contain_text("Keep the flush")
