"""How long a puzzle takes to generate, beside a brute-force search that only solves it."""

from statistics import median
from time import perf_counter

from cruel_widget import Position, Puzzle
from cruel_widget.tasks.generated import MOVES_AT
from scripts.time_limit import time_limit

SEEDS = range(200)


def count_lines(position: Position, length: int) -> int:
    """The baseline: it plays every line of this length once, with the engine."""
    if not length:
        return 1
    return sum(count_lines(position.play(move), length - 1) for move in position.legal_moves())


@time_limit("The benchmark", minutes=10)
def main() -> None:
    for level, within in MOVES_AT.items():
        ours, baseline = [], []
        for seed in SEEDS:
            started = perf_counter()
            puzzle = Puzzle.generate(level, seed)
            made = perf_counter()
            count_lines(puzzle.position, within)
            ours.append(made - started)
            baseline.append(perf_counter() - made)
        ratio = median(ours) / median(baseline)
        print(f"{level}: median {1000 * median(ours):.1f} ms, {ratio:.1f} times the baseline")


if __name__ == "__main__":
    main()
