"""Games in plain text, from the greeting to the career."""

from contextlib import suppress
from itertools import count

from crib.core.cards import Cards
from crib.core.errors import CribError
from crib.core.events import Dealt
from crib.core.view import Phase
from crib.live.game import LiveGame, Prompt
from crib.live.log import Entry
from crib.live.session import DEFAULT_NAME, Session
from crib.live.settings import CUTS, OPPONENT, TUTOR
from crib.live.tutor import ASSISTED
from crib.notation.cards import pick_cards
from crib.notation.text import clean_name
from crib.plain import claims, matches, position
from crib.plain.commands import show_career, show_review
from crib.plain.console import Quit
from crib.plain.fairness import INVITATION
from crib.plain.questions import ask, attempt, confirm
from crib.plain.sitting import Sitting
from crib.storage.games import GameMovedOnError


def play(session: Session, *, games: int | None) -> None:
    sitting = Sitting(session)
    try:
        sitting.console.say("Crib. Type help at any prompt.", *session.take_notices())
        if session.player is None:
            session.choose_player(ask(sitting, "What is your name?", DEFAULT_NAME, clean_name))
        if OPPONENT not in session.settings:
            _ask_opponent(sitting)
        for played in count(1):
            _play_game(sitting)
            session.analyse()
            show_career(sitting)
            matches.close_game(sitting)
            if games is None:
                _offer_review(sitting)
            if played == games or (games is None and not _play_on(sitting)):
                break
    except (Quit, KeyboardInterrupt):
        with suppress(OSError):  # The terminal may be what has gone.
            sitting.console.say("Everything is saved. Run crib again to go on.")


def _play_on(sitting: Sitting) -> bool:
    if coming := sitting.session.coming_next():
        return confirm(sitting, f"Go on to {coming}?", "yes")
    return confirm(sitting, "Another game?")


def _offer_review(sitting: Sitting) -> None:
    if sitting.game.log.deals and confirm(sitting, "Review this game?"):
        try:
            show_review(sitting, str(sitting.game.number))
        except CribError as error:
            sitting.console.say(error.sentence)


def _ask_opponent(sitting: Sitting) -> None:
    def choose(name: str) -> str:
        sitting.session.settings[OPPONENT] = name
        return name

    sitting.console.say_all(f"  {n}: {line}" for n, line in sitting.session.opponents().items())
    ask(sitting, "Which opponent will you face?", OPPONENT.default, choose)


def _play_game(sitting: Sitting) -> None:
    game = sitting.open_game()
    opening = "Resuming game" if game.log.entries else "Game"
    sitting.console.say(f"{opening} {game.number}: {game.player} {game.narrator.company()}.")
    matches.open_game(sitting)
    sitting.console.say(INVITATION)
    _recap(sitting)
    game.warm_up(tutor=sitting.session.settings[TUTOR] == "on")
    while game.prompt is not Prompt.OVER:
        try:
            sitting.tell(_take_turn(sitting))
        except GameMovedOnError:
            sitting.console.say("This game has moved on in another window.")
            _recap(sitting)
    if not game.abandoned:
        sitting.console.say(f"The seed that fixed these cards was {game.seed}.")


def _recap(sitting: Sitting) -> None:
    """Tell the current deal again, for a player who is coming back to it."""
    entries = sitting.game.log.entries
    deals = [at for at, entry in enumerate(entries) if isinstance(entry.event, Dealt)]
    sitting.tell(entries[max(deals, default=0) :])


def _take_turn(sitting: Sitting) -> list[Entry]:
    game, console = sitting.game, sitting.console
    match game.prompt:
        case Prompt.WAIT:
            return game.step()
        case Prompt.CUT if sitting.session.settings[CUTS] == "automatic":
            return game.cut()
        case Prompt.CLAIM | Prompt.CALL:
            return claims.take_turn(sitting)
        case Prompt.TOSS | Prompt.PLAY:
            console.say(position.summary(game), position.holding(game))
    return attempt(sitting, console.ask(_question(game)), lambda a: _answer(sitting, a)) or []


def _question(game: LiveGame) -> str:
    view = game.view
    match game.prompt:
        case Prompt.CUT:
            prize = "the deal" if view.phase is Phase.DRAW else "the starter"
            return f"Cut for {prize}: a number from 1 to {game.cards_to_cut} [the middle]:"
        case Prompt.TOSS:
            crib = "your" if view.dealer == view.seat else game.narrator.whose(view.dealer)
            return f"Toss {view.rules.tossed} to {crib} crib:"
        case Prompt.PLAY:
            return f"Your play [{view.playable[0]}]:" if len(view.playable) == 1 else "Your play:"
    if view.phase is Phase.DEAL:
        return "Press Enter for the next deal, or type why:"
    return "Press Enter to go on:"


def _answer(sitting: Sitting, answer: str) -> list[Entry]:
    game = sitting.game
    choosing = game.prompt in (Prompt.TOSS, Prompt.PLAY)
    match answer.lower():
        case "auto":
            return game.auto()
        case "hint":
            sitting.console.say_all(game.hint().lines if choosing else ["Just press Enter."])
            return []
        case "" if not choosing:
            return game.auto()
        case "" if game.prompt is Prompt.PLAY and len(game.view.playable) == 1:
            return game.choose(game.view.playable)
        case "":
            raise CribError("name a card as 5H or 10D, or by rank alone; or type help")
        case "go" if game.prompt is Prompt.PLAY:
            raise CribError("you can play, so you must; go is said for you when you cannot")
    if choosing:
        view = game.view
        prefer = view.playable if game.prompt is Prompt.PLAY else ()
        cards = pick_cards(answer, view.hand, prefer=prefer)
        return game.choose(cards) if _gets_past_tutor(sitting, cards) else []
    if game.prompt is Prompt.GO_ON:
        raise CribError("press Enter to go on, or type help")
    if not answer.isdecimal():
        raise CribError(f"cut with a number from 1 to {game.cards_to_cut}, or press Enter")
    return game.cut(int(answer))


def _gets_past_tutor(sitting: Sitting, cards: Cards) -> bool:
    game = sitting.game
    if sitting.session.settings[TUTOR] == "off" or not (objection := game.objection(cards)):
        return True
    sitting.console.say("The tutor stops you.", *objection.lines, ASSISTED)
    return confirm(sitting, "Make that move anyway?")
