"""What joining another folder would bring here. It only reads, and checks all that arrives."""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from crib.features.joining import choices, training
from crib.features.joining.boards import JoinBoards, JoinedBoards
from crib.features.joining.checking import require_modest
from crib.features.joining.clubs import JoinClubs
from crib.features.joining.comparing import Comparison, compare
from crib.features.joining.families import ArrivingGame, arriving_games, deals_to_learn
from crib.features.joining.files import DataFiles
from crib.features.joining.filling_in import two_records
from crib.features.joining.games import outcome_of, read_version
from crib.features.joining.lessons import learned_deals, lesson_counts
from crib.features.joining.matches import is_last_in_match, open_match_ids
from crib.features.joining.people import Namesake, join_people
from crib.features.joining.remarks import later_remarks
from crib.features.joining.retold import retold_games
from crib.features.joining.versions import JoinOutcome
from crib.storage.database import Database
from crib.storage.families import any_was_deleted, games_in_family
from crib.storage.games import games_in_match
from crib.storage.people import merged_into, person_with_id, players, plays_here
from crib.storage.stored_game import StoredGame
from crib.table.work import Work


@dataclass
class Plan:
    """Counts of what would arrive, and what `adding` needs in order to bring it."""

    comparison: Comparison
    join_clubs: JoinClubs
    join_boards: JoinBoards
    boards: JoinedBoards
    new_games: Counter[str] = field(default_factory=Counter)
    """By the name there of each game's first player."""
    forks: int = 0
    """How many of the new games went on differently from one that is here."""
    later_games: int = 0
    """Games here that have gone further there, or were corrected there."""
    known: int = 0
    """Games that are here already."""
    fuller_games: int = 0
    """How many of those have more there, such as the computer's reasons or an analysis."""
    other_cards: int = 0
    """How many of those have cards here, and other cards in somebody else's record there."""
    stay_deleted: int = 0
    left_matches: list[str] = field(default_factory=list)
    """The ids of matches that could go on here, and were left there at the same point."""
    newcomers: list[str] = field(default_factory=list)
    updated_people: int = 0
    namesakes: list[Namesake] = field(default_factory=list)
    settings: int = 0
    remarks: int = 0
    puzzles: int = 0
    deals: int = 0
    """Those that the computer has learned from there, and not here."""
    has_training: bool = False
    of_clubs: list[str] = field(default_factory=list)
    """A phrase for each kind of thing that its clubs bring."""
    about_clubs: list[str] = field(default_factory=list)
    """Sentences on their disputes, and on what stays deleted."""
    left_out: set[str] = field(default_factory=set)
    """The uids of people who were removed here, and bring no game."""
    checked: set[str] = field(default_factory=set)
    """The uids of the games that have been replayed."""
    uids_here: dict[str, str | None] = field(default_factory=dict)
    """For the games there that differ: the uid here, or None if no game here has those moves."""


def plan_join(
    here: DataFiles,
    there: DataFiles,
    join_clubs: JoinClubs,
    join_boards: JoinBoards,
    *,
    only_counting: bool = False,
) -> Work[Plan]:
    """Return what `there` would add to `here`, or raise `UnfitFolderError`. Nothing is stored.

    With `only_counting` the plan is just to be read, so a game that `here` lacks is not replayed.
    """
    comparison = yield from compare(here, there)
    plan = Plan(comparison, join_clubs, join_boards, join_boards(here.db, there.db))
    plan.known = plan.comparison.identical
    wanted = {theirs for _, theirs in plan.comparison.same_people}
    corrected: set[str] = set()
    deleted: set[str] = set()
    learned = lesson_counts(there.cards) if only_counting and here.cards else {}
    mains = join_people(here.db, there.db, plan.comparison.same_people, ()).mains
    retold = yield from retold_games(here.db, there.db, mains)
    clubs = join_clubs(here.db, there.db, mains, retold)
    plan.of_clubs, plan.about_clubs = clubs.arrivals, clubs.asides
    wanted |= clubs.people
    for family in plan.comparison.families:
        if family in clubs.left_behind:
            continue
        if family in retold or family in clubs.held_back:
            plan.known += 1
            if family in retold and (
                records := two_records(here.db, there.db, retold[family], family, mains)
            ):
                plan.fuller_games += records.filled_in() is not None
                plan.other_cards += records.both_have_cards
                yield
            continue
        if only_counting and _never_had(here.db, family):
            wanted |= _count_by_headings(plan, games_in_family(there.db, family), learned)
            continue
        games = arriving_games(here, there, family, plan.checked, revived=family in clubs.revived)
        for game in games:
            _count(plan, game)
            seated = {seat.uid for seat in game.outcome.arriving.game.seats if seat.uid}
            if game.outcome.stored:
                wanted |= seated
            elif game.outcome.stays_deleted:
                deleted |= seated
            elif game.outcome.here and game.outcome.here.corrected:
                corrected |= seated
        if here.cards and (deals := {deal.key for deal in deals_to_learn(there, games)}):
            plan.deals += len(deals - learned_deals(here, games_in_family(here.db, family)).keys())
        yield
    plan.left_out = _left_out(here.db, there.db, wanted, deleted, corrected | clubs.former_people)
    plan.left_matches = yield from _left_matches(here.db, there.db)
    people = join_people(here.db, there.db, plan.comparison.same_people, plan.left_out)
    plan.newcomers, plan.namesakes = people.newcomers, people.namesakes
    plan.updated_people = people.updated
    yield
    plan.settings = len(choices.later_settings(here.db, there.db, plan.left_out))
    plan.remarks = len(later_remarks(here.db, there.db))
    plan.puzzles = len(arriving_practice(here.db, there.db, plan))
    plan.puzzles += len(choices.earlier_dailies(here.db, there.db, plan.left_out))
    if here.cards and there.cards:
        plan.has_training = yield from _has_training(here.cards, there.cards)
    return plan


def arriving_practice(here: Database, there: Database, plan: Plan) -> list[choices.Row]:
    return choices.later_practice(here, there, plan.left_out, partial(uid_here, here, plan))


def uid_here(here: Database, plan: Plan, uid: str) -> str | None:
    """Return the uid that a game from there has here, or will have."""
    if uid in plan.uids_here:
        return plan.uids_here[uid]
    return uid if here.query("SELECT 1 FROM games WHERE uid = ?", uid) else None


def note_uid(plan: Plan, outcome: JoinOutcome) -> None:
    kept, arriving = outcome.stored or outcome.here, outcome.arriving
    is_same = kept is not None and kept.corrected == arriving.corrected
    plan.uids_here[arriving.game.uid] = kept.game.uid if kept and is_same else None


def _count(plan: Plan, game: ArrivingGame) -> None:
    outcome = game.outcome
    note_uid(plan, outcome)
    if outcome.stays_deleted:
        plan.stay_deleted += 1
    elif outcome.is_new:
        plan.new_games[outcome.arriving.game.player] += 1
        plan.forks += outcome.is_fork
    elif outcome.is_later:
        plan.later_games += 1
    else:
        plan.known += 1
        plan.fuller_games += bool(outcome.stored or game.analyses or game.new_players)


def _never_had(db: Database, family: str) -> bool:
    return not (games_in_family(db, family) or any_was_deleted(db, family))


def _count_by_headings(plan: Plan, versions: list[StoredGame], learned: dict[str, int]) -> set[str]:
    """Count the versions of a new game, and return the uids of their people."""
    for game in versions:
        plan.new_games[game.player] += 1
        plan.uids_here[game.uid] = game.uid
    plan.deals += max((learned.get(game.uid, 0) for game in versions), default=0)
    return {seat.uid for game in versions for seat in game.seats if seat.uid}


def _left_out(
    here: Database, there: Database, wanted: set[str], deleted: set[str], corrected: set[str]
) -> set[str]:
    """Return the uids of the people there who are not to arrive, given who sat in which games.

    That is a player whose games were `deleted` here and who does not play here, and a stranger
    whose games or club were deleted or `corrected` here, unless they are otherwise `wanted`.
    """
    found: set[str] = set()
    names_here = {player.name.casefold() for player in players(here)}
    for person in filter(None, {person_with_id(there, uid) for uid in deleted | corrected}):
        uids = {each.uid for each in (person, *merged_into(there, person))}
        known = list(filter(None, (person_with_id(here, uid) for uid in uids)))
        if plays_here(there, person):
            stays = person.name.casefold() in names_here or any(plays_here(here, p) for p in known)
            is_left_out = bool(uids & deleted) and not stays and not uids & wanted
        else:
            is_left_out = not known and not uids & wanted
        if is_left_out:
            found |= uids
    return found


def _left_matches(here: Database, there: Database) -> Work[list[str]]:
    found, open_there = [], open_match_ids(there)
    for uid in sorted(open_match_ids(here) - open_there):
        last = max(
            games_in_match(here, uid), key=lambda g: g.match.game if g.match else 0, default=None
        )
        if last and games_in_family(there, (version := read_version(here, last)).family):
            twin = outcome_of(there, version).here
            if twin and twin.course == version.course and twin.game.status is last.status:
                match = twin.game.match
                if match and match.uid not in open_there and is_last_in_match(there, twin.game):
                    found.append(uid)
        yield
    return found


def _has_training(here: Database, there: Database) -> Work[bool]:
    """Return whether any training is to come, once its records have been checked."""
    runs, is_old = training.new_runs(here, there), bool(training.new_old_learning(here, there))
    for run in runs:
        require_modest("a run of training", run.started, run.saves)
        for _ in training.pages_of_run(there, run):
            yield
    if is_old:
        yield from training.untrained(there)
    return bool(runs) or is_old
