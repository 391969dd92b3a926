"""The statements that take each data file from one version to the next.

A step that has been released never changes: add another. The queries live with their features.
"""

from dataclasses import replace

from crib.storage.folder import CARD_HISTORY, PLAY_HISTORY
from crib.storage.migrations.access import ACCESS
from crib.storage.migrations.cards import CARDS_1, CARDS_2
from crib.storage.migrations.changes import CHANGES
from crib.storage.migrations.clubs import CLUBS
from crib.storage.migrations.company import HALL_COMPANY, PLAY_COMPANY
from crib.storage.migrations.facts import CARD_FACTS, PLAY_FACTS
from crib.storage.migrations.habits import HABITS
from crib.storage.migrations.hall import FRIENDSHIPS, GUEST_PEOPLE, HALL_1
from crib.storage.migrations.kept_games import KEPT_GAMES
from crib.storage.migrations.people import HALL_PEOPLE, PEOPLE
from crib.storage.migrations.plans import PLANS
from crib.storage.migrations.play_1 import PLAY_1
from crib.storage.migrations.play_2 import PLAY_2
from crib.storage.migrations.push import PUSH
from crib.storage.migrations.summaries import NO_SUMMARIES, SUMMARIES
from crib.storage.migrations.totals import TOTALS
from crib.storage.schema import Schema

PLAY_3 = (
    *PEOPLE,
    *PLANS,
    *SUMMARIES,
    *PLAY_FACTS,
    *CHANGES,
    *PLAY_COMPANY,
    *HABITS,
    *KEPT_GAMES,
    *CLUBS,
    *TOTALS,
)
HALL_2 = (
    *HALL_PEOPLE,
    *GUEST_PEOPLE,
    *FRIENDSHIPS,
    *NO_SUMMARIES,
    *PLAY_FACTS,
    *CHANGES,
    *HALL_COMPANY,
    *ACCESS,
    *PUSH,
    *HABITS,
    *KEPT_GAMES,
    *CLUBS,
    *TOTALS,
)
CARDS_3 = (*CARD_FACTS,)

PLAY_SCHEMA = Schema("play history", int.from_bytes(b"CrbP"), [PLAY_1, PLAY_2, PLAY_3])
UNSUMMARISED_PLAY_SCHEMA = replace(
    PLAY_SCHEMA,
    migrations=[
        PLAY_1,
        PLAY_2,
        (
            *PEOPLE,
            *PLANS,
            *NO_SUMMARIES,
            *PLAY_FACTS,
            *CHANGES,
            *PLAY_COMPANY,
            *HABITS,
            *KEPT_GAMES,
            *CLUBS,
            *TOTALS,
        ),
    ],
)
"""For a backup that is being added. The games that arrive are summarised then, and no others."""
HALL_SCHEMA = Schema(
    "host's register", int.from_bytes(b"CrbH"), [PLAY_1, PLAY_2, HALL_1, HALL_2], write_ahead=True
)
"""A play history with more in it. A new step for that goes at the end of this list too."""
CARD_SCHEMA = Schema("card history", int.from_bytes(b"CrbC"), [CARDS_1, CARDS_2, CARDS_3])

SCHEMAS = {PLAY_HISTORY: PLAY_SCHEMA, CARD_HISTORY: CARD_SCHEMA}
"""Of a data folder, by the name of the file."""
