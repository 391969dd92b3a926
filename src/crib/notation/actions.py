"""One action as one short line, as the play history stores it."""

import json
from collections.abc import Iterable
from functools import lru_cache

from crib.core.actions import Action, Appoint, Call, Claim, Cut, Deal, Draw, Play, Show, Skip, Toss
from crib.core.cards import Card, Cards


def write_codes(cards: Iterable[Card]) -> str:
    return "".join([card.code for card in cards])


def read_codes(text: str) -> Cards:
    return tuple([Card(text[at : at + 2]) for at in range(0, len(text), 2)])


def write_action(action: Action) -> str:
    match action:
        case Play():  # Nearly every action is one of these two.
            return f"play {action.seat} {action.card.code}"
        case Show():
            return f"show {action.seat}"
        case Draw(seat, card):
            return f"draw {seat} {card.code}"
        case Appoint(seat):
            return f"appoint {seat}"
        case Deal(hands, crib, unseen, supposed):
            line = f"deal {' '.join(map(write_codes, hands))} +{write_codes(crib)}"
            if unseen or supposed:
                line += f" ?{write_codes(unseen)} ~{write_codes(supposed)}"
            return line
        case Toss(seat, cards):
            return f"toss {seat} {write_codes(cards)}"
        case Cut(starter):
            return f"cut {starter.code}"
        case Claim(seat, points):
            return f"claim {seat} {points}"
        case Call(seat, points, strict):
            return f"call {seat} {points} strict" if strict else f"call {seat} {points}"
        case Skip():
            parts = [action.scores, action.counts, action.pegs, action.dealer, action.deal]
            if action.skunk or action.first_dealer is not None or action.best_hands:
                parts += [action.skunk, action.first_dealer, action.best_hands]
            return "skip " + json.dumps(parts, separators=(",", ":"))


def pack_actions(actions: Iterable[Action]) -> str:
    return json.dumps([write_action(action) for action in actions], separators=(",", ":"))


@lru_cache(maxsize=4096)  # All but the deals come up again and again.
def read_action(text: str) -> Action:
    """Read an action as `write_action` wrote it. Raises `ValueError` for any other text."""
    match text.split():
        case ["play", seat, card]:
            return Play(int(seat), Card(card))
        case ["show", seat]:
            return Show(int(seat))
        case ["toss", seat, cards]:
            return Toss(int(seat), read_codes(cards))
        case ["cut", starter]:
            return Cut(Card(starter))
        case ["deal", *hands, crib] if crib.startswith("+"):
            return Deal(tuple(map(read_codes, hands)), read_codes(crib[1:]))
        case ["deal", *hands, crib, unseen, supposed] if crib[0] + unseen[0] + supposed[0] == "+?~":
            marked = [read_codes(cards[1:]) for cards in (crib, unseen, supposed)]
            return Deal(tuple(map(read_codes, hands)), *marked)
        case ["claim", seat, points]:
            return Claim(int(seat), int(points))
        case ["call", seat, points]:
            return Call(int(seat), int(points))
        case ["call", seat, points, "strict"]:
            return Call(int(seat), int(points), strict=True)
        case ["skip", packed]:
            scores, counts, pegs, dealer, number, *ending = json.loads(packed)
            skunk, first_dealer, best_hands = ending or (0, None, ())
            figures = tuple(scores), tuple(counts), tuple(pegs)
            return Skip(*figures, dealer, number, skunk, first_dealer, tuple(best_hands))
        case ["appoint", seat]:
            return Appoint(int(seat))
        case ["draw", seat, card]:
            return Draw(int(seat), Card(card))
    raise ValueError(f"{text!r} is not an action")
