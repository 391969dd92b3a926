"""A whole record as checked moves."""

from contextlib import suppress

from crib.core.actions import Action, Appoint, Draw, Skip
from crib.core.cards import SUITS, Card
from crib.core.errors import CribError
from crib.core.game import Game
from crib.core.rules import TABLES
from crib.core.scoring import POSSIBLE_HANDS
from crib.core.view import Phase
from crib.features.records.deals import (
    Moves,
    PlayStopsShortError,
    abandoned_deal_moves,
    remembered_deal_moves,
    score_words,
    stated_scores,
    whole_deal_moves,
)
from crib.features.records.format.record import (
    ABANDONED,
    FINISHED,
    PARTIAL,
    DealRecord,
    Figures,
    GameRecord,
    RecordError,
    on_line,
)
from crib.features.records.sketches import Scores


def checked_moves(record: GameRecord) -> tuple[Moves, str]:
    """Return a record's moves and the game's status, which it may leave to be worked out."""
    replay = _Replay(record)
    for deal in record.deals:
        replay.add_deal(deal)
    if record.result:
        replay.end_at(record.result)
    status = replay.status()
    if record.best_hands and not _notes_best_hands(replay.moves[-1][0] if replay.moves else None):
        cause = (
            "a best hand can be noted only for a finished game that is not written out to its end"
        )
        raise RecordError(record.last_line, cause)
    return replay.moves, status


def _notes_best_hands(action: Action | None) -> bool:
    return isinstance(action, Skip) and bool(action.best_hands)


class _Replay:
    def __init__(self, record: GameRecord) -> None:
        self._record, self._headers, self._labels = record, record.headers, record.headers.labels
        self.moves = _first_dealer(record)
        self._floor = (0,) * record.headers.rules.sides
        """The last scores that were known."""
        self._begins_late = False

    @property
    def _game(self) -> Game:
        return self.moves[-1][1][0] if self.moves else Game.new(self._headers.rules)

    def add_deal(self, deal: DealRecord) -> None:
        if self._game.turn is None:
            raise RecordError(deal.line, "the game is over: begin the next with its headers")
        self._skip_to(deal)
        game = self._game
        if game.phase is Phase.DRAW:
            raise RecordError(deal.line, f'say who dealt first, as in "{self._labels[0]} deals"')
        if deal.dealer not in (None, game.turn):
            raise RecordError(deal.line, f"it is {self._labels[game.turn or 0]}'s deal")
        if deal is self._record.deals[-1]:
            self._add_last_deal(deal)
        else:
            self.moves += self._deal_moves(deal)
        self._note_scores((deal.score or deal).line)

    def _add_last_deal(self, deal: DealRecord) -> None:
        """Add the record's last deal. The result may be its score, or may have come deals later."""
        result = self._record.result
        has_scores = result and sum(score is not None for _, score in result.figures) > 1
        if deal.plays and not deal.score and has_scores and self._game.scores_known:
            deal.score = result
            with suppress(RecordError):
                self.moves += self._last_deal_moves(deal)
                return
            deal.score = None
        self.moves += self._last_deal_moves(deal)

    def _last_deal_moves(self, deal: DealRecord) -> Moves:
        if self._headers.status == ABANDONED:
            return abandoned_deal_moves(deal, self._game, self._headers)
        try:
            return self._deal_moves(deal)
        except PlayStopsShortError as error:
            advice = 'if the game stopped too, add "Status: abandoned"'
            raise RecordError(error.line, f"{error.cause} or, {advice}") from error

    def _deal_moves(self, deal: DealRecord) -> Moves:
        status = self._headers.status
        if status == PARTIAL or (self._begins_late and not status):
            return remembered_deal_moves(deal, self._game, self._headers)
        return whole_deal_moves(deal, self._game, self._headers)

    def _skip_to(self, deal: DealRecord) -> None:
        """Pass over any deals before this one that were left out."""
        game, rules = self._game, self._headers.rules
        number = deal.number or game.deal_number + 1
        scores = stated_scores(deal.opening, self._headers) if deal.opening else None
        if number == game.deal_number + 1 and (
            not scores or (game.scores_known and scores == game.scores)
        ):
            return
        if number <= game.deal_number or (game.deal_number and not scores and deal.dealer is None):
            cause = f"deal {game.deal_number + 1} comes next, not deal {number}"
            if number > game.deal_number:
                cause += "; to leave deals out, say who dealt this one"
            raise RecordError(deal.line, cause)
        if deal.number == game.deal_number + 1 > 1 and game.scores_known and deal.opening:
            truth, stated = (
                score_words(each, self._labels) for each in (game.scores, scores or ())
            )
            raise RecordError(deal.opening.line, f"the score is {truth}, not {stated}")
        dealer = deal.dealer
        if dealer is None and game.phase is Phase.DEAL and deal.number:
            dealer = ((game.turn or 0) + number - game.deal_number - 1) % rules.seats
        if dealer is None:
            raise RecordError(deal.line, f'say who dealt, as in "{self._labels[0]} deals"')
        self._begins_late = self._begins_late or not game.deal_number
        skip = Skip(scores or (None,) * rules.sides, dealer=dealer, deal=number)
        self._skip(skip, (deal.opening or deal).line)

    def end_at(self, result: Figures) -> None:
        game, scores = self._game, stated_scores(result, self._headers)
        agrees = all(given in (None, real) for given, real in zip(scores, game.scores, strict=True))
        if game.phase is Phase.OVER and not agrees:
            truth, stated = (
                score_words(game.scores, self._labels),
                score_words(scores, self._labels),
            )
            raise RecordError(result.line, f"the result is {truth}, not {stated}")
        if game.phase is not Phase.OVER:
            self._skip(self._ending(scores, result.line), result.line)

    def _ending(self, scores: Scores, line: int) -> Skip:
        """Return the skip to the result, with what is remembered of the deals before it."""
        record, seats = self._record, range(self._headers.rules.seats)
        has_no_score = scores.count(None) == len(scores) - 1
        if has_no_score and self._headers.match:
            raise RecordError(line, "a game of a match needs the loser's score too")
        for points in record.best_hands.values():
            if points not in POSSIBLE_HANDS:
                raise RecordError(line, f"no hand scores {points}, so that cannot be a best hand")
        return Skip(
            scores,
            skunk=record.skunk if has_no_score else 0,
            first_dealer=record.first_dealer,
            best_hands=tuple(map(record.best_hands.get, seats)) if record.best_hands else (),
        )

    def _skip(self, skip: Skip, line: int) -> None:
        with on_line(line):
            # A game that was resigned has its result after any number of whole deals.
            resigned = skip.dealer is None and self._game.phase is Phase.DEAL
            if self._headers.seed is not None and not resigned:
                raise CribError("a game with a seed needs every card, with its suit")
            self.moves.append((skip, self._game.apply(skip)))
        self._note_scores(line)

    def _note_scores(self, line: int) -> None:
        action, (game, _) = self.moves[-1]
        scores: Scores = action.scores if isinstance(action, Skip) else ()
        if not scores and game.scores_known:
            scores = game.scores
        elif game.phase is Phase.OVER and not scores:
            raise RecordError(line, "by this count the game is already won: give the Score")
        for side, (score, floor) in enumerate(zip(scores, self._floor, strict=False)):
            if score is not None and score < floor:
                cause = f"{self._labels[side]} cannot go back from {floor} to {score}"
                raise RecordError(line, f"{cause}; the player's score comes first")
        if game.scores_known:
            self._floor = game.scores

    def status(self) -> str:
        game, status, line = self._game, self._headers.status, self._record.last_line
        if game.phase is Phase.OVER:
            if status not in (None, FINISHED):
                raise RecordError(line, f"this wins the game, so it is not {status}")
            return FINISHED
        if status not in (None, FINISHED):
            return str(status)
        if self._begins_late and not status:
            return PARTIAL
        stopped = 'if the game stopped here, add "Status: abandoned"'
        if not game.scores_known:
            cause = f'give the result, as in "Result: 121-98"; or {stopped}'
            raise RecordError(line, f'{cause}; or if the rest is forgotten, "Status: {PARTIAL}"')
        scores = " to ".join(map(str, game.scores))
        if not self._record.deals and max(game.scores) == TABLES["short"].target:
            stopped = 'for a game to 61, add "Table: short"'
        raise RecordError(line, f"nobody has won at {scores}; {stopped}")


def _first_dealer(record: GameRecord) -> Moves:
    """Return the moves that settle who deals first."""
    start = game = Game.new(record.headers.rules)
    moves: Moves = []
    draws = list(record.draws)
    while draws and game.phase is Phase.DRAW:
        # People cut in any order, and the core asks by seat.
        draw = next((draw for draw in draws if draw[1] == game.turn), draws[0])
        draws.remove(draw)
        line, seat, mark = draw
        action: Action = Draw(seat, Card.of(mark.rank, mark.suit or SUITS[seat]))
        with on_line(line):
            game, events = game.apply(action)
        moves.append((action, (game, events)))
    if draws:
        raise RecordError(draws[0][0], "the cut for deal is already settled")
    if moves and all(mark.suit for _, _, mark in record.draws):
        return moves
    # A cut in bare ranks says who deals, but is not kept: its suits would be made up.
    named = record.deals[0].dealer if record.deals else None
    dealer = game.dealer if game.phase is Phase.DEAL else named
    return [] if dealer is None else [(Appoint(dealer), start.apply(Appoint(dealer)))]
