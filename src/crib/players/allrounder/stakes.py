"""What a point is worth to a seat, by who scores it."""

from crib.core.view import View


def stakes(view: View) -> tuple[float, ...]:
    """By side. Rivals share the weight of one, since a lead is measured against their mean."""
    rules = view.rules
    own = -1.0 if rules.lowball else 1.0
    return tuple(
        own if side == view.side else -own / (rules.sides - 1) for side in range(rules.sides)
    )
