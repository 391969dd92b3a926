"""All that the other folder has of one game: its versions, their analyses and their deals."""

from typing import NamedTuple

from crib.features.joining.analyses import SeatAnalysis, arriving_analyses
from crib.features.joining.checking import check_version, unfit_if_it_fails
from crib.features.joining.files import DataFiles
from crib.features.joining.games import outcomes_of, versions_in
from crib.features.joining.lessons import GameDeal, deals_of
from crib.features.joining.versions import JoinOutcome, Version
from crib.storage.stored_game import CLUB_GAME, SeatKind


class ArrivingGame(NamedTuple):
    outcome: JoinOutcome
    analyses: list[SeatAnalysis]
    new_players: list[int]
    """The seats that are a visitor's here, and there a player's."""


def arriving_games(
    here: DataFiles, there: DataFiles, family: str, checked: set[str], *, revived: bool = False
) -> list[ArrivingGame]:
    """Return what would become of each version there. Nothing is stored.

    Any that would be stored is checked, unless its uid is among the `checked`, which it then joins.
    A game that is `revived` arrives even if it was deleted here.
    """
    with unfit_if_it_fails("one of its games cannot be read"):
        versions = versions_in(there.db, family)
    found = []
    for outcome in outcomes_of(here.db, versions, revived=revived) if versions else ():
        if outcome.stored and outcome.arriving.game.uid not in checked:
            check_version(outcome.arriving)
            checked.add(outcome.arriving.game.uid)
        analyses = arriving_analyses(here.db, there.db, outcome)
        found.append(ArrivingGame(outcome, analyses, _new_players(outcome)))
    return found


def deals_to_learn(there: DataFiles, games: list[ArrivingGame]) -> list[GameDeal]:
    """Return the deals of those games that the other folder has learned from, or has yet to."""
    found = []
    for outcome in (game.outcome for game in games if not game.outcome.stays_deleted):
        teaches_all = outcome.stored is not None and _has_untaught(there, outcome.arriving)
        deals = deals_of(there, [outcome.arriving.game])
        found += [deal for deal in deals if deal.is_learned or teaches_all]
    return found


def _has_untaught(there: DataFiles, version: Version) -> bool:
    """Return whether a game that was played there may have deals that its card history lacks."""
    if there.cards is None or not there.cards.path.exists():
        return version.has_notes
    return not there.db.query("SELECT taught FROM games WHERE id = ?", version.game.id)[0][0]


def _new_players(outcome: JoinOutcome) -> list[int]:
    if outcome.here is None or outcome.here.corrected != outcome.arriving.corrected:
        return []
    ours, theirs = outcome.here.game, outcome.arriving.game
    if len(ours.seats) != len(theirs.seats) or ours.uid.startswith(CLUB_GAME):
        return []
    # A record may give one visitor several seats, which no player can have.
    alone = [at for at, seat in enumerate(ours.seats) if ours.seats.count(seat) == 1]
    return [at for at in theirs.players if at in alone and ours.seats[at].kind is SeatKind.VISITOR]
