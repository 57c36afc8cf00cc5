"""A board's cost against its number of saved games: python -m benchmarks.saved_games

Every game is played to its end by the four reserve rules. The two boards take turns, so that both
meet the same machine.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cruel_widget import CruelWidget, Game, autoplay
from cruel_widget.course.players import reserve_player
from scripts.time_limit import time_limit

FEW, MANY = 10, 1_000
ROUNDS = 30
OPENING_TARGET, PLAYING_TARGET = 0.1, 1.5


def seconds_for(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def autosave_with(count: int, folder: Path) -> Path:
    board = CruelWidget(deal=1, autosave=folder / f"{count}.json")
    for deal in range(1, count + 1):
        board.play(autoplay(reserve_player, deal).moves)
        board.new_game(deal + 1)
    board.close()
    return folder / f"{count}.json"


def opening_ratio(file: Path) -> float:
    games = list(Path(f"{file}.games").iterdir())
    replaying = seconds_for(lambda: [Game.load(each) for each in games])
    opening = statistics.median(
        seconds_for(lambda: CruelWidget(deal=1, autosave=file).close()) for _ in range(5)
    )
    print(f"{len(games)} games open in {opening:.2f} s, and replay in {replaying:.2f} s", end=" ")
    print(f"({opening / replaying:.3f}x)")
    return opening / replaying


def playing_ratios(files: dict[int, Path]) -> list[float]:
    boards = {count: CruelWidget(deal=1, autosave=file) for count, file in files.items()}
    times: dict[str, dict[int, list[float]]] = {
        name: {FEW: [], MANY: []} for name in ("A new game", "A move")
    }
    for deal in range(2 * MANY, 2 * MANY + ROUNDS):
        for count, board in boards.items():
            times["A new game"][count].append(seconds_for(partial(board.new_game, deal)))
            for move in autoplay(reserve_player, deal).moves[:5]:
                times["A move"][count].append(seconds_for(partial(board.play, move)))
    ratios = []
    for name, by_count in times.items():
        few, many = (statistics.median(by_count[count]) for count in (FEW, MANY))
        ratios.append(many / few)
        print(f"{name}: {many * 1000:.2f} ms with {MANY} games ({many / few:.2f}x that with {FEW})")
    return ratios


@time_limit("The benchmark", minutes=10)
def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = {count: autosave_with(count, Path(folder)) for count in (FEW, MANY)}
        opening, playing = opening_ratio(files[MANY]), playing_ratios(files)
    if opening > OPENING_TARGET or max(playing) > PLAYING_TARGET:
        sys.exit(f"The limits are {OPENING_TARGET}x to open, and {PLAYING_TARGET}x to play.")


if __name__ == "__main__":
    main()
