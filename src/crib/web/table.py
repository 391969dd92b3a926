"""A live game as plain data for the page. It is made from the seat's view and log alone."""

from collections.abc import Iterable
from itertools import groupby
from textwrap import dedent

from crib.core.cards import Card
from crib.core.claims import MOST_POINTS
from crib.core.events import (
    Checked,
    Claimed,
    DealEnded,
    Dealt,
    Drew,
    Event,
    FinishedDeal,
    LaidDown,
    Pegged,
    Played,
    SaidGo,
    Showed,
    StarterCut,
    Tossed,
    Won,
)
from crib.core.rules import Counting
from crib.live.game import LiveGame, Prompt
from crib.live.log import Entry
from crib.narration import guide, pointing
from crib.narration.counting import cadence, item_name
from crib.narration.events import Narrator

Data = dict[str, object]


def codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in sorted(cards)]


def table(game: LiveGame, seen: int) -> Data:
    """The game, with its log from the entry after the first `seen`."""
    view, narrator, entries = game.view, game.narrator, game.log.entries
    rules = view.rules
    return {
        "game": game.number,
        "move": game.moves,
        "assisted": game.assisted,
        "abandoned": game.abandoned,
        "reviewable": game.covered,
        "seat": view.seat,
        "seats": [
            {
                "name": game.player if seat == view.seat else narrator.name(seat),
                "whose": narrator.whose(seat),
                "side": rules.side(seat),
            }
            for seat in range(rules.seats)
        ],
        "rules": {
            "sides": rules.sides,
            "dealt": rules.dealt,
            "tossed": rules.tossed,
            "crib_from_pack": rules.crib_from_pack,
            "target": rules.target,
            "skunk_lines": rules.skunk_lines,
            "lowball": rules.lowball,
            "aim": pointing.aim(rules),
            "claims": rules.counting is not Counting.AUTO,
            "teachable": pointing.can_be_taught(rules),
        },
        "seen": seen,
        "entries": [_entry(entry, narrator) for entry in entries[seen:]],
        "turn": _turn(game),
    }


def why(game: LiveGame, deal: FinishedDeal) -> Data:
    """A finished deal face up, and the computer's reasons for its choices."""
    narrator = game.narrator
    rows = [
        {"label": f"{narrator.name(seat)} {verb}", "cards": codes(cards)}
        for seat, tossed in enumerate(deal.tosses)
        for verb, cards in (("kept", deal.kept(seat)), ("tossed", tossed))
    ]
    return {
        "deal": deal.number,
        "deals": len(game.log.deals),
        "rows": [*rows, {"label": "Starter", "cards": [deal.starter.code]}],
        "reasons": [
            {"heading": reason.heading, "blocks": _blocks(reason.lines)}
            for reason in game.log.why(deal.number)
        ],
    }


def picked(game: LiveGame) -> list[Data]:
    """The combinations that the player has found so far."""
    return [{"name": item_name(item), "points": item.points} for item in game.picked]


def _blocks(lines: Iterable[str]) -> list[Data]:
    """Lines that were wrapped for a terminal become paragraphs, and indented ones stay tables."""
    return [
        {"table": indented, "text": dedent("\n".join(run)) if indented else " ".join(run)}
        for indented, run in groupby(lines, key=lambda line: line.startswith(" "))
    ]


def _turn(game: LiveGame) -> Data:
    view, prompt = game.view, game.prompt
    events = [entry.event for entry in game.log.entries]
    asked = prompt is not Prompt.WAIT and not game.abandoned
    instruction, count = guide.instruction(view, game.narrator, events), None
    if asked and (due := view.reckoning):
        # Only what is face up: `items`, `worth` and `missed` are the answer.
        instruction = pointing.count_question(game.narrator, due)
        claiming, show = prompt is Prompt.CLAIM, due.starter
        count = {
            "cards": codes([*due.cards, show]) if claiming and show is not None else [],
            "kinds": pointing.PLAY_SCORES if claiming and show is None else {},
            "picked": picked(game),
            "most": MOST_POINTS,
        }
    return {
        "prompt": prompt,
        "instruction": instruction if asked else "",
        "lesson": guide.lesson(view, events)
        if asked and pointing.can_be_taught(view.rules)
        else "",
        "count": count,
        "playable": codes(view.playable) if prompt is Prompt.PLAY else [],
        "misfit": guide.misfit(view) if prompt is Prompt.PLAY else "",
        "pack": game.cards_to_cut if prompt is Prompt.CUT else 0,
    }


def _entry(entry: Entry, narrator: Narrator) -> Data:
    return {
        "kind": type(entry.event).__name__,
        "lines": entry.lines,
        "scores": entry.scores,
        "remark": entry.remark,
        **_details(entry.event, narrator),
    }


def _details(event: Event, narrator: Narrator) -> Data:
    match event:
        case Drew(seat, card) | StarterCut(seat, card):
            return {"seat": seat, "card": card.code}
        case Dealt(number, dealer, hands):
            return {"seat": dealer, "number": number, "cards": codes(hands[narrator.seat])}
        case Tossed(seat, cards):
            return {"seat": seat, "cards": codes(cards)}
        case Played(seat, card, count):
            return {"seat": seat, "card": card.code, "count": count}
        case SaidGo(seat) | Claimed(seat):
            return {"seat": seat}
        case Pegged(seat, items):
            lit = {card for item in items for card in item.cards}
            return {"seat": seat, "cards": codes(lit), "points": event.points}
        case Showed(seat, cards, _, crib, points):
            beats = [beat._asdict() | {"cards": codes(beat.cards)} for beat in cadence(event.items)]
            return {
                "seat": seat,
                "cards": codes(cards),
                "crib": crib,
                "points": points,
                "beats": beats,
            }
        case LaidDown(seat, cards, _, crib):
            return {"seat": seat, "cards": codes(cards), "crib": crib}
        case Checked(seat, _, claimed, called):
            return {"seat": seat, "slip": claimed != event.worth or called > 0}
        case DealEnded(deal):
            kept = [codes(deal.kept(seat)) for seat in range(deal.rules.seats)]
            return {"hands": kept, "cards": codes(deal.crib)}
        case Won(side):
            return {"side": side}
    return {}
