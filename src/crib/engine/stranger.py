"""What the expert expects of an opponent of whom it knows nothing."""

import numpy as np

from crib.engine import habits as habit
from crib.engine.analysis import Engine

PLAIN_SHARE = 0.25
"""More beats ordinary players by more, and does worse against strong ones."""
PLAIN_CARE = 4
"""A plain player is e^4 times as likely to play a card that looks a point better."""


def against_a_stranger(sound: Engine) -> Engine:
    """Mostly sound play, and partly the plain kind: take the points in sight, and give few."""
    habits = sound.tables.habits
    plain = np.zeros_like(habits)
    plain[[habit.POINTS, habit.RISK, habit.BLOCKS]] = PLAIN_CARE, -PLAIN_CARE, PLAIN_CARE
    plain[[habit.WINS, habit.BOOK]] = habits[[habit.WINS, habit.BOOK]]
    return sound.but(habits=(1 - PLAIN_SHARE) * habits + PLAIN_SHARE * plain)
