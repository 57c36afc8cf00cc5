"""How many fatal moves get a card, and what that costs: python -m benchmarks.reasons"""

import sys
from functools import partial
from statistics import median

from benchmarks.solver import FRESH, timed
from cruel_widget import Game, autoplay, review
from cruel_widget.course.players import greedy_player, random_player
from cruel_widget.solver.budget import finish
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.review import Review, reviewing
from scripts.time_limit import time_limit

DEALS = FRESH[:250]
LEAST_SHARE, LARGEST_RATIO = 0.85, 2


def without_a_reason(game: Game) -> Review:
    return finish(reviewing(game.start, game.moves, SolverCache(), is_own=True))


@time_limit("The benchmark", minutes=20)
def main() -> None:
    is_missed = False
    for rules in ("cruel", "aisleriot"):
        lengths, with_it, without = [], [], []
        for player in (greedy_player, random_player):
            for game in (autoplay(player, deal, rules) for deal in DEALS):
                found, seconds = timed(partial(review, game))
                if found.why:
                    lengths.append(len(found.why.line))
                    with_it.append(seconds)
                    without.append(timed(partial(without_a_reason, game))[1])
        named = [length for length in lengths if length]
        share, ratio = len(named) / len(lengths), median(with_it) / median(without)
        print(
            f"{rules}: {len(named)} of {len(lengths)} fatal moves get a card ({share:.1%}), "
            f"{sum(length <= 3 for length in named) / len(named):.0%} by a line of up to 3 moves. "
            f"A review takes a median of {1000 * median(with_it):.0f} ms, "
            f"{ratio:.2f} times one without its reason."
        )
        is_missed |= share < LEAST_SHARE or ratio > LARGEST_RATIO
    if is_missed:
        sys.exit(f"Missed: a card for {LEAST_SHARE:.0%}, in at most {LARGEST_RATIO} times the time")


if __name__ == "__main__":
    main()
