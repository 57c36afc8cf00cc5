"""What `compare_players` costs, and how well its players do: python -m benchmarks.players"""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.solver import FRESH, timed
from cruel_widget import Position, compare_players
from cruel_widget.course.players import greedy_player, look_ahead_player
from scripts.time_limit import time_limit


def bare_loop() -> None:
    for deal in FRESH:
        position = Position.deal(deal)
        while moves := position.legal_moves():
            position = position.play(greedy_player(position, moves))


@time_limit("The benchmark", minutes=10)
def main() -> None:
    greedy = partial(compare_players, {"greedy": greedy_player}, FRESH, progress=False)
    with ThreadPoolExecutor(1) as one_core:
        works: dict[str, Callable[[], object]] = {
            "bare": bare_loop,
            "on one core": partial(greedy, executor=one_core, ceiling=False),
            "on every core": partial(greedy, ceiling=False),
            "with the ceiling, on every core": greedy,
        }
        rounds = [[timed(work)[1] for work in works.values()] for _ in range(5)]
    best = dict(zip(works, map(min, *rounds), strict=True))
    bare = best.pop("bare")
    for name, seconds in best.items():
        print(f"{name}: {seconds / bare:.2f} times the bare loop's {bare:.2f} s")
    players = {"greedy": greedy_player, "look ahead": look_ahead_player}
    print(compare_players(players, range(500_001, 502_001), progress=False))
    if best["on one core"] > 1.3 * bare:
        sys.exit("Missed: at most 1.3 times the bare loop")


if __name__ == "__main__":
    main()
