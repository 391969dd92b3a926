from collections import Counter

import pytest

from crib.core.actions import Deal
from crib.core.errors import CribError
from crib.core.game import Game
from crib.features.career.career import load_career
from crib.features.play_on.start import FromMove, FromPosition, FromScore
from crib.features.review.finding import story
from crib.notation.position import Position, position_id
from crib.players.loop import moves
from crib.storage.people import Person
from crib.table.prompts import Ask
from crib.table.session import sign_in
from tests.support import AnyLegal, cards
from tests.windows import sit, step, store, until, view_of


def test_every_choice_of_a_game_can_be_played_on_from_its_id(here):
    choices = [
        game.view(game.turn)
        for _, game, _ in moves([AnyLegal(1), AnyLegal(2)], Game.new(), 5)
        if game.phase in ("toss", "play")
    ]
    with here.db.transaction():
        for view in choices[:40]:
            window = sit(here, start=FromPosition(position_id(view)))
            assert window.look().prompt.ask == view.phase
            assert position_id(view_of(window)) == position_id(view)


def test_hidden_cards_vary_and_allow_the_go_that_was_said(here):
    king, queen, two = cards("KS QD 2C")
    said_go = Position(1, (50, 60), cards("AC 9H"), plays=((0, king), (1, queen), (0, two)))
    hands = set()
    for _ in range(8):
        window = sit(here, start=FromPosition(said_go.id))
        assert window.look().frames[-1].scores == (50, 60)
        hands.add(hand := window.table.game.pegging.hands[1])
        assert [card.value for card in hand] == [10] * 3
    assert len(hands) > 4


def test_any_move_of_a_game_can_be_played_on_from_with_other_hidden_cards(here):
    played = list(moves([AnyLegal(1), AnyLegal(2)], Game.new(), 5))
    store(here.db, played, seed=5)
    first, _, third, *_ = (at for at, move in enumerate(played) if isinstance(move[0], Deal))
    with here.db.transaction():
        for at in range(first, third):
            window = sit(here, start=FromMove(1, at))
            was = played[at if isinstance(played[at][0], Deal) else at - 1][1]
            now = window.table.game
            assert (now.scores, now.dealt[0], now.starter) == (
                was.scores,
                was.dealt[0],
                was.starter,
            )
            assert now.pegging.plays == was.pegging.plays and now.dealt[1] != was.dealt[1]
            assert not window.look().prompt.can_take_back


@pytest.mark.parametrize(
    ("table", "score", "scores"),
    [("standard", " 110 – 100 ", (110, 100)), ("three", "110 to 100, 90", (110, 100, 90))],
)
def test_such_a_game_leaves_the_career_and_an_unfinished_game_alone(here, table, score, scores):
    usual = sit(here, opponent="classic")
    until(usual, Ask.PLAY)
    window = sit(here, table=table, start=FromScore(score, dealer=False))
    frame = window.look().frames[-1]
    assert (frame.scores, (frame.dealer + 1) % len(scores)) == (scores, 0)
    until(window, Ask.OVER)
    sit(here, start=FromScore(score, dealer=True)).abandon()
    career = load_career(here.db, Person("Ada"))
    assert (career.games, career.abandoned, career.best_hand) == (0, 0, None)
    assert here.computers.history.records() == {}
    assert sit(here).number == usual.number and not usual.look().moved


def test_a_deal_in_play_is_not_given_away(here):
    window = sit(here)
    until(window, Ask.PLAY), step(window)
    with pytest.raises(CribError, match="still being played"):
        sit(here, start=FromMove(1, len(window.table.moves) - 1))


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (FromScore("121-4", True), "over at 121"),
        (FromScore("-3-4", True), "give 2 scores"),
        (FromScore("ninety", True), "give 2 scores"),
        (FromPosition("P123"), "wrong or missing character"),
        (FromMove(9, 4), "no game 9"),
    ],
)
def test_a_position_that_is_none_is_refused(here, start, cause):
    with pytest.raises(CribError, match=cause):
        sit(here, start=start)
    assert not here.db.query("SELECT * FROM games")


@pytest.mark.parametrize(
    ("deal", "most_of_a_suit"),
    [
        ("2 4 6 8 10 Q toss 10 Q\nStarter: K\nShow: me 0", 2),
        ("2S 4S 6S 8 10 Q toss 2S Q\nStarter: K", 3),
        ("2 4 6 8 10 Q toss 10 Q\nStarter: K\nShow: me 4", 4),
    ],
)
def test_a_hand_in_bare_ranks_has_only_the_flush_that_was_counted(
    here, crib, tmp_path, deal, most_of_a_suit
):
    record = tmp_path / "record.txt"
    record.write_text(f"Player: Ada\nOpponent: Bob\nStatus: partial\nThey deal\nme: {deal}\n")
    assert crib("import", record).status == 0
    steps = story(sign_in(here, "Ada"), 1).steps
    hand = view_of(sit(here, start=FromMove(1, next(s.move for s in steps if s.mine)))).hand
    assert sorted(card.rank for card in hand) == [2, 4, 6, 8, 10, 12]
    assert max(Counter(card.suit for card in hand).values()) == most_of_a_suit
