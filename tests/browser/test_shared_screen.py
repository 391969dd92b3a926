"""Several people at one screen."""

import re

from playwright.sync_api import expect

from crib.table.settings import PACE
from tests.browser.playing import OUT_OF_SIGHT, PLAYABLE, move, prompt, typing, what_is_shown

RANKS = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
# The log tells of earlier deals, and so of any card. Each deal opens with a heading.
THIS_DEAL = """() => {
  const body = document.body.cloneNode(true);
  for (const line of body.querySelectorAll(".log p:has(~ .log-heading), svg > *")) line.remove();
  return body.innerHTML;
}"""


def cards_in(page, cards):
    """Those that are anywhere in the document, as a code, with a pip, or in words."""

    def spellings(rank, suit):
        figure, pip = rank.replace("T", "10"), "♣♦♥♠"["CDHS".index(suit)]
        words = f"{RANKS.get(rank, rank)} of {SUITS[suit]}"
        return rf"\b({rank}{suit}\b|{figure}{suit}\b|{figure}{pip}|{words})"

    markup = page.evaluate(THIS_DEAL)
    return {card for card in cards if re.search(spellings(*card.code), markup)}


def test_a_whole_game_between_two_people_shows_each_only_their_own_cards(sit, axe):
    page, window = sit(company=("Bob",), table="short")
    holder = None
    while (asked := prompt(page)) != "over":
        assert page.evaluate(OUT_OF_SIGHT) == []
        seat = window.look().prompt.seat
        game = window.table.game
        unplayed = [set(hand) - {card for _, card in game.view(0).plays} for hand in game.dealt]
        if asked == "hand over":
            assert not cards_in(page, unplayed[0] | unplayed[1])
            expect(page.locator(".hand-over bdi")).to_have_text(f"Pass to {('Ann', 'Bob')[seat]}")
            if holder is None:
                axe(page)
            holder = seat
        elif asked in ("toss", "play"):
            assert cards_in(page, unplayed[0] | unplayed[1]) <= unplayed[seat]
            assert cards_in(page, game.view(seat).hand) == set(game.view(seat).hand)
            assert page.get_by_role("button", name=re.compile("Hint|Take back")).count() == 0
        move(page)


def test_a_reload_goes_back_to_the_hand_over(sit, terminal):
    terminal.settings[PACE] = "brisk"
    page, _ = sit(company=("Bob", "Cy", "Di"))
    hidden = what_is_shown(page)
    page.get_by_role("button", name="show my cards").tap()
    expect(page.locator(PLAYABLE)).to_have_count(5)
    page.reload()
    assert prompt(page) == "hand over"
    assert what_is_shown(page) == hidden


def test_one_person_calls_muggins_on_another(sit):
    page, window = sit(lambda u: u.prompt.countable, company=("Bob",), counting="muggins")
    claimer, due = window.prompt().name, window.table.game.reckoning
    caller = {"Ann": "Bob", "Bob": "Ann"}[claimer]
    expect(page.locator(".instruction")).to_have_text(f"{claimer}, count your hand.")
    move(page, typing("0", "Enter"))
    expect(page.locator(".instruction")).to_contain_text(f"{caller}, nothing is claimed.")
    move(page, typing(*str(due.worth), "Enter"))
    expect(page.locator(".verdict")).to_contain_text(f"{caller} calls muggins for {due.worth}.")
    assert page.evaluate(OUT_OF_SIGHT) == []
