"""Games in plain text, from the greeting to the career."""

from contextlib import suppress
from dataclasses import replace

from crib.api import play as api
from crib.api.farewell import farewell
from crib.api.leaving import closing_lines, closing_reports
from crib.core.errors import CribError
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import Fresh, Resume, Usual, Way, choices_of
from crib.plain.commands import review, show
from crib.plain.console import Quit
from crib.plain.conversation import ChangeTable, Conversation, TakenBack
from crib.plain.questions import ask, confirm
from crib.plain.turns import take_turn
from crib.storage.moves import GameMovedOnError
from crib.table.home import Home
from crib.table.people import DEFAULT_NAME, last_player, likely_player, sign_in_notices
from crib.table.prompts import Ask
from crib.table.session import session_for, sign_in
from crib.table.settings import OPPONENT

INVITATION = "Each deck is sealed before it is dealt. Type fair to see its fingerprint."


def play(home: Home, player: str | None, way: Way, *, games: int | None = None) -> None:
    """Play until the player leaves. With `games`, play so many and ask nothing between them."""
    talk, played = Conversation(home), 0
    try:
        talk.console.say("Crib. Type help at any prompt.")
        wanted: Way | None = way
        while wanted and played != games:
            try:
                if not talk.seated:
                    _welcome(talk, player or last_player(home.db), wanted)
                about = _play_game(talk, wanted)
                played += 1
                back = _close_game(talk, about)
                again = _same_again(about, choices_of(wanted))
                if games is None:
                    wanted = _ask_what_next(talk, about, again, back)
                else:
                    wanted = _following(talk, about, again).way
            except ChangeTable as change:
                talk.owner, wanted = change.session, change.way
    except (Quit, KeyboardInterrupt):
        with suppress(OSError):  # The terminal may be what has gone.
            talk.hide_hand()
            talk.console.say(farewell(talk.owner, talk.window))
    except CribError:
        talk.hide_hand()
        raise


def _welcome(talk: Conversation, player: str | None, way: Way) -> None:
    def checked(name: str) -> str:
        api.check(session_for(talk.home, name), way)
        return name

    def choose(name: str) -> str:
        talk.owner.settings[OPPONENT] = name
        return name

    usual = likely_player(talk.home.db) or DEFAULT_NAME
    name = player or ask(talk, "What is your name?", usual, checked)
    talk.console.say_all(sign_in_notices(talk.home.db, name))
    talk.owner = sign_in(talk.home, name)
    talk.seated = True
    if api.must_ask_opponent(talk.home, way):
        talk.owner.settings.remember(choices_of(way).remembered)
        talk.console.say_all(f"  {n}: {x}" for n, x in talk.owner.settings.lines(OPPONENT).items())
        ask(talk, "Which opponent will you face?", OPPONENT.default, choose)


def _play_game(talk: Conversation, way: Way) -> api.About:
    unfinished = [about.number for about in api.unfinished(talk.owner)]
    talk.window = window = api.sit_down(talk.owner, way)
    this_deal, about = talk.look(), api.about(talk.owner, window.number)
    talk.label = about.label
    resuming = bool(this_deal) and about.number in unfinished
    opening = f"{'Resuming game' if resuming else 'Game'} {about.number}: {about.company}."
    talk.console.say(opening, *about.occasion, INVITATION)
    talk.tell(this_deal if resuming else talk.log)
    talk.console.say_all(talk.update.notices)
    api.warm_up(window)
    while talk.update.prompt.ask is not Ask.OVER:
        news = []
        try:
            take_turn(talk)
        except TakenBack:
            news = ["Taken back. This game counts as assisted."]
        except GameMovedOnError:
            news = ["This game has moved on in another window."]
        lines = talk.look()
        talk.console.say_all(news)
        talk.tell(lines)
        talk.console.say_all(talk.update.notices)
    about = api.about(talk.owner, window.number)
    if about.seed is not None:
        talk.console.say(f"The seed that fixed these cards was {about.seed}.")
    return about


def _close_game(talk: Conversation, about: api.About) -> api.About | None:
    """Show the closing reports. Return any game that was set aside to play on from a position."""
    talk.console.say_all(closing_lines(talk.owner, about.number))
    for report in closing_reports(talk.owner, about.number):
        show(talk, report)
    waiting = [] if about.counts else api.unfinished(talk.owner)
    back = next((game for game in waiting if game.counts), next(iter(waiting), None))
    if back:
        talk.console.say(f"Your unfinished game {back.number} is waiting: {back.company}.")
    return back


def _following(talk: Conversation, about: api.About, again: Choices) -> api.Following:
    following = api.following(talk.owner, about.number)
    return following._replace(way=Usual(again)) if isinstance(following.way, Fresh) else following


def _same_again(about: api.About, asked_for: Choices) -> Choices:
    """Return the choices for another game with the same people."""
    company = asked_for.company or about.again.company
    return replace(about.again, company=company, hints=about.again.hints or asked_for.hints)


def _ask_what_next(
    talk: Conversation, about: api.About, again: Choices, back: api.About | None
) -> Way | None:
    """Offer the reviews and then another game. Return what is to be played next, if anything."""
    if talk.has_finished_deal:
        _offer_reviews(talk, about.number, again.people(talk.owner.player))
    if back:
        wanted = confirm(talk, f"Go back to game {back.number}?", "yes")
        return Resume(back.number) if wanted else None
    if coming := _following(talk, about, again).words:
        wanted = confirm(talk, f"Go on to {coming}?", "yes")
    else:
        wanted = confirm(talk, "Another game?")
    # It is looked up again, since a command at that question may have left the match.
    return _following(talk, about, again).way if wanted else None


def _offer_reviews(talk: Conversation, number: int, people: list[str]) -> None:
    for name in people:
        whom = f"{name}: " if len(people) > 1 else ""
        if confirm(talk, f"{whom}Review this game?"):
            try:
                review(talk, str(number), session_for(talk.home, name))
            except CribError as error:
                talk.console.say(error.sentence)
