"""What `compare_players` costs, and how well its players do: python -m benchmarks.players"""

import sys
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks.solver import FRESH, timed
from cruel_widget import Position, compare_players
from cruel_widget.course.players import (
    greedy_player,
    look_ahead_player,
    preview_player,
    reserve_player,
)
from scripts.time_limit import time_limit


def bare_loop() -> None:
    for deal in FRESH:
        position = Position.deal(deal)
        while moves := position.legal_moves():
            position = position.play(greedy_player(position, moves))


def ratio_to_bare(work: Callable[[], object]) -> float:
    """Each run is divided by a bare loop timed just after it, as a machine's speed drifts."""
    return median(timed(work)[1] / timed(bare_loop)[1] for _ in range(21))


@time_limit("The benchmark", minutes=10)
def main() -> None:
    greedy = partial(compare_players, {"greedy": greedy_player}, FRESH, progress=False)
    ratios = {
        "a race": ratio_to_bare(partial(greedy, ceiling=False)),
        "with the ceiling": ratio_to_bare(greedy),
    }
    for name, ratio in ratios.items():
        print(f"{name}: {ratio:.2f} times the bare loop")
    players = {"greedy": greedy_player, "look ahead": look_ahead_player, "reserve": reserve_player}
    players["five rules"] = preview_player
    print(race := compare_players(players, range(500_001, 502_001), progress=False))
    if race.summary()[2]["win_rate"] < 0.45 or race.summary()[3]["win_rate"] < 0.67:
        sys.exit("Missed: the four rules win at least 45%, and the five rules 67%")
    if ratios["a race"] > 1.3:
        sys.exit("Missed: at most 1.3 times the bare loop")


if __name__ == "__main__":
    main()
