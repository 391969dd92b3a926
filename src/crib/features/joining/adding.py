"""Bringing here what a plan has found, as one change that can be undone.

A long join takes many short transactions, so that a move is answered between them. Each leaves
whole games with their lessons. So after a kill, joining again completes it, and undoing clears it.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from crib.core.errors import CribError
from crib.features.joining import choices, scouting, training
from crib.features.joining.families import ArrivingGame, arriving_games, deals_to_learn
from crib.features.joining.files import DataFiles, with_cards
from crib.features.joining.filling_in import fill_in, two_records
from crib.features.joining.games import IMPORT, store_outcome
from crib.features.joining.lessons import learn
from crib.features.joining.matches import game_before, open_match_ids, set_open
from crib.features.joining.people import join_people, store_people
from crib.features.joining.plan import Plan, arriving_practice, note_uid, uid_here
from crib.features.joining.remarks import later_remarks
from crib.features.joining.retold import retold_games
from crib.features.matches.scorecard import close_match
from crib.features.remarks.stored import take_remark
from crib.features.review.analysis import save_analysis
from crib.storage import game_changes, games
from crib.storage.database import Database
from crib.storage.families import games_in_family
from crib.storage.people import Person, add_person, forget_unseated, players
from crib.storage.stored_game import StoredGame
from crib.storage.undo.long_change import LongChange, half_added
from crib.table.work import Work

BRIEFLY = 0.2
"""Seconds of writing in one transaction, where a move may be waiting."""


class Added(NamedTuple):
    games: list[int]
    """The numbers of the new games."""
    change: int | None
    """The number by which it can be undone, or None if nothing changed."""


def add_planned(
    here: DataFiles,
    there: DataFiles,
    plan: Plan,
    label: str,
    *,
    refused: Collection[str] = (),
    seconds: float = BRIEFLY,
) -> Work[Added]:
    """Carry out a plan. If that fails, what was added is taken back.

    `label` says what was done. The namesakes whose ids are `refused` stay two people. No
    transaction goes on writing for much more than `seconds`.
    """
    joining = _Joining(here.db, there, plan, refused, learns=here.cards is not None)
    change = LongChange(here.db, IMPORT, label, seconds, with_cards=here.cards is not None)
    try:
        yield from change.write(joining.steps())
        if (
            here.cards
            and there.cards
            and (old := training.new_old_learning(here.cards, there.cards))
        ):
            with with_cards(here.db) as now:  # There may have been no card history before.
                records = yield from training.old_training(now, there)
            yield from change.write(training.add_old_training(here.db, records, old))
    except CribError as error:
        yield from change.take_back(error, half_added("the backup"))
        raise
    return Added(joining.added, change.number)


class _Joining:
    """The steps of a join. Each looks afresh at what is here, since play goes on between them."""

    def __init__(
        self, db: Database, there: DataFiles, plan: Plan, refused: Collection[str], *, learns: bool
    ) -> None:
        # Inside a change, the card history is reached through the play history's connection.
        self._here = DataFiles(db, db if learns else None)
        self._there, self._plan, self._refused = there, plan, refused
        self._open_there = open_match_ids(there.db)
        self._scouted_there = scouting.scouted_deals(there.cards)
        self._scouted_people: set[Person] = set()
        self._same_matches: dict[str, StoredGame] = {}
        """By the id of a match there, a game here of that match as somebody else wrote it down."""
        self.added: list[int] = []

    def steps(self) -> Iterator[None]:
        here, there, plan = self._here, self._there, self._plan
        mains = self._add_people_and_settings()
        for remark in later_remarks(here.db, there.db):
            take_remark(here.db, remark)
        for uid in plan.left_matches:
            close_match(here.db, uid)
        retold = yield from retold_games(here.db, there.db, mains)
        clubs = plan.join_clubs(here.db, there.db, mains, retold)
        clubs.store()
        yield from self._find_same_matches(retold)
        for family in plan.comparison.families:
            yield
            if family in clubs.left_behind:
                continue
            if family in retold:
                self._fill_in(retold[family], family, mains)
            elif family not in clubs.held_back:
                self._add_family(family)
        plan.join_boards(here.db, there.db).store()
        if plan.later_games:  # A correction may have taken a visitor out of their only game.
            forget_unseated(here.db)
        for person in self._scouted_people:
            yield
            scouting.put_in_order(here, person)
        practice = arriving_practice(here.db, there.db, plan)
        dailies = choices.earlier_dailies(here.db, there.db, plan.left_out)
        yield from choices.store_puzzles(here.db, practice, dailies)
        if here.cards and there.cards:
            for run in training.new_runs(here.cards, there.cards):
                yield from training.add_run(here.cards, there.cards, run)

    def _add_people_and_settings(self) -> dict[str, str]:
        """Store them, and return the uid of the person whom each uid now means."""
        db, there, plan = self._here.db, self._there.db, self._plan
        nobody_had_played = not players(db)
        people = join_people(db, there, plan.comparison.same_people, plan.left_out, self._refused)
        store_people(db, there, people)
        choices.store_settings(db, there, plan.left_out)
        for uid in people.made_one:
            choices.pool_settings(db, Person("", uid))
        choices.pass_on_settings(db)
        if nobody_had_played:
            choices.take_last_player(db, there)
        return people.mains

    def _find_same_matches(self, retold: Mapping[str, str]) -> Iterator[None]:
        for uid_there, uid in retold.items():
            ours = games.game_with_uid(self._here.db, uid)
            theirs = games.game_with_uid(self._there.db, uid_there)
            place = theirs.match if theirs else None
            if place and ours and ours.match and ours.match._replace(uid=place.uid) == place:
                self._same_matches[place.uid] = ours
            yield

    def _fill_in(self, uid: str, uid_there: str, mains: Mapping[str, str]) -> None:
        if records := two_records(self._here.db, self._there.db, uid, uid_there, mains):
            fill_in(self._here.db, records, self._game_before(records.theirs.game))

    def _add_family(self, family: str) -> None:
        here, there = self._here, self._there
        arriving = arriving_games(here, there, family, self._plan.checked)
        for game in arriving:
            self._add_game(game)
        if here.cards and (deals := deals_to_learn(there, arriving)):
            new = learn(here, games_in_family(here.db, family), {deal.key for deal in deals})
            scouted = {
                deal.key
                for deal in deals
                if scouting.is_for_scouting(there.db, deal, self._scouted_there)
            }
            self._scouted_people |= scouting.scout(here, (d for d in new if d.key in scouted))

    def _add_game(self, game: ArrivingGame) -> None:
        db, outcome, theirs = self._here.db, game.outcome, game.outcome.arriving.game
        note_uid(self._plan, outcome)
        before = self._game_before(theirs) if outcome.stored else None
        if (stored := store_outcome(db, outcome, before=before)) is None:
            return
        if outcome.is_new:
            self.added.append(stored.id)
        if theirs.match and (outcome.is_new or outcome.is_later):
            set_open(db, stored, is_open=theirs.match.uid in self._open_there)
        for seat in game.new_players:
            if theirs.seats[seat].uid not in self._plan.left_out:
                game_changes.make_player_of(db, stored.id, seat)
                add_person(db, stored.seats[seat].person)
        stored = games.numbered_game(db, stored.id)
        for seat, version, toss, play, errors, occasions in game.analyses:
            ours = [replace(error, game=stored.id) for error in errors]
            save_analysis(db, replace(stored, seat=seat), version, toss, play, ours, occasions)

    def _game_before(self, theirs: StoredGame) -> StoredGame | None:
        """Return the game here that this follows in its match there, or another of that match."""
        if theirs.match and theirs.match.uid in self._same_matches:
            return self._same_matches[theirs.match.uid]
        before = game_before(self._there.db, theirs)
        uid = uid_here(self._here.db, self._plan, before.uid) if before else None
        return games.game_with_uid(self._here.db, uid) if uid else None
