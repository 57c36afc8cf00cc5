"""`Homework`: all that the students' cell and the teacher's have in common."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any, cast

from cruel_widget.engine.errors import BriefError, CruelError
from cruel_widget.engine.seeds import seeded
from cruel_widget.game.files import FilePath
from cruel_widget.homework.answers_file import SavedTask
from cruel_widget.homework.marking import mark_submissions
from cruel_widget.homework.marks import Marks
from cruel_widget.homework.names import checked_name, file_name, name_key
from cruel_widget.tasks.generated import MOVES_AT, harmless_position_and_card, harmless_question
from cruel_widget.tasks.puzzle import Puzzle
from cruel_widget.tasks.questions import Level, Question, check_level
from cruel_widget.tasks.task import MAX_TASKS, Task

if TYPE_CHECKING:
    from cruel_widget.widgets.puzzle import PuzzleWidget
    from cruel_widget.widgets.quiz import RedealQuiz


@dataclass(frozen=True, init=False)
class Homework:
    """An assignment in which each student has tasks of their own.

    Args:
        name: The assignment's name. Another name gives other tasks.
        levels: `"easy"`, `"hard"` or `"hardest"` for each task.
        quiz: Whether the tasks are quiz questions, and not puzzles.

    Raises:
        CruelError: The name is empty, or a level does not exist.

    >>> Homework("week 2", ["easy", "easy", "hard"])
    Homework(name='week 2', levels=('easy', 'easy', 'hard'), quiz=False)
    """

    name: str
    levels: tuple[Level, ...]
    quiz: bool

    def __init__(self, name: str, levels: Iterable[Level], *, quiz: bool = False) -> None:
        if not name_key(checked_name(name, "the assignment's name")):
            raise CruelError('the assignment needs a name, such as "week 2"')
        if isinstance(levels, str) or not isinstance(levels, Iterable):
            raise CruelError(f'levels must be a list, such as ["easy", "hard"], not {levels!r}')
        levels = tuple(islice(levels, MAX_TASKS + 1))
        if not 1 <= len(levels) <= MAX_TASKS:
            raise CruelError(f"give from 1 to {MAX_TASKS:,} levels")
        for level in levels:
            check_level(level)
        if not isinstance(quiz, bool):
            raise CruelError(f"quiz must be True or False, not {quiz!r}")
        vars(self).update(name=name, levels=levels, quiz=quiz)

    def tasks(self, student: str) -> list[Task]:
        """Make one student's tasks. They are the same on every machine and in every release.

        Args:
            student: The student's name. Capitals, extra spaces and Unicode forms play no part.

        Returns:
            A `Puzzle` or a question for each level. No solution loses the game.

        Raises:
            CruelError: The name is empty or too long.

        >>> [puzzle.within for puzzle in Homework("week 2", ["easy", "hard"]).tasks("Desk 4")]
        [2, 3]
        """
        keys, tasks = self._keys(student), dict[Task, None]()
        earlier: Counter[Level] = Counter()
        for number, level in enumerate(self.levels):
            # Counted within its level, so that adding a task changes none of the others.
            rng = seeded("\n".join(keys), "homework", level, earlier[level])
            earlier[level] += 1
            while len(tasks) == number:
                tasks[self._task(level, rng)] = None
        return list(tasks)

    def widget(self, student: str, hints: bool = True, **traits: Any) -> PuzzleWidget | RedealQuiz:
        """Show one student's tasks, and autosave the answers in the working folder.

        Args:
            student: The student's name. Typing it again carries on from the saved answers.
            hints: Whether puzzles have a Hint button.
            **traits: First values for traits, such as `size="large"`.

        Returns:
            A `PuzzleWidget` or, for a quiz, a `RedealQuiz`.

        Raises:
            CruelError: The name is empty or too long, or the saved answers are damaged.
            OSError: The file of answers cannot be read or written.

        >>> Homework("week 2", ["easy", "hard"]).widget("Desk 4").solved
        (False, False)
        """
        from cruel_widget.widgets.puzzle import PuzzleWidget
        from cruel_widget.widgets.quiz import RedealQuiz

        tasks = self.tasks(student)
        traits = {"student": student, "autosave": file_name(*self._keys(student)), **traits}
        if self.quiz:
            return RedealQuiz(questions=cast(list[Question], tasks), **traits)
        return PuzzleWidget(cast(list[Puzzle], tasks), hints=hints, **traits)

    def mark(self, submissions: FilePath, *, layout: str | None = None) -> Marks:
        """Mark what a class has handed in, as `mark_folder` does.

        Args:
            submissions: The zip from a course platform, a folder, or one file.
            layout: Such as `"canvas"` or `"plain"`. By default, the one that fits the upload.

        Returns:
            `Marks`, whose `totals()` has a row for each person.

        Raises:
            CruelError: There is no file to mark in that layout, the zip is damaged or too large,
                or `quiz` is not as it was when the homework was set.
            OSError: There is no such zip or folder.

        >>> week = Homework("week 2", ["easy", "hard"])
        >>> widget = week.widget("Desk 4")
        >>> widget.play(widget.puzzles[0].solution)
        >>> [(row["student"], row["right"]) for row in week.mark(".").totals()]
        [('Desk 4', 1)]
        """

        def tasks_for(student: str) -> list[SavedTask]:
            return list(map(SavedTask.of, self.tasks(student)))

        return mark_submissions(submissions, tasks_for, len(self.levels), layout)

    def _keys(self, student: str) -> list[str]:
        if not isinstance(student, str):
            raise BriefError("student must be a text, so type the name between quotes.")
        if not (key := name_key(checked_name(student))):
            raise BriefError("type your name between the quotes, and then run the cell again.")
        return [name_key(self.name), key, *(["quiz"] if self.quiz else [])]

    def _task(self, level: Level, rng: Random) -> Task:
        if self.quiz:
            return harmless_question(level, rng)
        position, card = harmless_position_and_card(level, rng)
        return Puzzle(position, f"expose {card}", within=MOVES_AT[level])
