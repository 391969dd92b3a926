import random
from contextlib import closing
from functools import cache

import pytest

from crib.core.cards import PACK
from crib.core.events import Dealt, Pegged, Showed, Won, seen_by
from crib.core.game import Game
from crib.core.pegging import Pegging
from crib.core.rules import STANDARD
from crib.core.scoring import Item, Kind, hand_total
from crib.narration.remarks import Heckler, RemarkBook
from crib.narration.remarks.catalogue import catalogue
from crib.narration.remarks.heckler import REST
from crib.narration.remarks.occasions import occasions_of
from crib.players.classic import Classic
from crib.players.loop import moves
from crib.storage.play_history import open_play_history
from tests.support import cards

YOU, ME = 0, 1


@pytest.fixture
def db(home):
    with closing(open_play_history(home)) as db:
        db.query("PRAGMA synchronous = OFF")
        yield db


def at(*scores):
    return Game.new().view(YOU)._replace(scores=scores or (50, 50))


def showed(seat, codes, crib=False):
    *hand, starter = cards(codes)
    return Showed(seat, tuple(hand), starter, crib, hand_total(hand, starter, crib=crib))


def pegged(seat, points, kind=Kind.RUN):
    return Pegged(seat, (Item(kind, (), points),))


def show(seat, codes, crib=False):
    return at(), [showed(seat, codes, crib)], []


def play(leader, codes):
    """The last of these cards, played turn about."""
    pile = cards(codes)
    hands = [(*pile[(seat - leader) % 2 :: 2], PACK[seat]) for seat in (YOU, ME)]
    pegging, earlier, events = Pegging(tuple(hands), leader), [], []
    for card in pile:
        earlier += events
        pegging, events = pegging.play(card)
    return at(), events, earlier


def end(*scores, earlier=(), streak=0, last=()):
    won = Won(scores.index(121), scores, STANDARD.skunk(min(scores)))
    return at(*scores), [*last, won], earlier, streak


DEAL = Dealt(2, YOU, ())
PERFECT, NOTHING = "5C 5D 5H JS 5S", "2C 4D 6H 8S KS"
MOVES = [
    (show(YOU, PERFECT), "twenty-nine"),
    (show(ME, PERFECT, True), "my-twenty-nine"),
    (show(YOU, "4C 4D 5H 6S 6C"), "huge-hand"),
    (show(ME, "5C 5D 5H 5S KC"), "my-huge-hand"),
    (show(YOU, "6C 7D 8H 8S 9C"), "big-hand"),
    (show(ME, "6C 7D 8H 8S 9C"), "my-big-hand"),
    (show(YOU, "7C 7D 8H 8S KS"), ""),
    (show(YOU, "7C 7D 8H 8S KS", True), "big-crib"),
    (show(ME, "7C 7D 8H 8S KS", True), "my-big-crib"),
    (show(YOU, NOTHING), "zero-hand"),
    (show(ME, NOTHING), "my-zero-hand"),
    (show(YOU, NOTHING, True), "empty-crib"),
    (show(ME, NOTHING, True), "my-empty-crib"),
    (show(YOU, "2C 4C 6C JC KC"), "flush nobs"),
    (show(ME, "2C 4C 6C JC KC"), ""),
    ((at(), [pegged(YOU, 2, Kind.HEELS)], []), "heels"),
    ((at(), [pegged(ME, 2, Kind.HEELS)], []), "my-heels"),
    (play(YOU, "7C 8D"), "fed-fifteen"),
    (play(YOU, "5C KD"), "led-five fed-fifteen"),
    (play(ME, "2C 3D 5S 5H"), "took-fifteen"),
    (play(ME, "2C 3D KS"), "fed-fifteen"),
    (play(ME, "7C 7D 7S"), "paired-lead my-three-alike"),
    (play(YOU, "2C 7C 7D 7S"), "my-three-alike"),
    (play(YOU, "7C 7D 7S"), "three-alike"),
    (play(YOU, "7C 7D 7S 7H"), "four-alike"),
    (play(YOU, "2C 3D 4S 6H 5C"), "long-run"),
    (play(ME, "2C 3D 4S 6H 5C"), "my-long-run"),
    (play(ME, "KC 9D 8S 4H"), "thirty-one"),
    (play(YOU, "KC 9D 8S 4H"), "my-thirty-one"),
    ((at(60, 35), [DEAL], []), "far-ahead"),
    ((at(35, 60), [DEAL], []), "far-behind"),
    ((at(36, 60), [DEAL], []), ""),
    ((at(120, 99), [pegged(YOU, 3)], []), "stinkhole"),
    ((at(120, 99), [pegged(ME, 3)], []), ""),
    ((at(99, 120), [pegged(ME, 3)], []), "my-stinkhole"),
    (end(121, 91), "win"),
    (end(117, 121, streak=-2), "loss"),
    (end(121, 118), "close-win win"),
    (end(120, 121), "close-loss loss"),
    (end(121, 90), "skunk win"),
    (end(61, 121), "my-skunk loss"),
    (end(121, 60), "double-skunk skunk win"),
    (end(0, 121), "my-double-skunk my-skunk loss"),
    (end(121, 99, earlier=[pegged(ME, 20), DEAL]), "comeback win"),
    (end(99, 121, earlier=[pegged(YOU, 20), DEAL]), "my-comeback loss"),
    (end(121, 99, earlier=[pegged(ME, 20), pegged(YOU, 1), DEAL]), "win"),
    (end(121, 99, streak=3), "winning-streak win"),
    (end(99, 121, streak=-3), "losing-streak loss"),
    (end(121, 80, last=[showed(YOU, PERFECT)]), "twenty-nine skunk win"),
]


@pytest.mark.parametrize(("move", "expected"), MOVES, ids=[names for _, names in MOVES])
def test_a_move_brings_its_occasions(move, expected):
    assert occasions_of(*move) == expected.split()


def test_every_occasion_can_come():
    assert {name for _, names in MOVES for name in names.split()} == set(catalogue())


@cache
def real_moves():
    """Each move of thirty games, as the heckler is given it."""
    found = []
    for seed in range(30):
        earlier = ()
        for _, game, events in moves([Classic(), Classic()], Game.new(), seed):
            seen = tuple(seen_by(event, YOU) for event in events)
            found.append((game.view(YOU), seen, earlier))
            earlier += seen
    return found


def heard(db, frequency):
    RemarkBook(db).set_frequency(frequency)
    rng = random.Random(1)
    # A new heckler each time: all that it remembers is in the file.
    return [text for move in real_moves() if (text := Heckler(db, rng).remark(*move))]


@pytest.mark.parametrize(
    ("frequency", "fewest", "most"), [("rare", 5, 12), ("normal", 2, 3.2), ("often", 1, 1.8)]
)
def test_the_frequency_sets_the_deals_between_remarks(db, frequency, fewest, most):
    deals = sum(isinstance(events[0], Dealt) for _, events, _ in real_moves())
    assert fewest < deals / len(heard(db, frequency)) < most


def test_off_means_off(db):
    assert heard(db, "off") == []
    assert Heckler(db).remark(*show(YOU, PERFECT)) is None


def test_no_remark_repeats_soon(db):
    texts = heard(db, "often")
    assert len(set(texts)) < len(texts)
    assert not any(text in texts[at + 1 : at + 1 + REST] for at, text in enumerate(texts))


def test_occasions_do_not_depend_on_cards_in_hand():
    for view, events, earlier in real_moves():
        blind = view._replace(dealt=(), tossed=(), hand=())
        assert occasions_of(blind, events, earlier) == occasions_of(view, events, earlier)


def test_a_great_occasion_is_remarked_until_its_remarks_are_spent(db):
    expected = {remark.text for remark in RemarkBook(db).list("twenty-nine")}
    assert {Heckler(db).remark(*show(YOU, PERFECT)) for _ in expected} == expected
    assert Heckler(db).remark(*show(YOU, PERFECT)) is None


def test_the_players_changes_are_heard_as_typed(db):
    book = RemarkBook(db)
    for remark in book.list():
        book.remove(remark.id)
    assert Heckler(db).remark(*show(YOU, PERFECT)) is None
    book.add("twenty-nine", "[red]{0} %s[/]")
    assert [Heckler(db).remark(*show(YOU, PERFECT)) for _ in range(2)] == ["[red]{0} %s[/]"] * 2
