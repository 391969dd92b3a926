"""The guided game teaches each thing once, when it first happens."""

import re

import pytest

from crib.api.view import view
from crib.core import events as e
from crib.core.errors import CribError
from crib.core.scoring import Kind
from crib.features.guide import progress
from crib.features.guide.topics import LESSONS
from crib.storage.moves import events_of
from crib.table.prompts import Ask
from crib.table.session import session_for, sign_in
from crib.table.settings import CUTS
from tests.windows import sit, step, until

PEGS = {Kind.THIRTY_ONE: "thirty-one", Kind.LAST_CARD: "last-card"}
PEGS |= {kind: kind.value for kind in (Kind.HEELS, Kind.FIFTEEN, Kind.PAIR, Kind.RUN, Kind.GO)}
SHOWN = {Kind.FIFTEEN: "fifteens", Kind.PAIR: "pairs", Kind.RUN: "runs"}


@pytest.fixture
def ada(here):
    session = sign_in(here, "Ada")
    progress.begin(session)
    return session


def topics_of(event):
    """What an event is an example of, by the rules and not by the frames."""
    match event:
        case e.Dealt(number, dealer):
            par = ["par"] if number > 1 else []
            return ["toss", "their-crib" if dealer else "your-crib", *par]
        case e.StarterCut():
            return ["starter", "count"]
        case e.SaidGo():
            return ["go"]
        case e.Pegged(items=items):
            return [PEGS.get(item.kind, "pair") for item in items]
        case e.Showed(items=items, crib=crib):
            kinds = [SHOWN.get(item.kind, item.kind.value) for item in items]
            return ["show", *kinds, *(["crib"] if crib else [])]
    return []


def test_each_lesson_comes_once_at_the_first_happening_of_its_thing(here, ada):
    taught, happened = {}, {"aim", "cut"}
    for _ in range(12):
        window, heard = sit(here, opponent="novice"), 0
        while len(taught) < len(LESSONS):
            seen = view(ada, window)
            events = events_of(window.table.moves)
            due = {topic for event in events[heard:] for topic in topics_of(event)}
            dealer = seen.frames[-1].dealer
            if any(isinstance(each, e.Showed) and each.seat == dealer for each in events[heard:]):
                due.add("order")
            if max(seen.frames[-1].scores) > 90:
                due.add("skunk")
            happened, heard = happened | due, len(events)
            for lesson in seen.guide.lessons:
                assert lesson.topic not in taught
                taught[lesson.topic] = seen.frames[lesson.frame]
                progress.mark_taught(ada, lesson.topic)
            assert set(taught) == happened
            if seen.prompt.ask is Ask.OVER:
                break
            version = window.version
            step(window)
            window.version = version
    assert set(taught) == set(LESSONS)
    assert (taught["fifteen"].total, taught["thirty-one"].total) == (15, 31)
    assert taught["heels"].starter.code[0] == "J"
    assert [card.code[0] for card in taught["nobs"].lit] == ["J"]
    assert len({card.suit for card in taught["flush"].lit}) == 1
    assert not window.table.stored.assisted


def topics_due(session, number):
    return [lesson.topic for lesson in view(session, session.window(number)).guide.lessons]


def test_a_lesson_comes_again_until_it_is_read_and_then_only_if_begun_afresh(here, elsewhere, ada):
    number = sit(here, opponent="novice").number
    assert topics_due(ada, number) == topics_due(ada, number) == ["aim", "cut"]
    progress.mark_taught(ada, "aim")
    assert topics_due(session_for(elsewhere, "Ada"), number) == ["cut"]
    progress.switch(ada, on=False)
    assert topics_due(ada, number) == []
    progress.switch(ada, on=True)
    assert topics_due(ada, number) == ["cut"]
    progress.begin(ada)
    assert topics_due(ada, number) == ["aim", "cut"]


def test_a_game_that_opens_at_the_toss_still_begins_with_the_aim(here, ada):
    ada.settings[CUTS] = "automatic"
    window = sit(here, opponent="novice")
    until(window, Ask.TOSS)
    assert topics_due(ada, window.number)[:2] == ["aim", "toss"]


def test_the_guide_is_one_persons(here, ada):
    with pytest.raises(CribError, match="sit down at a game first"):
        progress.begin(session_for(here, "Bob"))
    number = sit(here, "Bob", opponent="novice").number
    assert topics_due(session_for(here, "Bob"), number) == []


@pytest.mark.parametrize("wish", [{"table": "lowball"}, {"company": ("Bob",)}])
def test_there_is_no_guide_where_its_lessons_would_be_untrue(here, ada, wish):
    assert view(ada, sit(here, **wish)).guide is None


def test_a_lesson_is_one_or_two_short_sentences():
    for _, text in LESSONS.values():
        assert len(re.findall(r"\.( |$)", text)) in (1, 2)
        assert len(text) <= 130
