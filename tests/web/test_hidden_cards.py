"""The answers of a whole game are searched for cards that the player has not yet seen.

The table is searched at every move. So is every other route for one deal, and after that once for
each kind of question in a deal. Between people, only the holder of the screen is shown a hand.

Earlier deals held the same cards, so a card may be named as often as it was before this deal.
"""

import json
import re
from collections import Counter
from dataclasses import fields, is_dataclass
from functools import lru_cache

import pytest
from starlette.datastructures import QueryParams

from crib.api import play
from crib.api.routes import ROUTES
from crib.core.cards import PACK
from crib.core.errors import CribError
from crib.core.events import DealEnded, Dealt, Drew, LaidDown, Played, Showed, StarterCut
from crib.core.shuffle import Seal
from crib.features import REPORTS
from crib.storage import games, moves
from crib.web import http
from tests.web.playing import answer, answer_until, last_seen, next_answer, sit


def takes_game(route):
    return is_dataclass(route.takes) and "game" in [field.name for field in fields(route.takes)]


SEED = 98765432109876543210
# A backup is the data folder itself, for its owner. tests/friends has what a guest gets.
GETS = [
    f"{path}?game=1" if takes_game(route) else path
    for (method, path), route in ROUTES.items()
    if method == "GET"
    and path not in ("/api/report", "/api/backup", "/api/rivalry", "/api/review/why")
    and not path.startswith(("/api/club", "/api/night", "/api/standings"))
] + [f"/api/report?game=1&name={name}" for name in REPORTS]
GETS.append("/api/rivalry?against=expert")
TABLE = "/api/table?game=1"
SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))
RANKS = "ace two three four five six seven eight nine ten jack queen king"
RANK_CODES = dict(zip(RANKS.split(), "A23456789TJQK", strict=True)) | {"10": "T"}
AS_CODES = re.compile(r"(?<![A-Z])(10|[A2-9TJQK])([CDHS♣♦♥♠])(?![a-z]{2})")
IN_WORDS = re.compile(r"(\w+) of (clubs|diamonds|hearts|spades)")
WHOLE_DECK = re.compile(r"(?:[A2-9TJQK][CDHS]){6,}")
RANDOM_KEY = re.compile(r"#/(?:join|me)/[\w-]+")


@lru_cache(maxsize=256)
def cards_named(text):
    text = RANDOM_KEY.sub("", text)  # A link's key may spell a card by chance.
    text = WHOLE_DECK.sub(lambda run: " ".join(re.findall("..", run[0])), text)
    named = AS_CODES.findall(text)
    if re.search("clubs|diamonds|hearts|spades", text):
        named += [(rank.lower(), suit[0].upper()) for rank, suit in IN_WORDS.findall(text)]
    return Counter(RANK_CODES.get(rank, rank) + SUITS.get(suit, suit) for rank, suit in named)


@lru_cache(maxsize=256)
def letters(text):
    return re.sub(r"\W+", "", text)


def truth(db):
    """From the file: the deals begun and over, the cards that all have seen, and the game."""
    stored = games.get_game(db, 1)
    made = moves.load_moves(db, stored)
    dealt, over, seen, drawn = 0, 0, set(), set()
    for event in moves.events_of(made):
        match event:
            case Dealt():
                dealt, seen = dealt + 1, set()
            case Drew(_, card):
                drawn.add(card)
            case StarterCut(_, card) | Played(_, card):
                seen.add(card)
            case Showed() | LaidDown():
                seen.update(event.cards)
            case DealEnded():
                over, seen = over + 1, set(PACK)
    return dealt, over, codes(seen | drawn), made[-1].game if made else stored.setup.start()


def codes(cards):
    return {card.code for card in cards}


def get(home, address):
    """The body that the server sends, without the test client, which takes longer than a route."""
    path, _, query = address.partition("?")
    try:
        response = http.call_route(home, ROUTES["GET", path], QueryParams(query))
    except CribError as error:
        response = http.refusal(error)
    return response.body.decode()


def questions_about(game, move, players):
    """Each request that asks the coach about one move of a game."""
    for player in players:
        asked = {"game": game, "move": move, "cards": "5", "player": player}
        yield "GET", "/api/review/why", {"params": asked}
    yield "GET", "/api/report", {"params": {"name": "habits", "choice": f"{game}-{move}"}}
    yield "POST", "/api/analyser/puzzle", {"json": {"id": f"GAME-{game}-{move}"}}


def watch_a_game(client, deals=None, closely=1, **wish):
    """Return how many deals were played and watched."""
    view, before, searched = sit(client, **wish), {}, set()
    answers = {}
    while True:
        dealt, over, seen, game = truth(client.home.db)
        ask, seat = view["prompt"]["ask"], view["prompt"]["seat"]
        own = codes(game.dealt[seat]) if dealt else set()
        if not view["shared"]:
            seen |= own
        elif ask == "play" and len(game.view(seat).hand) == 1:
            seen |= codes(game.view(seat).hand)  # A last card is played with no hand-over.
        closer = over < closely or dealt == over or (dealt, over, ask) not in searched
        searched.add((dealt, over, ask))
        holders = range(len(view["seats"])) if view["shared"] else ()
        held = {f"{TABLE}&holder={holder}": holder for holder in holders}
        for path in (*(GETS if closer else [TABLE]), *held):
            answers[path] = get(client.home, path)
        held["move"] = view["holder"]
        sealed = [Seal.of(SEED, number) for number in (over + 1, over + 2)]
        secrets = [seal.salt for seal in sealed] + ([] if ask == "over" else [str(SEED)])
        secrets += ["".join(card.code for card in seal.deck[:6]) for seal in sealed]
        for path, text in answers.items():
            named = cards_named(text)
            allowed = seen | own if held.get(path) == seat else seen
            early = set(named - before.get(path, Counter())) - allowed
            assert not early, f"{path} names {sorted(early)} at version {view['version']}"
            if path != "move" and dealt == over:
                before[path] = named
            bare = letters(text)
            assert not [secret for secret in secrets if secret in bare], f"{path} tells a secret"
        if ask == "over" or over == deals:
            return over
        response = client.post("/api/table/answer", json=next_answer(view))
        assert response.status_code == 200, response.text
        answers, holder = {"move": response.text}, response.json()["holder"]
        view = json.loads(get(client.home, f"{TABLE}&holder={'' if holder is None else holder}"))


@pytest.mark.exhaustive
@pytest.mark.timeout(300)
def test_no_answer_in_a_whole_game_names_a_hidden_card(open_client, engine):
    client = open_client(player="Ann", opponent="expert", seed=SEED)
    assert watch_a_game(client, table="short", match="best of 3") > 2
    for path in GETS:
        served = client.get(path)
        # One needs a code, and the other a host.
        status = 400 if path in ("/api/table/code", "/api/tables/remarks?game=1") else 200
        assert (served.status_code, served.text) == (status, get(client.home, path)), path
    assert str(SEED) in client.get("/api/export").text


@pytest.mark.parametrize("name", ["partners", "five-card"])
def test_no_answer_names_a_hidden_card_where_players_count(open_client, name):
    client = open_client(player="Ann", opponent="novice", seed=SEED)
    assert watch_a_game(client, deals=1, closely=0, table=name, counting="muggins") == 1


@pytest.mark.parametrize(
    ("wish", "deals"),
    [
        ({"company": ["Bob"], "hints": True}, 2),
        ({"company": ["Bob", "Cy"], "counting": "muggins"}, 1),
        ({"company": ["", "Cy"], "table": "partners"}, 1),
    ],
)
def test_no_answer_names_a_hidden_card_between_people(open_client, engine, wish, deals):
    client = open_client(player="Ann", opponent="novice", seed=SEED)
    assert watch_a_game(client, deals=deals, closely=0, **wish) == deals


def test_no_request_gets_a_hand_before_the_hand_over(open_client):
    client = open_client(player="Ann", opponent="novice", seed=SEED)
    view = answer_until(client, sit(client, company=["Bob"], hints=True), "hand over")
    _, _, seen, _ = truth(client.home.db)
    other = 1 - view["prompt"]["seat"]
    known = {"game": 1, "version": view["version"], "holder": other}
    # An empty answer is the hand-over itself, and abandoning would end the search.
    asking = ("answer", "abandon")
    for (method, path), route in ROUTES.items():
        if method == "POST" and takes_game(route) and not path.endswith(asking):
            body = {f.name: known[f.name] for f in fields(route.takes) if f.name in known}
            assert set(cards_named(client.post(path, json=body).text)) <= seen, path
    hand = answer(client, view)["frames"][-1]["hand"]
    assert len(hand) == 6
    toss = last_seen(view) | {"holder": other, "cards": hand[:2]}
    assert client.post("/api/table/answer", json=toss).status_code == 400


@pytest.mark.parametrize("company", [[], ["Bob"]], ids=["the computer", "a shared screen"])
def test_the_coach_opens_no_move_of_the_deal_in_play(open_client, company):
    client = open_client(player="Ann", opponent="novice", seed=SEED)
    view = answer_until(client, sit(client, company=company), "play")
    for move in range(view["version"] + 1):
        for method, path, options in questions_about(1, move, ("Ann", *company)):
            response = client.request(method, path, **options)
            assert response.status_code == 400, (path, response.text)
            assert not cards_named(response.text), path


@pytest.mark.parametrize("spell", ["{code}", "{shown}", "the {rank} of {suit}"])
def test_the_search_would_find_a_leak(open_client, monkeypatch, spell):
    card = Seal.of(SEED, 1).deck[-1]
    rank = RANKS.split()[card.rank - 1]
    suit = next(
        s for s in ("clubs", "diamonds", "hearts", "spades") if s[0] == card.code[1].lower()
    )
    leak = spell.format(code=card.code, shown=str(card), rank=rank, suit=suit)
    client, honest = open_client(player="Ann", opponent="club", seed=SEED), play.describe

    def leaky(session, stored):
        about = honest(session, stored)
        is_dealt = client.home.tables.get(1).game.deal_number > 0
        return about._replace(label=leak) if is_dealt else about

    monkeypatch.setattr(play, "describe", leaky)
    with pytest.raises(AssertionError, match=f"names \\['{card.code}'\\]"):
        watch_a_game(client, deals=1)
