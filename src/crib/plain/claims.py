"""Counting your own points, and calling muggins, in plain text."""

import re

from crib.core.claims import MOST_POINTS
from crib.core.errors import CribError
from crib.core.scoring import Kind, points_of
from crib.live.game import LiveGame, Prompt
from crib.live.log import Entry
from crib.narration.claims import on_the_table
from crib.narration.counting import number_name
from crib.notation.cards import pick_cards
from crib.plain.questions import attempt
from crib.plain.sitting import Sitting

_TOTALS = {number_name(n).replace("-", " "): n for n in range(MOST_POINTS + 1)}
_TOTALS |= dict.fromkeys(("none", "no", "zero", "pass"), 0)
_KINDS = {
    **{kind.value.replace("-", " "): kind for kind in Kind},
    "pairs": Kind.PAIR,
    "last": Kind.LAST_CARD,
    "nob": Kind.NOBS,
    "31": Kind.THIRTY_ONE,
}
_PICK = re.compile(rf"(?:(?:the|his) )?({'|'.join(sorted(_KINDS, key=len, reverse=True))})\b(.*)")


def take_turn(sitting: Sitting) -> list[Entry]:
    game = sitting.game
    reckoning = game.view.reckoning
    assert reckoning is not None
    # A hand has just been told, and so has any claim but one of nothing.
    if not game.picked and (reckoning.starter is None or reckoning.claimed == 0):
        sitting.console.say(on_the_table(game.narrator, reckoning))
    if game.prompt is Prompt.CALL:
        question = "Muggins? Type the points missed [none]:"
    else:
        example = "fifteen" if reckoning.starter is None else "fifteen 5 J"
        question = (
            f"Your points: a total, or one at a time as {example} [{points_of(game.picked)}]:"
        )
    return attempt(sitting, sitting.console.ask(question), lambda a: _answer(sitting, a)) or []


def _answer(sitting: Sitting, answer: str) -> list[Entry]:
    game = sitting.game
    words = " ".join(answer.lower().replace("-", " ").rstrip(".!").split())
    if words == "auto":
        return game.auto()
    if words == "hint":
        sitting.console.say_all(game.hint().lines)
        return []
    if answer.lstrip().startswith("-"):
        raise CribError(f"a count is from 0 to {MOST_POINTS} points")
    if game.prompt is Prompt.CALL:
        points = _total(words.removeprefix("muggins").strip()) if words else 0
        if points is None:
            raise CribError("type how many points were missed, or press Enter to let it pass")
        return game.call(points)
    if not words:
        return game.claim()
    if words not in _KINDS and (points := _total(words)) is not None:
        return game.claim(points)
    sitting.console.say(_pick(game, words))
    return []


def _total(words: str) -> int | None:
    return int(words) if words.isdecimal() and len(words) < 4 else _TOTALS.get(words)


def _pick(game: LiveGame, words: str) -> str:
    reckoning = game.view.reckoning
    assert reckoning is not None
    kind = None
    if found := _PICK.fullmatch(words):
        kind, words = _KINDS[found[1]], found[2].strip(" :")
    face_up = (*reckoning.cards, reckoning.starter) if reckoning.starter else reckoning.cards
    return game.pick(pick_cards(words, face_up) if words else (), kind)
