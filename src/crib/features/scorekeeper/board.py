"""A kept game in the figures and words that the page draws."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from crib.core.events import Won
from crib.core.rules import Rules
from crib.features.scorekeeper.stored import KeptGame, people_now
from crib.features.scorekeeper.tally import Tally, Tap, TapKind
from crib.storage import careers
from crib.storage.database import Database
from crib.storage.games import game_with_uid
from crib.storage.people import Person
from crib.storage.scope import scope_of
from crib.storage.stored_game import Seat
from crib.table.narrator import SKUNKS
from crib.text.words import counted, listed

_RECENT = 4


class KeptSide(NamedTuple):
    name: str
    score: int
    back_peg: int
    recent: list[int]
    """Its last few peggings, the latest last."""


class KeptSeat(NamedTuple):
    name: str
    side: int
    best_hand: int
    """0 if it is not known."""
    possible_hands: list[int]


class KeptEnding(NamedTuple):
    headline: str
    moment: Literal["win", "skunk"]
    score: str
    record: list[str]
    """How the winner now stands against each rival."""
    game: int | None
    """Its number in the careers, if it is there."""
    next_crib: str


class KeptBoard(NamedTuple):
    id: str
    target: int
    skunk_lines: tuple[int, ...]
    sides: list[KeptSide]
    seats: list[KeptSeat]
    dealer: int
    next_dealer: int
    steps: list[str]
    """A sentence on each pegging and each passing of the crib, in order."""
    undo: str
    """The words on the button, or none if there is nothing to undo."""
    ending: KeptEnding | None


def board_of(db: Database, kept: KeptGame) -> KeptBoard:
    rules, tally, people = kept.rules, kept.tally(), people_now(db, kept)
    names, best = side_names(rules, people), tally.best_hands
    return KeptBoard(
        id=kept.uid,
        target=rules.target,
        skunk_lines=rules.skunk_lines,
        sides=[
            KeptSide(
                name, tally.scores[side], tally.back_peg(side), tally.peggings(side)[-_RECENT:]
            )
            for side, name in enumerate(names)
        ],
        seats=[
            KeptSeat(person.name, rules.side(seat), best.get(seat, 0), tally.possible_hands(seat))
            for seat, person in enumerate(people)
        ],
        dealer=tally.dealer,
        next_dealer=rules.left_of(tally.dealer),
        steps=[_step_words(rules, step, people) for step in tally.steps],
        undo=_undo_words(tally, names),
        ending=_ending(db, kept, tally.won, people) if tally.won else None,
    )


def side_names(rules: Rules, people: Sequence[Person]) -> list[str]:
    return [
        listed([person.name for seat, person in enumerate(people) if rules.side(seat) == side])
        for side in range(rules.sides)
    ]


def _step_words(rules: Rules, step: Tap, people: Sequence[Person]) -> str:
    if step.kind is TapKind.CRIB:
        return f"The crib passed to {people[step.seat].name}."
    return f"{side_names(rules, people)[rules.side(step.seat)]} pegged {step.points}."


def _undo_words(tally: Tally, names: Sequence[str]) -> str:
    if not tally.steps:
        return ""
    last = tally.steps[-1]
    if last.kind is TapKind.CRIB:
        return "Undo passing the crib"
    return f"Undo {last.points} for {names[tally.rules.side(last.seat)]}"


def _ending(db: Database, kept: KeptGame, won: Won, people: Sequence[Person]) -> KeptEnding:
    rules = kept.rules
    verb = "win" if rules.partners_of(won.side) else "wins"
    how = f" with a {SKUNKS[won.skunk]}" if won.skunk else ""
    game = game_with_uid(db, kept.filed_as) if kept.filed_as else None
    rivals = [people[seat] for seat in rules.rivals_of(won.side)] if game else []
    return KeptEnding(
        headline=f"{side_names(rules, people)[won.side]} {verb}{how}!",
        moment="skunk" if won.skunk else "win",
        score=" to ".join(str(score) for score in sorted(won.scores, reverse=True)),
        record=[_record(db, people[won.side], rival) for rival in rivals],
        game=game.id if game else None,
        next_crib=f"{people[kept.tally().next_first_dealer(won)].name} deals first",
    )


def _record(db: Database, one: Person, other: Person) -> str:
    """Return a sentence on how two people stand, over all the games between them."""
    wins, losses = _wins(db, one, other), _wins(db, other, one)
    if wins == losses:
        return f"{one.name} and {other.name} are level, at {counted(wins, 'game')} each."
    if wins < losses:
        one, other, wins, losses = other, one, losses, wins
    behind = f"{losses:,}" if losses else "none"
    return f"{one.name} leads {other.name} by {counted(wins, 'game')} to {behind}."


def _wins(db: Database, person: Person, rival: Person) -> int:
    wins, _ = careers.wins_and_losses(db, scope_of(db, person, Seat.of(rival).label))
    return wins
