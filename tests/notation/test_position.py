from dataclasses import replace

import pytest

from crib.core.errors import CribError
from crib.core.game import Game
from crib.core.rules import STANDARD
from crib.core.shuffle import routine_action
from crib.core.view import Phase
from crib.notation.position import (
    InvalidPositionError,
    Position,
    parse_position,
    position_id,
    view_from_id,
)
from tests.support import AnyLegal, cards

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
TOSS = Position(1, (108, 112), cards("5H 9D TC TD TH TS"))


def choices(seed, rules=STANDARD):
    game, player = Game.new(rules, dealer=seed % 2), AnyLegal(seed)
    while game.phase is not Phase.OVER:
        if game.phase in (Phase.TOSS, Phase.PLAY):
            yield (view := game.view(game.turn))
            game, _ = game.apply(view.action(player.choose(view)))
        else:
            game, _ = game.apply(routine_action(game, seed=seed))


@pytest.mark.parametrize("rules", [STANDARD, replace(STANDARD, target=61, skunk_lines=())])
def test_every_choice_of_a_game_comes_back_from_its_id(rules):
    for view in (*choices(1, rules), *choices(2, rules)):
        back = view_from_id(position_id(view))
        assert Position.of(back) == Position.of(view)
        assert (back.pile, back.rules.target) == (view.pile, rules.target)
        assert sorted(back.playable) == sorted(view.playable)
        assert len(position_id(view)) <= (14 if view.phase is Phase.TOSS else 29)


def test_published_ids_keep_their_meaning():
    assert parse_position("PP72-A9P2-DF") == TOSS
    assert parse_position("PR0A-5T3W") == Position(1, None, cards("4C 5D 6H JS"))


@pytest.mark.parametrize("typed", ["pr0a5t3w", " PROA 5T3W\n", "\ufeffPR0A\u20135T3W"])
def test_an_id_may_be_typed_loosely(typed):
    assert parse_position(typed).id == "PR0A-5T3W"


def test_any_wrong_character_or_swap_of_neighbours_is_caught():
    good = TOSS.id.replace("-", "")
    slips = {good[:at] + digit + good[at + 1 :] for at in range(len(good)) for digit in DIGITS}
    slips |= {good[:at] + good[at + 1] + good[at] + good[at + 2 :] for at in range(len(good) - 2)}
    for slip in slips - {good}:
        with pytest.raises(InvalidPositionError):
            parse_position(slip)


@pytest.mark.parametrize("start", ["P", "PZ", "P0000", "P" + "Z" * 30, "P7K2M9QX4TT1", "P" * 99])
def test_made_up_ids_are_refused_or_are_real_positions(start):
    for last in DIGITS:
        try:
            view = view_from_id(start + last)
        except CribError:
            continue
        assert view.playable
