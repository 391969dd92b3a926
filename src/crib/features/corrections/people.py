"""Renaming, merging, separating and removing people."""

from collections import Counter
from typing import NamedTuple

from crib.core.errors import CribError
from crib.features.corrections.correction import Correction, Question
from crib.features.corrections.games import CAN_BE_UNDONE
from crib.features.matches.scorecard import close_match
from crib.features.records.naming import visitor_name
from crib.features.records.storing import require_place
from crib.features.scouting.stored import scouting_keys
from crib.notation.text import clean_name
from crib.storage import game_changes, games, people
from crib.storage.database import Database
from crib.storage.people import Person
from crib.storage.stored_game import Status, StoredGame
from crib.table.people import known_person
from crib.text.words import counted, long_date


class GameCount(NamedTuple):
    name: str
    games: int
    """As many as the list of games has."""
    id: str
    merged: list[str]
    """The names of those who were merged into them, and can be separated again."""


def everyone(db: Database) -> dict[str, list[GameCount]]:
    """Return the `players`, who have played here, and the `visitors`, who are only in games."""
    rows = db.query(
        """SELECT id, name, plays_here,
            (SELECT coalesce(sum(games), 0) FROM result_totals WHERE person = people.id)
        FROM people"""
    )
    in_play = db.query(
        """SELECT person, count(DISTINCT game) FROM games CROSS JOIN seats ON games.id = game
        WHERE status = 'playing' AND scores IS NULL GROUP BY +person"""
    )
    unfinished = dict(in_play)
    found, merged = people.people_numbered(db, [row[0] for row in rows]), people.main_numbers(db)
    counts: Counter[Person] = Counter()
    names: dict[Person, list[str]] = {person: [] for person in found.values()}
    for number, name, _, played in rows:
        counts[found[number]] += played + unfinished.get(number, 0)
        if number in merged:
            names[found[number]].append(name)
    players = {found[number] for number, _, plays_here, _ in rows if plays_here}
    lists: dict[str, list[GameCount]] = {"players": [], "visitors": []}
    for person in sorted(names, key=lambda person: person.name.casefold()):
        entry = GameCount(person.name, counts[person], person.uid, names[person])
        lists["players" if person in players else "visitors"].append(entry)
    return lists


def renaming(
    db: Database, old: str, new: str, *, visitor: bool = False, keep_apart: bool = False
) -> Correction:
    """Return the correction that renames someone. With `visitor`, `old` is not the player.

    A player who takes another player's name is merged into them, and so is a visitor who takes
    another visitor's, unless they are to be kept apart.
    """
    person = _of_kind(db, clean_name(old), player=False) if visitor else _known(db, old)
    if person is None:
        raise CribError(f"no imported game has an opponent called {clean_name(old)}")
    is_player = people.plays_here(db, person)
    name = clean_name(new) if is_player else visitor_name(clean_name(new))
    other = _of_kind(db, name, player=is_player)
    if other and other != person and not keep_apart:
        return _merger(db, person, other)

    def change() -> None:
        people.rename_person(db, person, name)
        _redraw(db, person)

    done = f"{person.name} is now called {name}."
    if others := [each for each in people.namesakes(db, name) if each != person]:
        done += f" They are not the same person as {others[0].name}, so a number tells them apart."
    return Correction(None, done, change)


def merger(db: Database, old: str, new: str) -> Correction:
    """Return the correction that makes two people one, with the name and settings of `new`."""
    person, into = _known(db, old), _known(db, new)
    if person == into:
        raise CribError(f"name two different people, and not {person.name} twice")
    return _merger(db, person, into)


def _merger(db: Database, person: Person, into: Person) -> Correction:
    old, new = person.name, into.name
    if shared := games.first_shared_game(db, person, into):
        raise CribError(
            f"{old} and {new} both sat in game {shared.id}, so they cannot be one person;"
            " if that game is a slip too, put it right first"
        )
    if day := people.night_shared(db, person, into):
        raise CribError(
            f"{old} and {new} have a game against each other at the club night of"
            f" {long_date(day)}, so they cannot be one person; put that night right first"
        )
    for game in games.games_in_shared_matches(db, person, into):
        require_place(db, game.with_person(into))

    def change() -> None:
        people.merge_people(db, person, into)
        _redraw(db, into)

    lines = [
        f"{new} would gain {old}'s {counted(games.count_games(db, person), 'game')}.",
        f"They would be one person, with {new}'s settings. You can separate them again later.",
    ]
    question = Question(f"Merge {old} into {new}?", lines, "Merge them")
    return Correction(question, f"{old} is merged into {new}.", change)


def separation(db: Database, typed: str) -> Correction:
    """Return the correction that undoes a merger, given the merged person's old name or id."""
    folded = clean_name(typed).casefold()
    mains = dict.fromkeys(people.people_numbered(db, people.main_numbers(db)).values())
    found = [
        (merged, main)
        for main in mains
        for merged in people.merged_into(db, main)
        if folded in (merged.name.casefold(), merged.uid)
    ]
    if not found:
        raise CribError(f"nobody called {clean_name(typed)} has been merged into another person")
    merged, main = found[-1]

    def change() -> None:
        _redraw(db, main)
        people.separate_person(db, merged)

    done = f"{merged.name} is separated from {main.name}, and has their own games again."
    return Correction(None, done, change)


def removal(db: Database, typed: str) -> Correction:
    """Return the correction that removes a player.

    Any other player who shared a game with them keeps it, as one against a visitor, and so does
    their opponent at a club night.
    """
    person = _known(db, typed)
    name, others = person.name, set(people.players(db)) - {person}
    if not people.plays_here(db, person):
        raise CribError(f"{name} is only a visitor in others' games; delete those games instead")
    kept: list[StoredGame] = []
    lost: list[StoredGame] = []
    at_clubs = games.games_at_tables(db)
    for game in games.player_games(db, person):
        shared = game.uid in at_clubs or not others.isdisjoint(game.people.values())
        (kept if shared and game.status is not Status.PLAYING else lost).append(game)
    keys = scouting_keys(db, person)

    def change() -> None:
        game_changes.delete_game(db, *(game.id for game in lost))
        for game in kept:
            if list(game.players) == [game.seat]:  # Every game is told by a player.
                heirs = [at for at, each in game.people.items() if each in others]
                heir = heirs[0] if heirs else next(at for at in game.people if at != game.seat)
                game_changes.make_player_of(db, game.id, heir)
            if game.match:
                close_match(db, game.match.uid)
        people.retire_player(db, person)
        people.forget_unseated(db)

    lines = [f"This deletes {name}'s career, practice, settings and {counted(len(lost), 'game')}."]
    if unfinished := sum(len(game.players) > 1 for game in lost):
        lines.append(f"That includes {counted(unfinished, 'game')} in play with other people.")
    if kept:
        lines.append(f"Other players keep the {counted(len(kept), 'game')} that they shared.")
    if any(game.uid in at_clubs for game in kept):
        lines.append(f"A club keeps its results, and so {name} stays in its standings.")
    question = Question(f"Remove {name}?", [*lines, CAN_BE_UNDONE], "Remove the player")
    ended = [game.id for game in lost if game.status is not Status.PLAYING]
    done = f"{name} is removed."
    return Correction(question, done, change, lambda scouted: scouted.forget(keys), ended)


def _known(db: Database, typed: str) -> Person:
    person = known_person(db, typed)
    if not person.uid:
        raise CribError("there are no players yet")
    return person


def _of_kind(db: Database, name: str, *, player: bool) -> Person | None:
    """Return the first player, or else the first visitor, with that name or label."""
    found = [*people.namesakes(db, name), people.person_called(db, name)]
    return next((p for p in found if p and people.plays_here(db, p) == player), None)


def _redraw(db: Database, person: Person) -> None:
    for game in games.unfinished_games(db, person):
        game_changes.redraw(db, game)
