"""Everything that a small position can reach, with no pruning."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice

from cruel_widget.engine.position import Position
from cruel_widget.solver.known_rules import unknown_rules
from cruel_widget.solver.move_generator import has_shuffle_left, move_generator
from cruel_widget.solver.packed import pack, unflagged

_SMALL = 1_000


def reachable(start: bytes, successors: Callable[[bytes], list[bytes]]) -> Iterator[bytes]:
    """Each state once, nearest first."""
    seen, queue = {start}, [start]
    for state in queue:
        yield state
        fresh = [after for after in dict.fromkeys(successors(state)) if after not in seen]
        seen.update(fresh)
        queue += fresh


def all_if_few(start: bytes, successors: Callable[[bytes], list[bytes]]) -> list[bytes] | None:
    """Every state that can be reached, or None if there are many. None of them may be a win."""
    states = list(islice(reachable(start, successors), _SMALL + 1))
    return states if len(states) <= _SMALL else None


@lru_cache(maxsize=16)
def can_only_circle(position: Position) -> bool:
    """Whether a small search proves that, though moves are left, no card can reach a foundation."""
    if position.status != "playing" or has_shuffle_left(position) or unknown_rules(position.rules):
        return False
    states = enumerate(reachable(pack(position), move_generator(position.rules).successors))
    cards = position.cards_left
    return all(count < _SMALL and len(unflagged(state)) == cards for count, state in states)
