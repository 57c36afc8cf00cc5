"""Tries a failed autosave again, without waiting for another move."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from cruel_widget.game.changes import LOCK

_FIRST_SECONDS, _LONGEST_SECONDS = 0.5, 60


class Retry:
    """A timer that waits twice as long after each failure in a row."""

    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        self._seconds = _FIRST_SECONDS

    def later(self, save: Callable[[], None]) -> None:
        """Call `save` after a while. Outside a kernel there is no event loop, and so no retry."""

        def again() -> None:
            with LOCK:
                self._timer, self._seconds = None, min(2 * self._seconds, _LONGEST_SECONDS)
                save()

        if not self._timer:
            with suppress(RuntimeError):
                self._timer = asyncio.get_running_loop().call_later(self._seconds, again)

    def stop(self) -> None:
        """Call after a save has succeeded."""
        if self._timer:
            self._timer.cancel()
        self._timer, self._seconds = None, _FIRST_SECONDS
