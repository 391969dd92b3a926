"""What makes two records the same game."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import product

from crib.core.actions import Action, Call, Claim, Cut, Deal, Play, Show, Skip, Toss
from crib.core.game import Step
from crib.features.records.format.record import GameRecord
from crib.features.records.format.writer import Moves, settled
from crib.features.records.naming import NameBook
from crib.notation.cards import as_known
from crib.storage.stored_game import SeatKind, StoredGame
from crib.table.work import Work

_ENOUGH_PLAYS = 8
"""With their starter, so many are never the same in two games."""


def _digest(facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:16]


def id_of(game: StoredGame, moves: Moves, *, dated: bool) -> str:
    """Return an id for a game without one, from what no record can omit or spell differently."""
    if sum(isinstance(action, Play) for action, _ in moves) >= _ENOUGH_PLAYS:
        return id_by_plays(game, moves)
    who = game.player.casefold(), game.opponent.casefold(), game.table
    when = game.started.isoformat() if dated else False  # Stored ids were made from this False.
    return _digest((who, when, outline(game.seat, moves)))


def other_ids(game: StoredGame, moves: Moves, names: NameBook, *, dated: bool) -> Iterator[str]:
    """Yield the ids that a game would have had under its people's other names, or told by them."""
    for spelt in product(*(names.spellings(person) for person in game.people.values())):
        renamed = dict(zip(game.people.values(), spelt, strict=True))
        seats = tuple(
            seat if seat.kind is SeatKind.COMPUTER else seat._replace(name=renamed[seat.person])
            for seat in game.seats
        )
        for seat in game.people:
            yield id_of(replace(game, seats=seats, seat=seat), moves, dated=dated)


def repeated_id(uid: str, time: int) -> str:
    """Return the id of the first, second or later of some results that are just alike."""
    return uid if time == 1 else _digest((uid, time))


def second_game_id(uid: str, file: str) -> str:
    """Return the id of a result that is added beside one just like it.

    It is made from the `file`'s fingerprint, so that asking twice adds the game once.
    """
    return _digest((uid, "again", file))


def fingerprint(uids: Iterable[str]) -> str:
    """Return what tells a file from one with other games."""
    return _digest(list(uids))


def id_by_plays(game: StoredGame, moves: Moves) -> str:
    """Return an id made from the cards played.

    The first release gave this to every game, however few of its cards were played.
    """
    facts: list[object] = [game.player.casefold()]
    for action, (after, _) in moves:
        if isinstance(action, Cut):
            facts.append(((after.dealer - game.seat) % after.rules.seats, action.starter.rank))
        elif isinstance(action, Play):
            facts.append(action.card.rank)
        elif isinstance(action, Skip) and action.deal:
            facts.append(sum(after.scores))
    return _digest(facts)


def outline(seat: int, moves: Iterable[tuple[Action, Step]]) -> bytes:
    """Return a digest of every rank and score, which two tellings of one game share."""
    return sha256(ascii(list(_facts(seat, settled(list(moves))))).encode()).digest()


def _facts(seat: int, moves: Iterable[tuple[Action, Step]]) -> Iterator[object]:
    tosses: list[object] = []
    for action, (game, _) in moves:
        match action:
            case Play():
                yield action.card.rank
            case Show():
                yield sum(game.scores)
            case Deal():
                deal, tosses = action, [None] * game.rules.seats
                yield (game.dealer - seat) % game.rules.seats, tosses
            case Toss():
                ranks = sorted(as_known(card, deal).rank for card in action.cards)
                tosses[(action.seat - seat) % game.rules.seats] = ranks if any(ranks) else None
            case Cut(card) if card not in deal.unseen:
                yield card.rank
            case Claim(_, points) | Call(_, points):
                yield points
            case Skip(scores) if any(score is not None for score in scores):
                side = game.rules.side(seat)
                yield scores[side:] + scores[:side]


def name_undated(
    sheet: Sequence[GameRecord], names: NameBook, is_used: Callable[[str], bool]
) -> Work[int]:
    """Give ids to a sheet's undated rows, and return the last line that was imported before, or 0.

    Two nights may well share a row, so a row is known only as part of a whole sheet: this one, or
    one that has since grown into it. `is_used` knows the ids of deleted games too.
    """
    rows = [game for game in sheet if not game.headers.started]
    own_names, *other_names = _renamings(rows, names)
    sheets = yield from _sheet_ids(rows, own_names)
    # It is the sheet as it was first imported, whatever its people have been called since.
    for renamed in other_names:
        telling = yield from _sheet_ids(rows, renamed)
        if (yield from _was_begun(telling, is_used)):
            sheets = telling
            break
    first, imported_to = 1, 0
    for last in range(1, len(rows) + 1):
        # The last row of an import was not stored if it was another row from the other side.
        was_imported = any(is_used(_digest((sheets[last], row))) for row in (first, last))
        if was_imported:
            imported_to = rows[last - 1].line
        if was_imported or last == len(rows):
            for number in range(first, last + 1):
                rows[number - 1].headers.uid = _digest((sheets[last], number))
                yield
            first = last + 1
        yield
    return imported_to


def _sheet_ids(rows: Sequence[GameRecord], renamed: Mapping[str, str]) -> Work[list[str]]:
    """Return the id of the sheet as it was with no rows, with one, and so on."""
    sheets = [""]
    for game in rows:
        written = game.headers.player.casefold(), game.headers.opponent.casefold()
        who = tuple(renamed.get(name, name) for name in written)
        sheets.append(_digest((sheets[-1], who, game.result.figures if game.result else None)))
        yield
    return sheets


def _renamings(rows: Sequence[GameRecord], names: NameBook) -> Iterator[dict[str, str]]:
    """Yield no change of names, and then each of the other names of whoever's sheet it is."""
    yield {}
    if rows and rows[0].headers.player.casefold() == names.asker.name.casefold():
        for spelling in names.spellings(names.asker)[1:]:
            yield {names.asker.name.casefold(): spelling}


def _was_begun(sheets: Sequence[str], is_used: Callable[[str], bool]) -> Work[bool]:
    for row, sheet in enumerate(sheets):
        if is_used(_digest((sheet, row))):
            return True
        yield
    return False
