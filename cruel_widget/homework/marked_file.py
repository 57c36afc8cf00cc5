"""Marking one file, by replaying its answers against the teacher's own tasks."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import moves_for
from cruel_widget.engine.words import sentence
from cruel_widget.game.files import decoded
from cruel_widget.homework.answers_file import SavedTask, Work, read_answers, work_on
from cruel_widget.homework.marks import Mark, Outcome, Status
from cruel_widget.homework.names import MAX_NAME, tidy
from cruel_widget.homework.submissions import Upload
from cruel_widget.tasks.feedback import Feedback, check_line, solves
from cruel_widget.tasks.goals import Goal
from cruel_widget.tasks.mistakes import Mistake, mistake_in_line
from cruel_widget.tasks.questions import Question
from cruel_widget.tasks.quiz_answers import check_answer, mistake_in, result

TasksFor = Callable[[str], list[SavedTask]]
"""Gives a student's tasks from their name."""

_STUDENT = re.compile(rb'"student": *("(?:[^"\\]|\\.){0,%d}")' % (4 * MAX_NAME))


class MarkedFile(NamedTuple):
    """A file that was handed in, and what came of it."""

    upload: Upload
    student: str
    """The name that was typed or, if there is none, one from the file's path."""
    is_typed: bool = False
    is_answers: bool = False
    """Whether it is a file of answers, though perhaps a damaged one."""
    outcomes: tuple[Outcome, ...] = ()
    tasks: tuple[SavedTask, ...] = ()
    """The teacher's tasks for this name. Empty if the file cannot be marked."""
    work: tuple[object, ...] = ()
    """The tasks that were tried, with their attempts."""

    def count(self, status: str) -> int:
        """How many of its marks have this status."""
        return sum(mark.status == status for mark, _ in self.outcomes)


def mark_file(upload: Upload, tasks_for: TasksFor | list[SavedTask]) -> MarkedFile:
    """A file that cannot be marked gets one mark, which says why."""
    path = str(upload.path).removesuffix(upload.path.suffix)
    names = [upload.path.stem, path] if callable(tasks_for) else [path]
    file, data = MarkedFile(upload, names[0]), b""
    if not upload.may_hold_answers:
        return file
    try:
        answers = read_answers(decoded(data := upload.read()))
    except OSError as error:
        return _unmarked(
            file._replace(is_answers=True), f"The file cannot be read: {error.strerror}."
        )
    except CruelError as error:
        return _unreadable(file, data, error)
    if typed := tidy(answers.student):
        # A quiz's seed is the name exactly as it was typed.
        names = [typed, answers.student]
    work = tuple((each.task, *each.attempts) for each in answers.work if each.attempts)
    file, tried = file._replace(is_typed=bool(typed), is_answers=True, work=work), []
    for name in dict.fromkeys(names):
        tried.append(
            _marked_as(file._replace(student=typed or name), name, answers.work, tasks_for)
        )
        if tried[-1].tasks and not tried[-1].count("other task"):
            break
    return max(tried, key=lambda each: (bool(each.tasks), -each.count("other task")))


def _unmarked(file: MarkedFile, reason: str, status: Status = "damaged") -> MarkedFile:
    mark = Mark(file.student, str(file.upload.path), None, status, reason=reason)
    return file._replace(outcomes=(Outcome(mark),))


def _unreadable(file: MarkedFile, data: bytes, error: CruelError) -> MarkedFile:
    if data.startswith(b"PK\3\4"):
        return _unmarked(file, "The file is a zip archive: unpack it first.")
    # Before the brace there may be a byte-order mark, and the zero bytes of UTF-16.
    starts_like_json = data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \r\n")[:1] in (b"{", b"")
    if not (starts_like_json or ".json" in file.upload.path.name.lower()):
        return _unmarked(file, "The file holds no answers. Those are in a .json file.")
    # The name comes early in the file, so one that is cut short still tells whose it is.
    with suppress(ValueError):
        if (found := _STUDENT.search(data, 0, 2_000)) and (typed := tidy(json.loads(found[1]))):
            file = file._replace(student=typed, is_typed=True)
    return _unmarked(file._replace(is_answers=True), f"The file is damaged: {error}.")


def _marked_as(
    file: MarkedFile, name: str, work: list[Work], tasks_for: TasksFor | list[SavedTask]
) -> MarkedFile:
    try:
        tasks = tasks_for(name) if callable(tasks_for) else tasks_for
    except Exception as error:
        reason = f"There are no tasks for this name. {type(error).__name__}: {error}"
        return _unmarked(file, reason, "no tasks")
    outcomes, lacking = [], "The file does not hold this task, but other ones."
    for number, index in enumerate(work_on(tasks, work), 1):
        mark = Mark(file.student, str(file.upload.path), number, "other task", reason=lacking)
        outcomes.append(Outcome(mark) if index is None else _outcome(mark, work[index]))
    return file._replace(outcomes=tuple(outcomes), tasks=tuple(tasks))


def _outcome(mark: Mark, work: Work) -> Outcome:
    task, attempts, hint = work
    if not attempts:
        return Outcome(mark._replace(status="not tried", hint=hint, reason=""))
    kind, _, target = task.goal.partition(" ")
    if kind in ("predict", "steer"):
        count, question = 1, Question(task.position, Card(target) if target else None)
        feedback, mistake = _check_question(question, attempts[0].text)
    else:
        puzzle = task.position, Goal(task.goal), task.within
        right = (n for n, each in enumerate(attempts, 1) if solves(*puzzle, each.text))
        count = next(right, len(attempts))
        feedback, mistake = check_line(*puzzle, attempts[count - 1].text), None
        with suppress(CruelError):
            mistake = mistake_in_line(*puzzle, moves_for(task.position, attempts[count - 1].text))
    mark = mark._replace(
        status="right" if feedback else "wrong",
        correct=feedback.correct,
        attempts=count,
        hint=attempts[count - 1].hint if feedback else hint,
        answer=attempts[count - 1].text,
        reason=feedback.reason,
    )
    return Outcome(mark, mistake.name) if mistake else Outcome(mark)


def _check_question(question: Question, given: str) -> tuple[Feedback, Mistake | None]:
    try:
        answer = check_answer(question, given)
    except CruelError as error:
        return Feedback(False, sentence(str(error))), None
    mistake, said = mistake_in(question, answer), list(answer.feedback)
    said.insert(1 if mistake else 0, result(question, answer))
    return Feedback(answer.correct, " ".join(said)), mistake
