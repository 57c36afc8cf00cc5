"""The search for a win: short depth-first dives, each from a position that no dive has followed.

One long dive would never come back from an early mistake. Dives share what they have seen, so
no work is done twice, and when no position is left to follow the game is proved lost.
What a dive leaves unexplored is grouped by the cards left and the first pile.
"""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from cruel_widget.solver.breadth_first import line_to
from cruel_widget.solver.budget import Budget, Sliced
from cruel_widget.solver.first_piles import FirstPiles, FirstPilesWithFoundations
from cruel_widget.solver.packed import RANK, MoveGenerator

_PATIENCE = 10
"""A dive ends after this many positions without a new low in the cards left."""
_PRUNING_PILES = 2
"""Following more piles than this at every position costs more than it saves."""
_PILES_WITH_FOUNDATIONS = 3
"""On more piles than this, that game is too large to settle."""
_HEAD_START = 500
"""Most deals are won within this many positions, so no larger proof is tried before."""
_PROOF_SHARE = 0.3
_EXAMPLES = 500


class Won(NamedTuple):
    """The states from the start to the win."""

    states: list[bytes]


class Locked(NamedTuple):
    """The first `piles` piles can never be cleared."""

    piles: int


class Exhausted(NamedTuple):
    """Every state was followed, except those whose first piles are locked."""

    states: list[bytes]
    to_a_lock: list[bytes] | None = None
    """A short line to such a state, if there are any."""


class Search:
    """One search. `run` gives None if the budget runs out."""

    def __init__(self, start: bytes, generator: MoveGenerator, budget: Budget) -> None:
        self._start, self._generator, self._budget = start, generator, budget
        self._parents = {start: start}
        self._rng = Random(0).random
        self._frontier = _Frontier(self._rng)
        self._guard = FirstPiles(start, 1, generator, budget)
        self._locked: list[bytes] = []

    def run(self) -> Sliced[Won | Locked | Exhausted | None]:
        """Dives take turns with tries at a proof, until one of them settles the question."""
        start, budget = self._start, self._budget
        budget.spent += 1
        if not start:
            return Won([start])
        if self._guard.is_locked(start):
            return Locked(1)
        # High cards are built on first, as that leaves room for the low ones.
        self._dive(start, RANK.__and__)
        proofs, on_proofs = self._proofs(), 0
        while b"" not in self._parents:
            if not self._frontier:
                lines = (line_to(state, self._parents) for state in self._locked[:_EXAMPLES])
                return Exhausted(list(self._parents), min(lines, key=len, default=None))
            if budget.left <= 0:
                return None
            yield
            before = budget.spent
            if on_proofs < _PROOF_SHARE * (before - _HEAD_START):
                if locked := next(proofs, None):
                    return locked
                on_proofs += max(1, budget.spent - before)
            else:
                self._dive(self._frontier.pop(), lambda _: self._rng())
        return Won(line_to(b"", self._parents))

    def _proofs(self) -> Iterator[Locked | None]:
        """The first-piles argument on ever more piles, a step at a time."""
        most = self._generator.pile_count if self._generator.has_first_piles_argument else 0
        shared = self._generator, self._budget
        for piles in range(2, most):
            easier = FirstPiles(self._start, piles, *shared, self._guard)
            if piles <= _PRUNING_PILES:
                self._guard = easier
            if (yield from easier.proving_locked(self._start, self._budget.left)):
                yield Locked(piles)
            if piles == _PILES_WITH_FOUNDATIONS:
                easier = FirstPilesWithFoundations(self._start, piles, *shared, self._guard)
                if (yield from easier.proving_locked(self._start, self._budget.left)):
                    yield Locked(piles)

    def _dive(self, state: bytes, order: Callable[[int], float]) -> None:
        parents, budget, successors = self._parents, self._budget, self._generator.successors
        is_locked = self._guard.is_locked
        stack, fewest, patience = [state], len(state), _PATIENCE
        while stack and patience and budget.spent < budget.limit:
            state = stack.pop()
            patience -= 1
            if len(state) < fewest:
                fewest, patience = len(state), _PATIENCE
            if is_locked(state):
                self._locked.append(state)
                continue
            for after in successors(state, order):
                if after not in parents:
                    parents[after] = state
                    budget.spent += 1
                    if not after:
                        return
                    stack.append(after)
        for state in stack:
            self._frontier.add(state, (len(state), self._generator.first_piles(state, 1)))


class _Frontier:
    """States that wait to be followed. Each kind is drawn as often, however many it has.

    So a few promising states are not drowned by a huge region that is lost.
    """

    def __init__(self, rng: Callable[[], float]) -> None:
        self._rng = rng
        self._by_kind: dict[object, list[bytes]] = {}
        self._groups: list[list[bytes]] = []

    def __bool__(self) -> bool:
        return bool(self._groups)

    def add(self, state: bytes, kind: object) -> None:
        group = self._by_kind.setdefault(kind, [])
        if not group:
            self._groups.append(group)
        group.append(state)

    def pop(self) -> bytes:
        groups = self._groups
        index = int(self._rng() * len(groups))
        group = groups[index]
        if len(group) == 1:
            groups[index] = groups[-1]
            groups.pop()
        index = int(self._rng() * len(group))
        group[index], group[-1] = group[-1], group[index]
        return group.pop()
