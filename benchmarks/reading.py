"""The reader's time against the length of awkward texts: python -m benchmarks.reading"""

import sys
import timeit
from contextlib import suppress

from cruel_widget import CruelError, Rules
from cruel_widget.game.pasted import read_pasted
from scripts.time_limit import time_limit

SHORT, LONG = 9_000, 90_000
TARGET = 2.0
PIECES = [
    *[" ", "\t", ",", '"', "\n", "> ", "`", "#", "/", "|", "-", "1", "1 ", "1,", "KS ", "KS\n"],
    *["KS\t\t", "9 of ", "Pile 1 ", "rules: ", "rules: a. ", "title\n", "word ", "2H-F ", ": \n"],
    *["Deal 1 ", "Moves: ", "no redeal ", "Perseverance ", "KS   KS "],
]
FRAMES = ["{}", "Title {}x\nKS", "KS {}x\nKS", "1,2\n{}x", "KS # {}x"]


def seconds(text: str) -> float:
    def read() -> None:
        with suppress(CruelError):
            read_pasted(text, Rules())

    return min(timeit.repeat(read, number=1, repeat=3))


@time_limit("The benchmark", minutes=20)
def main() -> None:
    growth = {}
    for piece in PIECES:
        for frame in FRAMES:
            short, long = (seconds(frame.format(piece * (n // len(piece)))) for n in (SHORT, LONG))
            growth[frame.format(piece)] = long / short / (LONG / SHORT), long
    for text, (ratio, long) in sorted(growth.items(), key=lambda item: item[1])[-3:]:
        print(f"{text!r:28} {ratio:.2f}x the time for each character, {long:.3f} s in all")
    if max(growth.values())[0] > TARGET:
        sys.exit(f"A character costs over {TARGET} times as much in a text ten times as long.")


if __name__ == "__main__":
    main()
