"""How a match stands."""

from crib.core.errors import CribError
from crib.core.match import game_points, leader
from crib.features import Query
from crib.features.matches.scorecard import (
    Scorecard,
    Scored,
    latest_match,
    load_scorecard,
    open_matches,
    scorecard_of,
)
from crib.features.matches.words import final_score, match_title
from crib.storage.games import first_games_of_matches
from crib.storage.stored_game import Status
from crib.table.absence import departures
from crib.table.narrator import Narrator
from crib.table.session import Session
from crib.text.report import Block, Facts, Fold, Highlight, Highlights, Paragraph, Report
from crib.text.words import capital, counted

_LISTED = 5


def report(session: Session, query: Query) -> Report:
    card = _find(session, query)
    games = [(f"Game {game.place.game}", _game_words(card, game)) for game in card.games]
    sides, figures = [], []
    for side in sorted(range(card.rules.sides), key=lambda side: side != card.side):
        points, wins, spread = card.standings[side]
        words = counted(wins, "game")
        if card.length.in_points:
            words = f"{points} points, {words}"
        sides.append((capital(_side_name(card, side)), f"{words} won, spread {spread:+}."))
        tally, unit = (points, "game points") if card.length.in_points else (wins, "games won")
        figures.append(Highlight(str(tally), capital(_side_name(card, side)), unit))
    blocks: list[Block] = [Highlights(figures), Paragraph(_state(card), "lead"), Facts(games)]
    blocks += [Fold("Details"), Facts(sides)]
    title = f"{match_title(card.length)}: {card.latest.our_side} against {card.latest.opponent}"
    choices = _choices(session, card)
    chosen = str(card.games[0].stored.id) if choices else ""
    return Report(title, blocks, card.as_json(), choices=choices, chosen=chosen)


def _choices(session: Session, shown: Scorecard) -> dict[str, str]:
    """Return the player's latest matches, each by its first game."""
    firsts = {game.id: game for game in first_games_of_matches(session.db, session.person, _LISTED)}
    firsts[shown.games[0].stored.id] = shown.games[0].stored
    labels = {str(n): f"From game {n}, {firsts[n].opponent}" for n in sorted(firsts, reverse=True)}
    return labels if len(labels) > 1 else {}


def _find(session: Session, query: Query) -> Scorecard:
    """Return the match of the game named or on the table, or else the open or latest one."""
    db, person, number = session.db, session.person, query.choice or query.game
    game = session.game(number) if number else None
    if game and game.match:
        return scorecard_of(db, game)
    if game and query.choice:
        raise CribError(f"game {game.id} is not part of a match")
    uid = next(iter(open_matches(db, person)), None) or latest_match(db, person)
    if card := load_scorecard(db, person, uid):
        return card
    raise CribError("there has been no match yet")


def _state(card: Scorecard) -> str:
    if card.status is Status.ABANDONED:
        given_up = card.latest.status is Status.ABANDONED
        return "The match was abandoned." if given_up else "The match was left unfinished."
    if card.winner is not None:
        return f"{capital(_side_name(card, card.winner))} won the match."
    # The spread parts two sides only when the match is over.
    level = card.tally.count(max(card.tally)) > 1
    ahead = None if level else leader(card.length, card.standings)
    state = "The match is level." if ahead is None else f"In front: {_side_name(card, ahead)}."
    if (dealer := card.next_dealer) is None:
        return state
    who = "you" if (narrator := _narrator(card)).is_you(dealer) else narrator.name(dealer)
    return f"{state} The loser deals, so the next game starts with {who} dealing."


def _game_words(card: Scorecard, game: Scored) -> str:
    if (won := game.won) is None:
        return "in play." if game.stored.status is Status.PLAYING else "abandoned."
    scores = final_score(won.scores[won.side :] + won.scores[: won.side])
    words = f"{_side_name(card, won.side)} won, {scores}"
    if won.skunk:
        words += ", a skunk"
    if card.length.in_points:
        words += f", for {game_points(won)} points"
    return ". ".join([words, *departures(game.stored)]) + "."


def _side_name(card: Scorecard, side: int) -> str:
    """Return a side's name as it is in the middle of a sentence."""
    name = (narrator := _narrator(card)).side_name(side)
    return name.replace("You", "you", 1) if side == card.side and not narrator.shared else name


def _narrator(card: Scorecard) -> Narrator:
    return Narrator.of(card.latest, shared=len(card.latest.players) > 1)
