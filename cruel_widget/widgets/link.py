"""A widget's link to the page. js/link.ts is its other end."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cruel_widget.game.changes import LOCK
from cruel_widget.widgets.messages import read
from cruel_widget.widgets.protocol import Missed, Reply, ReportAgain, ViewHeard, ViewReport, WithId

_RESEND_SECONDS, _LONGEST_RESEND_SECONDS = 0.3, 60


class Link:
    """Counts the views, takes their commands, and sends the state again where it may be lost."""

    def __init__(
        self,
        *,
        send: Callable[[Reply], None],
        send_state: Callable[[], None],
        perform: Callable[[object], Reply | None],
        refresh: Callable[[], None],
        last_view_closed: Callable[[], None],
    ) -> None:
        self._send, self._send_state, self._perform = send, send_state, perform
        self._refresh, self._last_view_closed = refresh, last_view_closed
        self._views: dict[str, int] = {}
        """The number of each view's latest message."""
        self._resend: asyncio.TimerHandle | None = None
        self._revision = 0
        self._last_command: str | None = None

    def receipt(self) -> dict[str, Any]:
        """The link's part of the next snapshot's `Receipt`."""
        self._revision += 1
        return {"revision": self._revision, "lastCommand": self._last_command}

    def receive(self, message: object) -> None:
        """Take a view's report or a command. One that is awaited is answered by a snapshot."""
        revision, is_awaited = self._revision, isinstance(message, dict) and "id" in message
        if is_awaited:
            self._count_message(read(WithId, message)["id"])
        if isinstance(message, dict) and "view" in message:
            self._count_view(read(ViewReport, message))
        elif reply := self._perform(message):
            self._send(reply)
        if is_awaited and self._revision == revision:
            self._refresh()

    def resend_soon(self) -> None:
        """Call after a change from a cell, as thousands of messages from one are partly dropped."""
        if not self._resend:
            self._resend_after(_RESEND_SECONDS)

    def close(self) -> None:
        """Send nothing more."""
        if self._resend:
            self._resend.cancel()
        self._resend = None

    def _resend_after(self, seconds: float) -> None:
        # The event loop runs only after the cell. A slow server may still be dropping messages
        # then, so the views are asked, ever more slowly, until one of them answers.
        def ask() -> None:
            with LOCK:
                if self._views and seconds < _LONGEST_RESEND_SECONDS:
                    self._send(ReportAgain(reportAgain=True))
                    self._resend_after(2 * seconds)
                else:
                    self._send_all()

        with suppress(RuntimeError):
            self._resend = asyncio.get_running_loop().call_later(seconds, ask)

    def _send_all(self) -> None:
        self.close()
        self._send_state()

    def _count_message(self, message_id: str) -> None:
        self._last_command = message_id
        view, _, number = message_id.rpartition(":")
        if view in self._views:
            previous, latest = self._views[view], int(number)
            self._views[view] = latest
            if latest > previous + 1:
                self._send(Missed(missedFrom=view, first=previous + 1, last=latest - 1))

    def _count_view(self, report: ViewReport) -> None:
        if report["isShown"]:
            self._views.setdefault(report["view"], 0)
            # The view may have missed updates, and sends no command until it has this reply.
            self._send_all()
            self._send(ViewHeard(heard=report["view"]))
        else:
            self._views.pop(report["view"], None)
            if not self._views:
                self._last_view_closed()
