"""Setting out a kept game, taking its taps, playing again and giving it up."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from crib.core.errors import CribError
from crib.core.rules import rules_for
from crib.features.records.naming import visitor_name
from crib.features.scorekeeper import stored
from crib.features.scorekeeper.filing import change_best_hands, file_game, remove_from_careers
from crib.features.scorekeeper.stored import KeptGame
from crib.features.scorekeeper.tally import Tap, check_tap
from crib.notation.text import clean_name
from crib.storage.database import Database
from crib.storage.people import Person, person_called
from crib.storage.stored_game import new_uid, now

KEPT_TABLES = {"standard": "Two", "short": "Two, to 61", "three": "Three", "partners": "Partners"}
"""The tables at which the score can be kept, each with its label."""
MOST_UNFINISHED = 20
MOST_TAPS = 2000


def set_out(db: Database, table: str, names: Sequence[str], dealer: int | None) -> KeptGame:
    """Begin a game. Each of `names` is a person's id or label, or the name of a newcomer."""
    if table not in KEPT_TABLES:
        raise CribError(f"the score can be kept at these tables: {', '.join(KEPT_TABLES)}")
    seats = rules_for(table).seats
    if len(names) != seats or not all(name.strip() for name in names):
        raise CribError(f"give a name for each of the {seats} players")
    people = tuple(_person_meant(db, name) for name in names)
    for seat, person in enumerate(people):
        if any(person.is_same(other) for other in people[:seat]):
            raise CribError(f"{person.name} cannot have two seats; two people need two names")
    if dealer is None or not 0 <= dealer < seats:
        raise CribError("say who has the first crib")
    return _begin(db, KeptGame(new_uid(), table, people, dealer, now()))


def play_again(db: Database, uid: str) -> KeptGame:
    """Begin the game after one that is won, or return it if another window already has."""
    with db.transaction():
        last = stored.kept_game(db, uid)
        tally = last.tally()
        if not tally.won:
            raise CribError("this game is not over yet")
        # Half of its id names the last game. Half is random, since another device may play again.
        follows = sha256(ascii((uid, "again")).encode()).hexdigest()[:8]
        if begun := stored.kept_game_beginning(db, follows):
            return begun
        people, dealer = stored.people_now(db, last), tally.next_first_dealer(tally.won)
        return _begin(db, KeptGame(follows + new_uid()[:8], last.table, people, dealer, now()))


def take_taps(db: Database, uid: str, taps: Sequence[Tap]) -> KeptGame:
    """Save those of the taps that are new, in order.

    In the same transaction a game that is won joins the careers, and a win undone leaves them.
    """
    with db.transaction():
        before = stored.kept_game(db, uid)
        known = {tap.id: tap for tap in before.taps}
        for tap in taps:
            check_tap(before.rules, tap)
            known.setdefault(tap.id, tap)
        if len(known) == len(before.taps):
            return before
        if len(known) > MOST_TAPS:
            raise CribError(f"one game can have {MOST_TAPS:,} taps at most; begin another")
        kept = _with_careers_told(db, before, replace(before, taps=tuple(known.values())))
        stored.save_kept_game(db, kept)
    return kept


def _with_careers_told(db: Database, before: KeptGame, kept: KeptGame) -> KeptGame:
    """Bring the careers into line with a game's new taps, and return it as it is then kept."""
    old, new = before.tally(), kept.tally()
    if kept.filed_as and new.steps == old.steps:
        was, best = old.best_hands, new.best_hands
        if changed := {at: best.get(at) for at in was | best if was.get(at) != best.get(at)}:
            change_best_hands(db, kept, changed)
        return kept
    if kept.filed_as:
        people = stored.people_now(db, kept)  # A visitor may go with the game.
        remove_from_careers(db, before)
        kept = replace(kept, people=people, filed_as=None)
    if new.won:
        return file_game(db, replace(kept, ended=kept.ended or now()))
    return replace(kept, ended=None)


def give_up(db: Database, uid: str) -> None:
    """Clear away a game that is not in the careers. No name or score is left behind."""
    with db.transaction():
        kept = stored.kept_game(db, uid)
        if kept.filed_as:
            raise CribError("this game is finished; to delete it, open it under Past games")
        stored.delete_kept_game(db, uid)
        stored.note_given_up(db, kept)


def _person_meant(db: Database, typed: str) -> Person:
    name = clean_name(typed)
    newcomer = visitor_name(name)
    return person_called(db, name) or person_called(db, newcomer) or Person(newcomer)


def _begin(db: Database, kept: KeptGame) -> KeptGame:
    with db.transaction():
        if len(stored.unfinished_kept_games(db)) >= MOST_UNFINISHED:
            raise CribError(
                f"you are keeping score for {MOST_UNFINISHED} games already;"
                " finish one or give it up first"
            )
        stored.clear_away_finished(db)
        stored.save_kept_game(db, kept)
    return kept
