"""The words that work at any prompt."""

from collections.abc import Callable
from typing import NamedTuple

from crib.career.career import hall_of_shame
from crib.core.errors import CribError
from crib.live.game import Prompt
from crib.live.settings import SCOUTING, SETTINGS
from crib.narration.career import career_lines, shame_lines
from crib.narration.rules import rules_text
from crib.plain import matches, position
from crib.plain.console import Quit
from crib.plain.fairness import show_chance, show_fingerprints
from crib.plain.sitting import Sitting
from crib.storage.database import StorageError


class Command(NamedTuple):
    usage: str
    purpose: str
    run: Callable[[Sitting, str], None]
    """Takes the rest of the line."""


def _help(sitting: Sitting, _: str) -> None:
    sitting.console.say(
        "Type cards as 5H or 10D, or by rank alone, as 5 J. Or type one of these:",
        f"  {'hint':<17}the best move and why; the game is then marked as assisted",
        f"  {'auto':<17}make that move, or take the usual answer",
        *(f"  {command.usage:<17}{command.purpose}" for command in COMMANDS.values()),
    )


def _rules(sitting: Sitting, _: str) -> None:
    for heading, paragraphs in rules_text(sitting.rules):
        sitting.console.say("", f"{heading}.", *paragraphs)


def _board(sitting: Sitting, _: str) -> None:
    sitting.console.say(*position.board(sitting.game), position.summary(sitting.game))


def _log(sitting: Sitting, _: str) -> None:
    sitting.tell(sitting.game.log.entries)


def _why(sitting: Sitting, which: str) -> None:
    log = sitting.game.log
    if not log.deals:
        raise CribError("ask once a deal is over, since the answer shows the computer's cards")
    numbers = [str(deal.number) for deal in log.deals]
    if which and which not in numbers:
        raise CribError(f"name a finished deal, from 1 to {numbers[-1]}")
    deal = log.deals[numbers.index(which) if which else -1]
    sitting.console.say(f"Deal {deal.number}.", *sitting.game.narrator.face_up(deal))
    for explanation in log.why(deal.number):
        sitting.console.say("", explanation.heading, *(f"  {line}" for line in explanation.lines))
    if not log.why(deal.number):
        sitting.console.say("This opponent gives no reasons.")


def show_review(sitting: Sitting, game: str) -> None:
    from crib.plain.review import step_through

    step_through(sitting.console, sitting.session.review(game))


def show_career(sitting: Sitting, _: str = "") -> None:
    sitting.console.say("", *career_lines(sitting.session.career()), "")


def _practice(sitting: Sitting, _: str) -> None:
    from crib.live.practice import Practice
    from crib.plain.practice import practise

    practice = Practice(sitting.session.db, sitting.game.player, sitting.console.say)
    practise(sitting.console, practice, practice.puzzles())
    sitting.console.say("", "Back to the game.")


def _scout(sitting: Sitting, word: str) -> None:
    from crib.narration.scouting import FORGET, FORGET_SPARES

    console, word = sitting.console, word.lower()
    if word in SCOUTING.choices:
        _set(sitting, f"{SCOUTING.name} {word}")
        return
    if word not in ("", "forget", "reset"):
        raise CribError("type scout alone, or scout on, scout off or scout forget")
    try:
        if not word:
            console.say("", *sitting.session.dossier.report().lines(), "")
        elif _agreed(sitting, FORGET):
            console.say(sitting.session.dossier.forget(), FORGET_SPARES)
        else:
            console.say("Nothing was changed.")
    except StorageError as error:  # The game can go on without the card history.
        console.say(error.sentence)
    if not word:
        console.say("Type scout off or scout on to choose, or scout forget to start afresh.")


def _shame(sitting: Sitting, _: str) -> None:
    sitting.console.say_all(shame_lines(hall_of_shame(sitting.session.db)))


def _remarks(sitting: Sitting, frequency: str) -> None:
    book = sitting.session.remarks
    if frequency:
        book.set_frequency(frequency)
    sitting.console.say(
        f"Remarks: {book.frequency()}. Type remarks off, rare, normal or often.",
        "To list, add, edit or remove them, run the command: crib remarks",
    )


def _set(sitting: Sitting, words: str) -> None:
    settings = sitting.session.settings
    name, _, value = words.lower().partition(" ")
    named = [setting for setting in SETTINGS if setting.name == name]
    if name and not named:
        raise CribError(f"there is no setting {name!r}; type set to list them")
    for setting in named or SETTINGS:
        if value:
            settings[setting] = value
        sitting.console.say(f"{setting.name}: {settings[setting]} ({', '.join(setting.choices)})")


def _discard(sitting: Sitting, words: str) -> None:
    from crib.live.analyser import EXTRAS, USAGE, Question

    if words:
        sitting.console.say_all(Question(sitting.game, words).answer().lines)
    else:
        sitting.console.say(f"After the word discard: {USAGE}", EXTRAS)


def _abandon(sitting: Sitting, _: str) -> None:
    game = sitting.game
    if game.prompt is Prompt.OVER:
        raise CribError("the game is over")
    what = "game, and the match" if sitting.session.matches.in_match(game.number) else "game"
    if _agreed(sitting, f"Abandon this {what}? Your career will record it."):
        game.abandon()
    sitting.console.say("Game abandoned." if game.abandoned else "The game goes on.")


def _agreed(sitting: Sitting, question: str) -> bool:
    answer = sitting.console.ask(f"{question} Type yes or no [no]:").lower()
    if answer == "quit":
        raise Quit
    return answer in ("y", "yes")


def _quit(sitting: Sitting, _: str) -> None:
    raise Quit


COMMANDS = {
    command.usage.split()[0]: command
    for command in (
        Command("board", "the board and the score", _board),
        Command("log", "read this game back from the start", _log),
        Command("why [DEAL]", "why the computer played as it did in a finished deal", _why),
        Command(
            "discard CARDS", "rank the tosses from six cards; your own count as a hint", _discard
        ),
        Command("review [GAME]", "your moves graded, and luck against skill", show_review),
        Command("scout", "the habits that the expert has noticed in you", _scout),
        Command("practice", "puzzles, your own mistakes first", _practice),
        Command(
            "match [LENGTH]", "the scorecard; or start one: best of 3, 7 points", matches.match
        ),
        Command("duplicate [GAME]", "play a finished game from the other seat", matches.duplicate),
        Command("compare [GAME]", "how the expert did with the same cards", matches.compare),
        Command("challenge [CODE]", "a code for a friend; or take up theirs", matches.challenge),
        Command("stats", "your career", show_career),
        Command("fair [DEAL]", "each deck's fingerprint, and how to check it", show_fingerprints),
        Command("chance", "each side's cards beside what chance gives", show_chance),
        Command("shame", "the hall of shame", _shame),
        Command("remarks [OFTEN]", "how often the computer makes remarks", _remarks),
        Command("set [NAME VALUE]", "see or change the settings", _set),
        Command("rules", "the rules of cribbage", _rules),
        Command("help", "this list", _help),
        Command("abandon", "give up this game", _abandon),
        Command("quit", "leave; the game is saved", _quit),
    )
}
_OTHER_WORDS = {
    "practise": "practice",
    "?": "help",
    "exit": "quit",
    "score": "board",
    "career": "stats",
    "scouting": "scout",
    "habits": "scout",
    "scorecard": "match",
    "settings": "set",
}


def find_command(answer: str) -> tuple[Command, str] | None:
    word, _, rest = " ".join(answer.split()).partition(" ")
    command = COMMANDS.get(_OTHER_WORDS.get(word.lower(), word.lower()))
    return None if command is None else (command, rest)
