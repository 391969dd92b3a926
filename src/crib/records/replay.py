"""A whole record as checked moves, and what makes two records the same game."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from crib.core.actions import Action, Appoint, Call, Claim, Cut, Deal, Draw, Play, Show, Toss
from crib.core.cards import SUITS, Card
from crib.core.game import Game, Step
from crib.core.view import Phase
from crib.notation.record import FINISHED, GameRecord, RecordError, on_line
from crib.notation.record_writer import as_known, settled
from crib.records.deals import Moves, WrittenDeal


def checked_moves(record: GameRecord) -> Moves:
    heading, labels = record.heading, record.heading.labels
    moves = _first_dealer(record)
    game = moves[-1][1][0] if moves else Game.new(heading.rules)
    for deal in record.deals:
        if game.turn is None:
            raise RecordError(deal.line, "the game is over: begin the next with its headers")
        if game.phase is Phase.DRAW:
            raise RecordError(deal.line, f'say who dealt first, as in "{labels[0]} deals"')
        if deal.dealer not in (None, game.turn):
            raise RecordError(deal.line, f"it is {labels[game.turn]}'s deal")
        moves += WrittenDeal(deal, game, heading, last=deal is record.deals[-1]).moves()
        game = moves[-1][1][0]
    if heading.status == FINISHED and game.phase is not Phase.OVER:
        scores = " to ".join(map(str, game.scores))
        cause = f'nobody has won at {scores}; if the game stopped here, add "Status: abandoned"'
        raise RecordError(record.last_line, cause)
    if heading.status != FINISHED and game.phase is Phase.OVER:
        raise RecordError(record.last_line, f"this wins the game, so it is not {heading.status}")
    return moves


def _first_dealer(record: GameRecord) -> Moves:
    start = game = Game.new(record.heading.rules)
    moves: Moves = []
    draws = list(record.draws)
    while draws and game.phase is Phase.DRAW:
        # People cut in any order, and the core asks by seat.
        draw = next((draw for draw in draws if draw[1] == game.turn), draws[0])
        draws.remove(draw)
        line, seat, mark = draw
        action = Draw(seat, Card.of(mark.rank, mark.suit or SUITS[seat]))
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


def id_of(player: str, seat: int, moves: Moves) -> str:
    """An id for a game that has none, from what no record can leave out or spell differently."""
    facts: list[object] = [player.casefold()]
    for action, (game, _) in moves:
        if isinstance(action, Cut):
            facts.append(((game.dealer - seat) % game.rules.seats, action.starter.rank))
        elif isinstance(action, Play):
            facts.append(action.card.rank)
    return sha256(ascii(facts).encode()).hexdigest()[:16]


def outline(seat: int, moves: Iterable[tuple[Action, Step]]) -> bytes:
    """A digest of every rank and score, which two tellings of one game share."""
    return sha256(ascii(list(_facts(seat, settled(list(moves))))).encode()).digest()


def _facts(seat: int, moves: Iterable[tuple[Action, Step]]) -> Iterator[object]:
    tosses: list[object] = []
    for action, (game, _) in moves:
        match action:
            case Deal():
                deal, tosses = action, [None] * game.rules.seats
                yield (game.dealer - seat) % game.rules.seats, tosses
            case Toss():
                ranks = sorted(as_known(card, deal).rank for card in action.cards)
                tosses[(action.seat - seat) % game.rules.seats] = ranks
            case Cut(card) | Play(_, card):
                yield card.rank
            case Claim(_, points) | Call(_, points):
                yield points
            case Show():
                yield sum(game.scores)
