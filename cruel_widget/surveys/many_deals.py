"""The same work on many numbered deals, in batches and with a progress bar."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from cruel_widget.engine.deals import deal_number
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.words import counted

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_DEALS = 10_000_000
_LARGEST_BATCH = 25

Row = TypeVar("Row")


class Stopped(KeyboardInterrupt):
    """An interrupt of work on many deals. `partial` is the result so far."""

    partial: Any = None

    def _render_traceback_(self) -> list[str]:
        """IPython shows this line in place of the traceback."""
        return [f"{self} sys.last_value.partial has the result so far."]


def for_each_deal(
    work: Callable[[int], Row],
    deals: Iterable[int],
    executor: "Executor | None",
    progress: bool,
    *,
    on_every_core: bool = True,
) -> list[Row]:
    """The results in the deals' order. An interrupt raises `Stopped`, with those so far.

    Without an executor, `on_every_core` chooses between other processes and this one.
    """
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise CruelError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
    numbers = _deal_numbers(deals)
    size = min(_LARGEST_BATCH, 1 + len(numbers) // 200)
    batches = (numbers[first : first + size] for first in range(0, len(numbers), size))
    rows: dict[int, Row] = {}
    try:
        # Imported here, as they would double the time that the package takes to load.
        from tqdm.auto import tqdm

        from cruel_widget.surveys.parallel import every_core, results_of

        # The same bar without tqdm's watchdog thread, which Pyodide cannot start.
        threadless = type("Bar", (tqdm,), {"monitor_interval": 0})
        with (
            threadless(total=len(numbers), unit="deal", disable=not progress) as bar,
            every_core() if on_every_core and executor is None else nullcontext(executor) as pool,
        ):
            done: Iterable[dict[int, Row]] = ({number: work(number)} for number in numbers)
            if pool is not None:
                done = results_of(partial(_do_batch, work), batches, pool, is_own=not executor)
            for batch in done:
                rows.update(batch)
                bar.update(len(batch))
    except KeyboardInterrupt:
        stop = Stopped(f"Stopped after {len(rows):,} of {counted(len(numbers), 'deal')}.")
        stop.partial = [rows[number] for number in numbers if number in rows]
        raise stop from None
    return [rows[number] for number in numbers]


def _do_batch(work: Callable[[int], Row], numbers: Sequence[int]) -> dict[int, Row]:
    return {number: work(number) for number in numbers}


def _deal_numbers(deals: Iterable[int]) -> Sequence[int]:
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise CruelError(f"give the deals as numbers, such as range(1, 1001), not {deals!r}")
    # A range can be measured and checked by its ends, so it is never listed.
    given = deals if isinstance(deals, range) else list(islice(deals, MAX_DEALS + 1))
    if given[MAX_DEALS:]:
        raise CruelError(f"give at most {MAX_DEALS:,} deals")
    if not given:
        raise CruelError("there are no deals: give their numbers, such as range(1, 1001)")
    if isinstance(given, range):
        for end in (given[0], given[-1]):
            deal_number(end)
        return given
    return list(dict.fromkeys(map(deal_number, given)))
