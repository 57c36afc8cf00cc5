"""Keeps an interrupt out of a pool's own code, which it could leave locked or half started."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def interrupt_delayed() -> Iterator[None]:
    """An interrupt takes effect only at the end of this block, so the block must be short."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    frames: list[FrameType | None] = []
    signal.signal(signal.SIGINT, lambda _, frame: frames.append(frame))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if frames:
            handler(signal.SIGINT, frames[0])


@contextmanager
def interrupt_blocked_in_new_processes() -> Iterator[None]:
    """A process that starts in this block gets no interrupts. On Windows this does nothing."""
    if os.name != "posix":
        yield
        return
    # Imported here, as Pyodide cannot load it.
    from multiprocessing import resource_tracker

    # The first worker would start the tracker, and starting it unblocks the signal.
    resource_tracker.ensure_running()
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)
