"""Playing at a table without a front end, for tests and benchmarks."""

from crib.api import play
from crib.core.events import seen_by
from crib.core.setup import Setup
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import Challenge, Duplicate, Fresh, PlayOn, Resume, Usual
from crib.notation.match import write_length
from crib.storage import game_changes, moves
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame
from crib.storage.summaries import record_game
from crib.table.prompts import Answer, Ask
from crib.table.session import sign_in


def way(resume=None, duplicate=None, challenge=None, start=None, new=False, match=None, **chosen):
    """A way to start, from keywords like the options of `crib play`."""
    choices = Choices(match=write_length(match) if match else None, **chosen)
    if resume is not None:
        return Resume(resume)
    if duplicate is not None:
        return Duplicate(choices, duplicate)
    if challenge is not None:
        return Challenge(choices, challenge)
    if start is not None:
        return PlayOn(choices, start)
    return Fresh(choices) if new else Usual(choices)


def sit(home, player="Ada", **wish):
    return play.sit_down(sign_in(home, player), way(**wish))


def view_of(window):
    """What the seat that is asked knows."""
    return window.table.game.view(window.prompt().seat)


def events_seen(window):
    """Every event so far, as everyone at the table may know it."""
    return [seen_by(event, None) for event in moves.events_of(window.table.moves)]


def step(window):
    """Answer with the first cards that will do, or the true count. No help is asked for."""
    ask, view = window.look().prompt.ask, view_of(window)
    answer = Answer()
    if ask in (Ask.TOSS, Ask.PLAY):
        answer = Answer(view.hand[: view.rules.tossed] if ask is Ask.TOSS else view.playable[:1])
    elif ask in (Ask.CLAIM, Ask.CALL):
        answer = Answer(points=view.reckoning.missed)
    window.answer(answer)
    return window.look()


def until(window, goal):
    """Play until that is asked or, given a function, until it is true of the last update."""
    update = window.look()
    while not (update.prompt.ask is goal if isinstance(goal, Ask) else goal(update)):
        update = step(window)
    return update


def store(db, played, *, opponent="classic", player="Ada", **setup):
    """Store what `players.loop.moves` played. A finished game joins the career."""
    made = [moves.Move(*move) for move in played]
    seats = Seat(player), *[Seat(opponent, SeatKind.COMPUTER)] * (made[0].game.rules.seats - 1)
    with db.transaction():
        stored = game_changes.add_game(db, StoredGame(setup=Setup(**setup), seats=seats))
        stored = moves.add_moves(db, stored, 0, made)
        if made[-1].game.winner is not None:
            stored = moves.end_game(db, stored, Status.FINISHED)
            record_game(db, stored, moves.events_of(made))
            game_changes.mark_taught(db, stored)
    return stored
