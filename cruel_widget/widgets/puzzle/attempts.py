"""A set of puzzles, and the attempts that have been made at them."""

from collections.abc import Iterable
from typing import NamedTuple

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, moves_for, steps
from cruel_widget.homework.answers_file import Answers, Given, SavedTask, Work
from cruel_widget.solver.reach import can_only_circle
from cruel_widget.tasks.feedback import solves
from cruel_widget.tasks.puzzle import Puzzle
from cruel_widget.tasks.task import only


class Attempt(NamedTuple):
    """One try at a puzzle.

    Attributes:
        puzzle: The puzzle's index, from 0.
        moves: The moves that were made.
        solved: Whether they reached the goal in time.
        hint: Whether a hint for this puzzle had been seen by then.

    >>> from cruel_widget import PuzzleWidget
    >>> puzzles = PuzzleWidget(Puzzle("KH"))
    >>> puzzles.play("KH-F")
    >>> puzzles.attempts
    (Attempt(puzzle=0, moves=(Move('KH-F'),), solved=True, hint=False),)
    """

    puzzle: int
    moves: tuple[Move, ...]
    solved: bool
    hint: bool


def has_ended(puzzle: Puzzle, position: Position, move_count: int) -> bool:
    """Whether the goal is met, or an attempt can go no further."""
    is_hopeless = position.status == "stuck" or (puzzle.goal == "win" and can_only_circle(position))
    return puzzle.goal.is_met(position) or move_count == puzzle.within or is_hopeless


def check_can_go_on(puzzle: Puzzle, line: list[Move]) -> None:
    """Refuse a line that goes on after the end of its attempt."""
    for count, (_, position) in enumerate(steps(puzzle.position, line)[:-1], 1):
        if puzzle.goal.is_met(position) or count == puzzle.within:
            why = "the goal is met" if puzzle.goal.is_met(position) else "no move is left"
            raise CruelError(f"{why} after move {count}, so no more can be played")


class PuzzleSet:
    """The puzzles and their record, kept across attempts."""

    def __init__(self, source: Puzzle | Iterable[Puzzle]) -> None:
        refusal = "a quiz's question is no Puzzle: show it with RedealQuiz"
        self.puzzles = only(Puzzle, source, refusal)
        self.attempts: tuple[Attempt, ...] = ()
        self.hinted: set[int] = set()
        self.index = 0
        self._since_start: list[tuple[Move, ...]] = []
        """The lines that have been recorded since the puzzle on show was last started."""

    @property
    def solved(self) -> tuple[bool, ...]:
        """For each puzzle, whether any attempt has solved it."""
        indices = {attempt.puzzle for attempt in self.attempts if attempt.solved}
        return tuple(index in indices for index in range(len(self.puzzles)))

    def start(self, index: int) -> None:
        """Show a puzzle from its start."""
        self.index, self._since_start = index, []

    def record(self, moves: list[Move]) -> None:
        """Add an attempt at the puzzle on show, unless it only went along an earlier one."""
        if all(line[: len(moves)] != tuple(moves) for line in self._since_start):
            self.attempts += (self._attempt(self.index, moves, self.index in self.hinted),)
            self._since_start.append(tuple(moves))

    def answers(self, student: str, unfinished: list[Move]) -> Answers:
        """The content of the file of answers."""
        work = [
            Work(SavedTask.of(each), [], n in self.hinted) for n, each in enumerate(self.puzzles)
        ]
        for attempt in self.attempts:
            work[attempt.puzzle].attempts.append(Given(" ".join(attempt.moves), attempt.hint))
        return Answers(student, work, self.index, " ".join(unfinished))

    def take_up(self, saved: list[Work]) -> None:
        """Replay each attempt. They come back in the order of their puzzles."""
        self.attempts = tuple(
            self._attempt(index, moves_for(work.task.position, given.text), given.hint)
            for index, work in enumerate(saved)
            for given in work.attempts
        )
        self.hinted = {index for index, work in enumerate(saved) if work.hint}

    def resume(self, index: int, has_moves: bool) -> None:
        """Show a puzzle, perhaps in the middle of its latest attempt."""
        own = [attempt.moves for attempt in self.attempts if attempt.puzzle == index]
        self.index, self._since_start = index, own[-1:] if has_moves else []

    def _attempt(self, index: int, moves: list[Move], hint: bool) -> Attempt:
        puzzle = self.puzzles[index]
        is_solved = solves(puzzle.position, puzzle.goal, puzzle.within, moves)
        return Attempt(index, tuple(moves), is_solved, hint)
