"""How a game tells the boards that show it what has happened."""

import threading
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from cruel_widget.engine.moves import Move
from cruel_widget.game.record import Maker

LOCK = threading.RLock()
"""Held while any game or board changes, as a click can arrive on another thread than a cell's.

One lock serves them all: boards share games and observe each other, so two could deadlock.
"""


class Change(NamedTuple):
    """An action on a game, and the moves that it made, took back or deleted.

    A "play" without moves is a redeal that changed nothing. "keep main" is the promotion of the
    main line.
    """

    action: Literal[
        "play", "undo", "redo", "restart", "goto", "promote", "keep main", "delete", "comment"
    ]
    moves: tuple[Move, ...] = ()
    by: Maker | Literal["replay"] | None = None
    """Who made the moves of a "play". "replay" marks a "redo" that Replay has made."""


def call_each(calls: Iterable[Callable[[], object]]) -> None:
    """Make every call, then raise the first error, so one bad listener starves no other."""
    errors = []
    for call in calls:
        try:
            call()
        except Exception as error:
            errors.append(error)
    if errors:
        raise errors[0]
