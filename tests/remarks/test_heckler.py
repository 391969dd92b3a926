import random
from functools import cache

import pytest

from crib.api.play import open_home
from crib.core.cards import PACK
from crib.core.events import Dealt, Pegged, Played, Showed, Won, seen_by
from crib.core.game import Game
from crib.core.pegging import Pegging
from crib.core.rules import STANDARD, TABLES
from crib.core.scoring import Item, Kind, hand_total
from crib.features.remarks import RemarkBook
from crib.features.remarks.catalogue import catalogue
from crib.features.remarks.listener import SHORT_REST, Heckler
from crib.features.remarks.occasions import occasions_of
from crib.players.classic import Classic
from crib.players.loop import moves
from crib.table.prompts import Ask
from tests.support import cards
from tests.windows import sit, until

YOU, ME = 0, 1


@pytest.fixture
def db(home):
    with open_home(home) as opened:
        yield opened.db


def at(*scores):
    return Game.new().view(YOU)._replace(scores=scores or (50, 50))


def showed(seat, codes, crib=False):
    *hand, starter = cards(codes)
    return Showed(seat, tuple(hand), starter, crib, hand_total(hand, starter, crib=crib))


def pegged(seat, points, kind=Kind.RUN):
    return Pegged(seat, (Item(kind, (), points),))


def show(seat, codes, crib=False):
    return at(), [showed(seat, codes, crib)], []


def lowball(seat, codes):
    return at()._replace(rules=TABLES["lowball"]), [showed(seat, codes)], []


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
    (show(YOU, "7C 7D 8H 8S KS"), "good-hand"),
    (show(ME, "7C 7D 8H 8S KS"), "my-good-hand"),
    (show(YOU, "2C 2D 6H 8S KS"), "small-hand"),
    (show(ME, "2C 2D 6H 8S KS"), "my-small-hand"),
    (show(YOU, "2C 2D 6H 8S KS", True), ""),
    (lowball(YOU, NOTHING), "lowball-low"),
    (lowball(ME, NOTHING), "lowball-my-low"),
    (lowball(YOU, PERFECT), "lowball-high"),
    (lowball(ME, PERFECT), "lowball-my-high"),
    (lowball(YOU, "2C 2D 8H 8S KS"), ""),
    (show(YOU, "7C 7D 8H 8S KS", True), "big-crib"),
    (show(ME, "7C 7D 8H 8S KS", True), "my-big-crib"),
    (show(YOU, NOTHING), "zero-hand"),
    (show(ME, NOTHING), "my-zero-hand"),
    (show(YOU, NOTHING, True), "empty-crib"),
    (show(ME, NOTHING, True), "my-empty-crib"),
    (show(YOU, "2C 4C 6C JC KC"), "flush nobs"),
    (show(ME, "2C 4C 6C JC KC"), "my-flush my-nobs"),
    ((at(), [pegged(YOU, 2, Kind.HEELS)], []), "heels"),
    ((at(), [pegged(ME, 2, Kind.HEELS)], []), "my-heels"),
    (play(YOU, "7C 8D"), "fed-fifteen"),
    (play(YOU, "5C KD"), "led-five fed-fifteen"),
    (play(ME, "2C 3D 5S 5H"), "pair took-fifteen"),
    (play(ME, "2C 3D KS"), "fed-fifteen"),
    (play(ME, "7C 7D 7S"), "paired-lead my-three-alike"),
    (play(YOU, "2C 7C 7D 7S"), "my-three-alike"),
    (play(YOU, "7C 7D 7S"), "three-alike"),
    (play(ME, "7C 7D"), "pair"),
    (play(YOU, "7C 7D"), "my-pair"),
    (play(YOU, "2C 4D 3S"), "run"),
    (play(ME, "2C 4D 3S"), "my-run"),
    ((at(), [pegged(YOU, 1, Kind.GO)], []), "go"),
    ((at(), [pegged(ME, 1, Kind.GO)], []), "my-go"),
    ((at(), [pegged(YOU, 2, Kind.PAIR)], [Played(YOU, PACK[0], 1)] * 2), ""),
    ((at(50, 52), [Dealt(3, YOU, ())], []), "level"),
    ((at(50, 53), [Dealt(3, YOU, ())], []), ""),
    ((at(0, 0), [Dealt(1, YOU, ())], []), ""),
    (play(YOU, "7C 7D 7S 7H"), "four-alike"),
    (play(YOU, "2C 3D 4S 6H 5C"), "long-run"),
    (play(ME, "2C 3D 4S 6H 5C"), "my-long-run"),
    (play(ME, "KC 9D 8S 4H"), "thirty-one"),
    (play(YOU, "KC 9D 8S 4H"), "my-thirty-one"),
    ((at(60, 35), [DEAL], []), "far-ahead"),
    ((at(35, 60), [DEAL], []), "far-behind"),
    ((at(36, 60), [DEAL], []), ""),
    ((at(120, 99), [pegged(YOU, 3)], []), "stinkhole run"),
    ((at(120, 99), [pegged(ME, 3)], []), "my-run"),
    ((at(99, 120), [pegged(ME, 3)], []), "my-stinkhole my-run"),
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
    rng, texts, first = random.Random(1), [], 0
    for view, events, earlier in real_moves():
        first = first if earlier else len(texts)
        # A new heckler each time: all that it remembers is in the file.
        if text := Heckler(db, None, rng).remark(view, events, earlier, made=len(texts) - first):
            texts.append(text)
    return texts


@pytest.mark.parametrize(
    ("frequency", "fewest", "most"), [("rare", 4, 10), ("normal", 1.8, 2.2), ("often", 0.9, 1.4)]
)
def test_the_frequency_sets_the_deals_between_remarks_and_none_repeats(db, frequency, fewest, most):
    deals = sum(isinstance(events[0], Dealt) for _, events, _ in real_moves())
    texts = heard(db, frequency)
    assert fewest < deals / len(texts) < most
    assert len(set(texts)) == len(texts) or frequency == "often"


def test_off_means_off(db):
    assert heard(db, "off") == []
    assert Heckler(db, None).remark(*show(YOU, PERFECT)) is None


def test_a_long_silence_shortens_the_rest(db):
    view, *move = show(YOU, PERFECT)
    late = view._replace(deal_number=8)
    while Heckler(db, None).remark(view, *move):
        pass
    assert Heckler(db, None).remark(late, *move) is None
    for other, _ in MOVES * 2:
        Heckler(db, None, random.Random(1)).remark(other[0]._replace(deal_number=5), *other[1:])
    assert db.query("SELECT max(turn) FROM made_remarks")[0][0] > SHORT_REST
    assert Heckler(db, None).remark(view, *move) is None
    assert Heckler(db, None).remark(late, *move)


@pytest.mark.parametrize("table", ["standard", "lowball"])
def test_a_real_table_keeps_to_its_share(home, table):
    with open_home(home, seed=3) as opened:
        window = sit(opened, opponent="classic", table=table)
        until(window, Ask.OVER)
        said = [move.remark for move in window.table.moves if move.remark]
        deals = window.table.game.deal_number
    # The dice are the table's own here, so the bounds are wide.
    assert 1 <= len(set(said)) == len(said) <= deals


def test_occasions_do_not_depend_on_cards_in_hand():
    for view, events, earlier in real_moves():
        blind = view._replace(dealt=(), tossed=(), hand=())
        assert occasions_of(blind, events, earlier) == occasions_of(view, events, earlier)


def test_a_great_occasion_is_remarked_until_its_remarks_are_spent(db):
    expected = {remark.text for remark in RemarkBook(db).list("twenty-nine")}
    assert {Heckler(db, None).remark(*show(YOU, PERFECT)) for _ in expected} == expected
    assert Heckler(db, None).remark(*show(YOU, PERFECT)) is None


def test_the_players_changes_are_heard_as_typed(db):
    book = RemarkBook(db)
    for remark in book.list():
        book.remove(remark.id)
    assert Heckler(db, None).remark(*show(YOU, PERFECT)) is None
    book.add("twenty-nine", "[red]{0} %s[/]")
    assert [Heckler(db, None).remark(*show(YOU, PERFECT)) for _ in range(2)] == [
        "[red]{0} %s[/]"
    ] * 2
