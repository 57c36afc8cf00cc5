"""A random player's step with the engine, beside a bare engine on tuples.

python -m benchmarks.engine fails if the engine is the slower.
"""

import sys
from collections.abc import Callable
from random import Random
from time import perf_counter
from typing import Any

from benchmarks.textbook import Piles, as_tuples, gathered_and_cut
from cruel_widget import Position
from scripts.time_limit import time_limit

DEALS, LENGTH, ROUNDS = range(1, 201), 200, 5
Step = tuple[int, int | None] | None
"""From a pile to another, or to a foundation. None is the redeal."""


def bare_moves(piles: Piles) -> list[Step]:
    tops = {pile[-1]: index for index, pile in enumerate(piles) if pile}
    in_play = {card for pile in piles for card in pile}
    moves: list[Step] = []
    for card, index in tops.items():
        if card - 1 not in in_play:
            moves.append((index, None))
        if card + 1 in tops:
            moves.append((index, tops[card + 1]))
    return [*moves, None] if gathered_and_cut(piles) != piles else moves


def bare_play(piles: Piles, move: Step) -> Piles:
    if move is None:
        return gathered_and_cut(piles)
    after, (source, target) = list(piles), move
    after[source] = piles[source][:-1]
    if target is not None:
        after[target] += piles[source][-1:]
    return tuple(after)


def seconds_a_step(
    starts: list[Any], moves_of: Callable[[Any], list[Any]], play: Callable[[Any, Any], Any]
) -> tuple[float, int]:
    """And how many steps there were."""
    choose, steps, started = Random(1).choice, 0, perf_counter()
    for position in starts:
        for _ in range(LENGTH):
            if not (moves := moves_of(position)):
                break
            position, steps = play(position, choose(moves)), steps + 1
    return (perf_counter() - started) / steps, steps


@time_limit("The benchmark", minutes=5)
def main() -> None:
    deals = [Position.deal(deal) for deal in DEALS]
    ours, bare = [], []
    for _ in range(ROUNDS):
        ours.append(seconds_a_step(deals, Position.legal_moves, Position.play))
        bare.append(seconds_a_step(list(map(as_tuples, deals)), bare_moves, bare_play))
    (our_time, our_steps), (bare_time, bare_steps) = min(ours), min(bare)
    ratio = our_time / bare_time
    print(
        f"{our_steps:,} steps: {our_time * 1e6:.1f} against {bare_time * 1e6:.1f} µs: {ratio:.2f}"
    )
    if our_steps != bare_steps or ratio > 1:
        sys.exit("The engine is slower than the baseline, or the two play different games.")


if __name__ == "__main__":
    main()
