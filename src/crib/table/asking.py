"""Making the prompt for a seat, in words that give nothing away."""

from dataclasses import replace

from crib.core.claims import Reckoning
from crib.core.shuffle import pack_to_cut
from crib.core.view import Phase, View
from crib.storage.moves import events_of
from crib.table import claims, lessons
from crib.table.narrator import Narrator
from crib.table.prompts import CHOICES, FOR_ALL, PLAY_SCORES, Ask, Picked, Prompt, misfit
from crib.table.table import Table
from crib.text.counting import item_name, number_name
from crib.text.words import listed

_RECENT_MOVES = 20
"""Enough for a lesson to find what happened since the player's last card."""
_DOING = {Ask.TOSS: "toss", Ask.PLAY: "play", Ask.CLAIM: "count", Ask.CALL: "check the count"}


def prompt_for(table: Table, narrator: Narrator, seat: int, ask: Ask, shown: int) -> Prompt:
    """Return the prompt for a seat that has been shown so many of the table's moves."""
    game = table.moves[shown - 1].game if ask is Ask.GO_ON else table.game
    view = game.view(seat)
    name = narrator.name(seat) if narrator.shared and ask not in FOR_ALL else ""
    words = _waiting_for(table, narrator) if ask is Ask.WAIT else _instruction(ask, view, narrator)
    if name and ask is not Ask.HAND_OVER:
        words = f"{name}, {words[:1].lower()}{words[1:]}"
    prompt = Prompt(
        ask=ask,
        seat=seat,
        name=name,
        instruction=words,
        lesson="" if ask is Ask.WAIT else _lesson(table, view, shown),
        can_hint=ask in CHOICES and table.stored.hints,
        can_take_back=table.last_choice(seat) is not None,
    )
    match ask:
        case Ask.CUT if (seed := table.stored.setup.seed) is not None:
            return replace(prompt, pack=len(pack_to_cut(game, seed)))
        case Ask.PLAY:
            return replace(prompt, playable=tuple(sorted(view.playable)), misfit=misfit(view))
        case Ask.CLAIM | Ask.CALL if view.reckoning:
            return _with_count(prompt, table, narrator, view.reckoning)
    return prompt


def _with_count(prompt: Prompt, table: Table, narrator: Narrator, due: Reckoning) -> Prompt:
    """Add what is face up to a claim or a call. Its items and its worth would be the answer."""
    picked = [Picked(item_name(item), item.points, item.cards) for item in table.picked]
    prompt = replace(prompt, to_count=claims.on_the_table(narrator, due), picked=picked)
    if prompt.ask is Ask.CALL:
        return prompt
    if due.starter is None:
        return replace(prompt, kinds=PLAY_SCORES)
    return replace(prompt, countable=(due.starter, *sorted(due.cards)))


def _lesson(table: Table, view: View, shown: int) -> str:
    if len(table.people) > 1 or not lessons.can_be_taught(view.rules):
        return ""
    return lessons.lesson(view, events_of(table.moves[:shown][-_RECENT_MOVES:]))


def _waiting_for(table: Table, narrator: Narrator) -> str:
    """Return whom the table is waiting for. Nothing is said of the computer."""
    if not table.is_full:
        return "Waiting for everyone to sit down."
    if not (awaited := table.awaited):
        return ""
    names = listed([narrator.name(seat) for seat in awaited])
    return f"Waiting for {names} to {_DOING[next(iter(awaited.values()))]}."


def _instruction(ask: Ask, view: View, narrator: Narrator) -> str:
    match ask:
        case Ask.CUT if view.phase is Phase.DRAW:
            return "Cut for the deal: the low card deals."
        case Ask.CUT:
            return "Cut for the starter."
        case Ask.TOSS:
            cards = "card" if view.rules.tossed == 1 else "cards"
            whose = "your" if view.dealer == view.seat else narrator.whose(view.dealer)
            return f"Choose {number_name(view.rules.tossed)} {cards} for {whose} crib."
        case Ask.PLAY:
            return "Your turn: play a card." if view.pile else "Your lead: play any card."
        case Ask.CLAIM | Ask.CALL if view.reckoning:
            return _count_question(view.reckoning)
        case Ask.HAND_OVER:
            return f"Pass to {narrator.name(view.seat)}, and look away."
        case Ask.GO_ON if view.phase is Phase.DEAL:
            return "Every card is face up."
        case Ask.OVER:
            return "The game is over." if view.phase is Phase.OVER else "This game was abandoned."
    return ""


def _count_question(due: Reckoning) -> str:
    """Return the question for a claim or a call. It is the same whatever the cards are worth."""
    if due.claimed == 0:  # A claim of nothing passes in silence; any other has just been told.
        return "Nothing is claimed. How many points were missed?"
    if due.claimed is not None:
        return "How many points were missed?"
    if due.starter is not None:
        return f"Count your {'crib' if due.crib else 'hand'}."
    return "Nobody can play on. What do you peg?" if due.ending else "What do you peg?"
