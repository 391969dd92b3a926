"""All that is said when a game is over, for every front end."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from crib.core.errors import CribError
from crib.core.events import Event, Showed, Won
from crib.core.match import spread
from crib.core.scoring import PERFECT_HAND
from crib.features.friends import company
from crib.features.friends.guests import HallSession
from crib.features.friends.rematch import match_goes_on
from crib.features.matches.scorecard import scorecard_of
from crib.features.result.headlines import Moment, headline, is_ours
from crib.features.result.record import CareerFigure, career_figures
from crib.notation.match import write_length
from crib.storage.games import game_with_uid
from crib.storage.moves import events_of, load_moves
from crib.storage.stored_game import SeatKind, Status, StoredGame
from crib.table.absence import stand_ins
from crib.table.narrator import SKUNKS, Narrator
from crib.table.session import Session
from crib.table.settings import COUNTING, MATCH, OPPONENT, TABLE
from crib.text.words import counted

_CLOSE = 5
"""A game that is lost by no more than this was close."""


class FinalScore(NamedTuple):
    name: str
    side: int
    points: int
    won: bool


class WayOn(NamedTuple):
    """The one thing to do next."""

    kind: Literal["again", "next game", "by link", "leave"]
    label: str
    terms: dict[str, str]
    """To play again: this game's choices, by the names of their settings."""
    news: str = ""
    """On anyone who would like a rematch."""


class GameOutcome(NamedTuple):
    headline: str
    moment: Moment
    scores: list[FinalScore]
    """The player's side first."""
    reasons: list[str]
    """Sentences on what lies behind the headline, and on a score that would puzzle."""
    career: list[CareerFigure]
    way_on: WayOn

    @property
    def lines(self) -> tuple[str, str]:
        """The headline as a sentence, and then the score with its reasons."""
        score = ", ".join(f"{side.name} {side.points}" for side in self.scores)
        stop = "" if self.headline.endswith("!") else "."
        return self.headline + stop, " ".join([f"{score}.", *self.reasons])


def outcome(session: Session, number: int) -> GameOutcome:
    """Return what a finished game comes to. It never asks the engine."""
    there = session.at(number)
    game, link = there.game(number), there if isinstance(there, HallSession) else None
    events = events_of(load_moves(there.db, game)) if game.status is Status.FINISHED else []
    if not events or not isinstance(won := events[-1], Won):
        raise CribError(f"game {number} was not played to its end, so it has no result")
    if not won.scores:
        raise CribError(f"game {number} was noted without a score")
    narrator = Narrator.of(game, shared=not link and len(game.players) > 1)
    words, moment, detail = headline(there.db, game, won, narrator)
    perfect = _perfect_hand(game, events, narrator)
    reasons = [detail, *stand_ins(game), _end_of_match(link), perfect, _reason(game, won, narrator)]
    if game.resignation:
        words = f"{narrator.name(game.resignation.seat)} resigned. {words}"
    # A game by link is in the career as a copy, in the player's own folder.
    own = game_with_uid(session.db, game.uid)
    return GameOutcome(
        headline=words,
        moment="perfect" if perfect and moment in ("win", "skunk") else moment,
        scores=_scores(won, narrator),
        reasons=[reason for reason in reasons if reason] or _consolation(game, won, narrator),
        career=career_figures(session.db, session.side_of(own)) if own else [],
        way_on=_way_on_by_link(link) if link else _way_on(session, game),
    )


def _scores(won: Won, narrator: Narrator) -> list[FinalScore]:
    """Return where the pegs stand. After a resignation, the winner's may be behind."""
    resignation = narrator.resignation
    scores = resignation.scores if resignation and resignation.scores else won.scores
    return [
        FinalScore(narrator.side_name(side), side, scores[side], side == won.side)
        for side in sorted(range(narrator.rules.sides), key=narrator.colour)
    ]


def _end_of_match(link: HallSession | None) -> str:
    """Return a sentence if a match by link has ended because somebody left it."""
    if link is None or (game := link.table.stored).match is None:
        return ""
    if match_goes_on(link.hall, game) or scorecard_of(link.db, game).winner is not None:
        return ""
    return "The match has ended without a winner."


def _reason(game: StoredGame, won: Won, narrator: Narrator) -> str:
    rules = game.rules
    if game.resignation:
        return narrator.counts_as(won.scores)
    if rules.lowball:
        loser = narrator.side_name(1 - won.side)
        return f"{loser} reached {rules.target} first, and at lowball that loses."
    if game.setup.from_position:
        return "This game did not begin at the start, so it stays out of your career."
    if won.skunk:
        return f"To lose on {rules.skunk_lines[won.skunk - 1]} or less is a {SKUNKS[won.skunk]}."
    return ""


def _consolation(game: StoredGame, won: Won, narrator: Narrator) -> list[str]:
    if is_ours(game, narrator, won.side):
        return []
    short = -spread(game.rules, won.scores, game.rules.side(narrator.seat))
    if short <= _CLOSE:
        return [f"So close! You were only {counted(short, 'point')} short."]
    return ["Thank you for the game. Better cards next time!"]


def _perfect_hand(game: StoredGame, events: Sequence[Event], narrator: Narrator) -> str:
    """Return a sentence on any 29 that our side held. At lowball it is nothing to boast of."""
    if game.rules.lowball:
        return ""
    hands = [each for each in events if isinstance(each, Showed) and each.points == PERFECT_HAND]
    for hand in hands:
        if is_ours(game, narrator, game.rules.side(hand.seat)):
            return f"{narrator.name(hand.seat)} had a perfect {PERFECT_HAND} in this game."
    return ""


def _way_on(session: Session, game: StoredGame) -> WayOn:
    if game.setup.from_position:
        return WayOn("leave", "Back to Play", {})
    if game.match and scorecard_of(session.db, game).status is Status.PLAYING:
        return WayOn("next game", "Next game", {})
    return WayOn("again", "Play again", _terms(game))


def _terms(game: StoredGame) -> dict[str, str]:
    """Return the choices that made a game, but for any that a player could not make again."""
    computers = (seat.name for seat in game.rivals if seat.kind is SeatKind.COMPUTER)
    chosen = {
        OPPONENT: next(computers, ""),
        TABLE: game.table,
        COUNTING: game.setup.counting,
        MATCH: write_length(game.match.length) if game.match else "off",
    }
    return {setting.name: value for setting, value in chosen.items() if value in setting.choices}


def _way_on_by_link(session: HallSession) -> WayOn:
    news, label = company.rematch(session)
    if not label:
        return WayOn("leave", "Back to Play", {}, news)
    return WayOn("by link", label, {}, news)
