"""The Hint button of a puzzle. Each press in one position gives the next step."""

from functools import partial

from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.solver.budget import DEFAULT_BUDGET, Sliced
from cruel_widget.solver.cache import adopt
from cruel_widget.tasks.goal_search import NoLine, reaching
from cruel_widget.tasks.hints import hints
from cruel_widget.tasks.puzzle import Puzzle
from cruel_widget.widgets.board.solver_help import Job, Shown, SolverHelp
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.messages import answer, warning


class Hinting:
    """The hints of one attempt."""

    def __init__(self, puzzle: Puzzle, state: BoardState, solver: SolverHelp) -> None:
        self._puzzle, self._state, self._solver = puzzle, state, solver
        self._plans: dict[Position, list[Move]] = {}
        self._given: tuple[Position | None, int] = None, 0
        adopt(self._plans, puzzle.position, puzzle.solution)

    def job(self) -> Job:
        """The work of giving the next step."""
        game, puzzle = self._state.game, self._puzzle
        within = puzzle.within and puzzle.within - game.move_count
        return Job(self._line(game.position, within), partial(self._show, within))

    def _line(self, position: Position, within: int | None) -> Sliced[list[Move] | NoLine]:
        plan = self._plans.get(position)
        if plan and len(plan) <= (within or len(plan)):
            return plan
        return (yield from reaching(position, self._puzzle.goal, within, DEFAULT_BUDGET))

    def _show(self, within: int | None, found: list[Move] | NoLine) -> None:
        position, goal = self._state.game.position, self._puzzle.goal
        if isinstance(found, NoLine):
            cause = f"From here {found.wording(goal.wording(within))}"
            self._state.say(warning(f"{cause} Undo, or try again"))
            return
        adopt(self._plans, position, found)
        steps = hints(position, goal, found)
        count = min(self._given[1] + 1, len(steps)) if self._given[0] == position else 1
        self._given, hint = (position, count), steps[count - 1]
        self._solver.shown = Shown(hint.move, pointed=(hint.card,) if hint.card else ())
        self._state.say(answer(f"Hint {count} of {len(steps)}: {hint.text}"))
