"""From the same seeds, the computer plays the same cards as the release did."""

import hashlib
import random

import pytest

import crib as api

NAMES = """AmbiguousCardsError Card CribError GameResult IllegalActionError InvalidCardsError
InvalidRulesError Item Kind Phase Player Score View make_player parse_cards play_game score_hand
score_play"""
VIEW = "phase seat dealer owns_crib scores hand playable tossed held starter pile total plays"


class Watched(api.Player):
    def __init__(self, name, choices):
        self.player, self.choices = api.make_player(name), choices

    def choose(self, view):
        assert all(hasattr(view, name) for name in VIEW.split())
        cards = self.player.choose(view)
        self.choices.append("".join(sorted(card.code for card in cards)))
        return cards

    def observe(self, deal, seat):
        self.player.observe(deal, seat)


@pytest.mark.parametrize(
    ("name", "rival", "roll"),
    [
        ("expert", "club", 0.1),
        ("expert", "classic", 0.5),
        ("expert", "expert", 0.9),
        ("classic", "club", 0.5),
    ],
)
def test_every_choice_through_the_python_api(pins, monkeypatch, name, rival, roll):
    choices = []
    tables = {seed: [Watched(each, choices) for each in (name, rival)] for seed in range(4)}
    # `make_player` takes no seed, and the expert picks by chance among near-equal cards.
    monkeypatch.setattr(random.Random, "random", lambda _: roll)
    results = [api.play_game(players, seed=seed) for seed, players in tables.items()]
    signature = {
        "results": [[each.winner, *each.scores, each.skunk, each.seed] for each in results],
        "choices": len(choices),
        "sha256": hashlib.sha256(" ".join(choices).encode()).hexdigest(),
    }
    pins.same(f"{name} against {rival}", signature)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "options",
    [
        "--opponent expert",
        "--opponent classic",
        "--opponent club --table short --count muggins",
        "--opponent expert --table five-card --count gentle",
        *(f"--opponent expert --table {table}" for table in ("three", "partners", "lowball")),
    ],
)
def test_a_seeded_live_game(crib, pins, options):
    """In a second game `classic` goes by what it has learned. Automatic moves are not scouted."""
    games = 1 if "--table" in options else 2
    crib.play(f"--player Ada --seed 121 {options}", games=games)
    pins.same(f"play {options}", [crib.moves(number + 1) for number in range(games)])


@pytest.mark.parametrize("players", ["expert club", "novice random", "classic club --table three"])
def test_a_seeded_match_with_the_players_own_dice(crib, pins, players):
    result = crib.json(f"match {players} --games 6 --seed 7")
    del result["seconds"]
    pins.same(f"match {players}", result)


def test_the_public_names():
    assert set(NAMES.split()) <= set(api.__all__)
    assert api.parse_cards("5♥, ten of clubs") == (api.Card("5H"), api.Card("TC"))
    assert api.score_hand("5C 5D 5S JH", "5H").total == 29
    assert api.score_hand("2C 4C 6C 8C", "KD", crib=True).total == 0
    items = api.score_play("4C 6D", "5H").items
    assert [(item.kind, item.points) for item in items] == [("fifteen", 2), ("run", 3)]
    with pytest.raises(api.InvalidCardsError):
        api.parse_cards("5H 5H")
