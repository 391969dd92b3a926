"""One prompt of the table: its question, and what the answer does."""

from crib.api import play as api
from crib.core.cards import without
from crib.core.errors import CribError
from crib.notation.cards import parse_ranks_and_suits, pick_cards
from crib.plain import claims, position
from crib.plain.conversation import Conversation
from crib.plain.questions import attempt, confirm
from crib.table.prompts import CHOICES, Answer, Ask


def take_turn(talk: Conversation) -> None:
    """Ask once. If that makes no move, the same prompt comes round again."""
    prompt = talk.update.prompt
    if prompt.ask is Ask.WAIT:
        api.answer(talk.game, Answer())
        return
    if objection := prompt.objection:
        talk.console.say(f"{objection.title}.", *objection.lines)
        if confirm(talk, f"{objection.go_ahead}?"):
            api.answer(talk.game, Answer(objection.cards, insist=True))
        return
    talk.console.say_all(_situation(talk))
    name = f"{prompt.name}: " if prompt.name else ""
    ask = talk.console.ask_another if prompt.ask is Ask.HAND_OVER else talk.console.ask
    attempt(talk, ask(name + _question(talk)), lambda typed: _take(talk, typed))


def _situation(talk: Conversation) -> list[str]:
    prompt, frame, narrator = talk.update.prompt, talk.frame, talk.update.narrator
    summary = position.summary(frame, narrator, talk.label)
    match prompt.ask:
        case Ask.HAND_OVER:
            return ["", summary, *position.played(frame, narrator), prompt.instruction]
        case Ask.TOSS:
            return [summary, position.holding(frame, prompt.name)]
        case Ask.PLAY:
            return [summary, f"{position.count(frame)} {position.holding(frame, prompt.name)}"]
        # A hand has just been told, and so has any claim but one of nothing.
        case Ask.CLAIM | Ask.CALL if not frame.show or frame.show.claimed == 0:
            told = f" {talk.log[-1].text}" if prompt.ask is Ask.CALL else ""
            return [] if prompt.picked else [prompt.to_count.removesuffix(told)]
    return []


def _question(talk: Conversation) -> str:
    prompt, frame, narrator = talk.update.prompt, talk.frame, talk.update.narrator
    match prompt.ask:
        case Ask.HAND_OVER:
            return "Press Enter to see your cards:"
        case Ask.CUT:
            prize = "the starter" if frame.deal else "the deal"
            return f"Cut for {prize}: a number from 1 to {prompt.pack} [the middle]:"
        case Ask.TOSS if talk.half_toss:
            return f"One more to go with {talk.half_toss[0]}, or two others:"
        case Ask.TOSS:
            crib = "your" if frame.dealer == prompt.seat else narrator.whose(frame.dealer)
            return f"Toss {narrator.rules.tossed} to {crib} crib:"
        case Ask.PLAY if len(prompt.playable) == 1:
            return f"Your play [{prompt.playable[0]}]:"
        case Ask.PLAY:
            return "Your play:"
        case Ask.CLAIM | Ask.CALL:
            return claims.question(prompt)
    if frame.deal_over:
        return "Press Enter for the next deal, or type why:"
    return "Press Enter to go on:"


def _take(talk: Conversation, typed: str) -> None:
    game, console = talk.game, talk.console
    if typed.lower() == "auto":
        api.auto(game)
    elif typed.lower() == "hint":
        hint = api.hint(game) if talk.update.prompt.ask in CHOICES else None
        console.say_all([hint.move, hint.reason] if hint else ["Just press Enter."])
    elif answer := _read(talk, typed):
        api.answer(game, answer)


def _read(talk: Conversation, typed: str) -> Answer | None:
    prompt = talk.update.prompt
    match prompt.ask, typed.lower():
        case Ask.CLAIM | Ask.CALL, _:
            return claims.read(talk, typed)
        case Ask.PLAY, "" if len(prompt.playable) == 1:
            return Answer(prompt.playable)
        case Ask.PLAY, "go":
            raise CribError("you can play, so you must; go is said for you when you cannot")
        case Ask.TOSS | Ask.PLAY, "":
            raise CribError("name a card as 5H or 10D, or by rank alone; or type help")
        case Ask.TOSS, _:
            return _toss(talk, typed)
        case Ask.PLAY, _:
            return Answer(pick_cards(typed, talk.frame.held, prefer=prompt.playable))
        case _, "":
            return Answer()
        case Ask.CUT, number if number.isdecimal():
            return Answer(cut=int(number))
        case Ask.CUT, _:
            raise CribError(f"cut with a number from 1 to {prompt.pack}, or press Enter")
    raise CribError("press Enter to go on, or type help")


def _toss(talk: Conversation, typed: str) -> Answer | None:
    """Return the toss that was typed, or None if it is the first of two cards typed apart."""
    held, first = talk.frame.held, talk.half_toss
    alone = len(parse_ranks_and_suits(typed)) == 1 and talk.update.narrator.rules.tossed == 2
    if not alone:
        cards = pick_cards(typed, held)
    elif first:
        cards = first + pick_cards(typed, without(held, first))
    else:
        talk.half_toss = pick_cards(typed, held)
        return None
    talk.half_toss = ()
    return Answer(cards)
