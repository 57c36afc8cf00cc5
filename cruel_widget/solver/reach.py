"""Everything that a small position can reach, with no pruning."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.solver.breadth_first import BreadthFirst
from cruel_widget.solver.budget import Sliced
from cruel_widget.solver.graph import successors
from cruel_widget.solver.known_rules import unknown_rules
from cruel_widget.solver.move_generator import has_shuffle_left, move_generator
from cruel_widget.solver.packed import pack, unflagged, without_redeals

FEW_POSITIONS = 1_000
_MOST_IN_A_DEAD_END = 10_000


class DeadEnd(NamedTuple):
    """A lost position from which every line has been followed."""

    card_moves: int | None
    """The most times that a card can still move. None if the moves can go round in a circle."""
    ending: list[Move]
    """A line with that many, up to a position from which no move leads to a new one."""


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


def dead_end(position: Position, budget: int) -> Sliced[DeadEnd | None]:
    """None if the lost position can reach too many others to follow them all."""
    generator = move_generator(position.rules, every_move=True)
    after: dict[bytes, set[bytes]] = {}

    def follow(state: bytes) -> set[bytes]:
        return after.setdefault(state, set(generator.successors(state)) - {state})

    search = BreadthFirst([pack(position)], follow)
    for _ in search:
        if len(search.depths) > min(budget, _MOST_IN_A_DEAD_END):
            return None
        yield
    most: dict[bytes, int] = {}
    with suppress(CycleError):
        for state in TopologicalSorter(after).static_order():
            by_card = set(generator.card_moves(without_redeals(state)))
            counts = (most[s] + (without_redeals(s) in by_card) for s in after[state])
            most[state] = max(counts, default=0)
            yield
    start, ending, seen = pack(position), list[Move](), {position}
    while new := {m: p for m, p in successors(position).items() if p not in seen}:
        ending.append(max(new, key=lambda m: most.get(pack(new[m]), 0) + (m != REDEAL)))
        seen.add(position := new[ending[-1]])
    return DeadEnd(most.get(start), ending)
