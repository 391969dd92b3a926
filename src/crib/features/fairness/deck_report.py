"""Each deck's fingerprint and, once its deal is over, the deck itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from crib.core.actions import Deal
from crib.core.cards import Cards
from crib.core.errors import CribError
from crib.core.events import DealEnded, Dealt, StarterCut
from crib.core.shuffle import Seal
from crib.features import Query
from crib.notation.cards import show_cards
from crib.storage.games import latest_dealt_game
from crib.storage.moves import events_of, load_moves
from crib.storage.stored_game import Status, StoredGame
from crib.table.narrator import Narrator
from crib.table.session import Session
from crib.text.report import Block, Fold, Hands, Heading, Paragraph, Report

ABOUT_FINGERPRINTS = (
    "Each deck is shuffled and sealed before it is dealt. Its fingerprint would change if one card"
    " moved. Note it now, and when the deal is over you can check that the deck was not touched."
)
_SET_OUT = "Deal 1 was set out from a position, so it has no sealed deck."
_ROW = 13


class Fingerprint(NamedTuple):
    """All that may be told of one deck."""

    blocks: Sequence[Block]
    data: dict[str, Any]


def report(session: Session, query: Query) -> Report:
    """Return the deal chosen, or else the last deck to be opened and those still sealed."""
    game = dealt_game(session, query.game)
    found = fingerprints(session, game, for_shell=False)
    last = max((deal for deal in found if found[deal].data["state"] == "over"), default=0)
    shown = deck_report(game, found, query.choice, since=last)
    blocks = [Paragraph(ABOUT_FINGERPRINTS), *shown.blocks]
    choices = {"": "Latest"} | {str(deal): f"Deal {deal}" for deal in found}
    return replace(shown, blocks=blocks, choices=choices, chosen=query.choice)


def deck_report(
    game: StoredGame, found: dict[int, Fingerprint], deal: str = "", *, since: int = 0
) -> Report:
    """Return the report of one deal as typed, or else of all `since` a deal."""
    if deal:
        shown = [each for number, each in found.items() if str(number) == deal]
    else:
        shown = [each for number, each in found.items() if number >= since]
    blocks = [block for each in shown for block in each.blocks]
    if _first_deal_was_given(game) and deal in ("", "1"):
        blocks.insert(0, Paragraph(_SET_OUT))
    elif deal and not shown:
        raise CribError(
            f"name a deal from {min(found)} to {max(found)}" if found else "that game had no deals"
        )
    data = {"game": game.id, "deals": [each.data for each in shown]}
    blocks = blocks or [Paragraph("It ended before any cards were dealt.")]
    return Report(f"Fingerprints of game {game.id}", blocks, data)


def dealt_game(session: Session, number: int | str | None) -> StoredGame:
    """Return the game named, or else the last that Crib dealt to the player."""
    if number:
        return session.game(number)
    if game := latest_dealt_game(session.db, session.person):
        return game
    raise CribError(f"Crib has dealt no game to {session.player} yet")


def fingerprints(
    session: Session, game: StoredGame, *, for_shell: bool = True
) -> dict[int, Fingerprint]:
    """Return the fingerprints by deal: every one so far and, while the game goes on, the next."""
    if (seed := game.setup.seed) is None:
        raise CribError(f"Crib did not deal game {game.id}, so it has no fingerprints")
    deals: list[Dealt] = []
    cuts: dict[int, StarterCut] = {}
    ended, playing, found = 0, game.status is Status.PLAYING, {}
    for event in events_of(load_moves(session.db, game)):
        if isinstance(event, Dealt):
            deals.append(event)
        elif isinstance(event, StarterCut):
            cuts[len(deals)] = event
        elif isinstance(event, DealEnded):
            ended += 1
    first = 2 if _first_deal_was_given(game) else 1
    last = len(deals) + 1 if playing else len(deals)
    for deal in range(first, last + 1):
        seal = Seal.of(seed, deal)
        if playing and deal > ended:
            found[deal] = _sealed(deal, seal.fingerprint, dealt=deal <= len(deals))
        else:
            found[deal] = _opened(game, seal, deals[deal - 1], cuts.get(deal), for_shell)
    return found


def _first_deal_was_given(game: StoredGame) -> bool:
    return any(isinstance(action, Deal) for action in game.setup.opening)


def _sealed(deal: int, fingerprint: str, *, dealt: bool) -> Fingerprint:
    blocks: list[Block] = [
        Heading(f"Deal {deal}, {'in play' if dealt else 'not yet dealt'}"),
        Fold("The fingerprint of its sealed deck"),
        Paragraph(fingerprint, "verbatim"),
    ]
    state = "in_play" if dealt else "next"
    return Fingerprint(blocks, {"deal": deal, "state": state, "fingerprint": fingerprint})


def _opened(
    game: StoredGame, seal: Seal, dealt: Dealt, cut: StarterCut | None, for_shell: bool
) -> Fingerprint:
    """Return all there is to tell of a deck whose deal is over.

    There is no `cut` if the game was abandoned before it.
    """
    data = {
        "deal": dealt.number,
        "state": "over",
        "fingerprint": seal.fingerprint,
        "salt": seal.salt,
        "deck": [card.code for card in seal.deck],
        "line": seal.line,
        "dealer": dealt.dealer,
        "hand_places": [_places(seal, hand) for hand in dealt.hands],
        "starter_place": seal.deck.index(cut.starter) + 1 if cut else None,
    }
    check = _check_in_a_shell(seal) if for_shell else _check_in_a_calculator(seal)
    return Fingerprint([*_deck_blocks(game, seal, dealt, cut), *check], data)


def _deck_blocks(
    game: StoredGame, seal: Seal, dealt: Dealt, cut: StarterCut | None
) -> Iterator[Block]:
    deck, name = seal.deck, Narrator.of(game, shared=len(game.players) > 1).name
    yield Heading(f"Deal {dealt.number} is over")
    yield Fold("Its fingerprint")
    yield Paragraph(seal.fingerprint, "verbatim")
    yield Fold("The deck, from the top")
    yield Hands([(f"{n + 1} to {n + _ROW}", deck[n : n + _ROW]) for n in range(0, len(deck), _ROW)])
    for seat, hand in sorted(enumerate(dealt.hands), key=lambda pair: deck.index(pair[1][0])):
        places = ", ".join(map(str, _places(seal, hand)))
        yield Paragraph(f"{name(seat)} got cards {places}: {show_cards(hand)}.")
    if cut:
        card = f"card {deck.index(cut.starter) + 1}"
        fixed, chosen = f"The starter was fixed as {card}", f"{name(cut.seat)} cut {card}"
        how = fixed if game.setup.replay else f"{chosen} as the starter"
        yield Paragraph(f"{how}: {cut.starter}.")
    yield Fold("To check it by hand")
    yield Paragraph(f"The salt, which was secret until now: {seal.salt}")
    yield Paragraph("The line to hash is the salt, then the deck (T is ten), with no spaces.")


def _check_in_a_shell(seal: Seal) -> Iterator[Block]:
    """Yield a command that checks the fingerprint, for someone who is at a command line."""
    yield Paragraph("This command joins it up and prints the fingerprint:")
    for line in (f'echo "{seal.salt}', *_deck_halves(seal), "\" | tr -d ' \\r\\n' | sha256sum"):
        yield Paragraph(line, "verbatim")


def _check_in_a_calculator(seal: Seal) -> Iterator[Block]:
    yield Paragraph("As one line, this gives the fingerprint in any SHA-256 calculator:")
    for line in (seal.salt, *_deck_halves(seal)):
        yield Paragraph(line, "verbatim")


def _deck_halves(seal: Seal) -> tuple[str, str]:
    codes = seal.line.removeprefix(seal.salt)
    return codes[: len(codes) // 2], codes[len(codes) // 2 :]


def _places(seal: Seal, cards: Cards) -> list[int]:
    return [seal.deck.index(card) + 1 for card in cards]
