"""Marking the files that a class hands in."""

from collections.abc import Callable
from pathlib import Path

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.game.files import FilePath
from cruel_widget.homework.answers_file import SavedTask, load_answers
from cruel_widget.homework.layouts import LAYOUTS, layout_of
from cruel_widget.homework.marked_file import MarkedFile, TasksFor, mark_file
from cruel_widget.homework.marks import Marks
from cruel_widget.homework.people import people_of
from cruel_widget.homework.submissions import uploads_in
from cruel_widget.tasks.task import Tasks, tasks_in


def mark_folder(
    folder: FilePath, tasks: Tasks | Callable[[str], Tasks], *, layout: str | None = None
) -> Marks:
    """Mark the files that students have saved, by replaying each answer against your own tasks.

    Args:
        folder: A folder with its subfolders, the zip from a course platform, or one file.
        tasks: Your puzzles, your `PuzzleWidget` or `RedealQuiz`, or a file that one of those
            saved. If each student has other tasks, give a function from a name to the tasks.
        layout: How the paths name each student: `"canvas"`, `"moodle"`, `"blackboard"`,
            `"brightspace"`, `"nbgrader"` or `"plain"`. By default, the one that fits the upload.

    Returns:
        `Marks`, with a row for each student and task. A damaged file is a row that says so.

    Raises:
        CruelError: `tasks` holds no tasks, there is no file, no file has the layout that
            is asked for, the zip is damaged or too large, or every file holds a quiz where the
            tasks are puzzles, or the reverse.
        OSError: There is no such folder, or the file of tasks cannot be read.

    >>> from cruel_widget import Puzzle, PuzzleWidget
    >>> homework = PuzzleWidget(Puzzle("KH QH"), student="Desk 4", autosave="answers.json")
    >>> homework.play("QH-F KH-F")
    >>> mark_folder(".", homework.puzzles)
    Layout: plain
    Desk 4 (answers.json): 1 right
    """
    if callable(tasks):
        return mark_submissions(folder, lambda student: _own_tasks(tasks(student)), 0, layout)
    shared = _own_tasks(tasks)
    return mark_submissions(folder, shared, len(shared), layout)


def mark_submissions(
    source: FilePath, tasks: TasksFor | list[SavedTask], task_count: int, layout: str | None
) -> Marks:
    """Mark each file, and then total each person."""
    if layout not in (None, *LAYOUTS):
        raise CruelError(f"{quoted(layout)} is no layout: give one of {', '.join(LAYOUTS)}")
    with uploads_in(source) as uploads:
        files = [mark_file(upload, tasks) for upload in uploads]
        layout, submitters = layout_of(files, layout)
    _check_kind(files)
    if not (people := people_of(files, submitters, task_count)):
        raise CruelError(f"there is no file to mark in {source}")
    return Marks(tuple(mark for file in files for mark, _ in file.outcomes), people, layout)


def _check_kind(files: list[MarkedFile]) -> None:
    """Refuse to give a whole class 0 because a quiz is marked as puzzles, or the reverse."""
    held = {file.is_quiz for file in files if file.is_read}
    asked = {task.is_question for file in files for task in file.tasks}
    if (held, asked) == ({True}, {False}):
        raise CruelError(
            "every file holds a quiz, but puzzles were asked for: "
            "add quiz=True to Homework or --quiz to the command, or give mark_folder the quiz"
        )
    if (held, asked) == ({False}, {True}):
        raise CruelError(
            "every file holds puzzles, but a quiz was asked for: "
            "remove quiz=True from Homework or --quiz from the command, "
            "or give mark_folder the puzzles"
        )


def _own_tasks(source: Tasks) -> list[SavedTask]:
    if isinstance(source, str | Path):
        return [work.task for work in load_answers(source).work]
    return list(map(SavedTask.of, tasks_in(source)))
