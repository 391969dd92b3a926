"""Several people at one screen."""

import re
from itertools import pairwise

import pytest

from crib.api import play
from crib.core.errors import CribError
from crib.features.advice.tutor import NoHintsError
from crib.features.career.career import load_career
from crib.storage.moves import GameMovedOnError
from crib.storage.people import Person
from crib.table.prompts import Answer, Ask
from crib.table.session import sign_in
from crib.table.settings import TUTOR
from crib.table.window import Window
from tests.windows import events_seen, sit, step, until, view_of

COMPANIES = [
    ("standard", ("Bo",), "muggins"),
    ("five-card", ("Bo",), "auto"),
    ("lowball", ("Bo",), "gentle"),
    ("three", ("", "Bo"), "muggins"),
    ("three", ("Bo", "Cy"), "auto"),
    ("partners", ("", "Bo"), "auto"),
    ("partners", ("Bo", "Cy", "Di"), "gentle"),
]


def cards_in(update):
    text = repr((update.frames, update.prompt)).replace("10", "T")
    return set(re.findall(r"\b[2-9ATJQK][CDHS]\b", text))


@pytest.mark.parametrize(("table", "company", "counting"), COMPANIES)
def test_a_whole_game_shows_a_hand_only_to_its_holder(here, table, company, counting):
    window = sit(here, company=company, table=table, counting=counting, opponent="novice")
    update, holder, public = window.look(), None, set()
    while update.prompt.ask is not Ask.OVER:
        game, prompt = window.table.game, update.prompt
        public |= {*game.draws, game.starter, *(card for _, card in game.pegging.plays)}
        if game.reckoning or game.shown:
            public |= {card for e in events_seen(window) for card in getattr(e, "cards", ())}
        if prompt.seat != holder or prompt.ask in (Ask.HAND_OVER, Ask.GO_ON):
            holder = None
        own = set() if holder is None else {*game.dealt[holder]}
        if prompt.ask is Ask.PLAY and len(view_of(window).hand) == 1:
            own |= {*prompt.playable}
        hidden = {card.code for card in {*sum(game.dealt, game.crib)} - public - own}
        assert (
            not cards_in(update._replace(frames=[update.frames[-1]._replace(remark="")])) & hidden
        )
        if prompt.ask is Ask.HAND_OVER:
            holder = prompt.seat
        deal, update = game.deal_number, step(window)
        if update.frames[-1].deal != deal:
            public = set()
    names = ["Ada", *filter(None, company)]
    assert [load_career(here.db, Person(name)).games for name in names] == [1] * len(names)
    assert not update.assisted


def test_the_screen_is_handed_over_no_more_than_it_must_be(here):
    window = sit(here, company=("Bo",))
    asked = [until(window, Ask.HAND_OVER).prompt]
    while asked[-1].ask is not Ask.GO_ON:
        asked.append(step(window).prompt)
    dealer = window.table.game.dealer
    assert [(prompt.ask, prompt.seat == dealer) for prompt in asked[:6]] == [
        *((Ask.HAND_OVER, True), (Ask.TOSS, True)),
        *((Ask.HAND_OVER, False), (Ask.TOSS, False), (Ask.CUT, False), (Ask.PLAY, False)),
    ]
    handed_to = [prompt.seat for prompt in asked if prompt.ask is Ask.HAND_OVER]
    assert all(one != other for one, other in pairwise(handed_to))
    assert len(handed_to) <= 7  # Never for a last card.


def test_a_second_window_starts_at_the_hand_over_and_takes_no_cards_there(here, elsewhere):
    first = sit(here, company=("Bo",))
    hand = until(first, Ask.TOSS).frames[-1].hand
    second = sit(elsewhere, company=("Bo",))
    update = second.look()
    assert (update.prompt.ask, update.frames[-1].hand) == (Ask.HAND_OVER, ())
    with pytest.raises(CribError, match="hand the screen over"):
        second.answer(Answer(hand[:2]))
    assert Window(second.table, holder=1 - update.prompt.seat).look().frames[-1].hand == ()


def test_one_persons_toss_does_not_make_the_others_stale(here):
    window = sit(here, company=("Bo",))
    until(window, Ask.TOSS)
    table, seen, dealer = window.table, window.version, window.holder
    step(window)
    with pytest.raises(CribError):
        Window(table, seen, dealer).answer(Answer(table.game.dealt[dealer][2:4]))
    Window(table, seen, 1 - dealer).answer(Answer(table.game.dealt[1 - dealer][:2]))
    assert all(table.game.tosses)
    with pytest.raises(GameMovedOnError):
        Window(table, seen, 1 - dealer).answer(Answer())


def test_muggins_is_called_between_people(here):
    window = sit(here, company=("Bo",), counting="muggins")
    until(window, lambda u: u.prompt.ask is Ask.CLAIM and view_of(window).reckoning.worth)
    claimant, worth = view_of(window).seat, view_of(window).reckoning.worth
    window.answer(Answer(points=0))
    update = window.look()
    assert (update.prompt.ask, update.prompt.seat) == (Ask.CALL, 1 - claimant)
    window.answer(Answer(points=worth))
    before, after = update.frames[-1].scores, window.look().frames[-1].scores
    assert after[1 - claimant] - before[1 - claimant] == worth
    assert after[claimant] == before[claimant]


@pytest.mark.parametrize("hints", [False, True])
def test_hints_and_the_tutor_are_off_unless_chosen(here, engine, hints):
    for name in ("Ada", "Bo"):
        sign_in(here, name).settings[TUTOR] = "on"
    window = sit(here, company=("Bo",), hints=hints)
    assert until(window, Ask.TOSS).prompt.can_hint == hints
    if not hints:
        with pytest.raises(NoHintsError):
            play.hint(window)
    with pytest.raises(CribError, match="only against the computer"):
        window.take_back()
    worst = engine.tosses(view_of(window))[-1].cards
    play.answer(window, Answer(worst))
    update = window.look()
    assert bool(update.prompt.objection) == update.assisted == hints


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"company": ("ADA",)}, "ADA cannot have two seats"),
        ({"company": ("Bo", "Cy"), "table": "short"}, "2 seats, not 3; choose the three table"),
        ({"company": ("Bo", "Cy", "Di", "Ed")}, "no table has more than 4"),
        ({"company": ("B\x1bo",)}, "control character"),
    ],
)
def test_people_who_cannot_be_seated_are_refused_and_not_stored(here, wish, cause):
    with pytest.raises(CribError, match=cause):
        sit(here, **wish)
    assert here.db.query("SELECT name FROM people") == [("Ada",)]
