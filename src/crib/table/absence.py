"""How long a table by link waits for a move, and the words for somebody who has left one."""

from crib.storage.departures import Departure, Leaving
from crib.storage.stored_game import StoredGame
from crib.text.words import capital, counted

MINUTE, HOUR, DAY = 60, 3600, 86_400
AWAY_AFTER = 2 * MINUTE
LIVE_WAIT, LONG_WAIT = 5 * MINUTE, 7 * DAY


def patience(game: StoredGame) -> int:
    """Return how many seconds a person has for a move, before they can be replaced."""
    return LIVE_WAIT if game.live else LONG_WAIT


def time_to_return(game: StoredGame) -> int:
    """Return how many seconds a host must have run before anyone can be replaced.

    It is short of `LONG_WAIT`, or a host that is restarted each night would never allow it.
    """
    return LIVE_WAIT if game.live else HOUR


def duration(seconds: float) -> str:
    """Return a time in its largest whole unit: "5 minutes", "1 hour", "7 days"."""
    if seconds >= DAY:
        return counted(int(seconds // DAY), "day")
    if seconds >= HOUR:
        return counted(int(seconds // HOUR), "hour")
    return counted(int(seconds // MINUTE), "minute")


def timing_words(game: StoredGame) -> str:
    """Say whether a table is live, and what follows from that."""
    kind = "This is a live game, for playing now." if game.live else "Take your time."
    wait = duration(patience(game))
    return f"{kind} If a move takes more than {wait}, that seat can be given to the computer."


def departure_words(game: StoredGame, departure: Departure) -> str:
    """Say what became of somebody, with no full stop: "Bob resigned"."""
    name = capital(departure.name) or "A friend"
    match departure.how:
        case Leaving.RESIGNED:
            return f"{capital(game.seats[departure.seat].name)} resigned"
        case Leaving.LEFT:
            return f"{name} left and the computer took over"
        case Leaving.REPLACED:
            return f"{name} was away and the computer took over"
        case Leaving.REMOVED:
            return f"{name} left the host and the computer took over"


def departures(game: StoredGame) -> list[str]:
    """Return those words for everyone who left a game, in order."""
    return [departure_words(game, departure) for departure in game.departures]


def stand_ins(game: StoredGame) -> list[str]:
    """Return a sentence for each seat that the computer took."""
    return [f"{departure_words(game, departure)}." for departure in game.seats_given_up]
