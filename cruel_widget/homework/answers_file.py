"""A student's answers as a file. docs/files.md has the format, which every release must read."""

from collections import Counter
from typing import Any, NamedTuple

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import MAX_MOVES
from cruel_widget.engine.position import Position
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.game.files import FilePath, check_size, read_whole
from cruel_widget.game.json_files import Fields, check_fields, read_json, write_json
from cruel_widget.homework.names import checked_name
from cruel_widget.tasks.puzzle import Puzzle
from cruel_widget.tasks.task import MAX_TASKS, Task

VERSION = 1
_LONGEST_MOVE = len("redeal ")

_FILE: Fields = {"student": str, "shown": int, "unfinished": str, "tasks": list}
_TASK: Fields = {
    "rules": str,
    "position": str,
    "goal": str,
    "within": (int, type(None)),
    "hint": bool,
    "attempts": list,
}
_ATTEMPT: Fields = {"given": str, "hint": bool}


class SavedTask(NamedTuple):
    """All that makes a puzzle or a question what it is. Reading one starts no search."""

    position: Position
    goal: str
    """A puzzle's goal or, for a question, `"predict"` or `"steer 7H"`."""
    within: int | None = None

    @classmethod
    def of(cls, source: Task) -> "SavedTask":
        """The task that a puzzle or a question sets."""
        if isinstance(source, Puzzle):
            return cls(source.position, source.goal, source.within)
        return cls(source.position, f"steer {source.target}" if source.target else "predict")

    @property
    def is_question(self) -> bool:
        """Whether it belongs to a quiz."""
        return self.goal.partition(" ")[0] in ("predict", "steer")


class Given(NamedTuple):
    """The moves or the cards of one attempt, and whether a hint had been seen by then."""

    text: str
    hint: bool = False


class Work(NamedTuple):
    """A student's attempts at one task."""

    task: SavedTask
    attempts: list[Given]
    hint: bool = False


class Answers(NamedTuple):
    """All that the file holds. It has no score, as anyone could edit that."""

    student: str
    """As it was typed, since it may have been a seed too."""
    work: list[Work]
    shown: int
    """The index of the task on show."""
    unfinished: str
    """The moves that have been made there, or the cards that are marked."""


def work_on(tasks: list[SavedTask], work: list[Work]) -> list[int | None]:
    """For each task, the index of the work on it. A task that is set twice needs two."""
    indices: dict[SavedTask, list[int]] = {}
    for index in reversed(range(len(work))):
        indices.setdefault(work[index].task, []).append(index)
    return [indices[task].pop() if indices.get(task) else None for task in tasks]


def merged(first: list[Work], second: list[Work], *, is_later: bool = False) -> list[Work]:
    """One student's work from two places, with no attempt twice. A quiz keeps its first answer.

    `is_later` tells that the attempts which only `second` has came after any hint in `first`.
    """
    work = list(first)
    for other, index in zip(second, work_on([each.task for each in second], first), strict=True):
        if index is None:
            work.append(other)
            continue
        task, attempts, hint = first[index]
        known, attempts = Counter(each.text for each in attempts), list(attempts)
        for text, had_hint in other.attempts:
            known[text] -= 1
            if known[text] < 0:
                attempts.append(Given(text, had_hint or (hint and is_later)))
        work[index] = Work(task, attempts[:1] if task.is_question else attempts, hint or other.hint)
    return work


def write_answers(answers: Answers) -> str:
    """JSON with one task a line. Whatever could not be read back is refused."""
    rows = [
        {
            "rules": str(task.position.rules),
            "position": str(task.position),
            "goal": task.goal,
            "within": task.within,
            "hint": hint,
            "attempts": [{"given": each.text, "hint": each.hint} for each in attempts],
        }
        for task, attempts, hint in answers.work
    ]
    head = {"student": answers.student, "shown": answers.shown, "unfinished": answers.unfinished}
    text = write_json("answers", VERSION, {**head, "tasks": []}, rows)
    try:
        _check_tasks(len(rows))
        _check_attempts(answers)
        check_size(len(text.encode()))
    except CruelError as error:
        raise CruelError(f"the answers do not fit a file, as {error}") from None
    return text


def read_answers(text: str) -> Answers:
    """Check the file's form. Whoever uses its answers must replay them."""
    data = read_json(text, "answers", VERSION, _FILE)
    _check_tasks(len(data["tasks"]))
    work = []
    for number, row in enumerate(data["tasks"], 1):
        try:
            work.append(_work(row))
        except CruelError as error:
            raise CruelError(f"task {number}: {error}") from None
    if data["shown"] not in range(len(work)):
        raise CruelError(f'"shown" is {quoted(data["shown"])}, and there is no such task')
    answers = Answers(checked_name(data["student"]), work, data["shown"], data["unfinished"])
    _check_attempts(answers)
    return answers


def load_answers(path: FilePath) -> Answers:
    """As `read_answers`, with the file's name in any error."""
    try:
        return read_answers(read_whole(path))
    except CruelError as error:
        raise CruelError(f"cannot load {path}: {error}") from None


def _work(row: Any) -> Work:
    check_fields(row, _TASK)
    for attempt in row["attempts"]:
        check_fields(attempt, _ATTEMPT)
    task = SavedTask(Position(row["position"], row["rules"]), row["goal"], row["within"])
    return Work(task, [Given(each["given"], each["hint"]) for each in row["attempts"]], row["hint"])


def _check_tasks(count: int) -> None:
    if count > MAX_TASKS:
        raise CruelError(f"there are {count:,} tasks, and the limit is {MAX_TASKS:,}")


def _check_attempts(answers: Answers) -> None:
    texts = [answers.unfinished, *(each.text for work in answers.work for each in work.attempts)]
    # Measured by length, as the moves are not read until they are replayed.
    if sum(max(len(text), _LONGEST_MOVE) for text in texts) > MAX_MOVES * _LONGEST_MOVE:
        raise CruelError(f"the attempts come to more than the limit of {MAX_MOVES:,} moves")
