"""What a column's heading suggests, before its values are looked at."""

import re
from typing import NamedTuple

from crib.features.records.sheets.cells import LONGEST
from crib.features.records.sheets.reading import Role


def _phrases(text: str) -> set[str]:
    return {phrase.strip() for phrase in text.split(",")}


_PHRASES = {
    Role.NUMBER: """#, game, gm, round, rd, match, no, number, num, id, game #, game no,
        game number, game num, game id, gm #, gm no, round no, round number, match no, match id,
        match number""",
    Role.DATE: """date, date played, date time, datetime, day, played, when, played on, played at,
        game date, date game, match date, night, when play, when you play""",
    Role.TIME: "time, time played, time day",
    Role.PLAYER: "player, member, my name, your name",
    Role.OPPONENT: """versus, vs, v, played against, against, opponent initials, rival, opponent 1,
        who you play, who you play against, who played, opposition""",
    Role.PARTNER: "partner, my partner, your partner, our partner, partner name, teammate",
    Role.THEIR_PARTNER: "their partner, opponent partner, opp partner, opponent 2",
    Role.WINNER: "who won, who won game, victor, game winner",
    Role.LOSER: "who lost",
    Role.SCORE: "score, scores, final score, final, pegs, for, points for, score for, pf",
    Role.THEIR_SCORE: "score against, points against, pa",
    Role.RESULT: """won, win, w, result, results, outcome, w l, w or l, won lost, win loss,
        win lose, won loss, win or loss, win or lose, won or lost, you win, i win, i won, wl""",
    Role.THEIR_RESULT: "opponent result, opp result, their result, opponent w l",
    Role.LOST: "lost, loss, l",
    Role.GAME_POINTS: """game points, game point, game pts, gamepoints, match points, match pts,
        gp, gps, points, pts""",
    Role.SPREAD: """spread, margin, diff, difference, differential, net, + -, plus minus, by,
        net spread, point spread, points spread, spread points, net points, point diff,
        point difference, points difference, margin points, net spread points, spread + -,
        winning margin, margin victory, spread pts, spread points + -""",
    Role.PLUS: """plus, +, won by, spread +, spread plus, plus spread, + spread, plus points,
        + points, points +, points plus, spread points +, spread points plus, spread pts +""",
    Role.MINUS: """minus, -, lost by, spread -, spread minus, minus spread, - spread, minus points,
        - points, points -, points minus, spread points -, spread points minus, spread pts -""",
    Role.SKUNK: "skunk, skunked, skunks, lurch, it skunk, skunk y n, double skunk",
    Role.FIRST_DEALER: """first deal, first dealer, first crib, 1 st deal, 1 st dealer, 1 st crib,
        dealer, dealt first, who dealt first, who dealt, first box, who had first crib""",
    Role.TABLE: "table, game to, played to, play to, target, variant",
    Role.STATUS: "status",
    Role.ASSISTED: "assisted",
    Role.COMPUTER: "computer",
    Role.IGNORE: """notes, note, comment, comments, remarks, location, venue, place, where, event,
        club, week, wk, season, hands, deals, hands played, minutes, mins, duration, length,
        weather, board, seat, email, email address, verified, checked,
        departures, total, running total, streak, weekday, stakes, drinks""",
}
_ROLES = {phrase: role for role, text in _PHRASES.items() for phrase in _phrases(text)}
_STAMPS = _phrases("timestamp, time stamp, created at, created, created on, submitted, started")
_ANYONE = _phrases("name, names, who, person, with, played with")

# The words for whose a score, a name or a hand is.
_OWN = _phrases("my, our, your, me, us, mine, we, you, i")
_OURS = _OWN | {"player", "players"}
_THEIRS = _phrases("their, them, they, theirs, opp, opps, oppo, opponent, opponents")
_FIRST = _phrases("""1, a, home, player 1, p 1, player a, player one, team 1, team a, home team,
    home player, first player, side 1, name 1""")
_SECOND = _phrases("""2, b, away, player 2, p 2, player b, player two, team 2, team b, away team,
    away player, second player, side 2, name 2, visitor, visitors""")
_WINNERS = _phrases("winner, winners, winning, win, w")
_LOSERS = _phrases("loser, losers, losing, lose, loss, l")
_NO_PEOPLE = _phrases("""red, blue, green, white, black, left, right, high, low, higher, lower,
    his, her, hers, him, dealer, pone, non dealer, first, second, other, team, hand, crib, pegging,
    peg, total, running, final, game, best, top, north, south, east, west, host, guest, column""")

_SCORE_WORDS = ("final score", "score", "points", "pts", "pegs", "total")
_HAND_WORDS = ("best hand", "high hand", "highest hand", "top hand", "biggest hand", "best")
_FILLERS = {"what", "was", "is", "the", "did", "of", "a"}
_WORD = re.compile(r"[^\W\d_]+|\d+|[+#]|(?<!\w)-(?!\w)")
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)


class Heading(NamedTuple):
    role: Role | None
    """None if the heading does not say."""
    person: str = ""
    """Whose score or hand the column would be, if the heading could be a person's name."""
    numbered: bool = False
    """Whether it tells the sides apart as Home and Away do, without saying which is the user."""
    own: bool = False
    """Whether it speaks of the user, as "My score" does."""
    stamp: bool = False
    """Whether it is when the row was written, which is the date only for want of a better."""
    anyone: bool = False
    """Whether it promises names without saying whose, as "Name" does."""


def read_heading(text: str) -> Heading:
    if len(text) > LONGEST:
        return Heading(None)
    # "MyScore" is two words, and so is "Spread-".
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z]|-$)", " ", _POSSESSIVE.sub("", text))
    words = _WORD.findall(spaced.lower().replace("−", "-").replace("–", "-"))
    phrase = " ".join(word for word in words if word not in _FILLERS)
    if words[-1:] == ["a"] or (len(words) == 2 and words[0] == "a"):  # As in "Player A".
        phrase = " ".join(words)
    if phrase in _STAMPS:
        return Heading(Role.DATE, stamp=True)
    if phrase in _ANYONE:
        return Heading(None, anyone=True)
    if phrase in _ROLES:
        return Heading(_ROLES[phrase])
    if (whose := _beside(phrase, _HAND_WORDS)) is not None:
        return _hand_heading(whose, text)
    if whose := _beside(phrase, _SCORE_WORDS):
        roles = Role.SCORE, Role.THEIR_SCORE, Role.WINNING_SCORE, Role.LOSING_SCORE
        if side := _side_heading(whose, *roles):
            return side
        person = _person(whose, text)
        return Heading(Role.NAMED_SCORE if person else None, person)
    whose = _beside(phrase, ("name",)) or phrase
    side = _side_heading(whose, Role.PLAYER, Role.OPPONENT, Role.WINNER, Role.LOSER)
    return side or Heading(None, _person(phrase, text))


def _beside(phrase: str, things: tuple[str, ...]) -> str | None:
    """Return the rest of a phrase that begins or ends with one of the things."""
    for thing in things:
        if phrase == thing or phrase.endswith(f" {thing}"):
            return phrase.removesuffix(thing).strip(" -")
        if phrase.startswith(f"{thing} "):
            return phrase.removeprefix(thing).strip(" -").removeprefix("for ")
    return None


def _side_heading(
    whose: str, ours: Role, theirs: Role, winners: Role, losers: Role
) -> Heading | None:
    if whose in _OURS or whose in _FIRST:
        return Heading(ours, numbered=whose in _FIRST, own=whose in _OWN)
    if whose in _THEIRS or whose in _SECOND:
        return Heading(theirs, numbered=whose in _SECOND)
    if whose in _WINNERS:
        return Heading(winners)
    return Heading(losers) if whose in _LOSERS else None


def _hand_heading(whose: str, text: str) -> Heading:
    if not whose:
        return Heading(Role.BEST_HAND, anyone=True)
    if whose in _WINNERS or whose in _LOSERS:
        return Heading(Role.BEST_HAND, "winner" if whose in _WINNERS else "loser")
    if whose in _OWN:
        return Heading(Role.BEST_HAND, "me")
    if whose in _OURS or whose in _FIRST:
        return Heading(Role.BEST_HAND)
    if whose in _THEIRS or whose in _SECOND:
        return Heading(Role.THEIR_BEST_HAND)
    person = "" if whose in ("by", "who") else _person(whose, text)
    return Heading(Role.BEST_HAND if person else None, person)


def _person(whose: str, text: str) -> str:
    """Return the name as the heading spells it, or nothing if the words are no name."""
    words = whose.split()
    if not 0 < len(words) <= 4 or _NO_PEOPLE.intersection(words[:1]) or not words[0].isalpha():
        return ""
    start, end = text.lower().find(words[0]), text.lower().rfind(words[-1]) + len(words[-1])
    if text.lower().startswith(_SCORE_WORDS + _HAND_WORDS):  # "Score Cor" is not "cor".
        start = text.lower().rfind(words[0])
    else:
        end = start
        for word in words:
            end = text.lower().find(word, end) + len(word)
    return text[start:end].replace("_", " ")
