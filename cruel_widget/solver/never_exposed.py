"""The cards that no line from a position ever exposes. docs/solver.md has the argument."""

from collections.abc import Callable
from functools import partial

from cruel_widget.engine.cards import Card
from cruel_widget.engine.position import Position
from cruel_widget.solver.budget import Budget, Sliced
from cruel_widget.solver.first_piles import FirstPiles
from cruel_widget.solver.move_generator import move_generator
from cruel_widget.solver.packed import card_at, pack, unflagged

_MOST_STATES, _MOST_EASIER_STATES = 100_000, 500
_PRUNING_PILES, _MOST_PILES = 2, 4


def never_exposed(position: Position, budget: int) -> Sliced[set[Card]]:
    """It may leave out cards for which it finds no proof. No shuffle may be left."""
    start, generator = pack(position), move_generator(position.rules, every_move=True)
    spending = Budget(min(budget, _MOST_STATES))
    known: dict[tuple[bytes, int], set[int]] = {}

    def in_first_piles(state: bytes, most: int) -> Sliced[set[int]]:
        """The cards that an easier game on up to so many piles never exposes."""
        cards = set()
        for count in range(1, most + 1) if generator.has_first_piles_argument else ():
            if (key := (generator.first_piles(state, count), count)) not in known:
                easier = FirstPiles(start, count, generator, spending).successors
                own = Budget(_MOST_EASIER_STATES)
                known[key] = yield from _always_buried(key[0], easier, own)
                spending.spent += own.spent
            cards |= known[key]
        return cards

    settled = partial(in_first_piles, most=_PRUNING_PILES)
    cards = yield from _always_buried(start, generator.successors, spending, settled)
    return set(map(card_at, cards or (yield from in_first_piles(start, _MOST_PILES))))


def _always_buried(
    start: bytes,
    successors: Callable[[bytes], list[bytes]],
    budget: Budget,
    settled: Callable[[bytes], Sliced[set[int]]] | None = None,
) -> Sliced[set[int]]:
    """The cards that are there, and buried, in every state. Empty if the budget runs out.

    A state is not followed if `settled` shows that all those cards stay buried from there on.
    """
    buried, seen, stack = set(unflagged(start)).intersection(start), {start}, [start]
    while stack and buried:
        state = stack.pop()
        if settled and buried <= (yield from settled(state)):
            continue
        for after in successors(state):
            if after not in seen:
                seen.add(after)
                budget.spent += 1
                buried.intersection_update(after)
                stack.append(after)
        if budget.left <= 0:
            return set()
        yield
    return buried
