"""A view: all that a page or a program is sent about a table."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

from crib.api import play
from crib.core.rules import Counting, Rules
from crib.features.friends import company
from crib.features.friends.guests import HallSession
from crib.features.guide.progress import Guide, guide_for
from crib.features.matches.scorecard import scorecard_of
from crib.features.matches.words import dashed, match_title
from crib.features.new_game.choices import Choices
from crib.storage.stored_game import SeatKind, StoredGame
from crib.table.frames import Frame
from crib.table.lessons import can_be_taught
from crib.table.marks import BoardMark, board_marks
from crib.table.narrator import Narrator
from crib.table.prompts import Prompt
from crib.table.session import Session
from crib.table.settings import PACE, PACES, PAR
from crib.table.window import Window


class SameCompany(NamedTuple):
    """A body for /api/table/sit, to play the same people again."""

    company: tuple[str, ...]
    hints: bool

    @classmethod
    def of(cls, choices: Choices) -> Self:
        return cls(choices.company, choices.hints)


class AboutGame(NamedTuple):
    """What is being played. `play.About` explains each field."""

    number: int
    company: str
    aim: str
    label: str
    occasion: list[str]
    in_match: bool
    cost: list[str]
    counts: bool
    seed: int | None
    again: SameCompany
    reviewable: bool = True
    """A game at any table is."""

    @classmethod
    def of(cls, about: play.About) -> Self:
        fields = about._asdict()
        again = SameCompany.of(fields.pop("again"))
        return cls(**fields, again=again)


class SeatLabel(NamedTuple):
    name: str
    whose: str
    """Such as "your" or "Bob's"."""
    side: int
    colour: int
    sitter: str
    """The name of the person or computer there, even if the seat goes by where it lies."""
    kind: SeatKind


class SideLabel(NamedTuple):
    name: str
    colour: int


class TableRules(NamedTuple):
    """As much of the rules as it takes to lay out a table."""

    sides: int
    dealt: int
    tossed: int
    kept: int
    crib_from_pack: int
    target: int
    skunk_lines: tuple[int, ...]
    lowball: bool
    claims: bool
    """Whether players count their own points."""
    teachable: bool


class Pace(NamedTuple):
    name: str
    seconds: float
    choices: tuple[str, ...]
    seconds_by_name: Mapping[str, float]


@dataclass(frozen=True, kw_only=True)
class TableView:
    """A window's `Update`, with its surroundings. docs/routes.md explains each field."""

    game: int
    version: int
    holder: int | None
    person: str
    """The id of whoever asked."""
    frames: list[Frame]
    prompt: Prompt
    afresh: bool
    moved: bool
    assisted: bool
    abandoned: bool
    notices: list[str]
    about: AboutGame
    link: company.ByLink | None
    seat: int
    shared: bool
    seats: list[SeatLabel]
    sides: list[SideLabel]
    rules: TableRules
    pace: Pace
    marks_par: bool
    marks: list[BoardMark]
    standing: str
    """How the match stands, if the game is part of one."""
    guide: Guide | None
    """None at a table that the guide cannot teach."""
    slow: str = "Thinking…"
    """What to say if an answer is long in coming. As a notice it would arrive too late."""


def view(session: Session, window: Window) -> TableView:
    """Look through a window, and return what has changed since its last look."""
    update = window.look()
    assert window.version is not None
    play.warm_up(window)
    there, narrator, settings = session.at(window.number), update.narrator, session.settings
    rules, marks_par = _rules(narrator.rules), settings[PAR] == "on"
    teachable = rules.teachable and there is session and not narrator.shared
    return TableView(
        game=window.number,
        version=window.version,
        holder=window.holder,
        person=session.person.uid,
        frames=update.frames,
        prompt=update.prompt,
        afresh=update.afresh,
        moved=update.moved,
        assisted=update.assisted,
        abandoned=update.abandoned,
        notices=update.notices,
        about=AboutGame.of(play.describe(there, window.table.stored)),
        link=company.link(there, afresh=update.afresh) if isinstance(there, HallSession) else None,
        seat=narrator.seat,
        shared=narrator.shared,
        seats=_seats(narrator, window.table.stored, there.player),
        sides=_sides(narrator),
        rules=rules,
        pace=Pace(settings[PACE], PACES[settings[PACE]], PACE.choices, PACES),
        marks_par=marks_par,
        marks=board_marks(narrator.rules, par=marks_par),
        standing=_standing(there, window.table.stored, narrator),
        guide=guide_for(session, narrator.rules, update.frames) if teachable else None,
    )


def _standing(session: Session, game: StoredGame, narrator: Narrator) -> str:
    """Return a match's standing: "Best of 3: Classic leads 1-0"."""
    if game.match is None:
        return ""
    card = scorecard_of(session.db, game)
    tally, side = sorted(card.tally, reverse=True), card.leader
    title = match_title(card.length)
    if side is None:
        return f"{title}: level at {dashed(tally)}"
    plural = narrator.is_you(side) or game.rules.seats > game.rules.sides
    verb = "won" if card.winner is not None else "lead" if plural else "leads"
    return f"{title}: {narrator.side_name(side)} {verb} {dashed(tally)}"


def _seats(narrator: Narrator, game: StoredGame, player: str) -> list[SeatLabel]:
    return [
        SeatLabel(
            name=player if narrator.is_you(seat) else name,
            whose=narrator.whose(seat),
            side=narrator.rules.side(seat),
            colour=narrator.colour(seat),
            sitter=game.seats[seat].name,
            kind=game.seats[seat].kind,
        )
        for seat, name in enumerate(narrator.names)
    ]


def _sides(narrator: Narrator) -> list[SideLabel]:
    return [
        SideLabel(narrator.side_name(side), narrator.colour(side))
        for side in range(narrator.rules.sides)
    ]


@cache
def _rules(rules: Rules) -> TableRules:
    return TableRules(
        sides=rules.sides,
        dealt=rules.dealt,
        tossed=rules.tossed,
        kept=rules.kept,
        crib_from_pack=rules.crib_from_pack,
        target=rules.target,
        skunk_lines=rules.skunk_lines,
        lowball=rules.lowball,
        claims=rules.counting is not Counting.AUTO,
        teachable=can_be_taught(rules),
    )
