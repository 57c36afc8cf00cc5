"""Marking the files that a class hands in."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.text.cleaning import printable
from cruel_widget.engine.words import sentence
from cruel_widget.game.files import FilePath, read_whole, write_whole
from cruel_widget.teaching.answers import Task, Tasks, Work, load_answers, read_answers, tasks_in
from cruel_widget.teaching.feedback import Feedback, check_line, solves
from cruel_widget.teaching.goals import Goal
from cruel_widget.teaching.marking import mark, result
from cruel_widget.teaching.questions import Question

Status = Literal["right", "wrong", "not tried", "other task", "no tasks", "damaged"]

# What a spreadsheet would take for a formula, a number or a date.
_NOT_TAKEN_AS_TEXT = re.compile(r"\s*(?:[=+\-@]|[\d.,:/%eE -]*\d[%\s]*$|(?:true|false)$)", re.I)

# Earlier marks, the notebooks beside the answers, and what Windows hides in a folder.
_SKIPPED_ENDINGS = (".csv", ".ipynb", "desktop.ini", "thumbs.db")


class Row(NamedTuple):
    """One student's mark for one task. A file that cannot be marked has one row, with no task."""

    student: str
    file: str
    task: int | None
    status: Status
    correct: bool = False
    attempts: int = 0
    hint: bool = False
    answer: str = ""
    reason: str = ""


@dataclass(frozen=True, repr=False)
class Marks:
    """What `mark_folder` found. It shows as a line for each file.

    Attributes:
        rows: A named tuple for each student and task, with the same fields as `records()`.

    >>> from cruel_widget import Puzzle, PuzzleWidget
    >>> PuzzleWidget(Puzzle("KH QH")).save("desk-4.json")
    >>> mark_folder(".", [Puzzle("KH QH")]).rows[0].status
    'not tried'
    """

    rows: tuple[Row, ...]

    def records(self) -> list[dict[str, Any]]:
        """List the marks, for `pandas.DataFrame`.

        Returns:
            A dict for each student and task, with `student`, `file`, `task`, `status`, `correct`,
            `attempts`, `hint`, `answer` and `reason`.

        >>> Marks(()).records()
        []
        """
        return [row._asdict() for row in self.rows]

    def save(self, path: FilePath) -> None:
        """Write the marks as CSV, in which a spreadsheet takes every name as text.

        Args:
            path: The file's name.

        Raises:
            OSError: The file cannot be written.

        >>> Marks(()).save("marks.csv")
        """
        # Without the byte-order mark, Excel would garble accents and suits.
        write_whole(path, f"\ufeff{as_csv(self)}")

    def __repr__(self) -> str:
        files: dict[tuple[str, str], list[Row]] = {}
        for row in self.rows:
            files.setdefault((row.student, row.file), []).append(row)
        lines = []
        for (student, file), rows in files.items():
            counts = Counter(row.status for row in rows).items()
            said = ", ".join(f"{count} {status}" for status, count in counts)
            lines.append(f"{student} ({file}): {said if rows[0].task else rows[0].reason}")
        return "\n".join(map(printable, lines))


def mark_folder(folder: FilePath, tasks: Tasks | Callable[[str], Tasks]) -> Marks:
    """Mark the files that students have saved, by replaying each answer against your own tasks.

    Args:
        folder: A folder, whose subfolders are read too, or one file.
        tasks: Your puzzles, your `PuzzleWidget` or `RedealQuiz`, or a file that one of those
            saved. If each student has other tasks, give a function from a name to the tasks.

    Returns:
        `Marks`, with a row for each student and task. A damaged file is a row that says so.

    Raises:
        CruelError: `tasks` holds no tasks, or the folder no file.
        OSError: There is no such folder, or the file of tasks cannot be read.

    >>> from cruel_widget import Puzzle, PuzzleWidget
    >>> homework = PuzzleWidget(Puzzle("KH QH"), student="Desk 4", autosave="answers.json")
    >>> homework.play("QH-F KH-F")
    >>> mark_folder(".", homework.puzzles)
    Desk 4 (answers.json): 1 right
    """
    shared = [] if callable(tasks) else _own_tasks(tasks)
    rows = []
    for name, path in _files_in(Path(folder).expanduser()).items():
        rows += _mark_file(path, name, lambda student: shared or _own_tasks(tasks(student)))
    return Marks(tuple(rows))


def as_csv(marks: Marks) -> str:
    """A cell that a spreadsheet would not take as text gets an apostrophe in front."""

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        return "'" * bool(_NOT_TAKEN_AS_TEXT.match(value)) + printable(value)

    text = io.StringIO()
    # Text is always quoted, since some spreadsheets also part cells at a semicolon.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([Row._fields, *(map(cell, row) for row in marks.rows)])
    return text.getvalue()


def _own_tasks(source: Tasks) -> list[Task]:
    if isinstance(source, str | Path):
        return [work.task for work in load_answers(source).work]
    return list(map(Task.of, tasks_in(source)))


def _files_in(folder: Path) -> dict[str, Path]:
    """Each file by its name within the folder, except hidden files and skipped endings."""
    folder.stat()
    if not folder.is_dir():
        return {folder.name: folder}
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    files = {
        name.as_posix(): folder / name
        for name in names
        if not name.name.lower().endswith(_SKIPPED_ENDINGS)
        and not any(part[0] == "." for part in name.parts)
    }
    if not files:
        raise CruelError(f"there is no file to mark in {folder}")
    return files


def _mark_file(path: Path, name: str, tasks_for: Callable[[str], list[Task]]) -> list[Row]:
    student = name.removesuffix(path.suffix)
    try:
        answers = read_answers(read_whole(path))
    except (CruelError, OSError) as error:
        return [Row(student, name, None, "damaged", reason=_why_unread(path, error))]
    student = answers.student or student
    try:
        tasks = tasks_for(student)
    except Exception as error:
        reason = f"There are no tasks for this name. {type(error).__name__}: {error}"
        return [Row(student, name, None, "no tasks", reason=reason)]
    # A list for each task, as a teacher may set the same one twice.
    done: dict[Task, list[Work]] = {}
    for work in reversed(answers.work):
        done.setdefault(work.task, []).append(work)
    rows = []
    for number, task in enumerate(tasks, 1):
        row = Row(student, name, number, "other task")
        lacking = row._replace(reason="The file does not hold this task, but other ones.")
        rows.append(_marked(row, done[task].pop()) if done.get(task) else lacking)
    return rows


def _why_unread(path: Path, error: CruelError | OSError) -> str:
    if isinstance(error, OSError):
        return f"The file cannot be read: {error.strerror}."
    if path.suffix.lower() == ".zip":
        return "The file is a zip archive: unpack it first."
    if ".json" not in path.name.lower():
        return "The file holds no answers. Those are in a .json file."
    return f"The file is damaged: {error}."


def _marked(row: Row, work: Work) -> Row:
    task, attempts, hint = work
    if not attempts:
        return row._replace(status="not tried", hint=hint)
    kind, _, target = task.goal.partition(" ")
    if kind in ("predict", "steer"):
        count, question = 1, Question(task.position, Card(target) if target else None)
        feedback = _check_answer(question, attempts[0].text)
    else:
        puzzle = task.position, Goal(task.goal), task.within
        right = (n for n, each in enumerate(attempts, 1) if solves(*puzzle, each.text))
        count = next(right, len(attempts))
        feedback = check_line(*puzzle, attempts[count - 1].text)
    return row._replace(
        status="right" if feedback else "wrong",
        correct=feedback.correct,
        attempts=count,
        hint=attempts[count - 1].hint if feedback else hint,
        answer=attempts[count - 1].text,
        reason=feedback.reason,
    )


def _check_answer(question: Question, given: str) -> Feedback:
    try:
        answer = mark(question, given)
    except CruelError as error:
        return Feedback(False, sentence(str(error)))
    return Feedback(answer.correct, " ".join([result(question, answer), *answer.feedback]))
