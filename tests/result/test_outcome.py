"""A result leads with what matters most, and says why where the score would puzzle."""

import pytest

from crib.api.leaving import closing_lines
from crib.api.play import open_home
from crib.core.duplicate import Replay, ScoreToBeat
from crib.core.errors import CribError
from crib.core.match import Length, Place
from crib.features.matches.scorecard import open_match
from crib.features.play_on.start import FromScore
from crib.features.result.outcome import outcome
from crib.storage.stored_game import Seat
from crib.table.prompts import Ask
from crib.table.session import sign_in
from tests.result.endings import CLUB, finished, perfect_game
from tests.windows import sit, until


@pytest.fixture
def ada(home):
    with open_home(home, seed=11) as opened:
        yield sign_in(opened, "Ada")


def result(ada, *scores, **more):
    return outcome(ada, finished(ada, *scores, **more).id)


@pytest.mark.parametrize(
    ("scores", "headline", "moment", "reasons"),
    [
        ((121, 100), "You win!", "win", []),
        ((121, 60), "You win with a double skunk!", "skunk", ["on 60 or less"]),
        ((120, 121), "Club wins", "loss", ["only 1 point short"]),
        ((100, 121), "Club wins", "loss", ["Thank you"]),
        ((90, 121), "Club wins", "loss", ["on 90 or less"]),
    ],
)
def test_a_single_game_is_its_own_headline(ada, scores, headline, moment, reasons):
    found = result(ada, *scores)
    assert (found.headline, found.moment, found.way_on.label) == (headline, moment, "Play again")
    assert all(part in reason for part, reason in zip(reasons, found.reasons, strict=True))


def test_playing_again_is_on_this_games_terms(ada):
    terms = result(ada, 61, 50, table="short").way_on.terms
    assert terms == {"opponent": "club", "table": "short", "counting": "auto", "match": "off"}


def test_a_loss_at_lowball_says_who_reached_121_first(ada):
    assert closing_lines(ada, finished(ada, 121, 119, table="lowball").id) == (
        "Club wins.",
        "You 121, Club 119. You reached 121 first, and at lowball that loses.",
    )


def test_a_match_is_the_headline_of_each_of_its_games(ada):
    open_match(ada.db, "a" * 16)
    told = []
    for number, scores in enumerate([(100, 121), (121, 100), (121, 110)], 1):
        found = result(ada, *scores, match=Place("a" * 16, Length(3), number))
        told.append((found.headline, found.moment, found.way_on.kind))
    assert told == [
        ("Club leads the match 1\N{EN DASH}0", "loss", "next game"),
        ("The match is level at 1\N{EN DASH}1", "win", "next game"),
        ("You win the match 2\N{EN DASH}1!", "match", "again"),
    ]
    assert found.reasons == ["Best of 3. You won game 3."]
    assert outcome(ada, 1).headline == told[0][0]


@pytest.mark.parametrize(
    ("scores", "headline", "moment"),
    [
        ((115, 121), "You beat your friend's score!", "win"),
        ((110, 121), "You matched your friend's score", "loss"),
        ((100, 121), "Your friend's score stands", "loss"),
    ],
)
def test_a_friends_score_is_the_headline_of_a_challenge(ada, scores, headline, moment):
    found = result(ada, *scores, replay=Replay((), None, ScoreToBeat((110, 121), "club")))
    assert (found.headline, found.moment) == (headline, moment)
    assert found.reasons == ["With the same cards, your friend lost, 110 to 121."]


def test_a_duplicate_is_held_against_whoever_had_those_cards(ada):
    original = finished(ada, 110, 121)
    found = result(ada, 121, 100, replay=Replay((), original.uid))
    assert found.headline == "You beat Club's score!"
    assert found.reasons == ["With the same cards, Club won, 121 to 110."]


def test_the_record_is_against_this_opponent_and_then_the_whole_career(ada):
    finished(ada, 100, 121)
    finished(ada, 121, 100, others=[CLUB._replace(name="novice")])
    assert result(ada, 121, 100).career == [
        ("1\N{EN DASH}1", "You against Club"),
        ("2 of 3", "won in your career"),
        ("2", "wins in a row"),
    ]


def test_at_a_shared_screen_the_winner_is_named_and_each_has_a_career(ada):
    found = result(ada, 100, 121, others=[Seat("Bob")])
    assert (found.headline, found.moment) == ("Bob wins!", "win")
    assert found.career == [
        ("0\N{EN DASH}1", "Ada against Bob"),
        ("0 of 1", "won by Ada"),
        ("1 of 1", "won by Bob"),
    ]


def test_three_and_four_seats_have_a_score_for_each_side(ada):
    three = result(ada, 118, 100, 121, table="three", others=[CLUB] * 2)
    assert three.lines == (
        "East wins.",
        "You 118, West 100, East 121. So close! You were only 3 points short.",
    )
    four = result(ada, 121, 100, table="partners", others=[CLUB] * 3)
    assert four.lines == ("You and Partner win!", "You and Partner 121, West and East 100.")
    assert four.career[0] == ("1\N{EN DASH}1", "You against Club")


def test_a_game_from_a_score_has_no_career_and_leads_to_play(ada):
    window = sit(ada.home, opponent="novice", start=FromScore("120-120", dealer=True))
    with pytest.raises(CribError, match="not played to its end"):
        outcome(ada, window.number)
    until(window, Ask.OVER)
    found = outcome(ada, window.number)
    assert (found.career, found.way_on.kind) == ([], "leave")
    assert "stays out of your career" in found.reasons[0]


def test_a_29_is_cheered_as_it_is_pegged_and_again_in_the_result(ada):
    window = perfect_game(ada)
    until(window, Ask.OVER)
    cheered = [frame for frame in window.table.stage_for((0,)).frames if frame.cheer]
    assert [(frame.cheer, frame.points) for frame in cheered] == [
        ("Your hand is a perfect 29!", 29)
    ]
    found = outcome(ada, window.number)
    assert (found.moment, found.reasons[0]) == ("perfect", "You had a perfect 29 in this game.")
