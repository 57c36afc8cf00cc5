"""Running work on an executor, or on this machine's cores where it has processes."""

import concurrent.futures
import math
import os
import pickle
import signal
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import suppress
from itertools import chain, islice
from multiprocessing import active_children
from typing import Any, Generic, TypeVar

from cruel_widget.engine.errors import CruelError

# An executor does not tell how many workers it has.
_IN_FLIGHT_ELSEWHERE = 64

Item = TypeVar("Item")
Result = TypeVar("Result")


class _SentByValue(Generic[Item, Result]):
    """Work that another process can do, though it cannot import a notebook's functions."""

    def __init__(self, work: Callable[[Item], Result]) -> None:
        self._work = work

    def __call__(self, item: Item) -> Result:
        return self._work(item)

    def __reduce__(self) -> tuple[Any, ...]:
        from cloudpickle import dumps

        return pickle.loads, (dumps(self._work),)


def usable_cores() -> int:
    """How many cores this user may keep busy. On a hub that is far fewer than the machine has."""
    # loky counts by affinity and by cgroup. Pyodide lacks it, and has no processes either.
    from loky import cpu_count

    cores: int = cpu_count()
    with suppress(KeyError, ValueError, OverflowError):
        # JupyterHub gives its limit here, as in "0.5".
        if (limit := math.ceil(float(os.environ["CPU_LIMIT"]))) > 0:
            cores = min(cores, limit)
    return cores


def run_in_parallel(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    keep: Callable[[Result], None],
    executor: Executor | None,
) -> None:
    """Call `keep(work(item))` once for each item, in any order. Only a few are taken ahead."""
    remaining = enumerate(items)
    waiting: dict[int, Item] = {}
    futures: dict[Future[Result], int] = {}

    def run_on(pool: Executor, most_in_flight: int) -> None:
        while True:
            for index, item in islice(remaining, most_in_flight - len(futures)):
                waiting[index] = item
                futures[pool.submit(_SentByValue(work), item)] = index
            if not futures:
                return
            # On Windows an interrupt takes effect only once the wait has ended.
            for future in wait(futures, timeout=0.2, return_when=FIRST_COMPLETED).done:
                # Failed work is done again here, where an error can quote a notebook's lines
                # and nothing has to be sent.
                has_failed = isinstance(future.exception(), Exception)
                keep(work(waiting[futures[future]]) if has_failed else future.result())
                del waiting[futures.pop(future)]

    if executor is not None:
        if isinstance(executor, type) or not hasattr(executor, "submit"):
            raise CruelError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
        try:
            return run_on(executor, max(_IN_FLIGHT_ELSEWHERE, 4 * (os.cpu_count() or 1)))
        finally:
            for future in futures:
                future.cancel()
    # In Pyodide and in some sandboxes processes cannot start, so the work is done here instead.
    with suppress(ImportError, NotImplementedError, OSError, BrokenExecutor):
        cores, others = usable_cores(), set(active_children())
        # An interrupt reaches the workers too, but only this process should act on it.
        pool = concurrent.futures.ProcessPoolExecutor(
            cores, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
        )
        try:
            run_on(pool, 4 * cores)
        finally:
            # Only the pool may cancel its futures: otherwise Python 3.11 can print a traceback.
            pool.shutdown(wait=not waiting, cancel_futures=True)
            # A student's player may never return.
            for worker in set(active_children()) - others:
                worker.terminate()
    for _, item in chain(waiting.items(), remaining):
        keep(work(item))
    return None
