"""The Hint button of a puzzle. Each press in one position gives the next step."""

from functools import partial

from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.solver.budget import DEFAULT_BUDGET
from cruel_widget.solver.cache import adopt
from cruel_widget.teaching.goals import NoLine, reaching
from cruel_widget.teaching.hints import hints
from cruel_widget.teaching.puzzle import Puzzle
from cruel_widget.widgets.board.solver_help import Shown, SolverHelp, Task
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.messages import answer, warning


class Hinting:
    """The hints of one attempt."""

    def __init__(self, puzzle: Puzzle, state: BoardState, solver: SolverHelp) -> None:
        self._puzzle, self._state, self._solver = puzzle, state, solver
        self._plans: dict[Position, list[Move]] = {}
        self._given: tuple[Position | None, int] = None, 0
        adopt(self._plans, puzzle.position, puzzle.solution)

    def ask(self) -> None:
        """Give the next step, after a search if no known line fits the moves that are left."""
        game, puzzle = self._state.game, self._puzzle
        within = puzzle.within and puzzle.within - game.move_count
        plan = self._plans.get(game.position)
        if plan and len(plan) <= (within or len(plan)):
            self._show(within, plan)
        else:
            search = reaching(game.position, puzzle.goal, within, DEFAULT_BUDGET)
            self._solver.start(Task(search, partial(self._show, within)), "a way to the goal")

    def _show(self, within: int | None, found: list[Move] | NoLine) -> None:
        position, goal = self._state.game.position, self._puzzle.goal
        if isinstance(found, NoLine):
            lead = "there is no" if found.verdict == "none" else "the search gave up looking for a"
            cause = f"From here {lead} way to {goal.wording(within)}. {found.reason}".strip()
            self._state.say(warning(f"{cause} Undo, or try again"))
            return
        adopt(self._plans, position, found)
        steps = hints(position, goal, found)
        count = min(self._given[1] + 1, len(steps)) if self._given[0] == position else 1
        self._given, hint = (position, count), steps[count - 1]
        self._solver.shown = Shown(hint.move, pointed=(hint.card,) if hint.card else ())
        self._state.say(answer(f"Hint {count} of {len(steps)}: {hint.text}"))
