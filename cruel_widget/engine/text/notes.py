"""Tells how a text was read, in the same words on the board and in Python."""

import inspect
import warnings
from collections.abc import Sequence
from itertools import takewhile
from traceback import walk_stack

from cruel_widget.engine.errors import ReadingWarning
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import Line, quoted

_MOST_QUOTED = 5


def doubts(left_out: Sequence[Line], noun: str = "title") -> str:
    """A sentence on the lines that were left out. An underline is not worth one."""
    said = [quoted(text.strip()) for _, text in left_out if any(map(str.isalnum, text))]
    listed = ", ".join(said[:_MOST_QUOTED]) + (" and more" if said[_MOST_QUOTED:] else "")
    return f"Left out the {noun}{'s' if said[1:] else ''} {listed}." if said else ""


def how_it_was_read(rules: Rules, doubt: str, *, has_piles: bool) -> str:
    """The rules and the order of a pile's cards, and then whatever was in doubt."""
    order = ", with each pile's exposed card last" if has_piles else ""
    return f"Read under the rules {rules}{order}. {doubt}".strip()


def warn_of(rules: Rules, doubt: str, *, has_piles: bool) -> None:
    """If anything was in doubt, warn at the user's own line."""
    if doubt:
        stack = (
            frame.f_globals.get("__name__", "") for frame, _ in walk_stack(inspect.currentframe())
        )
        own = takewhile(lambda name: name.startswith(("cruel_widget.", "traitlets.")), stack)
        note = how_it_was_read(rules, doubt, has_piles=has_piles)
        warnings.warn(note, ReadingWarning, stacklevel=len(list(own)) + 1)
