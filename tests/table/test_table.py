"""One person against the computer."""

import re

import pytest

from crib.api import play
from crib.core.errors import IllegalActionError
from crib.core.game import Game
from crib.features.career.career import load_career
from crib.players.loop import moves, play_game
from crib.storage.moves import GameMovedOnError
from crib.storage.people import Person
from crib.table.prompts import Answer, Ask
from crib.table.session import Session, sign_in
from crib.table.settings import CUTS, PACE, InvalidSettingError
from tests.support import AnyLegal
from tests.windows import sit, step, store, until, view_of


def log_of(update):
    return [line for frame in update.frames for line in frame.log]


def test_a_game_resumes_exactly_after_every_move(here, home):
    window = sit(here)
    log = log_of(update := window.look())
    while update.frames[-1].deal < 3:
        log += log_of(update := step(window))
        with play.open_home(home) as later:
            resumed = sit(later).look()
        (frame,) = resumed.frames
        assert resumed.afresh and list(frame.log) == log
        assert resumed.prompt == update.prompt
        assert frame[:-4] == update.frames[-1][:-4]


def test_the_table_moves_the_computer_and_hides_its_cards_until_they_are_shown(here):
    window = sit(here, opponent="classic")
    update = until(window, Ask.TOSS)
    secret, frames = window.table.game.dealt[1], update.frames
    while update.prompt.ask is not Ask.GO_ON:
        assert update.prompt.ask is not Ask.WAIT
        frames += (update := step(window)).frames
    tossed = window.table.game.tosses[1]
    for frame in frames:
        played = [card for _, card in frame.plays]
        for card in secret:
            assert card in played or not re.search(rf"\b({card.code}|{card})\b", repr(frame))
    assert set(tossed) < set(until(window, lambda u: u.frames[-1].deal_over).frames[-1].crib_faces)


def test_a_hand_is_counted_aloud_before_it_is_pegged(here):
    window = sit(here)
    *counting, pegged = until(window, lambda u: u.frames[-1].show and u.frames[-1].points).frames
    beats = [frame for frame in counting if frame.cue == "beat"]
    assert beats[-1].show.points == pegged.show.points == sum(pegged.scores) - sum(beats[-1].scores)
    assert all(frame.show.counting and frame.lit and frame.delay for frame in beats)


def test_the_seed_is_secret_until_the_end(here):
    window, ada = sit(here), Session(here, Person("Ada"))
    until(window, Ask.PLAY)
    assert play.about(ada, 1).seed is None
    frame = until(window, Ask.OVER).frames[-1]
    assert play.about(ada, 1).seed == 11
    assert max(frame.scores) == 121 and "121 to" in frame.result and all(frame.faces)


def test_a_game_won_on_heels_reaches_the_career(here):
    def won_on_heels(seed):
        game = play_game([AnyLegal(1), AnyLegal(2)], seed=seed)
        return game.winner == 0 and not game.pegging.plays

    seed = next(filter(won_on_heels, range(5000)))
    *earlier, _ = moves([AnyLegal(1), AnyLegal(2)], Game.new(), seed)
    store(here.db, earlier, seed=seed)
    update = sit(here).look()  # The cut is the computer's, which a kill kept it from making.
    assert "You peg his heels for 2." in [line.text for line in log_of(update)[-4:]]
    assert update.prompt.ask is Ask.OVER
    assert load_career(here.db, Person("Ada")).wins == 1


@pytest.mark.parametrize("wrong", [Answer(), Answer(cut=3), Answer(points=2), "one card"])
def test_a_refused_move_changes_nothing(here, wrong):
    window = sit(here)
    until(window, Ask.TOSS)
    with pytest.raises(IllegalActionError):
        window.answer(Answer(view_of(window).hand[:1]) if wrong == "one card" else wrong)
    assert not window.look().moved


def test_the_slower_of_two_windows_catches_up(here, elsewhere):
    first = sit(here)
    until(first, Ask.TOSS)
    hand = (second := sit(elsewhere)).look().frames[-1].hand
    first.answer(Answer(hand[:2]))
    with pytest.raises(GameMovedOnError):
        second.answer(Answer(hand[2:4]))
    update = second.look()
    assert (update.moved, update.afresh, update.frames[-1].tossed) == (True, False, hand[:2])
    first.abandon()
    with pytest.raises(GameMovedOnError):
        second.answer(Answer())
    assert second.look().abandoned


def test_a_player_has_a_game_for_each_company(here):
    numbers = [sit(here, company=company).number for company in [(), ("Bo",), ("Cy",), ("bo",), ()]]
    assert numbers == [1, 2, 3, 2, 1]
    assert sit(here, " BO ", company=("Ada",)).number == 2
    assert sit(here, "Bo").number == 4
    assert [game.company for game in play.unfinished(Session(here, Person("Bo")))] == [
        "Bo against Classic",
        "Bo against Ada",
    ]


def test_a_seed_waits_for_the_unfinished_game(here, home):
    until(sit(here), Ask.TOSS)
    with play.open_home(home, seed=5) as later:
        window = sit(later)
        assert "the seed is for your next" in window.look().notices[0]
        window.abandon()
        assert sit(later).table.stored.setup.seed == 5


def test_settings_are_each_players_own(here, elsewhere):
    ada, bo = sign_in(here, "Ada"), sign_in(here, "Bo")
    ada.settings[PACE], bo.settings[CUTS] = " Slow", "automatic"
    with pytest.raises(InvalidSettingError, match="choose slow, steady"):
        ada.settings[PACE] = "warp"
    assert [Session(elsewhere, Person(name)).settings[PACE] for name in ("Ada", "Bo")] == [
        "slow",
        "steady",
    ]
    assert [sit(here, name).look().prompt.ask for name in ("Ada", "Bo")] == [Ask.CUT, Ask.TOSS]


def test_only_a_persons_partner_is_the_expert(here):
    seats = sit(here, opponent="novice", table="partners").table.stored.seats
    assert [seat.name for seat in seats] == ["Ada", "novice", "expert", "novice"]
