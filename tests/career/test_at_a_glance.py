"""Me, People and each rivalry, and the career's plain labels."""

import pytest

from crib.api import careers, records, reports
from crib.core.errors import CribError
from crib.features import Query
from crib.features.career.career import Career, TrackRecord
from crib.features.career.report import career_report, record_facts
from crib.features.review.analysis import Costs
from crib.features.review.error_rates import Errors, Rates
from crib.storage.people import add_person, merge_people, new_person
from crib.storage.stored_game import Seat, SeatKind
from crib.text.report import Chart, Highlights, RecentForm, Trend
from tests.career.test_career import finish
from tests.matches.sittings import seated, told
from tests.records.tables import computer, store


@pytest.fixture
def ann(home):
    with seated(home, "Ann") as session:
        yield session


def only(report, kind):
    (block,) = (block for block in report.blocks if isinstance(block, kind))
    return block


def visitor(session, name):
    person = new_person(name)
    add_person(session.db, person, playing=False)
    return person


def play(session, seed, person):
    store(session, seed, seats=(Seat.of(session.person), Seat.of(person, SeatKind.VISITOR)))


def test_me_opens_on_large_figures_and_form(ann):
    assert careers.me(ann) == ("Ann", None)
    for scores in (100, 121), (121, 90), (121, 110):
        finish(ann.db, *scores)
    report = reports.report(ann, "me")
    assert only(report, Highlights).rows == [
        ("67%", "Games won", "2 of 3"),
        ("1", "Skunk given", "and none taken"),
        ("2", "Wins in a row", "your best is 2"),
        ("+7.0", "Your margin", "points a game"),
    ]
    assert [game.won for game in only(report, RecentForm).games] == [False, True, True]


def test_the_level_over_time_ends_at_the_careers_level(ann, engine):
    for seed in 1, 2:
        store(ann, seed, table="short")
    reports.press(ann, "me", "analyse")
    report = reports.report(ann, "me")
    points = only(report, Trend).points
    assert [point.when for point in points] == ["1 game ago", "Now"]
    assert points[-1].value == reports.report(ann, "career").data["errors"]["level"]["level"]
    assert not report.buttons


def test_a_rivalry_has_the_record_and_the_lead_after_each_game(ann):
    for scores in (100, 121), (121, 90), (121, 110), (121, 120):
        finish(ann.db, *scores, opponent="club")
    finish(ann.db, 100, 121, opponent="expert")
    report = reports.report(ann, "people", Query("Club"))
    assert only(report, Highlights).rows[:2] == [("3", "You won", ""), ("1", "Club won", "")]
    assert [point.value for point in only(report, Trend).points] == [0, -1, 0, 1, 2]
    assert "Club: You lead, 3 to 1" in told(ann, "people")
    with pytest.raises(CribError, match="not finished a game against novice"):
        careers.rivalry(ann, "novice")


def test_namesakes_are_separate_rivals_until_they_are_merged(ann):
    bob, other = visitor(ann, "Bob"), visitor(ann, "Bob")
    play(ann, 1, bob)
    play(ann, 2, other)
    store(ann, 4)
    listed = [(rival.id, rival.name, rival.kind) for rival in careers.rivals(ann).rivals]
    assert listed == [
        ("club", "Club", "computer"),
        (other.uid, "Bob (2)", "person"),
        (bob.uid, "Bob", "person"),
    ]
    assert [row.game for row in records.games(ann, mine=True, against=other.uid).games] == [2]
    merge_people(ann.db, other, bob)
    assert careers.rivalry(ann, other.uid).rival.id == bob.uid
    assert [row.game for row in records.games(ann, mine=True, against=bob.uid).games] == [2, 1]


def test_a_game_that_a_third_player_won_is_no_loss_to_a_rival(ann):
    bob = Seat.of(visitor(ann, "Bob"), SeatKind.VISITOR)
    seats = (Seat.of(ann.person), bob, computer("novice"))
    winners = [store(ann, seed, seats=seats, table="three")[-1].game.winner for seed in range(1, 6)]
    (rival,) = careers.rivals(ann).rivals
    assert 2 in winners
    assert (rival.wins, rival.losses) == (winners.count(0), winners.count(1))


def test_games_with_help_are_told_as_some_of_those_played():
    record = TrackRecord(games=10, wins=4, assisted=6, replayed=1, abandoned=2, mean_margin=0)
    assert list(record_facts(record))[:3] == [
        ("Games", "10 played, 4 won, 6 lost (40% won)"),
        ("Of those", "6 were played with help, and 1 was played on repeated cards"),
        ("Not counted", "2 abandoned games"),
    ]


@pytest.mark.parametrize("name", ["career", "nights"])
def test_a_club_card_has_its_key(ann, name):
    finish(ann.db, 121, 120)
    finish(ann.db, 91, 121)
    assert "2/1 -29 means 2 game points, 1 game won and a spread of -29." in told(ann, name)


def test_an_error_chart_has_one_unit_for_its_bars_and_its_ticks():
    periods = tuple(Rates(1, Costs(1, 0, lost), Costs(1, 0, lost)) for lost in (6.75, 2))
    career = Career(opponents={"club": TrackRecord()}, errors=Errors(periods[0], trend=periods))
    chart = next(block for block in career_report(career).blocks if isinstance(block, Chart))
    assert [(bar.label, bar.value) for bar in chart.bars] == [("6.8", 6.75), ("2.0", 2)]
    assert chart.ticks == [(value, f"{value}") for value in (0, 2, 4, 6, 8)]
