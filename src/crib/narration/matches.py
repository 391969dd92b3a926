"""Scorecards, duplicates and challenges in sentences."""

from crib.career.duplicate import Attempt, Comparison, Outcome
from crib.career.matches import Scorecard, Scored
from crib.core.match import Length, Standing, game_points, leader
from crib.narration.events import Narrator
from crib.notation.match import write_length
from crib.notation.text import printable
from crib.storage.games import Status, StoredGame

FIXED_STARTERS = "Each starter is fixed, wherever the pack is cut."


def match_title(length: Length) -> str:
    return f"Match to {write_length(length)}" if length.in_points else f"Best of {length.number}"


def occasion(game: StoredGame, original: StoredGame | None) -> list[str]:
    """What to say as a game opens, if it is more than a single game with new cards."""
    if game.match:
        return [f"{match_title(game.match.length)}, game {game.match.game}."]
    if game.replay is None:
        return []
    if game.replay.original is None:
        return [f"A challenge: you have the cards of whoever made the code. {FIXED_STARTERS}"]
    which = f"game {original.id}" if original else "another game"
    return [f"A duplicate: the cards of {which}, from {other_seat(game)}. {FIXED_STARTERS}"]


def other_seat(game: StoredGame) -> str:
    return "the other seat" if game.rules.seats == 2 else "the seat on the left"


def scorecard_lines(card: Scorecard) -> list[str]:
    """A heading, a line for each game and for each side, and how the match stands."""
    sides = sorted(range(card.rules.sides), key=lambda side: side != card.side)
    standings = card.standings
    lines = [
        f"{match_title(card.length)}: {card.latest.player} against {card.latest.opponent}",
        *(f"  Game {game.place.game}: {_game_words(card, game)}." for game in card.games),
        *(f"{side_name(card, s)}: {_standing_words(card.length, standings[s])}." for s in sides),
        match_state(card),
    ]
    return list(map(printable, lines))


def side_name(card: Scorecard, side: int) -> str:
    return _narrator(card).side_name(side)


def match_state(card: Scorecard) -> str:
    if card.status is Status.ABANDONED:
        return "The match was abandoned."
    if card.winner is not None:
        return f"{side_name(card, card.winner)} won the match."
    ahead = leader(card.length, card.standings)
    state = "The match is level." if ahead is None else f"In front: {_named(card, ahead)}."
    if (dealer := card.next_dealer) is None:
        return state
    who = "you" if dealer == card.latest.seat else _narrator(card).name(dealer)
    return f"{state} The loser deals, so the next game starts with {who} dealing."


def _named(card: Scorecard, side: int) -> str:
    name = side_name(card, side)
    return name.replace("You", "you") if side == card.side else name


def _narrator(card: Scorecard) -> Narrator:
    return Narrator(card.rules, card.latest.seat, card.latest.opponent.capitalize())


def _game_words(card: Scorecard, game: Scored) -> str:
    if (won := game.won) is None:
        return "in play" if game.stored.status is Status.PLAYING else "abandoned"
    words = (
        f"{_named(card, won.side)} won, {_score(won.scores[won.side :] + won.scores[: won.side])}"
    )
    words += ", a skunk" * bool(won.skunk)
    return f"{words}, for {game_points(won)} points" if card.length.in_points else words


def _standing_words(length: Length, standing: Standing) -> str:
    words = f"{standing.wins} game{'s' * (standing.wins != 1)} won, spread {standing.spread:+}"
    return f"{standing.points} points, {words}" if length.in_points else words


def comparison_lines(comparison: Comparison) -> list[str]:
    computer = "Club" if comparison.computer == "club" else f"The {comparison.computer}"
    attempts = comparison.attempts
    lines = ["The same cards, compared"]
    for attempt in attempts:
        lines += [
            f"{_heading(attempt, len(attempts))}, against {attempt.stored.opponent}:",
            f"  {attempt.stored.player} {_outcome_words(attempt.outcome)}.",
            f"  {computer}, in that seat, {_outcome_words(attempt.computer)}.",
        ]
    if len({attempt.stored.player for attempt in attempts}) == 1:
        yours = sum(attempt.outcome.spread for attempt in attempts)
        theirs = sum(attempt.computer.spread for attempt in attempts)
        lines.append(
            f"Spread{' over both games' * (len(attempts) > 1)}: {attempts[0].stored.player}"
            f" {yours:+}, {computer.lower()} {theirs:+}."
        )
    return list(map(printable, lines))


def _heading(attempt: Attempt, attempts: int) -> str:
    stored = attempt.stored
    kind = stored.replay.kind if stored.replay else "original" * (attempts > 1)
    return f"Game {stored.id}" + f", the {kind}" * bool(kind)


def _outcome_words(outcome: Outcome) -> str:
    return f"{'won' if outcome.won else 'lost'}, {_score(outcome.scores)}"


def _score(scores: tuple[int, ...]) -> str:
    return f"{scores[0]} to {' and '.join(map(str, scores[1:]))}"


def challenge_lines(number: int, code: str) -> list[str]:
    """The line that is indented must not be wrapped."""
    return [
        f"With this challenge code, a friend can play the cards of game {number}:",
        f"  crib play --challenge {code}",
    ]
