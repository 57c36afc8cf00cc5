"""The shortest line to any goal, by breadth-first search."""

from collections.abc import Callable
from typing import Literal

from cruel_widget.solver.budget import Budget, Sliced
from cruel_widget.solver.search import line_to


def nearest(
    start: bytes,
    successors: Callable[[bytes], list[bytes]],
    moves_needed: Callable[[bytes], int],
    within: float,
    budget: Budget,
) -> Sliced[list[bytes] | Literal["none", "unknown"]]:
    """The states on the way to the nearest goal that lies at most `within` moves from `start`.

    `moves_needed` is 0 at a goal, and elsewhere never more than it takes to get to one.
    """
    parents, layer, moves_left = {start: start}, [start], within
    while layer:
        layer, states, moves_left = [], layer, moves_left - 1
        for state in states:
            if budget.left <= 0:
                return "unknown"
            for after in successors(state):
                if after not in parents and (needed := moves_needed(after)) <= moves_left:
                    parents[after] = state
                    budget.spent += 1
                    if not needed:
                        return line_to(after, parents)
                    layer.append(after)
            yield
    return "none"
