"""A task is a puzzle or a quiz's question."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar

from cruel_widget.engine.errors import CruelError
from cruel_widget.tasks.puzzle import Puzzle
from cruel_widget.tasks.questions import Question

MAX_TASKS = 1_000

Task = Puzzle | Question
Kind = TypeVar("Kind", Puzzle, Question)
Tasks = Any
"""Puzzles or questions, or a widget that has them."""


def tasks_in(source: Tasks) -> list[Task]:
    """The tasks of a widget or of a list, or a single one."""
    source = getattr(source, "puzzles", getattr(source, "questions", source))
    tasks = list(islice(source, MAX_TASKS + 1)) if isinstance(source, Iterable) else [source]
    for task in tasks:
        if not isinstance(task, Task):
            raise CruelError(f"a task is a Puzzle or a question, not a {type(task).__name__}")
    if not 1 <= len(tasks) <= MAX_TASKS:
        raise CruelError(f"give from 1 to {MAX_TASKS:,} tasks")
    return tasks


def only(kind: type[Kind], source: Tasks, refusal: str) -> tuple[Kind, ...]:
    """As `tasks_in`, where every task must be of one kind."""
    tasks = tasks_in(source)
    of_kind = tuple(task for task in tasks if isinstance(task, kind))
    if len(of_kind) < len(tasks):
        raise CruelError(refusal)
    return of_kind
