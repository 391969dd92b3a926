"""The review of a game. It holds no table's lock while it thinks."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from crib.api.queries import LONGEST_NUMBER
from crib.api.report_routes import being_played_by_link
from crib.api.routing import Notice, Routes
from crib.features.advice.grades import Verdict
from crib.features.friends.guests import Guest
from crib.features.review.finding import NothingToReviewError, story_in_steps, why_not
from crib.features.review.story import Alternative, LuckAndSkill, Mistake, Moments, Spread, Step
from crib.table.people import known_person
from crib.table.session import Session
from crib.table.work import Work

ROUTES = Routes()
_NOT_YET = "a game by link can be reviewed when it is over, so that nobody has help during it"


class ShownStep(NamedTuple):
    """A `Step`, which explains each field."""

    deal: int
    heading: str
    chance: float
    percent: str
    number: int
    move: int | None
    spread: Spread | None
    lines: Sequence[str]
    judgement: str
    reason: str
    """Only for the player's own choices. For any other, ask `/api/review/why`."""
    columns: Sequence[str]
    alternatives: Sequence[Alternative]
    mine: bool
    kind: str
    made: Sequence[str]
    best: Sequence[str]
    position: str
    verdict: Verdict | None
    own_mistake: bool


class ShownReview(NamedTuple):
    """A `Story`, which explains each field."""

    game: int
    player: str
    players: Sequence[str]
    named: str
    title: str
    moments: Moments
    summary: LuckAndSkill
    mistakes: Sequence[Mistake]
    steps: list[ShownStep]


@ROUTES.add("GET", "/api/review", slow=True)
def review(
    session: Session, game: str | None = None, player: str | None = None
) -> Work[ShownReview]:
    reviewed = _reviewed(session, game, player)
    try:
        story = yield from story_in_steps(reviewed, game, session.person)
    except NothingToReviewError:
        if game is None and isinstance(session, Guest) and session.windows_in_play():
            raise NothingToReviewError(_NOT_YET) from None
        raise
    steps: list[ShownStep] = []
    for _, deal in groupby(story.steps, key=lambda step: step.deal):
        steps += map(_shown, deal)
        yield
    return ShownReview(
        game=story.game,
        player=story.player,
        players=story.players,
        named=story.named,
        title=story.title,
        moments=story.moments,
        summary=story.summary,
        mistakes=story.mistakes,
        steps=steps,
    )


@ROUTES.add("GET", "/api/review/why", slow=True)
def why(session: Session, game: str, move: int, cards: str, player: str | None = None) -> Notice:
    return Notice(why_not(_reviewed(session, game, player), game, move, cards, session.person))


def _reviewed(session: Session, game: str | None, player: str | None) -> Session:
    """Return the session of the person whose side is taken. A game by link must be over."""
    person = session.person if player is None else known_person(session.db, player)
    is_a_number = game and game.isdecimal() and len(game) <= LONGEST_NUMBER
    if game and is_a_number and being_played_by_link(session, int(game)):
        raise NothingToReviewError(_NOT_YET)
    return Session(session.home, person)


def _shown(step: Step) -> ShownStep:
    return ShownStep(
        deal=step.deal,
        heading=step.heading,
        chance=step.chance,
        percent=step.percent,
        number=step.number,
        move=step.move,
        spread=step.spread,
        lines=step.lines,
        judgement=step.judgement,
        reason=step.reason if step.mine else "",
        columns=step.columns,
        alternatives=step.alternatives,
        mine=step.mine,
        kind=step.kind,
        made=step.made,
        best=step.best,
        position=step.position,
        verdict=step.grade.verdict if step.grade else None,
        own_mistake=step.is_own_mistake,
    )
