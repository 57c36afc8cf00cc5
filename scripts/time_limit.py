"""A time limit for tests and benchmarks, whose traceback shows the line that was waiting."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from faulthandler import cancel_dump_traceback_later, dump_traceback_later


class OutOfTime(BaseException):
    """Not an `Exception`, so that the code that is being tested does not catch it."""


@contextmanager
def time_limit(what: str, *, minutes: float) -> Iterator[None]:
    """Raise `OutOfTime` each time so many minutes have passed, as clearing up may hang too."""
    if sys.platform == "win32":
        # Windows has no alarm signal. This prints the traceback, and ends the process.
        dump_traceback_later(60 * minutes, exit=True, file=sys.__stderr__ or sys.stderr)
        try:
            yield
        finally:
            cancel_dump_traceback_later()
        return

    def expire(*_: object) -> None:
        error = OutOfTime(f"{what} took over {minutes:g} minutes, and was at the line above")
        # Playwright waits in a greenlet of its own, which an error there would end for good.
        greenlet = sys.modules.get("greenlet")
        if greenlet and (caller := greenlet.getcurrent().parent):
            caller.throw(error)
        else:
            raise error

    handler = signal.signal(signal.SIGALRM, expire)
    timer = signal.setitimer(signal.ITIMER_REAL, 60 * minutes, 60 * minutes)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
