"""Running work on an executor, or on this machine's cores where it has processes."""

import io
import math
import os
import pickle
import random
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager, nullcontext, suppress
from itertools import islice
from multiprocessing import current_process
from typing import Any, Generic, TypeVar

from cruel_widget.surveys.interrupts import interrupt_blocked_in_new_processes, interrupt_delayed

# An executor does not tell how many workers it has.
_MOST_IN_FLIGHT = max(64, 4 * (os.cpu_count() or 1))

Item = TypeVar("Item")
Result = TypeVar("Result")


def _shared_random() -> object:
    """The generator behind the `random` module's functions."""
    return random.seed.__self__  # type: ignore[attr-defined]


class _SentByValue(Generic[Item, Result]):
    """Work that another process can do, though it cannot import a notebook's functions."""

    def __init__(self, work: Callable[[Item], Result]) -> None:
        self._work = work

    def __call__(self, item: Item) -> Result:
        return self._work(item)

    def __reduce__(self) -> tuple[Any, ...]:
        from cloudpickle import Pickler

        class Sender(Pickler):  # type: ignore[misc]
            def reducer_override(self, value: object) -> object:
                # After `from random import choice`, the other process must use its own generator.
                is_shared = value is _shared_random()
                return (_shared_random, ()) if is_shared else super().reducer_override(value)

        Sender(sent := io.BytesIO()).dump(self._work)
        return pickle.loads, (sent.getvalue(),)


@contextmanager
def every_core() -> Iterator[Executor | None]:
    """A process for each core that this user may keep busy. None where no others can start."""
    pool = None
    # Pyodide lacks loky, a sandbox may lack semaphores, and a Pool's worker can have no children.
    with suppress(ImportError, NotImplementedError, OSError):
        import loky

        cores = loky.cpu_count()
        with suppress(KeyError, ValueError, OverflowError):
            # JupyterHub gives its limit here, as in "0.5".
            if (limit := math.ceil(float(os.environ["CPU_LIMIT"]))) > 0:
                cores = min(cores, limit)
        if not current_process().daemon:
            # An interrupt reaches the workers too, but only this process should act on it.
            ignore = signal.SIGINT, signal.SIG_IGN
            pool = loky.ProcessPoolExecutor(cores, initializer=signal.signal, initargs=ignore)
    is_done = False
    try:
        if pool:
            with interrupt_delayed(), interrupt_blocked_in_new_processes():
                # The first job starts every worker.
                pool.submit(int)
        yield pool
        is_done = True
    finally:
        if pool:
            pool.shutdown(kill_workers=not is_done)


def results_of(
    work: Callable[[Item], Result], items: Iterable[Item], executor: Executor, *, is_own: bool
) -> Iterator[Result]:
    """Each item's result, in any order. Only a few items are taken ahead.

    An interrupt takes those back, unless the pool `is_own`, from `every_core`: its shutdown fails
    on a cancelled future.
    """
    remaining, sent = iter(items), _SentByValue(work)
    futures: set[Future[Result]] = set()
    try:
        while True:
            # A caller's pool may fork here, and its workers would keep the delaying handler.
            with interrupt_delayed() if is_own else nullcontext():
                for item in islice(remaining, _MOST_IN_FLIGHT - len(futures)):
                    futures.add(executor.submit(sent, item))
            if not futures:
                return
            with interrupt_delayed():
                # The wait is short, as an interrupt takes effect only after it.
                done, futures = wait(futures, timeout=0.2, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    finally:
        for future in () if is_own else futures:
            future.cancel()
