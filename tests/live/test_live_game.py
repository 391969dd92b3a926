import pytest

from crib.core.errors import IllegalActionError
from crib.core.events import DealEnded, Dealt, Showed, Tossed
from crib.core.game import Game
from crib.core.view import Phase
from crib.live.game import Prompt
from crib.live.session import Session
from crib.live.settings import PACE, InvalidSettingError
from crib.players.loop import moves, play_game
from crib.storage import games
from crib.storage.games import GameMovedOnError
from tests.support import AnyLegal


@pytest.fixture
def session(home):
    with Session(home, player="Ada", opponent="classic", seed=11) as session:
        yield session


def advance(game, until):
    while not until(game):
        game.auto()
    return game


def at(prompt):
    return lambda game: game.prompt is prompt


def test_a_game_resumes_exactly_after_every_move(session, home):
    game = session.open_game()
    while game.view.deal_number < 3:
        game.auto()
        with Session(home) as later:
            resumed = later.open_game()
            assert (resumed.view, resumed.prompt) == (game.view, game.prompt)
            assert resumed.log.entries == game.log.entries


def test_resuming_between_shows_counts_nothing_twice(session, home):
    game = advance(session.open_game(), lambda g: g.view.deal_number == 2 and at(Prompt.GO_ON)(g))
    with Session(home) as later:
        resumed = later.open_game()
        advance(resumed, lambda g: g.view.phase is Phase.DEAL)
        events = [entry.event for entry in resumed.log.entries]
    assert [e.number for e in events if isinstance(e, Dealt)] == [1, 2]
    assert [e.crib for e in events if isinstance(e, Showed)] == [False, False, True] * 2
    assert resumed.moves == game.moves + 2


def test_the_log_hides_the_computers_cards_until_the_deal_ends(session):
    game = advance(session.open_game(), at(Prompt.GO_ON))
    assert game.log.why(1) == []
    early = " ".join(line for entry in game.log.entries[3:] for line in entry.lines).split()
    advance(game, lambda g: g.log.deals)
    for card in game.log.deals[0].tosses[1]:
        assert not any(word.strip(".,") == str(card) for word in early)
    for entry in game.log.entries:
        if isinstance(entry.event, Dealt):
            assert entry.event.hands[1] == ()
        if isinstance(entry.event, Tossed) and entry.event.seat == 1:
            assert entry.event.cards == ()


def test_after_a_deal_every_computer_choice_is_explained(session):
    game = advance(session.open_game(), lambda g: g.log.deals)
    deal = game.log.deals[0]
    toss, *plays = game.log.why(1)
    assert toss.cards == deal.tosses[1]
    assert [p.cards for p in plays] == [(card,) for seat, card in deal.plays if seat == 1]
    assert all(explanation.lines for explanation in (toss, *plays))


def test_the_seed_is_secret_until_the_end(session):
    game = advance(session.open_game(), at(Prompt.PLAY))
    assert game.seed is None
    assert advance(game, at(Prompt.OVER)).seed == 11
    assert isinstance(game.log.entries[-2].event, DealEnded)
    assert game.log.entries[-1].scores == game.view.scores


def test_a_game_won_on_heels_reaches_the_career(session):
    def won_on_heels(seed):
        game = play_game([AnyLegal(1), AnyLegal(2)], seed=seed)
        return game.winner == 0 and not game.pegging.plays

    seed = next(filter(won_on_heels, range(5000)))
    *earlier, _ = moves([AnyLegal(1), AnyLegal(2)], Game.new(), seed)
    stored = games.add_game(session.db, player="Ada", opponent="classic", seed=seed)
    with session.db.transaction():
        for number, (action, _, _) in enumerate(earlier):
            games.add_move(session.db, stored, number, games.Move(action))
    game = session.open_game()
    assert game.view.scores[0] >= 119
    assert game.auto()[1].lines == ("You peg his heels for 2.",)
    assert game.prompt is Prompt.OVER
    assert session.career().as_json()["wins"] == 1


def test_only_a_hint_marks_a_game_as_assisted(session):
    game = advance(session.open_game(), at(Prompt.TOSS))
    assert not game.assisted
    hint = game.hint()
    assert set(hint.cards) < set(game.view.hand)
    assert session.open_game().assisted


def test_a_refused_move_changes_nothing(session):
    game = advance(session.open_game(), at(Prompt.TOSS))
    before = game.view
    for move in (lambda: game.choose(before.hand[:1]), game.cut, game.step):
        with pytest.raises(IllegalActionError):
            move()
    assert game.view == session.open_game().view == before


def test_the_slower_of_two_windows_catches_up(session, home):
    first = advance(session.open_game(), at(Prompt.TOSS))
    with Session(home) as other:
        second = other.open_game()
        hand = first.view.hand
        first.choose(hand[:2])
        with pytest.raises(GameMovedOnError):
            second.choose(hand[2:4])
        assert second.view.tossed == hand[:2]
        first.abandon()
        with pytest.raises(GameMovedOnError):
            second.step()
        assert second.abandoned


def test_each_player_has_their_own_unfinished_game(session):
    ada = advance(session.open_game(), at(Prompt.PLAY))
    session.choose_player("Bo")
    assert session.open_game().moves == 0
    session.choose_player(" ADA ")
    assert session.player == "Ada"
    assert session.open_game().view == ada.view


def test_a_seed_waits_for_the_unfinished_game(session, home):
    advance(session.open_game(), at(Prompt.TOSS))
    with Session(home, seed=5) as later:
        later.open_game().abandon()
        assert "unfinished game comes first" in later.take_notices()[0]
        fresh = later.open_game()
        fresh.abandon()
        assert fresh.seed == 5


def test_settings_are_remembered_and_checked(session, home):
    session.settings[PACE] = " Slow"
    with pytest.raises(InvalidSettingError, match="choose slow, steady"):
        session.settings[PACE] = "warp"
    with Session(home) as later:
        assert later.settings[PACE] == "slow"
