"""Counting your own points, and calling muggins, in plain text."""

import re

from crib.core.claims import MOST_POINTS
from crib.core.errors import CribError
from crib.core.scoring import Kind
from crib.notation.cards import pick_cards
from crib.plain.conversation import Conversation
from crib.table.prompts import Answer, Ask, Prompt
from crib.text.counting import number_name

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
_ALOUD = re.compile(
    r"(?:(?:15|fifteen) (?:2|two) (?:(?:and )?(?:15|fifteen) \w+ )*(?:and )?(?:15|fifteen)"
    r"|.* (?:is|are|makes?|for)|15|31|fifteen(?= (?:2|two)$)) (\w+(?: \w+)??)"
)


def question(prompt: Prompt) -> str:
    if prompt.ask is Ask.CALL:
        return "Muggins? Type the points missed [none]:"
    example = "fifteen 5 J" if prompt.countable else "fifteen"
    so_far = sum(picked.points for picked in prompt.picked)
    usual = "" if _uncounted(prompt) else f" [{so_far}]"
    return f"Your points: a total, or one at a time as {example}{usual}:"


def _uncounted(prompt: Prompt) -> bool:
    return bool(prompt.countable) and not prompt.picked


def read(talk: Conversation, typed: str) -> Answer | None:
    """Return the claim or the call.

    None means that a combination was picked, and more may follow.
    """
    words = " ".join(typed.lower().replace("-", " ").rstrip(".!").split())
    if typed.startswith("-"):
        raise CribError(f"a count is from 0 to {MOST_POINTS} points")
    if not words and _uncounted(talk.update.prompt):
        raise CribError("count it first; if it has no points, type 0")
    if not words:
        return Answer()
    if talk.update.prompt.ask is Ask.CALL:
        if (points := _total(words.removeprefix("muggins").strip())) is None:
            raise CribError("type how many points were missed, or press Enter to let it pass")
        return Answer(points=points)
    if words not in _KINDS and (points := _total(_last_figure(words))) is not None:
        return Answer(points=points)
    talk.console.say(_pick(talk, words))
    return None


def _last_figure(words: str) -> str:
    """Return the last figure of a count said aloud, as "15 2, 15 4 and a pair is 6"."""
    found = _ALOUD.fullmatch(" ".join(words.replace(",", " ").split()))
    return found[1] if found else words.removesuffix(" points")


def _total(words: str) -> int | None:
    return int(words) if words.isdecimal() and len(words) < 4 else _TOTALS.get(words)


def _pick(talk: Conversation, words: str) -> str:
    kind, frame = None, talk.frame
    if found := _PICK.fullmatch(words):
        kind, words = _KINDS[found[1]], found[2].strip(" :")
    if frame.show and frame.starter:
        face_up = (*frame.show.cards, frame.starter)
    else:
        face_up = tuple(card for _, card in frame.pile)
    return talk.game.pick(pick_cards(words, face_up) if words else (), kind)
