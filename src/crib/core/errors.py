"""The errors that name a person's or a program's mistake."""


class CribError(Exception):
    """A fault with a one-line message that is fit to show to a player."""


class InvalidCardsError(CribError, ValueError):
    """An unknown card, a repeated one, or the wrong number of them."""


class AmbiguousCardsError(InvalidCardsError):
    """Text that could name more than one set of cards."""


class IllegalActionError(CribError, ValueError):
    """An action that the rules do not allow at this point of the game."""


class InvalidRulesError(CribError, ValueError):
    """A table at which no game could be played."""
