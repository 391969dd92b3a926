"""Matches and replays in a few words, as people type them and as records and storage keep them."""

import re

from crib.core.duplicate import Replay, ScoreToBeat, left_to_cut
from crib.core.errors import InvalidRulesError
from crib.core.match import Length, Place
from crib.core.rules import Rules
from crib.notation.forks import ID

_ID = f"({ID})"


def write_length(length: Length) -> str:
    if length.in_points:
        return "1 point" if length.number == 1 else f"{length.number} points"
    return f"best of {length.number}"


def read_length(text: str) -> Length:
    words = _tidy(text.replace("-", " "))
    if found := re.fullmatch(r"best ?of ?(\d{1,9})(?: games?)?", words):
        return Length(int(found[1]))
    if found := re.fullmatch(r"(?:to )?(\d{1,9}) ?(?:game )?points?", words):
        return Length(int(found[1]), in_points=True)
    raise InvalidRulesError('give the length of a match as "best of 3" or "7 points"')


def write_place(place: Place) -> str:
    return f"{write_length(place.length)}, game {place.game}, {place.uid}"


def read_place(text: str) -> Place:
    if found := re.fullmatch(rf"([^,]+), ?game ([1-9]\d{{0,2}}) ?, ?{_ID}", _tidy(text)):
        return Place(found[3], read_length(found[1]), int(found[2]))
    raise InvalidRulesError(
        'give a match its length, the game and a one-word name, as "best of 3, game 2, easter"'
    )


def write_replay(replay: Replay) -> str:
    kind = replay.kind + (f" of {replay.original}" if replay.original else "")
    text = kind + (f", cuts {' '.join(map(str, replay.cuts))}" if replay.cuts else "")
    if mark := replay.mark:
        text += f", to beat {'-'.join(map(str, mark.scores))}"
        text += f" against {mark.opponent}" if mark.opponent else ""
    return text


def read_replay(text: str, rules: Rules) -> Replay:
    pattern = rf"(?:challenge|duplicate of {_ID})(?: ?, ?cuts((?: \d\d?){{1,99}}))?"
    pattern += (
        rf"(?: ?, ?to beat (\d{{1,3}}(?:-\d{{1,3}}){{{rules.sides - 1}}})(?: against {_ID})?)?"
    )
    if not (found := re.fullmatch(pattern, _tidy(text))):
        raise InvalidRulesError('a replay is "challenge" or "duplicate of ID", then any cuts')
    cuts = tuple(map(int, (found[2] or "").split()))
    if not all(1 <= cut <= left_to_cut(rules) for cut in cuts):
        raise InvalidRulesError(f"a cut is from 1 to {left_to_cut(rules)}")
    mark = ScoreToBeat(tuple(map(int, found[3].split("-"))), found[4]) if found[3] else None
    return Replay(cuts, found[1], mark)


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())
