"""The answers of a whole game are searched for cards that the player has not yet seen.

The table is searched at every move. So is every other route for two deals, and after that once for
each kind of question in a deal.

Earlier deals held the same cards, so a card may be named as often as it was before this deal.
"""

import re
from collections import Counter
from functools import lru_cache

import pytest

from crib.core.cards import PACK
from crib.core.events import DealEnded, Dealt, Drew, LaidDown, Played, Showed, StarterCut
from crib.core.seal import Seal
from crib.storage import games
from crib.web import table
from crib.web.app import api_routes
from tests.web.playing import choose, next_move

SEED = 98765432109876543210
GETS = [route.path for route in api_routes() if "GET" in route.methods]
SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))
RANKS = "ace two three four five six seven eight nine ten jack queen king"
RANK_CODES = dict(zip(RANKS.split(), "A23456789TJQK", strict=True)) | {"10": "T"}
AS_CODES = re.compile(r"(?<![A-Z])(10|[A2-9TJQK])([CDHS♣♦♥♠])(?![a-z]{2})")
IN_WORDS = re.compile(r"(\w+) of (clubs|diamonds|hearts|spades)")
WHOLE_DECK = re.compile(r"(?:[A2-9TJQK][CDHS]){6,}")


@lru_cache(maxsize=64)
def cards_named(text):
    text = WHOLE_DECK.sub(lambda run: " ".join(re.findall("..", run[0])), text)
    named = AS_CODES.findall(text)
    if re.search("clubs|diamonds|hearts|spades", text):
        named += [(rank.lower(), suit[0].upper()) for rank, suit in IN_WORDS.findall(text)]
    return Counter(RANK_CODES.get(rank, rank) + SUITS.get(suit, suit) for rank, suit in named)


def truth(db):
    """From the file, not the server: the deals begun and over, and the cards now hidden."""
    stored = games.get_game(db, 1)
    dealt, over, seen = 0, 0, set()
    for _, (_, events) in games.load_moves(db, stored):
        for event in events:
            match event:
                case Dealt():
                    dealt, seen = dealt + 1, set(event.hands[stored.seat])
                case Drew(_, card) | StarterCut(_, card) | Played(_, card):
                    seen.add(card)
                case Showed() | LaidDown():
                    seen.update(event.cards)
                case DealEnded():
                    over, seen = over + 1, set(PACK)
    return dealt, over, {card.code for card in PACK if card not in seen}


def watch_a_game(client, deals=None, closely=2):
    """Returns how many deals were watched."""
    db, before, answers = client.app.state.sitting.session.db, {}, {}
    searched = set()
    while True:
        response = client.get("/api/game")
        state, answers["/api/game"] = response.json(), response.text
        dealt, over, hidden = truth(db)
        moment = (dealt, over, state["turn"]["prompt"])
        if over < closely or dealt == over or moment not in searched:
            answers |= {path: client.get(path).text for path in GETS if path not in answers}
        searched.add(moment)
        ended = state["turn"]["prompt"] == "over"
        sealed = [Seal.of(SEED, number) for number in (over + 1, over + 2)]
        secrets = [seal.salt for seal in sealed] + ([] if ended else [str(SEED)])
        secrets += ["".join(card.code for card in seal.deck[:6]) for seal in sealed]
        for path, text in answers.items():
            named = cards_named(text)
            early = hidden & set(named - before.get(path, Counter()))
            assert not early, f"{path} names {sorted(early)} at move {state['move']}"
            if path in GETS and dealt == over:
                before[path] = named
            bare = re.sub(r"\W", "", text)
            assert not [secret for secret in secrets if secret in bare], f"{path} tells a secret"
        if ended or over == deals:
            return over
        answers = {"move": client.post("/api/game/move", json=next_move(state)).text}
        assert '"error"' not in answers["move"]


@pytest.mark.timeout(300)
def test_no_answer_in_a_whole_game_names_a_hidden_card(open_client, engine):
    client = open_client(player="Ann", opponent="expert", seed=SEED)
    choose(client, table="short", match="best of 3")
    assert watch_a_game(client) > 2
    assert {client.get(path).status_code for path in GETS} == {200}
    assert str(SEED) in client.get("/api/export").text


@pytest.mark.parametrize("name", ["partners", "five-card"])
def test_no_answer_names_a_hidden_card_where_players_count(open_client, name):
    client = open_client(player="Ann", opponent="novice", seed=SEED)
    choose(client, table=name, counting="muggins")
    assert watch_a_game(client, deals=1, closely=0) == 1


@pytest.mark.parametrize("spell", ["{code}", "{shown}", "the {rank} of {suit}"])
def test_the_search_would_find_a_leak(open_client, monkeypatch, spell):
    card = Seal.of(SEED, 1).deck[-1]
    rank = RANKS.split()[card.rank - 1]
    suit = next(
        s for s in ("clubs", "diamonds", "hearts", "spades") if s[0] == card.code[1].lower()
    )
    leak = spell.format(code=card.code, shown=str(card), rank=rank, suit=suit)
    honest = table.table
    monkeypatch.setattr(
        table, "table", lambda game, seen: honest(game, seen) | {"x": game.view.dealt and leak}
    )
    with pytest.raises(AssertionError, match=f"names \\['{card.code}'\\]"):
        watch_a_game(open_client(player="Ann", opponent="club", seed=SEED))
