"""A move's cost against the length of the game: python -m benchmarks.history

Each game is on a board with the panel of moves open. The games take turns, so that all meet the
same machine.
"""

import json
import statistics
import sys
import time

from cruel_widget import CruelWidget, Game
from scripts.time_limit import time_limit

LENGTHS = [100, 1_000, 10_000]
ROUNDS = 300
TARGET = 1.5


def board_after(length: int) -> CruelWidget:
    # This line reaches a position from which play circles for ever.
    game = Game(deal=633, rules="aisleriot")
    game.play("JD-QD 2S-F 3D-4D redeal 2C-F 3C-F redeal")
    while game.move_count < length:
        game.play(game.position.legal_moves()[0])
    return CruelWidget(game, show_moves=True)


@time_limit("The benchmark", minutes=5)
def main() -> None:
    boards = {length: board_after(length) for length in LENGTHS}
    times: dict[int, list[float]] = {length: [] for length in LENGTHS}
    sizes = {}
    for _ in range(ROUNDS):
        for length, board in boards.items():
            move = board.position.legal_moves()[0]
            started = time.perf_counter()
            board.play(move)
            sizes[length] = len(json.dumps(board.get_state("_snapshot")))
            times[length].append(time.perf_counter() - started)
            board.game.delete()
    ratios = []
    for length in LENGTHS:
        median, shortest = (statistics.median(times[each]) for each in (length, LENGTHS[0]))
        ratios += [median / shortest, sizes[length] / sizes[LENGTHS[0]]]
        print(
            f"{length:6} moves: {median * 1000:.2f} ms ({ratios[-2]:.2f}x), "
            f"{sizes[length]} bytes ({ratios[-1]:.2f}x)"
        )
    if max(ratios) > TARGET:
        sys.exit(f"A move costs over {TARGET} times as much in a long game.")


if __name__ == "__main__":
    main()
