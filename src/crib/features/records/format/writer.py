"""A game as a record. The format is in docs/records.md."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from crib.core.actions import Action, Call, Claim, Cut, Deal, Draw, Play, Show, Skip, Toss
from crib.core.cards import PACK, Card, without
from crib.core.events import (
    Checked,
    CountEnded,
    Event,
    Pegged,
    Played,
    SaidGo,
    Showed,
    Skipped,
    Won,
)
from crib.core.game import Step
from crib.core.scoring import Item, Kind, points_of
from crib.core.view import Phase
from crib.features.records.format.headers import header_lines
from crib.features.records.format.record import Headers
from crib.notation.cards import UNSEEN, as_known
from crib.table.narrator import SKUNKS

Moves = Sequence[tuple[Action, Step]]

_WRITTEN = {card: str(card) for card in PACK}
_IN_PACK_ORDER = attrgetter("index")
_FOR_THE_END = {Kind.GO: "go", Kind.LAST_CARD: "last"}


def write_record(headers: Headers, moves: Moves) -> str:
    """Return a record of all the moves, face up.

    Leaving out what is still secret is the caller's job.
    """
    labels, moves = headers.labels, settled(moves)
    lines = list(header_lines(headers))
    if moves and isinstance(ending := moves[-1][0], Skip):
        lines += _recalled(ending, labels)
    draws = [f"{labels[a.seat]} {a.card}" for a, _ in moves if isinstance(a, Draw)]
    if draws:
        lines += ["", f"Cut for deal: {', '.join(draws)}"]
    starts = [at for at, (action, _) in enumerate(moves) if isinstance(action, Deal)]
    width = max(map(len, (*labels, "Starter"))) + 1
    end = 0
    for start in starts:
        game, end = moves[start][1][0], _end_of_deal(moves, start)
        if start and isinstance(opening := moves[start - 1][0], Skip) and opening.deal:
            lines += ["", f"Score: {_score(opening.scores, labels)}"]
        lines += ["", f"Deal {game.deal_number}: {labels[game.dealer]} deals"]
        lines += [f"  {key + ':':{width}} {text}" for key, text in _deal(moves[start:end], labels)]
    for action, (game, events) in moves[end:]:
        if events and isinstance(won := events[-1], Won) and not won.scores:
            skunk = f", {SKUNKS[won.skunk]}" if won.skunk else ""
            lines += ["", f"Result: {labels[won.side]} won{skunk}"]
        elif isinstance(action, Skip):
            key = "Score" if game.winner is None else "Result"
            lines += ["", f"{key}: {_score(action.scores, labels)}"]
    return "\n".join(lines) + "\n"


def _recalled(ending: Skip, labels: list[str]) -> Iterator[str]:
    """Yield the headers on the first deal and the best hands."""
    if ending.first_dealer is not None:
        yield f"First deal:  {labels[ending.first_dealer]}"
    hands = zip(labels, ending.best_hands, strict=False)
    if noted := [f"{label} {points}" for label, points in hands if points is not None]:
        yield f"Best hand:   {', '.join(noted)}"


def _end_of_deal(moves: Moves, start: int) -> int:
    """Return the index just after a deal's last move.

    A skip is part of a deal if it passes over the rest of it, or gives it its score.
    """
    for at in range(start + 1, len(moves)):
        action, before = moves[at][0], moves[at - 1][1][0]
        if isinstance(action, Deal):
            return at
        if isinstance(action, Skip):
            won = moves[at][1][0].winner is not None
            own = before.phase is not Phase.DEAL or not (before.scores_known or action.deal or won)
            return at + 1 if own else at
    return len(moves)


def _score(scores: Sequence[int | None], labels: list[str]) -> str:
    return ", ".join(f"{labels[side]} {'?' if n is None else n}" for side, n in enumerate(scores))


def settled(moves: Moves) -> Moves:
    """Return the moves, less a last card or hand whose count was never agreed."""
    while moves and moves[-1][1][0].reckoning is not None:
        moves = moves[:-1]
    return moves


def _deal(moves: Moves, labels: list[str]) -> Iterator[tuple[str, str]]:
    deal, (game, _) = moves[0][0], moves[-1][1]
    assert isinstance(deal, Deal)

    def written(cards: Iterable[Card]) -> str:
        if not (deal.unseen or deal.supposed):
            return " ".join([_WRITTEN[card] for card in sorted(cards, key=_IN_PACK_ORDER)])
        # Stand-ins go last, lest their place in the order should hint at a rank.
        marks = [as_known(card, deal) for card in cards]
        return " ".join(map(str, sorted(marks, key=lambda mark: (not mark.rank, mark))))

    tossers = [action.seat for action, _ in moves if isinstance(action, Toss)]
    for seat in dict.fromkeys([*tossers, *range(game.rules.seats)]):
        hand, toss = written(without(deal.hands[seat], game.tosses[seat])), game.tosses[seat]
        yield labels[seat], f"{hand:15} toss {written(toss)}" if toss else hand
    if deal.crib:
        yield "Crib", written(game.crib)
    count: list[str] = []
    shows = []
    for action, events in _with_claims(moves):
        if isinstance(action, Play):
            count.append(_laid(written([action.card]), events))
            if CountEnded in map(type, events):
                yield "Play", ", ".join(count)
                count = []
        elif isinstance(action, Cut):
            yield "Starter", _laid(written([action.starter]), events)
        elif isinstance(action, Show):
            show = next(event for event in events if isinstance(event, Showed))
            whose = "crib" if show.crib else labels[show.seat]
            shows.append(f"{whose} {show.worth}{_slips(events)}")
        elif isinstance(action, Skip) and isinstance(rest := next(iter(events), None), Skipped):
            if not rest.played_out:
                count.append(str(UNSEEN))
            for show, noted in zip(rest.shows, rest.counts, strict=True):
                whose = "crib" if show.crib else labels[show.seat]
                shows.append(f"{whose} {'?' if noted is None else noted}")
    if count:
        yield "Play", ", ".join(count)
    if shows or game.phase is Phase.SHOW:
        yield "Show", ", ".join(shows) or "none"
    scores = game.scores if game.scores_known else (None,) * game.rules.sides
    yield "Score", _score(last.scores if isinstance(last := moves[-1][0], Skip) else scores, labels)


def _with_claims(moves: Moves) -> list[tuple[Action, list[Event]]]:
    """Return each action with its events, and with those of the claim and call that followed it."""
    joined: list[tuple[Action, list[Event]]] = []
    for action, (_, events) in moves:
        if isinstance(action, (Claim, Call)):
            claimed, earlier = joined.pop()
            joined.append((claimed, earlier + events))
        else:
            joined.append((action, events))
    return joined


def _laid(card: str, events: list[Event]) -> str:
    if len(events) == 1 and isinstance(events[0], Played):  # Most cards peg nothing.
        return card
    go = ", go" if any(isinstance(event, SaidGo) for event in events) else ""
    for_card, for_go = pegged_items(events)
    if for_go:
        go = f", {_FOR_THE_END[for_go[0].kind]} for {points_of(for_go)}"
    return card + (f" for {points_of(for_card)}" if for_card else "") + go + _slips(events)


def pegged_items(events: Iterable[Event]) -> tuple[list[Item], list[Item]]:
    """Return what a card was worth in itself, and what for the go or last card."""
    for_card, for_go = [], []
    for event in events:
        for item in event.items if isinstance(event, Pegged) else ():
            if item.kind in _FOR_THE_END:
                for_go.append(item)
            elif item.kind is not Kind.MUGGINS:
                for_card.append(item)
    return for_card, for_go


def _slips(events: list[Event]) -> str:
    """Return the words for any wrong claim or call. A right claim and a pass go without saying."""
    words = ""
    for event in events:
        if isinstance(event, Checked):
            if event.claimed != event.worth:
                words += f" claims {event.claimed}"
            if event.called:
                words += f" muggins {event.called}"
            if 0 < event.caught < event.called:
                words += f" gets {event.caught}"
    return words
