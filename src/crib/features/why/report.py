"""A finished deal with every card face up, and the computer's reasons for its choices."""

from collections.abc import Iterable

from crib.core.actions import Deal
from crib.core.cards import Card, Cards
from crib.core.errors import CribError
from crib.core.events import DealEnded, Played, Tossed
from crib.features import Query
from crib.features.why.reasons import reason_blocks
from crib.storage.games import latest_game
from crib.storage.moves import events_of, load_moves
from crib.storage.stored_game import SeatKind
from crib.table.narrator import Narrator
from crib.table.session import Session
from crib.text.report import Block, Fold, Hands, Heading, Paragraph, Report


def report(session: Session, query: Query) -> Report:
    """Return a deal of the game on the table, or else of the player's latest.

    Each reason starts with a heading.
    """
    game = session.game(query.game) if query.game else latest_game(session.db, session.person)
    moves = load_moves(session.db, game) if game else []
    deals = {str(e.deal.number): e.deal for e in events_of(moves) if isinstance(e, DealEnded)}
    if game is None or not deals:
        raise CribError("ask once a deal is over, since the answer shows every card")
    if (chosen := query.choice or [*deals][-1]) not in deals:
        raise CribError(f"name a finished deal, from {next(iter(deals))} to {[*deals][-1]}")
    deal = deals[chosen]
    narrator = Narrator.of(game, shared=len(game.players) > 1)
    reasons: list[Block] = []
    unseen: set[Card] = set()  # An imported game has stand-ins for cards that nobody wrote down.
    for move in (move for move in moves if move.game.deal_number == deal.number):
        if isinstance(move.action, Deal):
            unseen = set(move.action.unseen)
        elif move.reasons and isinstance(event := move.events[0], (Played, Tossed)):
            cards = (event.card,) if isinstance(event, Played) else event.cards
            told = list(reason_blocks(move.reasons, cards, game.rules))
            reasons.append(Heading(narrator.tell(event)[0]))
            reasons += [Fold("Its reasons"), *told] if len(told) > 1 else told
    if not reasons and any(seat.kind is SeatKind.COMPUTER for seat in game.seats):
        reasons = [Paragraph("This opponent gives no reasons.", "aside")]

    def row(label: str, cards: Iterable[Card]) -> tuple[str, Cards]:
        return label, tuple(card for card in cards if card not in unseen)

    rows = [
        row(f"{narrator.name(seat)} {verb}", sorted(cards))
        for seat, tossed in enumerate(deal.tosses)
        for verb, cards in (("kept", deal.kept(seat)), ("tossed", tossed))
    ]
    rows.append(row("Starter", (deal.starter,)))
    crib = row(f"{narrator.whose(deal.dealer)} crib", sorted(deal.crib))
    played = row("Played", tuple(card for _, card in deal.plays))
    face_up = [{"label": label, "cards": [card.code for card in cards]} for label, cards in rows]
    return Report(
        f"Deal {chosen}, face up",
        [Hands([each for each in (*rows, crib, played) if each[1]]), *reasons],
        {"deal": deal.number, "deals": len(deals), "rows": face_up},
        {number: f"Deal {number}" for number in deals},
        chosen,
    )
