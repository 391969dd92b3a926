"""The game that each way to start comes to, before it is stored."""

from dataclasses import replace
from typing import NamedTuple

from crib.core.actions import Appoint
from crib.core.duplicate import Deals, Replay
from crib.core.match import Place
from crib.core.rules import rules_for
from crib.core.setup import Setup
from crib.features.matches.replays import deals_of, finished_game
from crib.features.matches.scorecard import Scorecard
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import Challenge, Duplicate, Fresh, NewGame, PlayOn, Usual
from crib.features.play_on.start import set_up
from crib.notation.challenge import read_challenge
from crib.players.roster import opponents_at
from crib.storage.stored_game import StoredGame, new_uid
from crib.table.session import Session
from crib.table.settings import TABLE, Terms


class Started(NamedTuple):
    game: StoredGame
    notices: list[str]
    """For the player, on any of their choices that could not be had."""


def table_of(session: Session, way: NewGame | Usual) -> str:
    """Return the table that a new game would be at. Cards that cannot be dealt are refused."""
    if isinstance(way, Duplicate | Challenge):
        return _fixed_cards(session, way)[0].table
    table = way.choices.table_for(session.settings[TABLE])
    if isinstance(way, PlayOn):
        return set_up(session, way.start, Setup(table=table))[0].table
    return table


def new_game(session: Session, way: NewGame) -> Started:
    """Return a game that is yet to be stored."""
    if isinstance(way, Fresh):
        return _fresh(session, way.choices)
    if isinstance(way, PlayOn):
        return _played_on(session, way)
    return _replay(session, way)


def next_game(session: Session, card: Scorecard) -> StoredGame:
    """Return a match's next game, which keeps its seats, table and counting."""
    last, dealer = card.latest, card.next_dealer
    opening = () if dealer is None else (Appoint(dealer),)
    setup = replace(last.setup, seed=session.home.seeds.take(), opening=opening)
    return StoredGame(
        setup=setup, seats=last.seats, seat=last.seat, hints=last.hints, match=card.next_place
    )


def _fresh(session: Session, choices: Choices) -> Started:
    terms, notices = session.settings.terms(choices.table_for(session.settings[TABLE]))
    setup = Setup(table=terms.table, counting=terms.counting, seed=session.home.seeds.take())
    length = choices.match_length(session.settings.match_length())
    place = Place(new_uid(), length, 1) if length else None
    return Started(replace(_seated(session, choices, terms, setup), match=place), notices)


def _replay(session: Session, way: Duplicate | Challenge) -> Started:
    deals, original = _fixed_cards(session, way)
    terms, notices = session.settings.terms(deals.table)
    setup = Setup(
        table=deals.table,
        counting=terms.counting,
        seed=deals.seed,
        replay=Replay(deals.cuts, original.uid if original else None, deals.mark),
        opening=(Appoint(deals.dealer),),
    )
    # The same opponent makes for a fair comparison.
    theirs = deals.mark.opponent if deals.mark else None
    if original:
        theirs = original.opponent
    if theirs and way.choices.opponent is None and theirs in opponents_at(setup.rules):
        terms = terms._replace(opponent=theirs)
    return Started(_seated(session, way.choices, terms, setup), notices)


def _fixed_cards(session: Session, way: Duplicate | Challenge) -> tuple[Deals, StoredGame | None]:
    """Return a replay's cards, and any game here that they come from."""
    if isinstance(way, Challenge):
        return read_challenge(way.code), None
    original = finished_game(session, way.game)
    return deals_of(session.db, original).from_the_left(), original


def _played_on(session: Session, way: PlayOn) -> Started:
    table = way.choices.table_for(session.settings[TABLE])
    setup, seat = set_up(session, way.start, Setup(table=table, seed=session.home.seeds.take()))
    terms, notices = session.settings.terms(setup.table)
    if len(setup.opening) == 1:
        # Further into a deal, the way of counting is the one that its opening was played under.
        setup = replace(setup, counting=terms.counting)
    game, turn = _seated(session, way.choices, terms, setup), rules_for(setup.table).seats - seat
    return Started(replace(game, seats=game.seats[turn:] + game.seats[:turn], seat=seat), notices)


def _seated(session: Session, choices: Choices, terms: Terms, setup: Setup) -> StoredGame:
    hints = choices.hints or not any(choices.company)
    return StoredGame(setup=setup, seats=choices.seats(session.person, terms), hints=hints)
