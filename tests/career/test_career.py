import json
import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import groupby

import pytest

from crib.api.play import open_home
from crib.core.cards import Card
from crib.core.events import Dealt, Pegged, Showed, Won
from crib.core.game import Game
from crib.core.rules import STANDARD
from crib.core.scoring import Item, Kind, hand_total
from crib.core.setup import Setup
from crib.features.career.career import Means, load_career
from crib.features.career.report import career_report
from crib.features.career.shame_report import HALL_SIZE, hall_of_shame
from crib.plain.report import lines
from crib.players.loop import moves
from crib.storage.game_changes import add_game
from crib.storage.moves import end_game
from crib.storage.people import Person, add_person, new_person
from crib.storage.settings import store_setting
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame
from crib.storage.summaries import record_game
from tests.support import AnyLegal, cards

NOON = datetime(2024, 3, 5, 12).astimezone()


@pytest.fixture
def db(home):
    with open_home(home) as opened:
        yield opened.db


def ended(db, *, player="Ann", opponent="classic", day=0, status=Status.FINISHED, seat=0, **setup):
    setup = Setup(seed=1, **setup)
    seats = [Seat(opponent, SeatKind.COMPUTER)] * setup.rules.seats
    seats[seat] = Seat(player)
    game = add_game(db, StoredGame(setup=setup, seats=tuple(seats), seat=seat))
    game = end_game(db, game, status)
    when = (NOON + timedelta(days=day)).astimezone(UTC)
    return replace(game, started=when, ended=when)


def won(*scores):
    return Won(scores.index(121), scores, STANDARD.skunk(min(scores)))


def finish(db, *scores, events=(), **options):
    record_game(db, ended(db, **options), [*events, won(*scores)])


def dealt(dealer):
    return Dealt(1, dealer, ())


def pegged(seat, points):
    return Pegged(seat, (Item(Kind.RUN, (), points),))


def showed(seat, codes, crib=False):
    *hand, starter = cards(codes)
    return Showed(seat, tuple(hand), starter, crib, hand_total(hand, starter, crib=crib))


PERFECT, TWELVE, TWO = "5C 5D 5H JS 5S", "7C 7D 8H 8S KS", "2C 2D 6H QS KS"


def test_results_are_counted_with_each_skunk_at_its_degree(db):
    for theirs in (91, 90, 61, 60, 30, 0):
        finish(db, 121, theirs)
    finish(db, 60, 121)
    career = load_career(db, Person("ann"))
    assert (career.games, career.wins, career.losses) == (7, 6, 1)
    assert (career.skunks_given, career.skunks_taken) == ((2, 1, 1, 1), (0, 1, 0, 0))
    assert career.mean_margin == (30 + 31 + 60 + 61 + 91 + 121 - 61) / 7
    assert (career.streak, career.longest_winning_streak) == (-1, 6)


def test_the_player_may_sit_in_either_seat(db):
    finish(db, 80, 121, seat=1, events=[dealt(1), showed(0, TWO), showed(1, TWELVE)])
    career = load_career(db, Person("Ann"))
    assert (career.wins, career.mean_margin, career.dealer.hand) == (1, 41, 12)


def test_an_abandoned_game_is_no_result_but_its_hands_count(db):
    record_game(db, replace(ended(db), assisted=True), [won(121, 100)])
    record_game(db, ended(db, status=Status.ABANDONED), [dealt(1), showed(0, PERFECT)])
    finish(db, 121, 100)
    career = load_career(db, Person("Ann"))
    assert (career.games, career.abandoned, career.assisted, career.streak) == (2, 1, 1, 2)
    assert career.best_hand.points == 29


def test_means_leave_out_what_a_win_cut_short(db):
    whole = [dealt(0), pegged(0, 3), pegged(1, 5), pegged(0, 1), showed(1, TWO)]
    whole += [showed(0, TWELVE), showed(0, TWO, crib=True)]
    whole += [dealt(1), showed(0, TWO), showed(1, TWO), showed(1, TWELVE, crib=True)]
    finish(db, 110, 121, events=[*whole, dealt(0), pegged(0, 2), showed(1, TWELVE)])
    finish(db, 121, 110, events=[dealt(0), pegged(0, 12)])
    career = load_career(db, Person("Ann"))
    assert career.dealer == Means(hand=12, crib=2, pegging=3)
    assert career.pone == Means(hand=2, crib=12, pegging=0)


def test_the_best_hand_is_the_players_own_and_the_first_of_equals(db):
    finish(db, 121, 99, day=2, events=[dealt(0), showed(1, PERFECT), showed(0, TWELVE)])
    finish(db, 121, 99, day=1, events=[dealt(0), showed(0, "8C 8D 7H 7S QS", crib=True)])
    finish(db, 121, 99, day=3, events=[dealt(0), showed(0, TWELVE)])
    best = load_career(db, Person("Ann")).best_hand
    assert (best.points, best.cards, best.starter) == (12, cards("7H 7S 8C 8D"), Card("QS"))
    assert best.crib
    assert best.when == NOON + timedelta(days=1)


@pytest.mark.parametrize("seed", range(5))
def test_streaks_and_form_follow_the_order_of_play_not_of_adding(db, seed):
    rng = random.Random(seed)
    # Four games end at each moment, and the days are stored out of order.
    days = [day for day in rng.sample(range(12), 12) for _ in range(4)]
    games = [
        (ended(db, day=day, opponent=rng.choice(["classic", "club"])), rng.random() < 0.5, score)
        for score, day in enumerate(days, 70)
    ]
    for game, wins, score in rng.sample(games, len(games)):
        record_game(db, game, [won(121, score) if wins else won(score, 121)])
    games.sort(key=lambda game: game[0].ended)
    career = load_career(db, Person("Ann"))
    for name, record in {None: career, **career.opponents}.items():
        mine = [(wins, score) for game, wins, score in games if name in (None, game.opponent)]
        runs = [len([*run]) * (1 if wins else -1) for wins, run in groupby(w for w, _ in mine)]
        assert record.streak == runs[-1]
        assert record.longest_winning_streak == max(runs)
        assert record.longest_losing_streak == -min(runs)
        assert [(r.won, min(r.score, r.their_score)) for r in record.recent] == mine[-20:]


def test_players_opponents_and_tables_are_kept_apart(db):
    finish(db, 121, 111)
    finish(db, 91, 121, opponent="club")
    finish(db, 121, 0, player="Bob")
    partners_deal = [dealt(0), showed(2, TWO), showed(0, TWELVE), showed(0, TWELVE, crib=True)]
    finish(db, 121, 111, table="partners", seat=2, events=partners_deal)
    career = load_career(db, Person("Ann"))
    assert (career.games, career.mean_margin) == (3, -10 / 3)
    assert {name: r.wins for name, r in career.opponents.items()} == {"classic": 2, "club": 0}
    assert load_career(db, Person("Ann"), opponent="club").mean_margin == -30
    partners = load_career(db, Person("Ann"), table="partners")
    assert (partners.wins, partners.pone) == (1, Means(hand=2, crib=None, pegging=0))
    assert load_career(db, Person("Nobody")).games == 0


def test_a_real_game_is_recorded(db):
    steps = list(moves([AnyLegal(1), AnyLegal(2)], Game.new(), 3))
    events = [event for _, _, step in steps for event in step]
    record_game(db, ended(db), events)
    career, (mine, theirs) = load_career(db, Person("Ann")), steps[-1][1].scores
    assert career.mean_margin == mine - theirs
    assert career.best_hand.points == max(
        event.points for event in events if isinstance(event, Showed) and event.seat == 0
    )


def test_the_hall_of_shame_is_worst_first_and_bounded(db, crib):
    for _ in range(HALL_SIZE):
        finish(db, 90, 121)
    finish(db, 121, 55, player="Bob", day=1)
    finish(db, 70, 121)
    hall = hall_of_shame(db)
    assert len(hall) == HALL_SIZE
    assert crib("remarks", "shame").out.splitlines()[1:3] == [
        "   1.  Classic, double skunked by Bob, 121 to 55, on 6 Mar 2024",
        "   2.  Ann, skunked by classic, 121 to 70, on 5 Mar 2024",
    ]
    assert [entry.computer_lost for entry in hall[:2]] == [True, False]


def test_a_plain_loss_is_no_shame(db, crib):
    finish(db, 91, 121)
    assert "nobody has been skunked" in crib("remarks", "shame").out


def test_the_career_in_words(db):
    finish(db, 121, 90, events=[dealt(0), pegged(0, 3), showed(0, PERFECT), showed(0, TWO, True)])
    finish(db, 118, 121)
    finish(db, 100, 121)
    report = career_report(load_career(db, Person("Ann")))
    assert lines(report) == [
        "Career for Ann against classic",
        "  Games:        3 played, 1 won, 2 lost (33% won)",
        "  Skunks given: 1 single",
        "  Skunks taken: none",
        "  Streak:       2 losses (longest: 1 win, 2 losses)",
        "  Mean margin:  +2.3 points a game",
        "  As dealer:    mean hand 29.0, crib 2.0, pegging 3.0",
        "  Best hand:    29, 5C 5D 5H JS with 5S, 5 Mar 2024",
        "",
        "Club card",
        "  5 Mar 2024:     3/1 +7, in 3 games",
        "  Season 2023-24: 3/1 +7, in 3 games",
        "  All time:       3/1 +7, in 3 games",
        "",
        "3/1 +7 means 3 game points, 1 game won and a spread of +7. A win is 2 game",
        "points, and a skunk 3. The spread is your points less theirs.",
        "",
        "Recent wins and losses, by points",
        "Won 1 of the last 3, newest last",
        "  W L L",
        "",
        "Error rate",
        "No game analysed yet.",
    ]
    bars = report.blocks[5].bars
    assert [bar.value for bar in bars] == [31, -3, -21]
    assert bars[0].words == "Won, 121 to 90, a skunk"


def test_lines_stay_narrow_and_plain_whatever_the_name(db, crib):
    name = "Zoë [b]{0}" + "ß" * 30
    for opponent in ("classic", "club") * 15:
        finish(db, 0, 121, player=name, opponent=opponent)
    out = crib("stats").out + crib("remarks", "shame").out
    assert all(len(row) < 80 and row.isascii() and row.isprintable() for row in out.splitlines())
    assert "Zoe [b]{0}ssss" in " ".join(out.split())
    assert "Against club: 15 played, 0 won, 15 lost (0% won), margin -121.0" in " ".join(
        out.split()
    )


def test_stats_with_no_games_is_kind_and_makes_no_file(crib, home):
    assert "No finished games yet" in crib("stats").out
    figures = json.loads(crib("stats", "--json").out)
    assert (figures["games"], figures["wins"], figures["losses"]) == (0, 0, 0)
    assert not home.exists()


def test_stats_writes_nothing(crib, db, home):
    finish(db, 121, 100)
    before = db.path.read_bytes()
    db.path.chmod(0o444)
    home.chmod(0o555)
    try:
        assert "1 played" in crib("stats", "--home", home).out
    finally:
        home.chmod(0o755)
    assert db.path.read_bytes() == before


def test_stats_finds_the_player(crib, db):
    def shown(*options):
        figures = json.loads(crib("stats", "--json", *options).out)
        return figures["player"], figures["games"]

    finish(db, 121, 100)
    assert shown() == ("Ann", 1)
    add_person(db, bob := new_person("Bob"))
    assert crib("stats") == (2, "", "crib: choose a player with --player: Ann, Bob\n")
    store_setting(db, None, "player", bob.uid)
    assert shown() == ("Bob", 0)
    assert shown("--player", " aNN ", "--opponent", "Classic", "--table", "standard") == ("Ann", 1)


@pytest.mark.parametrize(
    ("option", "known"), [("--player", "Ann"), ("--opponent", "classic"), ("--table", "standard")]
)
def test_stats_lists_the_known_names_for_an_unknown_one(crib, db, option, known):
    finish(db, 121, 100)
    status, out, err = crib("stats", option, "nonesuch")
    assert (status, out) == (2, "")
    assert "nonesuch" in err
    assert known in err


def test_a_damaged_best_hand_is_reported(crib, db):
    finish(db, 121, 100, events=[dealt(0), showed(0, TWO)])
    db.query("UPDATE summaries SET best_cards = 'rubbish'")
    status, _, err = crib("stats")
    assert status == 2
    assert "is damaged" in err


def test_the_shame_command(crib, db):
    finish(db, 60, 121)
    assert "Ann, double skunked by classic, 121 to 60" in crib("remarks", "shame").out
    (entry,) = json.loads(crib("remarks", "shame", "--json").out)["skunks"]
    assert (entry["loser"], entry["skunk"]) == ("Ann", 2)
    assert datetime.fromisoformat(entry["when"]) == NOON
