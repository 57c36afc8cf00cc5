"""How many deals can be won."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from cruel_widget.engine.deals import deal_number
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted
from cruel_widget.solver.budget import DEFAULT_BUDGET, budget_limit
from cruel_widget.solver.solution import Verdict, solve

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_DEALS = 10_000_000
_LARGEST_BATCH = 25
_Z = NormalDist().inv_cdf(0.975)


class DealResult(NamedTuple):
    """One deal's result. `moves` is the length of the line that was found, if one was."""

    deal: int
    verdict: Verdict
    moves: int | None
    positions: int
    reason: str


@dataclass(frozen=True, repr=False)
class Survey:
    """What `survey` found, for the deals that it finished.

    Attributes:
        rules: The rules that the deals were played under.
        interrupted: Whether it was stopped before it had finished every deal.

    >>> survey([1, 2, 369], progress=False).counts
    {'winnable': 2, 'lost': 1, 'unknown': 0}
    """

    rules: Rules
    interrupted: bool
    _rows: list[DealResult]

    @property
    def counts(self) -> dict[Verdict, int]:
        """How many deals are winnable, lost and unknown."""
        verdicts = [row.verdict for row in self._rows]
        return {verdict: verdicts.count(verdict) for verdict in get_args(Verdict)}

    @property
    def win_rate(self) -> float:
        """The share of the deals that were shown to be winnable."""
        return self.counts["winnable"] / len(self._rows) if self._rows else float("nan")

    @property
    def interval(self) -> tuple[float, float]:
        """95% Wilson bounds: the lower counts each undecided deal as lost, the upper as won."""
        counts, total = self.counts, len(self._rows)
        return _wilson(counts["winnable"], total, -_Z), _wilson(total - counts["lost"], total, _Z)

    def records(self) -> list[dict[str, Any]]:
        """List the results, for `pandas.DataFrame` or `csv.DictWriter`.

        Returns:
            A dict for each deal, with `deal`, `verdict`, `moves`, `positions` and `reason`.

        >>> survey([369], progress=False).records()[0]["verdict"]
        'lost'
        """
        return [row._asdict() for row in self._rows]

    def __repr__(self) -> str:
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in self.counts.items())
        stopped = ", then interrupted" if self.interrupted else ""
        if not self._rows:
            return f"The survey of {self.rules} was interrupted before any deal was finished."
        low, high = self.interval
        at_least = "at least " if self.counts["unknown"] else ""
        return (
            f"{counted(len(self._rows), 'deal')} of {self.rules}{stopped}: {counts}\n"
            f"Win rate {at_least}{self.win_rate:.2%} (95% interval: {low:.2%} to {high:.2%})"
        )


def survey(
    deals: Iterable[int],
    rules: Rules | str = "cruel",
    *,
    budget: int = DEFAULT_BUDGET,
    executor: "Executor | None" = None,
    progress: bool = True,
) -> Survey:
    """Solve many numbered deals, on every core. An interrupt ends it with the results so far.

    Args:
        deals: The deals' numbers, such as `range(1, 1001)`.
        rules: The rules.
        budget: About how many positions the search may look at for each deal.
        executor: A `concurrent.futures.Executor` to do the work instead. It is left running.
        progress: Whether to show a progress bar.

    Returns:
        A `Survey`, with the counts, the win rate and a record for each deal.

    Raises:
        CruelError: There are no deals or over ten million, or an argument cannot be read.

    >>> survey(range(1, 11), progress=False).win_rate
    1.0
    """
    # Imported here, as they would double the time that the package takes to load.
    from tqdm.auto import tqdm

    from cruel_widget.solver.parallel import run_in_parallel

    numbers = _deal_numbers(deals)
    rules = Rules.parse(rules)
    work = partial(_solve_deals, rules=rules, budget=budget_limit(budget))
    size = min(_LARGEST_BATCH, 1 + len(numbers) // 200)
    batches = (numbers[first : first + size] for first in range(0, len(numbers), size))
    rows: dict[int, DealResult] = {}
    # The same bar without tqdm's watchdog thread, which Pyodide cannot start.
    threadless = type("Bar", (tqdm,), {"monitor_interval": 0})
    with threadless(total=len(numbers), unit="deal", disable=not progress) as bar:

        def keep(batch: list[DealResult]) -> None:
            rows.update((row.deal, row) for row in batch)
            bar.update(len(batch))

        with suppress(KeyboardInterrupt):
            run_in_parallel(work, batches, keep, executor)
    return Survey(rules, len(rows) < len(numbers), [rows[n] for n in numbers if n in rows])


def _deal_numbers(deals: Iterable[int]) -> Sequence[int]:
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise CruelError(f"give the deals as numbers, such as range(1, 1001), not {deals!r}")
    # A range can be measured and checked by its ends, so it is never listed.
    given = deals if isinstance(deals, range) else list(islice(deals, MAX_DEALS + 1))
    if given[MAX_DEALS:]:
        raise CruelError(f"a survey takes at most {MAX_DEALS:,} deals")
    if not given:
        raise CruelError("there are no deals to survey")
    if isinstance(given, range):
        for end in (given[0], given[-1]):
            deal_number(end)
        return given
    return list(dict.fromkeys(map(deal_number, given)))


def _solve_deals(numbers: Sequence[int], rules: Rules, budget: int) -> list[DealResult]:
    solutions = (solve(Position.deal(number, rules), budget=budget) for number in numbers)
    return [
        DealResult(number, found.verdict, len(found.moves) or None, found.positions, found.reason)
        for number, found in zip(numbers, solutions, strict=True)
    ]


def _wilson(wins: int, total: int, z: float) -> float:
    margin = z * sqrt((wins * (total - wins) / total if total else 0) + z * z / 4)
    return min(1.0, max(0.0, (wins + z * z / 2 + margin) / (total + z * z)))
