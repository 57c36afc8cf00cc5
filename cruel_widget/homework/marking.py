"""Marking the files that a class hands in."""

from collections.abc import Callable
from pathlib import Path

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import FilePath
from cruel_widget.homework.answers_file import SavedTask, load_answers
from cruel_widget.homework.marked_file import TasksFor, mark_file
from cruel_widget.homework.marks import Marks
from cruel_widget.homework.people import people_of
from cruel_widget.homework.submissions import uploads_in
from cruel_widget.tasks.task import Tasks, tasks_in


def mark_folder(folder: FilePath, tasks: Tasks | Callable[[str], Tasks]) -> Marks:
    """Mark the files that students have saved, by replaying each answer against your own tasks.

    Args:
        folder: A folder with its subfolders, the zip from Canvas or Moodle, or one file.
        tasks: Your puzzles, your `PuzzleWidget` or `RedealQuiz`, or a file that one of those
            saved. If each student has other tasks, give a function from a name to the tasks.

    Returns:
        `Marks`, with a row for each student and task. A damaged file is a row that says so.

    Raises:
        CruelError: `tasks` holds no tasks, there is no file, or the zip is damaged or too large.
        OSError: There is no such folder, or the file of tasks cannot be read.

    >>> from cruel_widget import Puzzle, PuzzleWidget
    >>> homework = PuzzleWidget(Puzzle("KH QH"), student="Desk 4", autosave="answers.json")
    >>> homework.play("QH-F KH-F")
    >>> mark_folder(".", homework.puzzles)
    Desk 4 (answers.json): 1 right
    """
    if callable(tasks):
        return mark_submissions(folder, lambda student: _own_tasks(tasks(student)), 0)
    shared = _own_tasks(tasks)
    return mark_submissions(folder, shared, len(shared))


def mark_submissions(source: FilePath, tasks: TasksFor | list[SavedTask], task_count: int) -> Marks:
    """Mark each file, and then total each person."""
    with uploads_in(source) as uploads:
        # Earlier marks may lie in the folder, and they are nobody's work.
        files = [
            mark_file(upload, tasks)
            for upload in uploads
            if upload.submitter or upload.is_notebook or upload.may_hold_answers
        ]
    if not files:
        raise CruelError(f"there is no file to mark in {source}")
    rows = tuple(mark for file in files for mark, _ in file.outcomes)
    return Marks(rows, people_of(files, task_count))


def _own_tasks(source: Tasks) -> list[SavedTask]:
    if isinstance(source, str | Path):
        return [work.task for work in load_answers(source).work]
    return list(map(SavedTask.of, tasks_in(source)))
