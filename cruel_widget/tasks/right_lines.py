"""Every right answer to a puzzle, for its key."""

from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.solver.graph import successors
from cruel_widget.solver.move_generator import has_shuffle_left
from cruel_widget.tasks.puzzle import Puzzle

_MOST_POSITIONS = 20_000


def right_lines(puzzle: Puzzle, most: int) -> list[list[Move]] | None:
    """The puzzle's own solution is first. None if there are over `most`, or too many to try."""
    if puzzle.within is None or has_shuffle_left(puzzle.position):
        return None
    lines, tried = [puzzle.solution], 0
    stack: list[tuple[Position, list[Move]]] = [(puzzle.position, [])]
    while stack:
        position, before = stack.pop()
        for move, after in successors(position).items():
            line, tried = [*before, move], tried + 1
            if puzzle.goal.is_met(after):
                lines += [line] if line != puzzle.solution else []
            elif len(line) < puzzle.within:
                stack.append((after, line))
        if len(lines) > most or tried > _MOST_POSITIONS:
            return None
    return lines
