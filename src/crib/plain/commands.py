"""The words that work at any prompt.

The review, the puzzles and the analyser are imported when asked for: a game starts without them.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from crib.api import play as api
from crib.api import reports
from crib.core.errors import CribError
from crib.features import REPORTS, Query
from crib.features.advice import tutor
from crib.features.new_game.choices import Choices
from crib.features.new_game.leaving import COST_OF_LEAVING, match_to_leave
from crib.features.new_game.ways import (
    Challenge,
    Duplicate,
    Fresh,
    NextOfMatch,
    PlayOn,
    Resume,
    Way,
)
from crib.features.play_on.start import FromPosition, FromScore, Start
from crib.features.remarks import remark_book
from crib.notation.match import read_length, write_length
from crib.plain import position
from crib.plain.console import Quit
from crib.plain.conversation import ChangeTable, Conversation, TakenBack
from crib.plain.report import lines
from crib.storage.database import StorageError
from crib.table.prompts import Ask
from crib.table.session import Session
from crib.table.settings import PAR, SCOUTING, SETTINGS, setting_named
from crib.text.report import Report

_LONGEST_GAME_NUMBER = 7
"""No challenge code is as short."""
_FROM_USAGE = "type from and a position ID, or scores, as from 95-102 dealer or from 95-102 pone"


class Command(NamedTuple):
    usage: str
    purpose: str
    run: Callable[[Conversation, str], None]
    """Takes the rest of the line."""


def show(talk: Conversation, report: Report) -> None:
    talk.console.say("", *lines(report), "")


def review(talk: Conversation, typed: str, session: Session | None = None) -> None:
    from crib.features.review.finding import story
    from crib.plain.review import step_through

    session = session or talk.session
    game = typed or (talk.game.number if talk.has_finished_deal else None)
    if start := step_through(talk.console, story(session, game)):
        _change_table(talk, session, PlayOn(Choices(), start))


def _report(name: str, talk: Conversation, typed: str) -> None:
    """Show any report, or press the button of it that was typed."""
    session, console, word = talk.session, talk.console, typed.lower()
    query = Query(typed, talk.window.number if talk.window else None)
    try:
        buttons = []
        if word.isalpha():
            with suppress(CribError):
                buttons = [*reports.report(session, name, query._replace(choice="")).buttons]
        if button := next((button for button in buttons if button.name == word), None):
            agreed = not button.question or talk.console.agreed(button.question)
            console.say(reports.press(session, name, word) if agreed else "Nothing was changed.")
            return
        report = reports.report(session, name, query)
    except StorageError as error:  # The game can go on without it.
        console.say(error.sentence)
        return
    show(talk, report)
    if others := [choice for choice in report.choices if choice and choice != report.chosen]:
        console.say(f"For another, type {name} and one of: {', '.join(others)}.")
    for link in report.links[:1]:
        console.say(f"To see it, type it as listed: {link.report} {link.choice}".rstrip() + ".")
    console.say_all(f"Type {name} {button.name}: {button.label}." for button in report.buttons)


def _scouting(talk: Conversation, typed: str) -> None:
    if typed.lower() in SCOUTING.choices:
        _set(talk, f"{SCOUTING.name} {typed}")
    elif typed.lower() in ("", "forget", "reset"):
        _report("scouting", talk, "forget" if typed else "")
    else:
        raise CribError("type scout alone, or scout on, scout off or scout forget")


def _match(talk: Conversation, length: str) -> None:
    if length:
        choices = replace(_these_people(talk), match=write_length(read_length(length)))
        _change_table(talk, talk.owner, Fresh(choices))
    try:
        _report("scorecard", talk, length)
    except CribError:
        talk.console.say("To play a match, type match best of 3, or match 7 points.")


def _challenge(talk: Conversation, typed: str) -> None:
    if len(typed) > _LONGEST_GAME_NUMBER:
        _change_table(talk, talk.owner, Challenge(_these_people(talk), typed))
    else:
        _report("challenge", talk, typed)


def _new(talk: Conversation, _: str) -> None:
    _change_table(talk, talk.owner, Fresh(_these_people(talk)))


def _duplicate(talk: Conversation, game: str) -> None:
    _change_table(talk, talk.owner, Duplicate(_these_people(talk), game))


def _cancel(talk: Conversation, _: str) -> None:
    game = match_to_leave(talk.owner, _these_people(talk))
    agreed = talk.console.agreed(f"Leave the match? {COST_OF_LEAVING}")
    talk.console.say(api.leave_match(talk.owner, game) if agreed else "Nothing was changed.")


def _these_people(talk: Conversation) -> Choices:
    _need_name(talk)
    return api.about(talk.owner, talk.window.number).again if talk.window else Choices()


def _games(talk: Conversation, typed: str) -> None:
    matches = api.between_games(talk.session)
    if typed.isdecimal():
        number = talk.session.game(typed).id
        is_match = any(match.game == number for match in matches)
        _change_table(talk, talk.session, NextOfMatch(number) if is_match else Resume(number))
    unfinished = api.unfinished(talk.session)
    for game in unfinished:
        words = [f"  Game {game.number}: {game.company}.", *game.occasion]
        if talk.window and talk.window.number == game.number:
            words.append("On the table.")
        talk.console.say(" ".join(words))
    talk.console.say_all(f"  After game {match.game}: {match.words}" for match in matches)
    if unfinished or matches:
        talk.console.say("To take one up, type games and its number.")
    else:
        talk.console.say("No game is unfinished.")


def _from(talk: Conversation, typed: str) -> None:
    start: Start = FromPosition(typed)
    if found := re.fullmatch(r"(.*?) ?(?:as )?\b(dealer|pone)", typed.lower()):
        start = FromScore(found[1], found[2] == "dealer")
    elif re.fullmatch(r"(\d{1,3}\b\W*)*", typed):
        raise CribError(_FROM_USAGE)
    _change_table(talk, talk.session, PlayOn(Choices(), start))


def _change_table(talk: Conversation, session: Session, way: Way) -> None:
    _need_name(talk)
    api.check(session, way)
    raise ChangeTable(session, way)


def _need_name(talk: Conversation) -> None:
    if not talk.seated:
        raise CribError("give your name first")


def _practice(talk: Conversation, habit: str) -> None:
    from crib.features.habits.catalogue import habit_named
    from crib.features.practice.practice import Practice
    from crib.plain.practice import ROUND, practise

    practice = Practice(talk.session)
    puzzles = practice.drill(habit_named(habit)) if habit else practice.puzzles()
    _after_puzzles(talk, practise(talk.console, practice, puzzles, ROUND))


def _daily(talk: Conversation, _: str) -> None:
    from crib.features.practice.practice import Practice
    from crib.plain.practice import practise

    practice = Practice(talk.session)
    _after_puzzles(talk, practise(talk.console, practice, practice.puzzles(daily=True), 1))


def _after_puzzles(talk: Conversation, start: Start | None) -> None:
    if start:
        _change_table(talk, talk.session, PlayOn(Choices(), start))
    talk.console.say("", "Back to the game.")


def _discard(talk: Conversation, typed: str) -> None:
    from crib.features.advice.analyser import EXTRAS, USAGE, TypedHand

    if typed:
        show(talk, TypedHand(talk.window, typed).answer().report)
    else:
        talk.console.say(f"After the word discard: {USAGE}", EXTRAS)


def _why(talk: Conversation, typed: str) -> None:
    """Say why not a move of the player's own, or else show why the computer made its moves."""
    word, _, cards = typed.partition(" ")
    if word.lower() != "not":
        _report("why", talk, typed)
    elif talk.window and talk.update.prompt.ask in (Ask.TOSS, Ask.PLAY):
        talk.console.say(tutor.why_not_typed(talk.window, cards.strip(" ?")))
    else:
        raise CribError("ask why not when it is your turn to toss or play")


def _help(talk: Conversation, _: str) -> None:
    talk.console.say(
        "Type cards as 5H or 10D, or by rank alone, as 5 J. Or type one of these:",
        f"  {'hint':<17}the best move and why; the game is then marked as assisted",
        f"  {'why not CARDS':<17}why the best move beats that one; it counts as a hint",
        f"  {'auto':<17}make that move, or take the usual answer",
        *(f"  {command.usage:<17}{command.purpose}" for command in COMMANDS.values()),
        "For short, stats is career, and scout is scouting.",
    )


def _undo(talk: Conversation, _: str) -> None:
    talk.game.take_back()
    raise TakenBack


def _board(talk: Conversation, _: str) -> None:
    seen = talk.frame, talk.update.narrator
    talk.console.say(
        *position.board(*seen, marks_par=talk.session.settings[PAR] == "on"),
        position.summary(*seen, talk.label),
    )


def _remarks(talk: Conversation, frequency: str) -> None:
    book = remark_book(talk.session)
    if frequency:
        book.set_frequency(frequency)
    talk.console.say(
        f"Remarks: {book.frequency()}. Type remarks off, rare, normal or often.",
        "To list, add, edit or remove them, run the command: crib remarks",
    )


def _set(talk: Conversation, typed: str) -> None:
    settings = talk.session.settings
    name, _, value = typed.lower().partition(" ")
    for setting in [setting_named(name)] if name else SETTINGS:
        if value:
            settings[setting] = value
        talk.console.say(f"{setting.name}: {settings[setting]} ({', '.join(setting.choices)})")


def _abandon(talk: Conversation, _: str) -> None:
    about = api.about(talk.owner, talk.game.number)
    if talk.update.prompt.ask is Ask.OVER:
        raise CribError("the game is over")
    what = "game, and the match" if about.in_match else "game"
    if agreed := talk.console.agreed(" ".join([f"Abandon this {what}?", *about.cost])):
        api.abandon(talk.game)
    talk.console.say("Game abandoned." if agreed else "The game goes on.")


def _quit(talk: Conversation, _: str) -> None:
    raise Quit


def _listed(name: str) -> Command:
    listing = REPORTS[name]
    usage = f"{name} [{listing.argument}]" if listing.argument else name
    return Command(usage, listing.purpose, partial(_report, name))


# A command that does more than the report of its name takes that report's place.
COMMANDS = {
    command.usage.split()[0]: command
    for command in (
        Command("undo", "against the computer, take back this deal's last choice", _undo),
        Command("board", "the board and the score", _board),
        Command("log", "read this game back from the start", lambda talk, _: talk.tell(talk.log)),
        Command("discard CARDS", "rank any hand's tosses; your own count as a hint", _discard),
        Command("review [GAME]", "your moves graded, and luck against skill", review),
        Command(
            "practice [HABIT]", "puzzles, your own mistakes first; or drill a habit", _practice
        ),
        Command("daily", "the day's puzzle", _daily),
        *map(_listed, REPORTS),
        _listed("why")._replace(run=_why),
        _listed("scouting")._replace(run=_scouting),
        Command("challenge [CODE]", "a code for a friend; or take up theirs", _challenge),
        Command("match [LENGTH]", "the scorecard; or start one: best of 3, 7 points", _match),
        Command("duplicate [GAME]", "play a finished game from the other seat", _duplicate),
        Command("cancel", "leave a match that is between two games", _cancel),
        Command("new", "start another game; this one will wait", _new),
        Command("games [GAME]", "your unfinished games; or take one up", _games),
        Command("from POSITION", "play on from an ID, or scores: from 95-102 dealer", _from),
        Command("remarks [OFTEN]", "how often the computer makes remarks", _remarks),
        Command("set [NAME VALUE]", "see or change the settings", _set),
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
    "stats": "career",
    "scout": "scouting",
    "settings": "set",
}


def find_command(answer: str) -> tuple[Command, str] | None:
    word, _, rest = " ".join(answer.split()).partition(" ")
    command = COMMANDS.get(_OTHER_WORDS.get(word.lower(), word.lower()))
    return None if command is None else (command, rest)
