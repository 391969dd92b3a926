"""Joining another folder's unfinished kept games to those here. No tap here is lost by it."""

from crib.features.joining.boards import JoinedBoards
from crib.features.joining.checking import UnfitFolderError, require_id, unfit_if_it_fails
from crib.features.scorekeeper import stored
from crib.features.scorekeeper.keeping import KEPT_TABLES, MOST_TAPS, MOST_UNFINISHED
from crib.features.scorekeeper.stored import KeptGame
from crib.storage.database import Database
from crib.storage.families import any_was_deleted
from crib.storage.games import game_with_uid
from crib.text.words import counted


def join_boards(here: Database, there: Database) -> JoinedBoards:
    """Return what the board there would bring here, or raise `UnfitFolderError`. It only reads."""
    ours = {kept.uid: kept for kept in stored.unfinished_kept_games(here)}
    finished = [uid for uid in ours if game_with_uid(there, uid) and not any_was_deleted(here, uid)]
    with unfit_if_it_fails("a game on its scorekeeper’s board cannot be read"):
        theirs = stored.unfinished_kept_games(there)
    new, further, differing, given_up = [], [], 0, 0
    for kept in theirs:
        _check(kept)
        if mine := ours.get(kept.uid):
            if _continues(mine, kept):
                continue
            if _continues(kept, mine):
                further.append(kept)
            else:
                differing += 1
        elif game_with_uid(here, kept.uid) or any_was_deleted(here, kept.uid):
            continue  # It was finished here.
        elif stored.was_given_up(here, kept):
            given_up += 1
        else:
            new.append(kept)
    room = max(MOST_UNFINISHED - len(ours) + len(finished), 0)
    arriving, crowded_out = [*further, *new[:room]], len(new[room:])

    def store() -> None:
        for uid in finished:
            stored.delete_kept_game(here, uid)
        for kept in arriving:
            stored.save_kept_game(here, kept)

    counts = (
        (len(finished), "The backup has the end of {} on the scorekeeper’s board here."),
        (differing, "The scorekeeper has other pegs here for {}, and keeps them."),
        (given_up, "The backup has {} that you gave up here, which Crib leaves out."),
        (crowded_out, "The scorekeeper has no room for {}. Finish some, and add the backup again."),
    )
    asides = [words.format(counted(n, "unfinished game")) for n, words in counts if n]
    return JoinedBoards(len(arriving), differing + given_up + crowded_out, asides, store)


def _continues(one: KeptGame, other: KeptGame) -> bool:
    """Return whether one has all of the other's taps. It need have no more."""
    return one.taps[: len(other.taps)] == other.taps


def _check(kept: KeptGame) -> None:
    require_id(kept.uid, "a game on the scorekeeper’s board")
    has_sound_start = kept.started.tzinfo is not None and 1 < kept.started.year < 9999
    has_sound_taps = len({tap.id for tap in kept.taps}) == len(kept.taps) <= MOST_TAPS
    is_unfinished = kept.ended is None and not kept.tally().won
    if not (kept.table in KEPT_TABLES and has_sound_start and has_sound_taps and is_unfinished):
        raise UnfitFolderError("a game on its scorekeeper’s board could not have been played")
