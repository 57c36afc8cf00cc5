"""The errors that the package raises for bad input."""


class CruelError(ValueError):
    """A value that the game cannot accept. The message names the cause."""


class NotationError(CruelError):
    """Text that is no card, move, position or set of rules."""


class IllegalMoveError(CruelError):
    """A well-written move that the rules forbid in this position."""
