"""Breadth-first search, over states or positions."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from math import inf
from typing import Generic, Literal, TypeVar

from cruel_widget.solver.budget import Budget, Sliced

Node = TypeVar("Node", bound=Hashable)


class BreadthFirst(Generic[Node]):
    """Each step of iterating follows one more node, and gives the new nodes that it leads to."""

    def __init__(
        self, starts: Iterable[Node], successors: Callable[[Node], Iterable[Node]]
    ) -> None:
        self._successors = successors
        self.depths = dict.fromkeys(starts, 0)
        """The nodes found so far, nearest first, with their distances from a start."""
        self.parents = {start: start for start in self.depths}

    def __iter__(self) -> Iterator[list[Node]]:
        depths, parents, queue = self.depths, self.parents, list(self.depths)
        for node in queue:
            fresh = []
            for after in self._successors(node):
                if after not in depths:
                    depths[after], parents[after] = depths[node] + 1, node
                    fresh.append(after)
            queue += fresh
            yield fresh

    def run(self, limit: float = inf) -> dict[Node, int]:
        """Search until all nodes, or more than `limit`, are found. Gives `depths`."""
        for _ in self:
            if len(self.depths) > limit:
                break
        return self.depths


def line_to(end: Node, parents: dict[Node, Node]) -> list[Node]:
    """The nodes from the one that is its own parent to `end`."""
    nodes = [end]
    while parents[nodes[-1]] != nodes[-1]:
        nodes.append(parents[nodes[-1]])
    return nodes[::-1]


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

    def in_time(state: bytes) -> list[bytes]:
        known, moves_left = search.depths, within - search.depths[state] - 1
        return [s for s in successors(state) if s not in known and moves_needed(s) <= moves_left]

    search = BreadthFirst([start], in_time)
    for fresh in search:
        budget.spent += len(fresh)
        for state in fresh:
            if not moves_needed(state):
                return line_to(state, search.parents)
        if budget.left <= 0:
            return "unknown"
        yield
    return "none"
