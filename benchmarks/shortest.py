"""The shortest win against its targets: python -m benchmarks.shortest

The positions are ones that the search was not tuned on.
"""

import sys
import tracemalloc
from collections.abc import Iterable
from functools import partial
from itertools import count, islice
from statistics import mean, median

from benchmarks.solver import FRESH, UNDECIDED, timed
from cruel_widget import Position, solve
from scripts.time_limit import time_limit

ORDERS = ["cruel", "aisleriot"]


def report(name: str, positions: list[Position], target: float) -> bool:
    """Print the share that is proved, and tell whether it meets the target."""
    short = [timed(partial(solve, each, short=True)) for each in positions]
    runs = [timed(partial(solve, each, shortest=True)) for each in positions]
    share, seconds = mean(found.is_shortest for found, _ in runs), [s for _, s in runs]
    saved = [len(a.moves) - len(b.moves) for (a, _), (b, _) in zip(short, runs, strict=True)]
    ratio = median(seconds) / median(s for _, s in short)
    print(
        f"{name}: {share:.1%} of {len(runs)} proved; {mean(saved):.1f} fewer moves than short; "
        f"median {median(seconds):.2f} s, {ratio:.0f} times its time; worst {max(seconds):.1f} s",
        flush=True,
    )
    return share >= target and min(saved) >= 0


def winnable(positions: Iterable[Position], wanted: int) -> list[Position]:
    return list(islice((each for each in positions if solve(each).verdict == "winnable"), wanted))


def peak_memory(position: Position, shortest: bool) -> int:
    tracemalloc.start()
    found = solve(position, shortest=shortest)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    if found.positions < 500_000:
        sys.exit("That position no longer spends the whole budget, so choose another.")
    return peak


@time_limit("The benchmark", minutes=90)
def main() -> None:
    met = []
    for rules in ORDERS:
        endgames = map(partial(Position.endgame, 32, rules=rules), count(FRESH.start))
        met.append(report(f"32 cards, {rules}", winnable(endgames, 200), 0.98))
        deals = map(partial(Position.deal, rules=rules), FRESH)
        met.append(report(f"whole deals, {rules}", winnable(deals, 50), 0.5))
    ratio = peak_memory(Position.deal(6), True) / peak_memory(UNDECIDED, False)
    print(f"The whole budget takes {ratio:.2f} times the memory of the search for any win.")
    if not all(met) or ratio > 2:
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
