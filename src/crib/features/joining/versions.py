"""Which versions of one game to keep, when it has been in two places. Nothing here reads a file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from crib.core.actions import Action, Call, Cut, Deal, Play, Toss
from crib.core.cards import Card
from crib.notation.actions import read_action
from crib.notation.cards import as_known
from crib.notation.forks import Fork, first_original, fork_id
from crib.storage.families import MoveRow
from crib.storage.stored_game import Status, StoredGame
from crib.storage.ticks import ticks
from crib.text.words import counted

_HOW_FAR = (Status.PLAYING, Status.PARTIAL, Status.ABANDONED, Status.FINISHED)
"""After the same moves, each of these beats those before it."""


@dataclass(frozen=True, eq=False)
class Version:
    """A game as one folder or one record has it."""

    game: StoredGame
    moves: Sequence[MoveRow]
    corrected_as: str | None = None
    """If it was corrected, the uid that its new record would have had as a game of its own."""

    @property
    def family(self) -> str:
        """The id that every version of the game shares."""
        return first_original(self.game.uid)

    @property
    def corrected(self) -> int:
        """When it was last corrected, in ticks, or 0 if it never was."""
        return ticks(self.game.corrected) if self.game.corrected else 0

    @cached_property
    def course(self) -> tuple[object, ...]:
        """The setup and then each move, less whatever a record would not keep exactly.

        That is the order of the cards in a hand or a toss and, at a real table, the suits.
        """
        setup, deal = self.game.setup, Deal((), ())
        course: list[object] = [(setup.table, setup.counting, setup.seed, setup.scores)]

        def known(cards: Sequence[Card]) -> list[object]:
            if setup.seed is None:
                return [*sorted(as_known(card, deal).rank for card in cards)]
            return [*sorted(card.code for card in cards)]

        for move in self.moves:
            match action := _action_in(move):
                case Deal():
                    deal = action
                    course.append(("deal", [known(hand) for hand in deal.hands]))
                case Toss(seat, cards):
                    course.append(("toss", seat, known(cards)))
                case Cut(card) | Play(_, card):
                    course.append(("card", known([card])))
                case Call(seat, points):
                    course.append(("call", seat, points))
                case _:
                    course.append(move.action)
        return tuple(course)

    def continues(self, other: "Version") -> bool:
        """Return whether this has all of the other's moves. It need have no more."""
        return self.course[: len(other.course)] == other.course

    @property
    def has_notes(self) -> bool:
        """Whether it has any of the computer's reasons or remarks, which a record lacks."""
        return any(move.reasons or move.remark for move in self.moves)

    @property
    def progress(self) -> tuple[int, ...]:
        return self.corrected, len(self.moves), _HOW_FAR.index(self.game.status)

    @cached_property
    def standing(self) -> tuple[object, ...]:
        """Of two versions where one continues the other, the one with the higher is kept."""
        game = self.game
        ended_first = -game.ended.timestamp() if game.ended else 0
        notes = [(move.reasons or "", move.remark or "") for move in self.moves]
        return self.progress, game.assisted, self.has_notes, ended_first, notes


class JoinOutcome(NamedTuple):
    """What becomes of an arriving version."""

    arriving: Version
    here: Version | None
    """The version here that is the same game, if there is one."""
    stored: Version | None
    """What to store, in that one's place or as a new game. None if nothing is to change."""
    is_fork: bool = False
    """Whether it is stored beside another version, which went on differently."""

    @property
    def is_new(self) -> bool:
        return self.here is None and self.stored is not None

    @property
    def is_later(self) -> bool:
        """Whether the game here gains moves, an ending or a correction, and not only details."""
        if self.here is None or self.stored is None:
            return False
        return self.stored.progress > self.here.progress

    @property
    def stays_deleted(self) -> bool:
        return self.here is None and self.stored is None


def join_versions(
    here: Sequence[Version], arriving: Sequence[Version], *, deleted: bool = False
) -> list[JoinOutcome]:
    """Return what becomes of each arriving version of one game.

    No version here is removed, and each keeps its id. If one was `deleted`
    here, those that are left may be brought up to date, but no other is added.
    """
    outcomes: list[JoinOutcome] = []
    kept, taken = list(here), {version.game.uid for version in here}
    # The furthest come first, so that none is stored only to be replaced.
    for version in sorted(arriving, key=lambda each: each.standing, reverse=True):
        same = _same_game(version, kept)
        if same is None and deleted:
            outcomes.append(JoinOutcome(version, None, None))
        elif same is None:
            new = _with_uid(version, _free_uid(version, kept, taken))
            outcomes.append(JoinOutcome(version, None, new, is_fork=bool(here)))
            kept.append(new)
            taken.add(new.game.uid)
        elif same in here and version.standing > same.standing:
            later = _in_place_of(same, version)
            outcomes.append(JoinOutcome(version, same, later))
            kept[kept.index(same)] = later
        else:
            outcomes.append(JoinOutcome(version, same, None))
    return outcomes


def forks_sentence(forks: int) -> list[str]:
    """Return a sentence on how many games are kept twice, if any is."""
    both = "went on differently in the two places, so both versions are kept."
    return [f"{counted(forks, 'game')} {both}"] if forks else []


def _action_in(move: MoveRow) -> Action | None:
    """Return a move's action, or None if it is damaged. Such a game continues no other."""
    try:
        return read_action(move.action)
    except (ValueError, TypeError, RecursionError):
        return None


def _same_game(version: Version, kept: Sequence[Version]) -> Version | None:
    """Return the kept version that has all of this one's moves, or else one that it continues."""
    if any(each.corrected for each in (version, *kept)):
        uid = version.game.uid
        return max(kept, key=lambda each: (each.corrected, each.game.uid == uid), default=None)
    if fuller := [each for each in kept if each.continues(version)]:
        return min(fuller, key=lambda each: len(each.moves))
    begun = [each for each in kept if version.continues(each)]
    return max(begun, key=lambda each: len(each.moves), default=None)


def _in_place_of(old: Version, later: Version) -> Version:
    """Return a later version as it is stored over an old one."""
    if later.corrected > old.corrected:
        return replace(later, game=replace(later.game, id=old.game.id, uid=old.game.uid))
    moves = later.moves
    if not later.has_notes:
        moves = [*old.moves, *later.moves[len(old.moves) :]]
    ending = later.game
    game = replace(old.game, status=ending.status, ended=ending.ended, assisted=ending.assisted)
    game = replace(game, departures=ending.departures or game.departures)
    return replace(old, game=game, moves=moves)


def _free_uid(version: Version, kept: Sequence[Version], taken: set[str]) -> str:
    if version.game.uid not in taken:
        return version.game.uid
    at = max(_shared(version, other) for other in kept)
    uids = (fork_id(Fork(version.family, at), (version.course[: at + 1], n)) for n in count())
    return next(uid for uid in uids if uid not in taken)


def _shared(one: Version, other: Version) -> int:
    """Return how much of their course two versions have in common."""
    pairs = enumerate(zip(one.course, other.course, strict=False))
    return next((at for at, (mine, theirs) in pairs if mine != theirs), 0)


def _with_uid(version: Version, uid: str) -> Version:
    return replace(version, game=replace(version.game, uid=uid))
