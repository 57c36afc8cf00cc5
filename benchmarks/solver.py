"""The solver against its targets: python -m benchmarks.solver

The deals are ones that the search was not tuned on. It exits with the targets that were missed.
"""

import csv
import statistics
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from benchmarks.textbook import textbook_verdict
from cruel_widget import Position, solve
from scripts.environment import ROOT
from scripts.time_limit import time_limit

FRESH = range(500_001, 501_001)
DECIDED = {
    "cruel": 0.995,
    "cruel, when-stuck": 1,
    "aisleriot": 0.97,
    "aisleriot, when-stuck": 1,
}
RELATIVES = ["perseverance", "bakers-dozen", "la-belle-lucie"]
UNDECIDED = Position.deal(2554, "aisleriot")

T = TypeVar("T")
Findings = Iterator[tuple[str, bool]]


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def fresh_deals() -> Findings:
    # The textbook search knows only Cruel's own rules, so all four are held against that time.
    textbook = [timed(partial(textbook_verdict, Position.deal(n), 100_000)) for n in FRESH[:100]]
    baseline = statistics.mean(seconds for _, seconds in textbook)
    for rules, target in DECIDED.items():
        runs = [timed(partial(solve, Position.deal(deal, rules))) for deal in FRESH]
        decided = statistics.mean(found.verdict != "unknown" for found, _ in runs)
        median, worst = (pick([s for _, s in runs]) for pick in (statistics.median, max))
        said = f"{rules}: {decided:.1%} decided, median {median * 1000:.1f} ms, worst {worst:.2f} s"
        said += f"; the median is {median / baseline:.1%} of the textbook's mean"
        yield said, decided >= target and median < 0.1 * baseline


def relatives() -> Findings:
    for rules in RELATIVES:
        runs = [timed(partial(solve, Position.deal(deal, rules))) for deal in FRESH]
        counts = Counter("shuffle" if found.needs_shuffle else found.verdict for found, _ in runs)
        median, worst = (pick([s for _, s in runs]) for pick in (statistics.median, max))
        said = f"{rules}: {dict(counts)}, median {median * 1000:.0f} ms, worst {worst:.1f} s"
        yield said, counts["unknown"] <= 0.05 * len(runs)


def against_the_textbook() -> Findings:
    deals, budget = [Position.deal(deal) for deal in FRESH[:100]], 100_000
    ours, our_time = timed(lambda: [solve(deal, budget=budget).verdict for deal in deals])
    theirs, their_time = timed(lambda: [textbook_verdict(deal, budget) for deal in deals])
    agree = all(a == b or "unknown" in (a, b) for a, b in zip(ours, theirs, strict=True))
    said = (
        f"100 deals: {our_time:.2f} s and {ours.count('unknown')} undecided; the textbook takes "
        f"{their_time:.1f} s and leaves {theirs.count('unknown')}: {their_time / our_time:.0f}x"
    )
    yield said, agree and their_time >= 10 * our_time


def against_the_reference() -> Findings:
    with (ROOT / "tests/data/verdicts.tsv").open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    pairs = [
        (solve(Position.deal(int(deal), rules)).verdict, verdict)
        for deal, *verdicts in rows
        for rules, verdict in zip(DECIDED, verdicts, strict=True)
    ]
    wrong = sum({ours, theirs} == {"winnable", "lost"} for ours, theirs in pairs)
    ours, theirs = (column.count("unknown") for column in zip(*pairs, strict=True))
    said = f"{len(pairs)} reference verdicts: {wrong} disagree; {ours} undecided, against {theirs}"
    yield said, not wrong


def short_lines() -> Findings:
    medians = []
    for short in (False, True):
        runs = [timed(partial(solve, Position.deal(deal), short=short)) for deal in range(1, 301)]
        medians.append(statistics.median(len(found.moves) for found, _ in runs if found.moves))
    seconds = statistics.median(seconds for _, seconds in runs)
    said = f"median line: {medians[0]:g} moves; {medians[1]:g} with short=True, in {seconds:.3f} s"
    yield said, medians[1] <= 62


def whole_budget() -> Findings:
    found, seconds = timed(partial(solve, UNDECIDED))
    tracemalloc.start()
    solve(UNDECIDED)
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    said = f"the whole default budget: {seconds:.1f} s and {megabytes:.0f} MB"
    yield said, found.verdict == "unknown" and megabytes < 300


@time_limit("The benchmark", minutes=30)
def main() -> None:
    missed = []
    for part in (
        fresh_deals,
        relatives,
        against_the_textbook,
        against_the_reference,
        short_lines,
        whole_budget,
    ):
        for said, is_met in part():
            print(said, flush=True)
            missed += [] if is_met else [said]
    if missed:
        sys.exit("\n".join(["Missed:", *missed]))


if __name__ == "__main__":
    main()
