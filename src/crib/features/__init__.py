"""A folder for each thing that Crib offers around the table, with its logic, SQL and words.

They are registered here by name, and imported when first wanted, which keeps start-up short.
"""

from typing import NamedTuple

LISTENERS = ("career", "remarks", "review", "scouting")
"""Each has a module `listener`, with a class `LISTENER`."""

PRACTICE = "practice"
"""A link to this, in place of a report, begins a drill of the habit that its choice names."""


class Listing(NamedTuple):
    """A report, which every front end then offers under its name.

    Its module has `report(session, query)` and, if that has buttons, `ACTIONS`: by each button's
    name, a function that takes the session and returns a notice, or `Work` that does.
    """

    module: str
    title: str
    purpose: str
    argument: str = ""
    """What may be typed after its name."""


class Query(NamedTuple):
    """What a report is asked for."""

    choice: str = ""
    """One of the report's `choices`, or what was typed after its name."""
    game: int | None = None
    """The game on the table, if there is one."""


REPORTS = {
    "me": Listing("career.me_report", "Me", "your form and level, and your club card"),
    "people": Listing("career.rivals_report", "People", "your record against each", "NAME"),
    "career": Listing("career.report", "Career", "your career", "TABLE"),
    "nights": Listing("career.nights_report", "Nights and seasons", "your club card", "YEAR"),
    "why": Listing("why.report", "Why?", "a finished deal, and the computer's reasons", "DEAL"),
    "habits": Listing("habits.report", "Your habits", "what costs you points", "NAME"),
    "scouting": Listing("scouting.report", "Scouting", "your habits, and what the expert knows"),
    "scorecard": Listing("matches.scorecard_report", "Scorecard", "how the match stands", "GAME"),
    "compare": Listing(
        "matches.comparison_report", "Compare", "the expert with your cards", "GAME"
    ),
    "challenge": Listing("matches.challenge_report", "Challenge", "a code for a friend", "GAME"),
    "fair": Listing("fairness.deck_report", "Fair deal?", "each deck's fingerprint", "DEAL"),
    "chance": Listing("fairness.chance_report", "Fairness check", "who gets the better cards"),
    "shame": Listing("career.shame_report", "Hall of shame", "the worst skunks"),
    "rules": Listing("rules.report", "Rules", "the rules of cribbage", "TABLE"),
}
