"""How the time to mark a Canvas zip grows with the class, beside making the class's tasks."""

import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from cruel_widget import Homework
from cruel_widget.homework.answers_file import Answers, Given, SavedTask, Work, write_answers
from scripts.time_limit import time_limit

WEEK = Homework("week 2", ["easy", "easy", "hard"])
SIZES = 250, 1_000
LARGEST_GROWTH = 1.3


def write_class(path: Path, size: int) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(size):
            name = f"Desk {number}"
            work = [Work(SavedTask.of(t), [Given(" ".join(t.solution))]) for t in WEEK.tasks(name)]
            text = write_answers(Answers(name, work, 0, ""))
            archive.writestr(f"desk{number}_{10_000 + number}_1_answers.json", text)


@time_limit("The benchmark", minutes=10)
def main() -> None:
    each = []
    for size in SIZES:
        with TemporaryDirectory() as folder:
            started = perf_counter()
            write_class(path := Path(folder, "class.zip"), size)
            written = perf_counter()
            right = sum(total["right"] for total in WEEK.mark(path).totals())
            seconds = perf_counter() - written
        each.append(seconds / size)
        print(
            f"{size} students, {right} right: {seconds:.1f} s, "
            f"{seconds / (written - started):.2f} times as long as making their files, "
            f"{each[-1] / each[0]:.2f} times the smallest class's time for each student"
        )
    if each[-1] > LARGEST_GROWTH * each[0]:
        sys.exit("Marking grows faster than the class.")


if __name__ == "__main__":
    main()
