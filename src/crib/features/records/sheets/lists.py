"""A list with no heading, of lines such as "14 March 2026, Bob, 121-98"."""

import re
from collections.abc import Iterable, Sequence

from crib.features.records.format.record import RecordError
from crib.features.records.sheets.cells import LOSSES, ME, WINS, is_name, verdict_in
from crib.features.records.sheets.grid import Grid, Row, is_comment, is_total, within_the_limit
from crib.features.records.sheets.reading import LeftOut
from crib.notation.dates import WRITTEN_DATE
from crib.notation.files import Line
from crib.table.work import Work

_LONGEST_LINE = 200
_TWO_SCORES = re.compile(r"(?<!\w)(\d{1,3})(?:[-–\s,;|]{1,3}| to )(\d{1,3})(?!\w)")
_SEPARATOR = re.compile(r"[,;|\t]| [-–] ")
_BEFORE_A_NAME = {"beat ": "won", "won against ": "won", "lost to ": "lost"}
_BEFORE_A_NAME |= dict.fromkeys(("v ", "v. ", "vs ", "vs. ", "versus ", "against "), "")
_IN_NO_NAME = ME | WINS | LOSSES | {"beat", "beats", "by", "v", "vs", "skunk", "skunked"}


def begins_a_list(line: Line) -> bool:
    """Return whether a line is meant as a game: a date, and then scores or a win or a loss."""
    text = _plain(line.text)
    date = WRITTEN_DATE.match(text)
    rest = text[date.end() : _LONGEST_LINE].lower() if date else ""
    words = set(re.findall(r"\w+", rest))
    return bool(re.search(r"\d(?:\W+| to )\d", rest) or words & (WINS | LOSSES | {"beat"}))


def _plain(text: str) -> str:
    """Return a line without a spreadsheet's quotation marks and unbreakable spaces."""
    return text.replace('"', "").replace("\xa0", " ")


def read_list(above: Sequence[Line], first: int, lines: Iterable[Line]) -> Work[Grid]:
    """Return the list that begins on line `first`, as if it had a heading."""
    grid = Grid(first, ["Date", "Opponent", "Result"], [], list(above), [])
    for line in (yield from within_the_limit(lines, first)):
        yield
        if is_comment(line.text, ","):
            grid.left_out.append(LeftOut(line.number, "a comment"))
        elif is_total(_SEPARATOR.split(line.text, maxsplit=1)[0]):
            grid.left_out.append(LeftOut(line.number, "a total"))
        elif cells := _cells(_plain(line.text)):
            grid.rows.append(Row(line.number, cells))
        elif line.text.strip(",;|\t "):
            raise RecordError(line.number, 'write each game as "14 March 2026, Bob, 121-98"')
    return grid


def _cells(text: str) -> list[str] | None:
    """Return a line's date, opponent and result, or None if any word of it is in doubt."""
    date = WRITTEN_DATE.match(text) if len(text) <= _LONGEST_LINE else None
    parts = _TWO_SCORES.split(text[date.end() :]) if date else []
    if not date or len(parts) != 4:
        return None
    before, mine, theirs, after = parts
    pieces = [piece.strip(" :-–") for piece in _SEPARATOR.split(f"{before},{after}")]
    said = [piece for piece in pieces if verdict_in(piece)]
    others = [piece for piece in pieces if piece and piece not in said]
    if len(others) > 1:
        return None
    name, outcome = _name_and_outcome(others[0]) if others else ("", "")
    set_apart = bool(_SEPARATOR.search(before[-3:]))
    if name and not _is_plain_name(name, set_apart):
        return None
    result = " ".join([outcome, *said, f"{mine}-{theirs}"]).strip()
    return [date[0], name, result] if verdict_in(result) else None


def _name_and_outcome(words: str) -> tuple[str, str]:
    """Return the opponent in words such as "lost to Bob", and what they say of the player."""
    lead = next((lead for lead in _BEFORE_A_NAME if words.lower().startswith(lead)), "")
    name, outcome = words[len(lead) :], _BEFORE_A_NAME.get(lead, "")
    rest, _, last = name.rpartition(" ")
    if last not in ("won", "lost"):
        return name, outcome
    if lead:
        return rest, f"{outcome} {last}"
    return rest, "lost" if last == "won" else "won"  # "Bob won" is about Bob.


def _is_plain_name(name: str, set_apart: bool) -> bool:
    """Return whether words are only a name. In a sentence, each must have its capital."""
    words = name.split()
    if not is_name(name) or any(map(str.isdigit, name)):
        return False
    if any(word.lower() in _IN_NO_NAME for word in words if len(word) > 1 or word.islower()):
        return False
    return set_apart or len(words) == 1 or all(word[0].isupper() for word in words)
