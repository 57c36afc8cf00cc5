"""The fewest redeals that win a deal: python -m benchmarks.redeals [speed | distribution | most]

With no argument it measures the speed, and fails if a target is missed.
"""

import statistics
import sys
from functools import partial
from itertools import count, islice

from benchmarks.solver import FRESH, timed
from cruel_widget import Position, solve, survey
from cruel_widget.solver.budget import DEFAULT_BUDGET
from scripts.time_limit import time_limit

BUDGETS = [5_000, 20_000, 100_000, DEFAULT_BUDGET, 20_000_000]


def by_looping(deal: int) -> int:
    """The baseline: solve under no redeals, then 1, then 2, until the deal is won."""
    rules = (f"cruel, {limit} redeals" for limit in count())
    return next(n for n, each in enumerate(rules) if solve(Position.deal(deal, each)).moves)


def speed() -> None:
    deals = list(islice((deal for deal in FRESH if solve(Position.deal(deal)).moves), 100))
    ours = [timed(partial(solve, Position.deal(deal), fewest_redeals=True)) for deal in deals]
    loop = [timed(partial(by_looping, deal)) for deal in deals]
    proved = statistics.mean(found.has_fewest_redeals for found, _ in ours)
    our_time, loop_time = (statistics.median(s for _, s in runs) for runs in (ours, loop))
    print(
        f"{len(deals)} winnable deals: {proved:.0%} proved, worst {max(s for _, s in ours):.1f} s, "
        f"median {our_time:.3f} s, {our_time / loop_time:.2f} of the loop's {loop_time:.2f} s"
    )
    pairs = zip(ours, loop, strict=True)
    if any((found.lower_bound or 0) > redeals for (found, _), (redeals, _) in pairs):
        sys.exit("Missed: the loop has won a deal with fewer redeals than were proved needed")
    if proved < 0.95 or our_time > loop_time / 2:
        sys.exit("Missed: 95% proved, in half of the loop's time")


def distribution() -> None:
    print(survey(range(500_001, 502_001), fewest_redeals=True))


def most() -> None:
    """A deal is searched again, with a larger budget, only while it may be among the worst."""
    deals, worst = list(range(1, 32_000)), 0
    for budget in BUDGETS:
        result = survey(deals, budget=budget, fewest_redeals=True, progress=False)
        rows = [row for row in result.records() if row["verdict"] != "lost"]
        worst = max([worst, *(row["lower_bound"] or 0 for row in rows)])
        rows = [row for row in rows if row["redeals"] is None or row["redeals"] >= worst]
        deals = [row["deal"] for row in rows]
        print(f"Budget {budget:,}: a deal needs {worst}, and {len(deals):,} may", flush=True)
    for row in rows:
        print(f"Deal {row['deal']}: {row['reason']}")


@time_limit("The benchmark", minutes=120)
def main() -> None:
    parts = {"speed": speed, "distribution": distribution, "most": most}
    for name in sys.argv[1:] or ["speed"]:
        parts[name]()


if __name__ == "__main__":
    main()
