"""A shorter win, by a beam search that keeps the most promising states at each depth."""

from heapq import nsmallest
from itertools import pairwise

from cruel_widget.solver.breadth_first import line_to
from cruel_widget.solver.budget import Budget, Sliced
from cruel_widget.solver.first_piles import FirstPiles
from cruel_widget.solver.packed import MoveGenerator, links

_WIDTH = 100


def shortening(line: list[bytes], generator: MoveGenerator, budget: Budget) -> Sliced[list[bytes]]:
    """A line that is no longer than `line`: its states stay in the beam, so the beam cannot die."""
    guard = FirstPiles(line[0], 1, generator, budget)
    parents, beam = {line[0]: line[0]}, line[:1]
    for previous, known in pairwise(line):
        layer = []
        for state in beam:
            for after in generator.successors(state):
                if after not in parents:
                    parents[after] = state
                    budget.spent += 1
                    if not after:
                        return line_to(after, parents)
                    if not guard.is_locked(after):
                        layer.append(after)
            if budget.left <= 0:
                return line
            yield
        # A line from an earlier plan, or a build other than the forced one, is no successor.
        parents.setdefault(known, previous)
        beam = list(dict.fromkeys([*nsmallest(_WIDTH, layer, key=promise), known]))
    return line


def promise(state: bytes) -> int:
    """Lower for a state that has fewer cards left, and more of them in suit order."""
    return 2 * len(state) - links(state)
