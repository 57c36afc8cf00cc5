"""How many deals can be won."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, get_args

from cruel_widget.engine.moves import REDEAL
from cruel_widget.engine.position import Position
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted
from cruel_widget.explaining.solution import solve
from cruel_widget.solver.budget import DEFAULT_BUDGET, budget_limit
from cruel_widget.solver.solving import Verdict
from cruel_widget.surveys.intervals import wilson
from cruel_widget.surveys.many_deals import Stopped, for_each_deal

if TYPE_CHECKING:
    from concurrent.futures import Executor


class DealResult(NamedTuple):
    """One deal's result. `moves` is the length of the line that was found, if one was."""

    deal: int
    verdict: Verdict
    moves: int | None
    positions: int
    reason: str


class DealWithRedeals(NamedTuple):
    """A `DealResult`, with the line's redeals and a number that no win goes below."""

    deal: int
    verdict: Verdict
    moves: int | None
    positions: int
    reason: str
    redeals: int | None
    lower_bound: int | None
    has_fewest_redeals: bool


@dataclass(frozen=True, repr=False)
class Survey:
    """The result of `survey`, for the deals that it finished.

    Attributes:
        rules: The rules that the deals were played under.
        interrupted: Whether it was stopped before it had finished every deal.

    >>> survey([1, 2, 369], progress=False).counts
    {'winnable': 2, 'lost': 1, 'unknown': 0}
    """

    rules: Rules
    interrupted: bool
    _rows: Sequence[DealResult | DealWithRedeals]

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
        return wilson(self.counts["winnable"], len(self._rows), self.counts["unknown"])

    def records(self) -> list[dict[str, Any]]:
        """List the results, for `pandas.DataFrame` or `csv.DictWriter`.

        Returns:
            A dict for each deal, with `deal`, `verdict`, `moves`, `positions` and `reason`.
            With `fewest_redeals` it also has `redeals`, `lower_bound` and `has_fewest_redeals`.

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
            f"{self._redeals_needed()}"
        )

    def _redeals_needed(self) -> str:
        wins = [row for row in self._rows if isinstance(row, DealWithRedeals) and row.moves]
        proved = Counter(row.redeals or 0 for row in wins if row.has_fewest_redeals)
        lines = [f"{number}: {counted(proved[number], 'deal')}" for number in sorted(proved)]
        if unproved := len(wins) - proved.total():
            lines.append(f"not proved: {counted(unproved, 'deal')}")
        return "\n  ".join(["\nFewest redeals that win:", *lines]) if wins else ""


def survey(
    deals: Iterable[int],
    rules: Rules | str = "cruel",
    *,
    budget: int = DEFAULT_BUDGET,
    fewest_redeals: bool = False,
    executor: "Executor | None" = None,
    progress: bool = True,
) -> Survey:
    """Solve many numbered deals, on every core.

    Args:
        deals: The deals' numbers, such as `range(1, 1001)`.
        rules: The rules.
        budget: About how many positions the search may look at for each deal.
        fewest_redeals: Whether to find the fewest redeals that win each deal too.
        executor: A `concurrent.futures.Executor` to do the work instead. It is left running.
        progress: Whether to show a progress bar.

    Returns:
        A `Survey`, with the counts, the win rate and a record for each deal.

    Raises:
        CruelError: There are no deals or over ten million, or an argument cannot be read.
        KeyboardInterrupt: It was stopped. The error's `partial` is the `Survey` so far.

    >>> survey(range(1, 11), progress=False).win_rate
    1.0
    """
    rules = Rules.parse(rules)
    work = partial(_solve_deal, rules, budget_limit(budget), fewest_redeals)
    try:
        return Survey(rules, False, for_each_deal(work, deals, executor, progress))
    except Stopped as stop:
        stop.partial = Survey(rules, True, stop.partial)
        raise


def _solve_deal(
    rules: Rules, budget: int, fewest_redeals: bool, deal: int
) -> DealResult | DealWithRedeals:
    found = solve(Position.deal(deal, rules), budget=budget, fewest_redeals=fewest_redeals)
    row = DealResult(deal, found.verdict, len(found.moves) or None, found.positions, found.reason)
    if not fewest_redeals:
        return row
    redeals = found.moves.count(REDEAL) if found.moves else None
    return DealWithRedeals(*row, redeals, found.lower_bound, found.has_fewest_redeals)
