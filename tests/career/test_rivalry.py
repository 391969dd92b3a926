"""A rivalry's page, against a recount of seeded results."""

import json
import random
from datetime import date, timedelta
from itertools import accumulate, groupby

import pytest

from crib.api import careers, records, reports
from crib.cli.main import main
from crib.core.errors import CribError
from crib.core.events import Dealt, Showed, Won
from crib.features import Query
from crib.features.career.rivalry_first_crib import FirstCrib, Share, verdict
from crib.features.career.rivalry_lead import lead_history
from crib.features.career.rivalry_words import lead_trend
from crib.storage.moves import events_of
from crib.storage.people import add_person, new_person, person_called
from crib.storage.rivalries import Course
from crib.storage.stored_game import Seat, SeatKind
from crib.table.session import Session
from tests.matches.sittings import seated, told
from tests.records.tables import computer, load, store


@pytest.fixture
def ann(home):
    with seated(home, "Ann") as session:
        yield session


def figures(session, choice):
    return reports.report(session, "people", Query(choice)).data


def as_seen_by(session, name):
    return Session(session.home, person_called(session.db, name))


def note(session, *results, opponent="Bob"):
    """Save a game from a real board on each of some days of 1986."""
    heading = f"Player: Ann\nOpponent: {opponent}\n"
    games = (f"{heading}Date: {day} May 1986\nResult: {r}\n" for day, r in enumerate(results, 1))
    load(session, "\n".join(games))


def seats_of(session, *names, kind=SeatKind.PLAYER):
    """Return Ann's seat and then others'. A name in lower case is a computer's."""
    seats = [Seat.of(session.person)]
    for name in names:
        if name.islower():
            seats.append(computer(name))
            continue
        if not person_called(session.db, name):
            add_person(session.db, new_person(name))
        seats.append(Seat.of(person_called(session.db, name), kind))
    return tuple(seats)


def test_the_figures_are_those_of_a_recount(ann):
    chance, games, texts = random.Random(27), [], []
    for at in range(90):
        game = {
            "winner": chance.choice(["Ann", "Bob"]),
            "loser's score": chance.choice([None, chance.randint(50, 120), chance.randint(85, 99)]),
            "dealer": chance.choice(["Ann", "Bob", None]),
            "hands": {name: chance.choice([8, 12, 16, 17, 20, 24]) for name in ("Ann", "Bob")},
            "day": date(1986, 12, 1) + timedelta(days=11 * at),
        }
        low, result = game["loser's score"], f"{game['winner']} won"
        if low:
            result = f"121-{low}" if game["winner"] == "Ann" else f"{low}-121"
        games.append(game)
        texts.append(
            f"Player: Ann\nOpponent: Bob\nDate: {game['day']}\n"
            + (f"First deal: {game['dealer']}\n" if game["dealer"] else "")
            + "Best hand: Ann {Ann}, Bob {Bob}\n".format_map(game["hands"])
            + f"Result: {result}\n"
        )
    load(ann, "\n".join(chance.sample(texts, len(texts))))
    found = figures(ann, "Bob")
    runs = [(name, len(list(run))) for name, run in groupby(game["winner"] for game in games)]
    scored = [(game["winner"], game["loser's score"]) for game in games if game["loser's score"]]
    for name, side in ("Ann", found["player"]), ("Bob", found["rival"]):
        wins = [game for game in games if game["winner"] == name]
        lows = [low for winner, low in scored if winner == name]
        best = max(games, key=lambda game, name=name: game["hands"][name])
        assert side["best_hand"].pop("when")[:7] == best["day"].isoformat()[:7]
        assert side == {
            "name": name,
            "wins": len(wins),
            "game_points": 2 * len(wins) + sum(low <= 90 for low in lows),
            "skunks": sum(low <= 90 for low in lows),
            "double_skunks": sum(low <= 60 for low in lows),
            "streak": runs[-1][1] if runs[-1][0] == name else 0,
            "longest_streak": max(length for winner, length in runs if winner == name),
            "biggest_win": 121 - min(lows),
            "spread": sum(121 - low if winner == name else low - 121 for winner, low in scored),
            "best_hand": {"points": 24, "cards": [], "starter": None, "crib": False},
            "mean_hand": None,
            "mean_crib": None,
            "first_crib": {
                "wins": sum(game["dealer"] == name for game in wins),
                "games": sum(game["dealer"] == name for game in games),
            },
        }
    assert found["without_score"] == len(games) - len(scored)
    leads = [0, *accumulate(1 if game["winner"] == "Ann" else -1 for game in games)]
    assert [point["lead"] for point in found["lead"]["line"]] == leads
    assert found["years"] == [
        {"year": year, "wins": winners.count("Ann"), "losses": winners.count("Bob")}
        for year in range(1986, 1990)
        for winners in [[game["winner"] for game in games if game["day"].year == year]]
    ]


def test_both_people_see_the_same_rivalry_at_every_table(ann):
    three = [
        events_of(store(ann, seed, seats=seats_of(ann, "Bob", "Cy"), table="three"))
        for seed in range(1, 9)
    ]
    endings = [event for game in three for event in game if isinstance(event, Won)]
    between = [won.scores[0] - won.scores[1] for won in endings if won.side != 2]
    at_three = figures(ann, "Bob")
    assert 0 < at_three["third_won"] == len(three) - len(between)
    assert at_three["player"]["spread"] == sum(between)
    store(ann, 9, seats=seats_of(ann, "club", "Cy", "Bob"), table="partners")
    store(ann, 10, seats=seats_of(ann, "Cy", "Bob", "club"), table="partners")
    store(ann, 11, seats=seats_of(ann, "Bob"), table="lowball")
    store(ann, 12, seats=seats_of(ann, "Bob", kind=SeatKind.VISITOR))
    note(ann, "won, skunk", "58-121")
    hers, his = figures(ann, "Bob"), figures(as_seen_by(ann, "Bob"), "Ann")
    assert (hers["player"], hers["rival"]) == (his["rival"], his["player"])
    assert hers["venues"] == {"board": 2, "screen": 11, "link": 1}
    for name in "games", "venues", "third_won", "without_score", "as_partners", "first_crib":
        assert hers[name] == his[name]
    assert [p["lead"] for p in hers["lead"]["line"]] == [-p["lead"] for p in his["lead"]["line"]]


def test_at_three_the_margin_is_to_the_rival_and_not_to_the_runner_up(ann):
    seats = "Player: Ann\nOpponent: Bob\nOpponent: Cy\n"
    load(ann, f"Crib record: 2\n{seats}Table: three\nResult: 121-80-110\n")
    assert [figures(ann, name)["player"]["biggest_win"] for name in ("Bob", "Cy")] == [41, 11]
    assert figures(as_seen_by(ann, "Bob"), "Ann")["rival"]["biggest_win"] == 41


def test_an_unnamed_third_players_win_is_a_loss_to_neither(ann):
    load(ann, "Player: Ann\nOpponent: Bob\nTable: three\nResult: 100-90-121\n")
    for session in ann, as_seen_by(ann, "Bob"):
        assert careers.rivals(session).rivals[0].record == "No result yet"


@pytest.mark.parametrize(("player", "rival", "spread"), [("Ann", "Bob", 10), ("Bob", "Ann", -10)])
def test_a_career_against_a_rival_leaves_out_that_win_too(ann, home, capsys, player, rival, spread):
    load(ann, "Player: Ann\nOpponent: Bob\nTable: three\nResult: 100-90-121\n")
    main(["--home", str(home), "stats", "--player", player, "--opponent", rival, "--json"])
    career = json.loads(capsys.readouterr().out)
    assert (career["losses"], career["third_won"], career["streak"]) == (0, 1, 0)
    assert career["mean_margin"] == spread


def test_a_game_that_crib_dealt_gives_both_best_hands_and_the_first_crib(ann):
    events = events_of(store(ann, 1, seats=seats_of(ann, "Bob")))
    found = figures(ann, "Bob")
    dealer = next(event.dealer for event in events if isinstance(event, Dealt))
    for seat, side in enumerate([found["player"], found["rival"]]):
        shows = [event for event in events if isinstance(event, Showed) and event.seat == seat]
        best, hands = max(shows, key=lambda s: s.worth), [s.worth for s in shows if not s.crib]
        assert side["best_hand"]["cards"] == [card.code for card in sorted(best.cards)]
        assert side["mean_hand"] == pytest.approx(sum(hands) / len(hands))
        assert side["first_crib"]["games"] == (seat == dealer)


def test_a_computers_best_hand_is_not_known_and_stays_off_the_picture(ann):
    store(ann, 1)
    assert figures(ann, "club")["rival"]["best_hand"] is None
    assert "not known" in told(ann, "people", "club")
    assert "Best hand" not in [row.label for row in careers.rivalry(ann, "club").picture.figures]


def test_a_venue_narrows_the_figures_the_picture_and_the_list(ann):
    note(ann, "won", "121-100", "won")
    store(ann, 1, seats=seats_of(ann, "Bob", kind=SeatKind.VISITOR))
    page = careers.rivalry(ann, "Bob", venue="board")
    assert page.venues == [
        ("", "All games", "4"),
        ("board", "Real board", "3"),
        ("link", "By link", "1"),
    ]
    assert page.picture.wins == ("3", "0")
    assert page.picture.span == "3 games at a real board since 1 May 1986"
    assert figures(ann, "Bob board")["rival"]["best_hand"] is None
    (row,) = records.games(ann, mine=True, against="Bob", venue="link").games
    assert row.line.endswith(", by link")
    with pytest.raises(CribError, match="choose board, screen or link"):
        careers.rivalry(ann, "Bob", venue="pub")


def test_a_surname_is_not_taken_for_a_venue(ann):
    note(ann, "won", opponent="Bob Link")
    assert figures(ann, "bob link")["games"] == 1


def test_somebody_who_has_only_been_a_partner_has_their_games_listed(ann):
    store(ann, 1, seats=seats_of(ann, "club", "Bob", "club"), table="partners")
    store(ann, 2)
    (row,) = records.games(ann, mine=True, against="Bob").games
    assert (row.game, row.line.endswith("at one screen, on the same side")) == (1, True)
    assert careers.rivalry(ann, "Bob").picture is None


def test_a_new_game_is_in_the_rivalry_at_once(ann):
    note(ann, "won")
    assert careers.rivalry(ann, "Bob").picture.standing == "Ann leads by 1 game"
    load(ann, "Player: Ann\nOpponent: Bob\nResult: lost\n")
    assert careers.rivalry(ann, "Bob").picture.standing == "All square"


def test_thinning_a_long_rivalry_keeps_its_peaks():
    chance = random.Random(1)
    wins = [chance.randrange(2) for _ in range(10_000)]
    leads = list(accumulate(2 * won - 1 for won in wins))
    trend = lead_trend(
        lead_history(Course("".join(f"{won:d}" for won in wins), [0] * len(wins))), ""
    )
    assert len(trend.points) < 170
    for points in trend.points, trend.spread_out(5):
        values = [point.value for point in points]
        assert (min(values), max(values), values[-1]) == (min(leads), max(leads), leads[-1])


@pytest.mark.parametrize(
    ("ours", "theirs", "words"),
    [
        ((5, 5), (5, 5), "10 of 10 games. That is too few games"),
        ((90, 100), (0, 3), "One of you has had it in too few games"),
        ((30, 50), (27, 50), "That could be luck"),
        ((560, 1000), (550, 1000), "about 11 games in 100 more"),
        ((440, 1000), (450, 1000), "about 11 games in 100 fewer"),
        # The better player nearly always deals first, and wins as often when they do not.
        ((14_000, 20_000), (600, 2000), "little or no difference"),
    ],
)
def test_the_first_crib_is_given_no_more_credit_than_the_games_show(ours, theirs, words):
    assert words in verdict(FirstCrib(Share(*ours), Share(*theirs)))


def test_the_command_prints_a_rivalry_as_json(ann, home, capsys):
    note(ann, "won", "100-121", "lost")
    assert main(["rivalry", "bob", "--venue", "board", "--json", "--home", str(home)]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["venue"], found["rival"]["wins"], found["without_score"]) == ("board", 2, 2)
