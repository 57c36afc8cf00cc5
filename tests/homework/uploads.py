"""Files of answers, and zips and folders of them."""

import shutil
import zipfile
from functools import cache

from cruel_widget import Homework
from cruel_widget.homework.answers_file import Answers, Given, SavedTask, Work, write_answers

WEEK = Homework("week 2", ["easy", "easy", "hard"])
tasks_of = cache(WEEK.tasks)


def answers(name, right, puzzles=None):
    work = [
        Work(SavedTask.of(puzzle), [Given(" ".join(puzzle.solution))] * (number < right))
        for number, puzzle in enumerate(puzzles or tasks_of(name))
    ]
    return write_answers(Answers(name, work, 0, "")).encode()


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def unpacked(path, files):
    shutil.unpack_archive(zipped(path.with_suffix(".zip"), files), path)
    return path
