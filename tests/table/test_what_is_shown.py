"""What frames give a table that shows the game: scores, combinations, and one line."""

import pytest

from crib.api import play
from crib.api.view import view
from crib.core.cards import Card
from crib.core.events import Pegged
from crib.core.match import Length
from crib.core.scoring import Item, Kind, score_hand, score_play
from crib.table import scores
from crib.table.prompts import Ask
from crib.table.session import sign_in
from tests.windows import sit, step, until, view_of


def cards(codes):
    return tuple(map(Card, codes.split()))


@pytest.fixture
def opened(home):
    with play.open_home(home, seed=1) as it:
        yield it


def test_the_best_hand_is_ten_combinations():
    listed = scores.combinations(score_hand(cards("5C 5D 5H JS"), Card("5S")))
    expected = [*[("15", 2)] * 8, ("Four alike", 12), ("Nobs", 1)]
    assert [(each.name, each.points) for each in listed] == expected


def test_a_go_joins_the_score_of_the_same_card():
    run = Pegged(0, score_play(cards("4C 5D"), Card("6H")))
    go = (Item(Kind.GO, cards("6H"), 1),)
    first = scores.tag(run, None)
    assert first == (0, "15 for 2, run for 3", cards("4C 5D 6H"))
    assert scores.tag(Pegged(0, go), first).words == "15 for 2, run for 3, go for 1"
    assert scores.tag(Pegged(1, go), first).words == "Go for 1"


def test_a_count_is_listed_as_it_is_said_and_stays(opened):
    window = sit(opened, opponent="novice")
    update = until(window, lambda u: u.frames[-1].show and u.frames[-1].show.points > 4)
    shows = [frame.show for frame in update.frames if frame.show]
    assert [sum(c.points for c in s.combinations) for s in shows] == [s.points or 0 for s in shows]
    assert window.look().frames[-1].show == shows[-1]
    assert update.frames[-1].line.endswith(f" {shows[-1].points}.")


def test_a_lead_is_never_asked_about_and_a_claim_is_given_no_clue(opened):
    window, asked = sit(opened, opponent="novice", counting="muggins"), set()
    update = window.look()
    while update.frames[-1].deal < 4:
        if update.prompt.ask in (Ask.CLAIM, Ask.CALL):
            due, frame = view_of(window).reckoning, update.frames[-1]
            assert len(due.cards) > 1 or due.ending
            assert not frame.lit
            assert frame.show is None or not frame.show.combinations
            assert frame.tag is None or frame.tag.words == f"Novice claims {due.claimed}"
            asked.add((update.prompt.ask, due.worth > 0))
        update = step(window)
    assert len(asked) == 4


def test_a_match_has_its_standing(opened):
    window = sit(opened, opponent="novice", table="short", match=Length(3))
    session = sign_in(opened, "Ada")
    assert view(session, window).standing == "Best of 3: level at 0\N{EN DASH}0"
    won = until(window, Ask.OVER).frames[-1].result.startswith("You")
    leader = "You lead" if won else "Novice leads"
    assert view(session, window).standing == f"Best of 3: {leader} 1\N{EN DASH}0"
