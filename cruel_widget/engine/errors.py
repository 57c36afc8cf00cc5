"""The errors for bad input, and the warning for doubtful text."""


class CruelError(ValueError):
    """A value that the game cannot accept. The message names the cause.

    It is a `ValueError`, and the base of the package's other errors.

    >>> from cruel_widget import Position
    >>> try:
    ...     Position.deal("first")
    ... except CruelError as error:
    ...     print(error)
    'first' is not a deal number: give a whole number, such as 617
    """


class BriefError(CruelError):
    """An error whose message says all that a student needs, so a notebook shows no traceback."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of the traceback."""
        return (str(self)[:1].upper() + str(self)[1:]).splitlines()


class NotationError(CruelError):
    """Text that is no card, move, position or set of rules.

    >>> from cruel_widget import Move
    >>> try:
    ...     Move("9C")
    ... except NotationError as error:
    ...     print(error)
    '9C' is not a move: write 9C-TC, 2H-F or redeal
    """


class IllegalMoveError(CruelError):
    """A well-written move that the rules forbid in this position.

    >>> from cruel_widget import Position
    >>> try:
    ...     Position.deal(1).play("6D-6C")
    ... except IllegalMoveError as error:
    ...     print(error)
    6♦ cannot go on 6♣: piles build down in the same suit
    """


class ReadingWarning(UserWarning):
    """Text was read, but a title or a comment was left out, or a grid may have meant columns.

    >>> import warnings
    >>> from cruel_widget import Position
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     position = Position("HW 2\\nKS")
    >>> print(caught[0].message)
    Read under the rules cruel, with each pile's exposed card last. Left out the title 'HW 2'.
    """
