"""What makes two records the same game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from hashlib import sha256

from crib.core.actions import Action, Call, Claim, Cut, Deal, Play, Show, Skip, Toss
from crib.core.game import Step
from crib.features.career.results import Result
from crib.features.records.format.record import GameRecord
from crib.features.records.format.writer import Moves, settled
from crib.notation.cards import as_known
from crib.notation.dates import NOON
from crib.notation.text import MAX_NAME
from crib.storage.database import Database
from crib.storage.games import Status, StoredGame, game_with_uid, player_games_from_the_start
from crib.storage.people import player_id

_ENOUGH_PLAYS = 8
"""With their starter, so many are never the same in two games."""


def _digest(facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:16]


def id_of(game: StoredGame, moves: Moves, *, dated: bool) -> str:
    """Return an id for a game without one, from what no record can omit or spell differently."""
    if sum(isinstance(action, Play) for action, _ in moves) >= _ENOUGH_PLAYS:
        return id_by_plays(game, moves)
    who = game.player.casefold(), game.opponent.casefold(), game.table
    when = game.started.isoformat() if dated else False  # Stored ids were made from this False.
    return _digest((who, when, outline(game.seat, moves)))


def id_by_plays(game: StoredGame, moves: Moves) -> str:
    """Return an id made from the cards played.

    The first release gave this to every game, however few of its cards were played.
    """
    facts: list[object] = [game.player.casefold()]
    for action, (after, _) in moves:
        if isinstance(action, Cut):
            facts.append(((after.dealer - game.seat) % after.rules.seats, action.starter.rank))
        elif isinstance(action, Play):
            facts.append(action.card.rank)
        elif isinstance(action, Skip) and action.deal:
            facts.append(sum(after.scores))
    return _digest(facts)


def outline(seat: int, moves: Iterable[tuple[Action, Step]]) -> bytes:
    """Return a digest of every rank and score, which two tellings of one game share."""
    return sha256(ascii(list(_facts(seat, settled(list(moves))))).encode()).digest()


def _facts(seat: int, moves: Iterable[tuple[Action, Step]]) -> Iterator[object]:
    tosses: list[object] = []
    for action, (game, _) in moves:
        match action:
            case Play(_, card):
                yield card.rank
            case Show():
                yield sum(game.scores)
            case Deal():
                deal, tosses = action, [None] * game.rules.seats
                yield (game.dealer - seat) % game.rules.seats, tosses
            case Toss():
                ranks = sorted(as_known(card, deal).rank for card in action.cards)
                tosses[(action.seat - seat) % game.rules.seats] = ranks if any(ranks) else None
            case Cut(card) if card not in deal.unseen:
                yield card.rank
            case Claim(_, points) | Call(_, points):
                yield points
            case Skip(scores) if any(score is not None for score in scores):
                side = game.rules.side(seat)
                yield scores[side:] + scores[:side]


def name_undated(db: Database, sheet: Sequence[GameRecord]) -> None:
    """Give ids to the rows of a sheet that have no date, and so could be of any night.

    Two nights may well share a row, so a row is known only as part of a whole sheet: this one, or
    one that has since grown into it.
    """
    rows = [game for game in sheet if not game.headers.started]
    sheets = [""]
    for game in rows:
        who = game.headers.player.casefold(), game.headers.opponent.casefold()
        sheets.append(_digest((sheets[-1], who, game.result.figures if game.result else None)))
    whole = sheets[-1]
    for number, game in reversed(list(enumerate(rows, 1))):
        if game_with_uid(db, _digest((sheets[number], number))):
            whole = sheets[number]
        game.headers.uid = _digest((whole, number))


class KnownResults:
    """The games here by who, when and the result, which is all that a bare result can go by."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._players: dict[str, dict[object, list[datetime]]] = {}
        self._alike: Counter[str] = Counter()

    def take(self, game: StoredGame, result: Result | None) -> bool:
        """Use up a game here that is like this one, and return whether there was one.

        Each stands for only one of those that are asked about.
        """
        scores = (result.score, result.their_score) if result else None
        times = self._load(game.player).get(_key(game, scores))
        alike = [time for time in times or () if _same_time(time, game.started)]
        if times and alike:
            times.remove(min(alike, key=lambda time: abs(time - game.started)))
        return bool(alike)

    def issue_id(self, uid: str) -> str:
        """Return the id, made different if it was issued before.

        One file may hold the same result twice.
        """
        self._alike[uid] += 1
        return uid if self._alike[uid] == 1 else _digest((uid, self._alike[uid]))

    def _load(self, player: str) -> dict[object, list[datetime]]:
        if player.casefold() not in self._players:
            query = "SELECT game, score, their_score FROM results WHERE player = ?"
            rows = self._db.query(query, player_id(self._db, player))
            scores = {number: (mine, theirs) for number, mine, theirs in rows}
            found = self._players[player.casefold()] = defaultdict(list)
            for game in player_games_from_the_start(self._db, player):
                found[_key(game, scores.get(game.id))].append(game.started)
        return self._players[player.casefold()]


def _key(game: StoredGame, scores: tuple[int, int] | None) -> object:
    day, finished = game.started.astimezone().date(), game.status is Status.FINISHED
    return game.opponent[:MAX_NAME].casefold(), game.table, day, finished, scores


def _same_time(one: datetime, other: datetime) -> bool:
    clocks = {(local.hour, local.minute) for local in (one.astimezone(), other.astimezone())}
    return len(clocks) == 1 or (NOON, 0) in clocks
