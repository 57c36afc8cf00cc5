"""Marking one file, by replaying its answers against the teacher's own tasks."""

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
from cruel_widget.homework.names import tidy
from cruel_widget.homework.submissions import Upload
from cruel_widget.tasks.feedback import Feedback, check_line, solves
from cruel_widget.tasks.goals import Goal
from cruel_widget.tasks.mistakes import Mistake, mistake_in_line
from cruel_widget.tasks.questions import Question
from cruel_widget.tasks.quiz_answers import check_answer, mistake_in, result

TasksFor = Callable[[str], list[SavedTask]]
"""Gives a student's tasks from their name."""


class MarkedFile(NamedTuple):
    """A file that was handed in, and what came of it."""

    upload: Upload
    student: str
    """The name that was typed or, if there is none, one from the file's path."""
    typed: str = ""
    is_read: bool = False
    """Whether answers could be read from it."""
    outcomes: tuple[Outcome, ...] = ()
    tasks: tuple[SavedTask, ...] = ()
    """The teacher's tasks for this name. Empty if the file cannot be marked."""
    work: tuple[object, ...] = ()
    """The tasks that were tried, with their attempts."""
    is_quiz: bool = False

    @property
    def is_answers(self) -> bool:
        """Whether it is a file of answers, though perhaps a damaged one."""
        is_json = ".json" in self.upload.path.name.lower() and not self.upload.is_notebook
        return self.is_read or is_json

    def count(self, status: str) -> int:
        """How many of its marks have this status."""
        return sum(mark.status == status for mark, _ in self.outcomes)


def mark_file(upload: Upload, tasks_for: TasksFor | list[SavedTask]) -> MarkedFile:
    """A file that cannot be marked gets one mark, which says why."""
    path = str(upload.path).removesuffix(upload.path.suffix)
    # A zip that does not say that its names are in UTF-8 has them read as cp437.
    as_utf8 = upload.path.stem.encode("cp437", "ignore").decode(errors="ignore")
    names = [upload.path.stem, as_utf8, path] if callable(tasks_for) else [path]
    file = MarkedFile(upload, names[0])
    if upload.is_notebook or not upload.is_work:
        return file
    try:
        answers = read_answers(decoded(upload.read()))
    except OSError as error:
        return _unmarked(file, f"The file cannot be read: {error.strerror}.")
    except CruelError as error:
        if file.is_answers:
            return _unmarked(file, f"The file is damaged: {error}.")
        if upload.path.suffix.lower() == ".zip":
            return _unmarked(file, "The file is a zip archive: unpack it first.")
        return _unmarked(file, "The file holds no answers. Those are in a .json file.")
    if typed := tidy(answers.student):
        # A quiz's seed is the name exactly as it was typed.
        names = [typed, answers.student]
    work = tuple((each.task, *each.attempts) for each in answers.work if each.attempts)
    is_quiz = answers.work[0].task.is_question
    file, tried = file._replace(typed=typed, is_read=True, work=work, is_quiz=is_quiz), []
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
    if task.is_question:
        target = task.goal.partition(" ")[2]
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
