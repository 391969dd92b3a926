"""The news that matters most after a game: the match, a score to beat, or else the game."""

from dataclasses import replace
from typing import Literal, NamedTuple

from crib.core.events import Won
from crib.core.match import spread
from crib.core.rules import Rules
from crib.features.matches.scorecard import scorecard_of
from crib.features.matches.words import dashed, final_score, match_title
from crib.storage.database import Database
from crib.storage.games import game_with_uid
from crib.storage.moves import final_game
from crib.storage.stored_game import StoredGame
from crib.table.narrator import SKUNKS, Narrator
from crib.text.words import capital

Moment = Literal["loss", "win", "skunk", "match", "perfect"]
"""How much there is to celebrate. `perfect` is a win with a hand of 29."""


class Headline(NamedTuple):
    words: str
    moment: Moment
    detail: str = ""
    """What lies behind a headline that is about more than this game."""


def headline(db: Database, game: StoredGame, won: Won, narrator: Narrator) -> Headline:
    """Return the headline for the narrator's listeners. At a shared screen, any of them may win."""
    if game.match:
        return _of_match(db, game, won, narrator)
    return _of_replay(db, game, won, narrator) or _of_game(game, won, narrator)


def is_ours(game: StoredGame, narrator: Narrator, side: int) -> bool:
    """Return whether somebody at this screen plays for a side."""
    seats = game.players if narrator.shared else [narrator.seat]
    return any(game.rules.side(seat) == side for seat in seats)


def _of_game(game: StoredGame, won: Won, narrator: Narrator) -> Headline:
    wins = _side_does(narrator, won.side, "win")
    if not is_ours(game, narrator, won.side):
        return Headline(wins, "loss")
    if won.skunk:
        return Headline(f"{wins} with a {SKUNKS[won.skunk]}!", "skunk")
    return Headline(f"{wins}!", "win")


def _of_match(db: Database, game: StoredGame, won: Won, narrator: Narrator) -> Headline:
    """Return how the match stood after this game, whatever has been played since."""
    assert game.match is not None
    card, number = scorecard_of(db, game), game.match.game
    card = replace(card, games=tuple(each for each in card.games if each.place.game <= number))
    standing, leader = dashed(sorted(card.tally, reverse=True)), card.leader
    detail = f"{match_title(card.length)}. {narrator.side_name(won.side)} won game {number}."
    if card.winner is None:
        if leader is None:
            words = f"The match is level at {standing}"
        else:
            words = f"{_side_does(narrator, leader, 'lead')} the match {standing}"
        return Headline(words, _of_game(game, won, narrator).moment, detail)
    if leader is None:
        detail += " The tie goes to whoever did better over all the games."
    words = f"{_side_does(narrator, card.winner, 'win')} the match {standing}"
    if is_ours(game, narrator, card.winner):
        return Headline(f"{words}!", "match", detail)
    return Headline(words, "loss", detail)


def _of_replay(db: Database, game: StoredGame, won: Won, narrator: Narrator) -> Headline | None:
    """Compare the first seat's score with that of whoever had its cards before, if it is known."""
    if (earlier := _earlier_score(db, game)) is None:
        return None
    name, scores = earlier
    rules, ours = game.rules, narrator.side_name(0)
    gain = spread(rules, won.scores, 0) - spread(rules, scores, 0)
    detail = f"With the same cards, {name} {_won_or_lost(rules, scores)}, {final_score(scores)}."
    if gain > 0:
        moment: Moment = "skunk" if won.side == 0 and won.skunk else "win"
        return Headline(f"{ours} beat {name}'s score!", moment, detail)
    if gain == 0:
        moment = _of_game(game, won, narrator).moment
        return Headline(f"{ours} matched {name}'s score", moment, detail)
    return Headline(f"{capital(name)}'s score stands", "loss", detail)


def _earlier_score(db: Database, game: StoredGame) -> tuple[str, tuple[int, ...]] | None:
    """Return who had the first seat's cards before, and the scores then, with theirs first."""
    replay = game.setup.replay
    if replay and replay.mark:
        return "your friend", replay.mark.scores
    original = game_with_uid(db, replay.original) if replay and replay.original else None
    if original is None:
        return None
    original = original.for_person(game.seats[0].person)
    side = original.rules.side(original.rules.left_of(original.seat))
    scores = final_game(db, original).scores
    return Narrator.of(original, shared=True).side_name(side), scores[side:] + scores[:side]


def _won_or_lost(rules: Rules, scores: tuple[int, ...]) -> str:
    return "won" if spread(rules, scores, 0) > 0 else "lost"


def _side_does(narrator: Narrator, side: int, verb: str) -> str:
    """Return a side and its verb: "You lead", "Classic leads", "West and East lead"."""
    if narrator.rules.seats > narrator.rules.sides:
        return f"{narrator.side_name(side)} {verb}"
    return narrator.does(side, verb)
