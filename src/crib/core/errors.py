"""The errors that name a person's or a program's mistake."""


class CribError(Exception):
    """A fault with a one-line message that is fit to show to a player."""

    @property
    def sentence(self) -> str:
        """The message with a capital and a full stop."""
        cause = str(self)
        return cause[:1].upper() + cause[1:] + ("" if cause.endswith((".", "?")) else ".")

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the message and the fields, whatever arguments a subclass is made from."""
        return _with_message, (type(self), self.args), self.__dict__


def _with_message(kind: type[CribError], args: tuple[object, ...]) -> CribError:
    return kind.__new__(kind, *args)


class InvalidCardsError(CribError, ValueError):
    """An unknown card, a repeated one, or the wrong number of them."""


class AmbiguousCardsError(InvalidCardsError):
    """Text that could name more than one set of cards."""


class IllegalActionError(CribError, ValueError):
    """An action that the rules do not allow at this point of the game."""


class InvalidRulesError(CribError, ValueError):
    """A table at which no game could be played."""
