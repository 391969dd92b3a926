"""Which game a player sits down to: one that is unfinished, the next of a match, or a new one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from crib.core.actions import Appoint
from crib.core.duplicate import Replay
from crib.core.errors import CribError
from crib.core.match import Place
from crib.core.rules import rules_for
from crib.core.setup import Setup
from crib.features.matches.scorecard import (
    Scorecard,
    close_match,
    load_scorecard,
    open_match,
    open_matches,
)
from crib.features.new_game.leaving import clear_the_way, has_begun
from crib.features.new_game.plans import Plan, company_of, plan_for, store_plan, stored_plan
from crib.features.new_game.request import NewGame, folded
from crib.features.new_game.waiting import unfinished_game, unfinished_match
from crib.features.play_on.start import set_up
from crib.notation.match import read_length, write_length
from crib.notation.text import clean_name
from crib.players.roster import opponents_at
from crib.storage import games
from crib.storage.games import Status, StoredGame
from crib.storage.people import add_person, player_names
from crib.table.people import namesake_warning
from crib.table.session import Session
from crib.table.settings import COUNTING, OPPONENT, TABLE, Setting, check_at_table


def check(session: Session, new_game: NewGame) -> None:
    """Refuse a request that cannot be met, with the reason. Nothing is stored."""
    _check_seated_once(session, new_game.people(session.player))
    _check_names(session, new_game.company)
    plan = plan_for(session, new_game)
    cards = plan.cards(session) if plan else None
    table = cards[0].table if cards else new_game.table_for(session.settings[TABLE])
    if new_game.start:
        table = set_up(session, new_game.start, Setup(table=table))[0].table
    for setting, choice in new_game.choices.items():
        check_at_table(table, setting, choice)
    new_game.seats(session.person, session.settings.terms(table)[0])
    if new_game.resume is not None:
        _resumed(session, new_game.resume)


def choose(session: Session, new_game: NewGame) -> None:
    """Remember a request's choices, and queue any match, duplicate or challenge that it has."""
    check(session, new_game)
    if not (plan := plan_for(session, new_game)) and not new_game.choices:
        return
    with session.db.transaction():
        add_person(session.db, session.person)
        session.settings.remember(new_game.choices)
        if plan:
            store_plan(session, new_game.people(session.player), plan)


class Started(NamedTuple):
    game: StoredGame
    notices: list[str]
    """For the player, on any of their choices that had to wait or give way."""


def game_for(session: Session, new_game: NewGame) -> Started:
    """Return the company's unfinished game, or else the next of their match, or else a new one."""
    choose(session, new_game)
    if new_game.resume is not None:
        return Started(_resumed(session, new_game.resume), [])
    warnings = [namesake_warning(session.db, name) for name in new_game.company if name]
    if new_game.instead_of is not None:
        clear_the_way(session, new_game)
    with session.db.transaction():
        if new_game.start:
            game, notices = _play_on(session, new_game)
        else:
            game, notices = _unfinished_or_new(session, new_game)
    return Started(game, [*filter(None, warnings), *notices])


def _unfinished_or_new(session: Session, new_game: NewGame) -> Started:
    people = new_game.people(session.player)
    plan, game = stored_plan(session, people), unfinished_game(session, people)
    if game and _gives_way(session, new_game, game, plan):
        games.drop_game(session.db, game.id)
        if game.match and game.match.game == 1 and not (plan or new_game.afresh):
            plan = Plan(match=write_length(game.match.length))
        game = None
    if not game:
        match = unfinished_match(session, people)
        if not match or (plan and not plan.match):
            return _new_game(session, new_game, people, plan)
        game = _next_of_match(session, match)
    return Started(game, _what_must_wait(session, new_game, game, plan))


def starts_at_once(session: Session, new_game: NewGame) -> bool:
    game = unfinished_game(session, new_game.people(session.player))
    return bool(game and _gives_way(session, new_game, game, plan_for(session, new_game)))


def _gives_way(session: Session, new_game: NewGame, game: StoredGame, plan: Plan | None) -> bool:
    """Return whether a new choice takes the place of a game, as it can until a card is dealt."""
    if has_begun(session.db, game):
        return False
    if game.match and game.match.game > 1:
        return bool(plan and not plan.match)
    if plan or new_game.afresh or game.setup.replay:
        return bool(plan or new_game.afresh)
    in_force, seated = _in_force(game), NewGame.again(game).company
    places = [[name.casefold() for name in names] for names in (new_game.company, seated)]
    return (
        any(choice != in_force[setting] for setting, choice in new_game.choices.items())
        or (any(new_game.company) and places[0] != places[1])
        or (new_game.hints and not game.hints)
        or session.home.seeds.waiting not in (None, game.setup.seed)
    )


def _in_force(game: StoredGame) -> dict[Setting, str]:
    return {OPPONENT: game.opponent, TABLE: game.table, COUNTING: game.setup.counting}


def _check_seated_once(session: Session, people: Sequence[str]) -> None:
    """Refuse somebody who is given once by their name and once by their id."""
    seated = [session.person]
    for person in company_of(session, people):
        if any(map(person.is_same, seated)):
            raise CribError(f"{person.name} cannot have two seats")
        seated.append(person)


def _check_names(session: Session, company: Sequence[str]) -> None:
    """Refuse a name that would be taken for the viewer or the computer at the table."""
    for name in (clean_name(name) for name in company if name):
        word = name.casefold()
        if word in folded(player_names(session.db)):
            continue
        if word in OPPONENT.choices:
            raise CribError(f"{name} is the computer's name; to play it, choose it as the opponent")
        if word in ("you", "computer"):
            raise CribError(f'a person called "{name}" would muddle the table; choose another name')


def _resumed(session: Session, number: int) -> StoredGame:
    game = session.game(number)
    if game.seat_of(session.person) is None:
        raise CribError(f"{session.player} has no seat in game {number}")
    if game.status is not Status.PLAYING:
        raise CribError(f"game {number} is over")
    return game


def _new_game(
    session: Session, new_game: NewGame, people: Sequence[str], plan: Plan | None
) -> Started:
    db, place = session.db, None
    cards = plan.cards(session) if plan else None
    terms, notices = session.settings.terms(
        cards[0].table if cards else new_game.table_for(session.settings[TABLE])
    )
    setup = Setup(table=terms.table, counting=terms.counting)
    if plan and cards:
        deals, original = cards
        # The same opponent makes for a fair comparison.
        theirs: str | None = None
        if original:
            theirs = original.opponent
        elif deals.mark:
            theirs = deals.mark.opponent
        if theirs and not plan.opponent and theirs in opponents_at(setup.rules):
            terms = terms._replace(opponent=theirs)
        replay = Replay(deals.cuts, original.uid if original else None, deals.mark)
        setup = replace(setup, seed=deals.seed, replay=replay, opening=(Appoint(deals.dealer),))
    else:
        setup = replace(setup, seed=session.home.seeds.take())
        length = read_length(plan.match) if plan and plan.match else session.settings.match_length()
        place = Place(games.new_uid(), length, 1) if length else None
        _close_ended_matches(session)
    if place:
        open_match(db, place.uid)
    if plan:
        store_plan(session, people, None)
    seats, hints = new_game.seats(session.person, terms), new_game.hints or len(people) == 1
    game = StoredGame(setup=setup, seats=seats, hints=hints, match=place)
    return Started(games.add_game(db, game), notices)


def _close_ended_matches(session: Session) -> None:
    for uid in open_matches(session.db, session.person):
        card = load_scorecard(session.db, session.person, uid)
        if not card or card.status is not Status.PLAYING:
            close_match(session.db, uid)


def _next_of_match(session: Session, card: Scorecard) -> StoredGame:
    """Store the next game of a match.

    It keeps the match's seats, table and counting, whatever the settings have become.
    """
    last, dealer = card.latest, card.next_dealer
    opening = () if dealer is None else (Appoint(dealer),)
    setup = replace(last.setup, seed=session.home.seeds.take(), opening=opening)
    game = StoredGame(
        setup=setup, seats=last.seats, seat=last.seat, hints=last.hints, match=card.next_place
    )
    return games.add_game(session.db, game)


def _play_on(session: Session, new_game: NewGame) -> Started:
    assert new_game.start is not None
    usual = Setup(table=new_game.table_for(session.settings[TABLE]), seed=session.home.seeds.take())
    setup, seat = set_up(session, new_game.start, usual)
    terms, notices = session.settings.terms(setup.table)
    if len(setup.opening) == 1:
        # Further into a deal, the way of counting is the one that its opening was played under.
        setup = replace(setup, counting=terms.counting)
    seats, turn = new_game.seats(session.person, terms), rules_for(setup.table).seats - seat
    hints = new_game.hints or not any(new_game.company)
    game = StoredGame(setup=setup, seats=seats[turn:] + seats[:turn], seat=seat, hints=hints)
    return Started(games.add_game(session.db, game), notices)


def _what_must_wait(
    session: Session, new_game: NewGame, game: StoredGame, plan: Plan | None
) -> list[str]:
    """Return a notice for each choice that must wait until the unfinished game is over."""
    notices, what = [], "match" if game.match else "game"
    words = {OPPONENT: "against {}", TABLE: "at the {} table", COUNTING: "with {} counting"}
    for setting, choice in new_game.choices.items():
        if choice != (now := _in_force(game)[setting]):
            told = words[setting].format(now)
            notices.append(f"Your unfinished {what} {told} comes first; {choice} is next.")
    if new_game.hints and not game.hints:
        notices.append(f"Your unfinished {what} began without hints, and goes on without them.")
    if plan and plan == plan_for(session, new_game):
        what = what if plan.match else "game"
        notices.append(f"Your unfinished {what} comes first; after it comes {plan.words}.")
    if session.home.seeds.waiting is not None and game.version > len(game.setup.opening):
        notices.append("Your unfinished game comes first; the seed is for the next.")
    return notices
