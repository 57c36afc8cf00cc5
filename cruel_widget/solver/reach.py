"""Everything that a small position can reach, with no pruning."""

from collections.abc import Callable
from functools import lru_cache

from cruel_widget.engine.position import Position
from cruel_widget.solver.breadth_first import BreadthFirst
from cruel_widget.solver.budget import Sliced
from cruel_widget.solver.graph import successors
from cruel_widget.solver.known_rules import unknown_rules
from cruel_widget.solver.move_generator import has_shuffle_left, move_generator
from cruel_widget.solver.packed import pack, unflagged

FEW_POSITIONS = 1_000


def all_if_few(start: bytes, follow: Callable[[bytes], list[bytes]]) -> list[bytes] | None:
    """Every state that can be reached, or None if there are many. None of them may be a win."""
    states = list(BreadthFirst([start], follow).run(FEW_POSITIONS))
    return states if len(states) <= FEW_POSITIONS else None


@lru_cache(maxsize=16)
def can_only_circle(position: Position) -> bool:
    """Whether a small search proves that, though moves are left, no card can reach a foundation."""
    if position.status != "playing" or has_shuffle_left(position) or unknown_rules(position.rules):
        return False
    search = BreadthFirst([pack(position)], move_generator(position.rules).successors)
    return all(
        len(search.depths) <= FEW_POSITIONS
        and all(len(unflagged(state)) == position.cards_left for state in fresh)
        for fresh in search
    )


def counting_positions(position: Position) -> Sliced[int | None]:
    """How many positions can be reached, as `position_graph` counts. None if there are many."""
    search = BreadthFirst([position], lambda each: successors(each).values())
    for _ in search:
        if len(search.depths) > FEW_POSITIONS:
            return None
        yield
    return len(search.depths)
