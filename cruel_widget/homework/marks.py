"""The result of marking: a mark for each task, a total for each person, and a summary."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from cruel_widget.engine.text.cleaning import printable
from cruel_widget.game.files import FilePath, write_atomically
from cruel_widget.homework.spreadsheet import as_csv

Status = Literal["right", "wrong", "not tried", "other task", "no tasks", "damaged"]


class Mark(NamedTuple):
    """One student's mark for one task. A file that cannot be marked has just one, with no task."""

    student: str
    file: str
    task: int | None
    status: Status
    correct: bool = False
    attempts: int = 0
    hint: bool = False
    answer: str = ""
    reason: str = ""


class Total(NamedTuple):
    """One person's score and flags."""

    submitter: str
    id: str
    student: str
    right: int
    out_of: int
    flags: tuple[str, ...]
    files: tuple[str, ...] = ()


class Outcome(NamedTuple):
    """A mark and, if it is wrong, the name of the mistake."""

    mark: Mark
    mistake: str = "other"


class Person(NamedTuple):
    """A person's total, and the outcomes of the file that it comes from."""

    total: Total
    outcomes: tuple[Outcome, ...]

    def record(self) -> dict[str, Any]:
        """The person's row of the totals."""
        # Built anew, as a total from an older pickle has no files.
        total, marks = Total(*self.total), [mark for mark, _ in self.outcomes]
        return {
            **total._asdict(),
            "flags": list(total.flags),
            "files": list(total.files),
            "hints": sum(mark.correct and mark.hint for mark in marks),
            "attempts": sum(mark.attempts for mark in marks),
        }


@dataclass(frozen=True, repr=False)
class Marks:
    """The result of `mark_folder`. It shows as its layout, and a line for each file.

    Attributes:
        rows: A named tuple for each student and task, with the same fields as `records()`.
        layout: How the paths were read, such as `"canvas"` or `"plain"`.

    >>> from cruel_widget import Puzzle, PuzzleWidget, mark_folder
    >>> PuzzleWidget(Puzzle("KH QH")).save("desk-4.json")
    >>> mark_folder(".", [Puzzle("KH QH")]).rows[0].status
    'not tried'
    """

    rows: tuple[Mark, ...]
    _people: tuple[Person, ...] = field(default=(), compare=False)
    layout: str = ""

    def records(self) -> list[dict[str, Any]]:
        """List the marks, for `pandas.DataFrame`.

        Returns:
            A dict for each student and task, with `student`, `file`, `task`, `status`, `correct`,
            `attempts`, `hint`, `answer` and `reason`.

        >>> Marks(()).records()
        []
        """
        return [row._asdict() for row in self.rows]

    def totals(self) -> list[dict[str, Any]]:
        """List what each person earned, with the best of their files.

        Returns:
            A dict for everyone who handed in anything, with `submitter`, `id`, `student`, `right`,
            `out_of`, `flags`, `files`, `hints` and `attempts`. The flags are a list, which is empty
            if nothing needs a look. `hints` counts the right answers that came after a hint.

        >>> Marks(()).totals()
        []
        """
        return [person.record() for person in self._people]

    def summary(self) -> list[dict[str, Any]]:
        """Tell how the class did on each task. Each person counts once, with their best file.

        Returns:
            A dict for each task, with `task`, the counts `right`, `wrong` and `not_tried`, their
            `share_right`, and `mistakes`, which counts the wrong answers by their mistake's name.

        >>> Marks(()).summary()
        []
        """
        tasks: dict[int, list[Outcome]] = {}
        for person in self._people:
            for number, outcome in enumerate(person.outcomes, 1):
                tasks.setdefault(number, []).append(outcome)
        return [_task_summary(number, outcomes) for number, outcomes in tasks.items()]

    def save(self, path: FilePath, *, totals: bool = False) -> None:
        """Write the marks as CSV, in which a spreadsheet takes every name as text.

        Args:
            path: The file's name.
            totals: Whether to write a row for each person, and not for each student and task.

        Raises:
            OSError: The file cannot be written.

        >>> Marks(()).save("marks.csv")
        """
        # Without the byte-order mark, Excel would garble accents and suits.
        write_atomically(path, f"\ufeff{marks_as_csv(self, totals)}")

    def __repr__(self) -> str:
        files: dict[tuple[str, str], list[Mark]] = {}
        for row in self.rows:
            files.setdefault((row.student, row.file), []).append(row)
        lines = [f"Layout: {self.layout}"] if self.layout else []
        for (student, file), rows in files.items():
            counts = Counter(row.status for row in rows).items()
            said = ", ".join(f"{count} {status}" for status, count in counts)
            lines.append(f"{student} ({file}): {said if rows[0].task else rows[0].reason}")
        return "\n".join(map(printable, lines))


def marks_as_csv(marks: Marks, totals: bool) -> str:
    """A row for each person, or for each student and task."""
    if not totals:
        return as_csv(Mark._fields, marks.rows)
    rows = marks.totals()
    for row in rows:
        row["flags"], row["files"] = "; ".join(row["flags"]), "; ".join(row["files"])
    return as_csv([*Total._fields, "hints", "attempts"], map(dict.values, rows))


def _task_summary(number: int, outcomes: list[Outcome]) -> dict[str, Any]:
    statuses = Counter(mark.status for mark, _ in outcomes)
    right, wrong, not_tried = statuses["right"], statuses["wrong"], statuses["not tried"]
    mistakes = Counter(mistake for mark, mistake in outcomes if mark.status == "wrong")
    return {
        "task": number,
        "right": right,
        "wrong": wrong,
        "not_tried": not_tried,
        "share_right": right / (right + wrong + not_tried or 1),
        "mistakes": dict(mistakes.most_common()),
    }
