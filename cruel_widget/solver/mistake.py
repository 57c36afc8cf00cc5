"""Where a game went wrong: the move that threw the win away."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.solver.budget import Sliced
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.move_generator import is_shuffle
from cruel_widget.solver.solving import Decision

Finding = Literal["mistake", "still winnable", "lost from the start", "unsure"]


@dataclass(frozen=True)
class Reviewed:
    """What the search found along a line of `length` moves. See the public `Review`."""

    finding: Finding
    length: int
    index: int | None = None
    played: Move | None = None
    better: list[Move] = field(default_factory=list)
    shortest_known: int | None = None
    next_decision: Decision | None = None
    """Of the first position that is not known to be winnable."""
    lost_after: int | None = None
    """After so many moves the game is known to be lost."""


def find_mistake(start: Position, moves: list[Move], cache: SolverCache) -> Sliced[Reviewed]:
    """Find the last position on the line that is known to be winnable."""
    positions = [start, *(after for _, after in steps(start, moves))]
    solutions: dict[int, Decision] = {}

    def solution_at(index: int) -> Sliced[Decision]:
        solutions[index] = yield from cache.solving(positions[index])
        return solutions[index]

    def boundary(low: int, high: int, is_late: Callable[[Decision], bool]) -> Sliced[int]:
        # Every position before a winnable one is winnable, so a binary search works.
        while high - low > 1:
            middle = (low + high) // 2
            is_past = is_late((yield from solution_at(middle)))
            low, high = (low, middle) if is_past else (middle, high)
        return high

    end = len(moves)
    if not positions[end].cards_left:
        best = yield from cache.shortening(start, "short line")
        return Reviewed("still winnable", end, shortest_known=min(end, len(best.moves) or end))
    if (yield from solution_at(end)).verdict == "winnable":
        return Reviewed("still winnable", end)
    # A binary search fails across a shuffle, so each stretch between two gets one, the last first.
    shuffles = [n + 1 for n, move in enumerate(moves) if is_shuffle(positions[n], move)]
    won = end - 1
    for first in reversed([0, *shuffles]):
        won = (yield from boundary(first - 1, won + 1, lambda s: s.verdict != "winnable")) - 1
        if won >= first:
            break
    if solutions[won + 1].verdict == "lost":
        lost = won + 1
    else:
        lost = yield from boundary(won + 1, end + 1, lambda found: found.verdict == "lost")
    known: dict[str, Any] = {
        "next_decision": solutions[won + 1],
        "lost_after": lost if lost <= end else None,
    }
    if won < 0:
        return Reviewed("unsure" if lost else "lost from the start", end, **known)
    better = (yield from cache.planning(positions[won])).moves
    return Reviewed(
        "mistake" if lost == won + 1 else "unsure", end, won, moves[won], better, **known
    )
