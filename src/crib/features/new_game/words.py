"""What is being played, in words."""

from crib.core.duplicate import Deals, ScoreToBeat
from crib.core.match import Length, spread
from crib.core.rules import Rules, rules_for
from crib.features.matches.scorecard import Scorecard, scorecard_of
from crib.features.matches.words import dashed, final_score, match_title
from crib.storage.database import Database
from crib.storage.games import game_with_uid
from crib.storage.stored_game import SeatKind, StoredGame
from crib.table.absence import timing_words
from crib.table.narrator import Narrator
from crib.table.settings import COUNTING, TABLE, Terms
from crib.text.words import capital, listed

FIXED_STARTERS = "Each starter is fixed, wherever the pack is cut."


def aim(rules: Rules) -> str:
    return f"First to {rules.target} loses" if rules.lowball else f"To {rules.target}"


def table_name(table: str) -> str:
    """Return a table's name for a list of games. The standard one goes without saying."""
    names = {TABLE.default: "", "short": "Short game", "three": "Three players"}
    return names.get(table, capital(table))


def usual_game(terms: Terms, length: Length | None) -> str:
    """Name the game that a player's settings make: "Against Club · Short game · Best of 3"."""
    counting = {"gentle": "You count", "muggins": "Muggins"}.get(terms.counting, "")
    match = match_title(length) if length else ""
    parts = (f"Against {capital(terms.opponent)}", table_name(terms.table), counting, match)
    return " \N{MIDDLE DOT} ".join(filter(None, parts))


def company(game: StoredGame) -> str:
    """Say who plays whom: "Ann against Classic", "Ann and Partner against West and East"."""
    names, rules = Narrator.of(game).names, game.rules
    mine = [at for at in range(rules.seats) if rules.side(at) == rules.side(game.seat)]
    ours = [names[game.seat], *(names[at] for at in mine if at != game.seat)]
    words = f"{listed(ours)} against {listed([n for at, n in enumerate(names) if at not in mine])}"
    computers = {capital(seat.name) for seat in game.rivals if seat.kind is SeatKind.COMPUTER}
    if computers and rules.seats > 2:
        words += f", with {listed(sorted(computers))} playing for the computer"
    return words


def terms(game: StoredGame) -> str:
    """Say what is to be played, for someone who is asked to a table by link."""
    parts = [f"The {game.table} table. {aim(game.rules)}."]
    if game.match:
        parts.append(f"{match_title(game.match.length)}.")
    return " ".join([*parts, COUNTING.lines[game.setup.counting], timing_words(game)])


def label(db: Database, game: StoredGame) -> str:
    """Return the occasion in a few words, to keep in sight."""
    if game.setup.from_position:
        return "From a position"
    if game.match:
        card = scorecard_of(db, game)
        tally = f" \N{MIDDLE DOT} {dashed(card.tally)}" if any(card.tally) else ""
        return f"Match, game {game.match.game}{tally}"
    if (replay := game.setup.replay) is None:
        return ""
    if replay.original is None:
        return f"Challenge: beat {dashed(replay.mark.scores)}" if replay.mark else "Challenge"
    original = game_with_uid(db, replay.original)
    return f"Duplicate of game {original.id}" if original else "Duplicate"


def standing(card: Scorecard) -> str:
    """Say how a match stands between two games."""
    match = f"{match_title(card.length)}, {company(card.latest)}"
    return f"{match}, stands at {dashed(card.tally)}. Game {card.next_place.game} is next."


def to_beat(rules: Rules, mark: ScoreToBeat) -> str:
    outcome = "won" if spread(rules, mark.scores, 0) > 0 else "lost"
    opponent = capital(mark.opponent) if mark.opponent else "another person"
    return f"The score to beat: they {outcome}, {final_score(mark.scores)}, against {opponent}."


def challenge(deals: Deals) -> str:
    """Say what a friend's code holds."""
    mark = f" {to_beat(rules_for(deals.table), deals.mark)}" if deals.mark else ""
    return f"A friend's cards, at the {deals.table} table.{mark}"


def occasion(db: Database, game: StoredGame) -> list[str]:
    """Return what to say as a game opens, if it is more than a single game with new cards."""
    if game.setup.from_position:
        return ["Played on from a position. This game stays out of your career."]
    if game.match:
        return [f"{match_title(game.match.length)}, game {game.match.game}."]
    if (replay := game.setup.replay) is None:
        return []
    if replay.original is None:
        mark = f"{to_beat(game.rules, replay.mark)} " if replay.mark else ""
        return [f"A challenge: you have the cards of whoever made the code. {mark}{FIXED_STARTERS}"]
    original = game_with_uid(db, replay.original)
    which = f"game {original.id}" if original else "another game"
    return [f"A duplicate: the cards of {which}, from {other_seat(game)}. {FIXED_STARTERS}"]


def other_seat(game: StoredGame) -> str:
    return "the other seat" if game.rules.seats == 2 else "the seat on the left"
