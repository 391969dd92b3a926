"""Known results, written in many layouts. None may be saved wrongly without a word."""

import csv
import io
import random
from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

import pytest

from crib.core.errors import CribError
from crib.features.records.importing import import_file
from crib.features.records.sheets.reading import NO_CHOICES, Role, SheetChoices
from crib.table.work import finish
from tests.records.sheets import sheet_read, stored

LAYOUTS = 80
DATE_STYLES = {
    "%Y-%m-%d": None,
    "%d %B %Y": None,
    "%b %d, %Y": None,
    "%d-%b-%y": None,
    "%Y/%m/%d 12:05:09": None,
    "%d/%m/%Y": True,
    "%d.%m.%y": True,
    "%m/%d/%Y": False,
    "%m/%d/%y 12:30": False,
}
"""Each with whether it has the day first, where that is not plain."""
HEADINGS = {
    Role.DATE: ["Date", "Played on", "Timestamp", "created_at", "When", "Logged"],
    Role.OPPONENT: ["Opponent", "Against", "vs", "Opp", "Opponent's name", "Name", "Foe"],
    Role.SCORE: ["My score", "Me", "For", "Our points", "Score", "Mine", "Pegged"],
    Role.THEIR_SCORE: ["Their score", "Them", "Opp pts", "OpponentScore", "Other"],
    Role.RESULT: ["Result", "W/L", "Won?", "Outcome", "Status", "How it went"],
    Role.GAME_POINTS: ["Game points", "GP", "Pts", "Match points", "Earned"],
    Role.SPREAD: ["Spread", "Margin", "+/-", "Diff", "Gap"],
    Role.PLUS: ["Plus", "Spread Points (+)", "Won by"],
    Role.MINUS: ["Minus", "Spread Points (-)", "Lost by"],
    Role.WINNER: ["Winner", "Who won?", "Won by", "Result", "Champ"],
    Role.LOSER: ["Loser", "Who lost", "Runner-up"],
    Role.WINNING_SCORE: ["Winner Score", "Winning score", "Winner's points"],
    Role.LOSING_SCORE: ["Loser Score", "Losing score", "Loser's points"],
    Role.SKUNK: ["Skunk", "Skunked?", "Lurch", "Thrashing"],
}
"""The last of each is one that Crib does not know."""
SIDES = [
    ("Home", "Away", "Home score", "Away score"),
    ("Player 1", "Player 2", "Player 1 Score", "Player 2 Score"),
    ("P1", "P2", "Score 1", "Score 2"),
    ("Player A", "Player B", "A points", "B points"),
]
NOISE = {
    "Notes": ["", "close, at first", "Bob was cross"],
    "Hands": ["8", "9", "12"],
    "Week": ["1", "2"],
    "Table": ["3", "7"],
    "Minutes": ["25", "61", "40"],
    "Pub": ["Red Lion", "Swan"],
    "Cups of tea": ["1", "2", "0"],
    "Day": ["Monday", "Friday"],
}


class Game(NamedTuple):
    day: date
    first: str
    second: str
    scores: tuple[int, int]

    @property
    def won(self):
        return self.scores[0] > self.scores[1]

    @property
    def spread(self):
        return abs(self.scores[0] - self.scores[1])

    @property
    def is_skunk(self):
        return min(self.scores) <= 90

    @property
    def winner_first(self):
        return self if self.won else Game(self.day, self.second, self.first, self.scores[::-1])


class Written(NamedTuple):
    heading: str
    role: Role
    cells: list


class Writer:
    """Makes up some games, and writes them down in one of the ways that people do."""

    def __init__(self, seed):
        luck = random.Random(seed)
        self.start = date(1995, 1, 1) + timedelta(30 * (seed % 300))  # No two sheets share a day.
        self.luck, self.columns, self.has_scores = luck, [], True
        style = luck.choice(list(DATE_STYLES))
        self.day_first = DATE_STYLES[style]
        luck.choice([self.card, self.card, self.couple, self.two_names, self.winners])()
        self.add(Role.DATE, lambda game: game.day.strftime(style))
        for heading in luck.sample(sorted(NOISE), luck.randint(0, 2)):
            self.add(Role.IGNORE, lambda _, at=heading: luck.choice(NOISE[at]), heading)
        luck.shuffle(self.columns)

    def play(self, sides):
        self.games, day = [], self.start
        for at in range(self.luck.randint(2, 4)):
            day += timedelta(self.luck.randint(1, 5))
            scores = 121, self.luck.randint(70, 120)
            # The first two go opposite ways, so that a tally names both of a couple.
            won = bool(at) if at < 2 else self.luck.random() < 0.5
            self.games.append(Game(day, *sides(), scores if won else scores[::-1]))

    def add(self, role, cell, heading=None):
        heading = heading or self.luck.choice(HEADINGS[role] + 2 * HEADINGS[role][:-1])
        self.columns.append(Written(heading, role, [cell(game) for game in self.games]))

    def name(self, name):
        return self.luck.choice([name, name, name.lower(), name.upper()])

    def anyone(self):
        return self.luck.sample(["Ada", "Bob", "Cy", "Mary Ann"], 2)

    def card(self):
        luck = self.luck
        self.play(lambda: ("Ada", luck.choice(["Bob", "Cy", "Mary Ann"])))
        self.add(Role.OPPONENT, lambda game: self.name(game.second))
        way = luck.choice(["two", "joined", "winner first", "spread", "signs", "points", "tally"])
        loss, win = luck.choice([("L", "W"), ("lost", "won"), ("No", "Yes"), ("x", "✓")])
        nought = luck.choice("0X/-")
        if way == "two":
            self.add(Role.SCORE, lambda game: game.scores[0])
            self.add(Role.THEIR_SCORE, lambda game: game.scores[1])
        elif way == "joined":
            self.add(Role.SCORE, lambda game: "{}-{}".format(*game.scores), "Score")
        elif way == "winner first":
            self.add(Role.SCORE, lambda game: f"121–{min(game.scores)}", "Final score")
        elif way == "signs":
            self.add(Role.PLUS, lambda game: game.spread if game.won else "")
            self.add(Role.MINUS, lambda game: "" if game.won else game.spread)
        elif way in ("spread", "points"):
            self.add(Role.SPREAD, lambda game: f"{game.spread:02}")
        else:
            self.tally()
        if way in ("points", "signs"):
            self.add(Role.GAME_POINTS, lambda game: 2 + game.is_skunk if game.won else nought)
        elif way in ("winner first", "spread", "tally") or luck.random() < 0.3:
            self.add(Role.RESULT, lambda game: win if game.won else loss)

    def tally(self):
        self.has_scores = False
        yes, no = self.luck.choice([("yes", "no"), ("x", ""), ("TRUE", "FALSE"), ("skunk", "")])
        self.add(Role.SKUNK, lambda game: yes if game.is_skunk else no)

    def couple(self):
        self.play(lambda: ("Ada", "Bob"))
        if self.luck.random() < 0.5:
            form = self.luck.choice(["{}", "{} Score", "{}'s points", "Score ({})"])
            self.add(Role.NAMED_SCORE, lambda game: game.scores[0], form.format(self.name("Ada")))
            self.add(Role.NAMED_SCORE, lambda game: game.scores[1], form.format("Bob"))
        else:
            self.add(Role.WINNER, lambda game: self.name(game.winner_first.first))
        if self.luck.random() < 0.6:
            self.add(Role.SPREAD, lambda game: game.spread)
        elif len(self.columns) == 1:
            self.tally()

    def two_names(self):
        self.play(self.anyone)
        first, second, first_score, second_score = self.luck.choice(SIDES)
        self.add(Role.PLAYER, lambda game: self.name(game.first), first)
        self.add(Role.OPPONENT, lambda game: self.name(game.second), second)
        self.add(Role.SCORE, lambda game: game.scores[0], first_score)
        self.add(Role.THEIR_SCORE, lambda game: game.scores[1], second_score)
        if self.luck.random() < 0.3:
            self.add(Role.WINNER, lambda game: game.winner_first.first)

    def winners(self):
        self.play(self.anyone)
        self.add(Role.WINNER, lambda game: self.name(game.winner_first.first))
        self.add(Role.LOSER, lambda game: self.name(game.winner_first.second))
        way = self.luck.choice(["scores", "spread", "tally"])
        if way == "scores":
            self.add(Role.WINNING_SCORE, lambda game: 121)
            self.add(Role.LOSING_SCORE, lambda game: min(game.scores))
        elif way == "spread":
            self.add(Role.SPREAD, lambda game: game.spread)
        else:
            self.tally()

    def text(self):
        out = io.StringIO()
        writer = csv.writer(out, delimiter=self.luck.choice(",;\t"))
        if self.luck.random() < 0.2:
            writer.writerow(["Our cribbage"])
        writer.writerow(column.heading for column in self.columns)
        writer.writerows(zip(*(column.cells for column in self.columns), strict=True))
        if self.luck.random() < 0.2:
            writer.writerow(["Totals", 999])
        return out.getvalue()

    def is_true(self, choices):
        """Return whether an answer is one that the sheet's writer would give."""
        roles = {str(at): column.role for at, column in enumerate(self.columns, 1)}
        roles |= {column.heading: column.role for column in self.columns}
        agree = all(roles[key] is role for key, role in choices.roles.items())
        return agree and choices.day_first in (None, self.day_first)

    def tellings(self, game):
        """Return the words for a game from Ada's side or, if she did not play, from either."""
        found = []
        for side in (game, Game(game.day, game.second, game.first, game.scores[::-1])):
            words = f"{side.first} {'beat' if side.won else 'lost to'} {side.second}"
            words += " {}-{}".format(*side.scores) * self.has_scores + ", skunk" * game.is_skunk
            if side.second != "Ada":
                found.append((game.day, words))
        return found


def imported_with_answers(ada, writer, text):
    """Import a sheet, answering truly whatever is asked. Return how that went."""
    choices, before = NO_CHOICES, stored(ada, 1)
    for _ in range(8):
        read = sheet_read(ada, text, choices)
        if not (read.faults or read.sheet.questions):
            assert len(finish(import_file(ada.db, read)).added) == len(writer.games), text
            return "read" if choices is NO_CHOICES else "asked"
        with pytest.raises(CribError):
            finish(import_file(ada.db, read))
        assert stored(ada, 1) == before
        if read.faults:
            return "refused"
        answers = [a.choices for a in read.sheet.questions[0].answers if writer.is_true(a.choices)]
        assert answers, f"no answer is true of\n{text}{read.sheet.questions[0]}"
        day_first = choices.day_first if answers[0].day_first is None else answers[0].day_first
        choices = SheetChoices({**choices.roles, **answers[0].roles}, day_first)
    raise AssertionError(f"the questions never end for\n{text}")


def test_no_layout_is_saved_wrongly_without_a_word(here):
    ends = Counter()
    for seed in range(LAYOUTS):
        writer = Writer(seed)
        text = writer.text()
        end = imported_with_answers(here, writer, text)
        ends[end] += 1
        if end != "refused":
            for found, game in zip(stored(here, len(writer.games)), writer.games, strict=True):
                assert found in writer.tellings(game), text
    assert ends["read"] > LAYOUTS / 2
    assert ends["asked"] > LAYOUTS / 10
    assert ends["refused"] < LAYOUTS / 20
