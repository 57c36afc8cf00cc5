"""The win with the fewest redeals.

A layer is every state that card moves reach after so many redeals. Each state of a layer is
redealt, and tested for a win that needs no further redeal.
"""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from heapq import heapify, heappop, heappush

from cruel_widget.engine.cards import KING
from cruel_widget.engine.errors import IllegalMoveError
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, position_of, steps
from cruel_widget.solver.breadth_first import line_to
from cruel_widget.solver.budget import Budget, Sliced
from cruel_widget.solver.first_piles import FirstPiles
from cruel_widget.solver.known_rules import has_cruels_moves
from cruel_widget.solver.move_generator import move_generator
from cruel_widget.solver.packed import RANK, pack, packed_piles, unflagged
from cruel_widget.solver.shortening import promise
from cruel_widget.solver.shortest import Bounds

_FIRST_WIDTH = 200


def fewer_redeals(
    position: Position, moves: list[Move], budget: Budget
) -> Sliced[tuple[list[Move], int]]:
    """A tidy win with no more redeals than `moves` has, and a number that no win goes below.

    A narrow search finds good lines fast. Each next one is ten times as wide, until one has
    followed every state that matters.
    """
    fewest, width = 0, _FIRST_WIDTH
    if REDEAL in moves:
        # A win with fewer redeals than the known one is within any limit that the rules set.
        unlimited = position_of(position, replace(position.rules, redeals=None))
        search = _Layers(unlimited, budget)
        while fewest < moves.count(REDEAL) and budget.left > 0:
            found = yield from search.run(moves.count(REDEAL), width)
            if found.line:
                moves = search.generator.moves_along(unlimited, found.line)
            fewest, width = max(fewest, found.fewest), 10 * width
    return (yield from _without_needless_moves(position, moves)), fewest


class _Layers:
    """Searches of one position, which share the states that are known to need a redeal."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self.generator = move_generator(position.rules)
        self._last_moves = move_generator(replace(position.rules, redeals=0)).successors
        self._start, self._budget = pack(position), budget
        self._is_locked = FirstPiles(self._start, 1, self.generator, budget).is_locked
        self._is_blocked = cache(partial(_is_blocked, has_cruels_moves(position.rules)))
        self._need_a_redeal: set[bytes] = set()

    def run(self, known: int, width: int) -> Sliced[Bounds]:
        """Look for a win with fewer than `known` redeals, following `width` states of a layer."""
        generator, budget, start = self.generator, self._budget, self._start
        line = yield from self._win_without_a_redeal(start)
        if line or budget.left <= 0:
            return Bounds(0, line)
        parents, layer, fewest, is_whole = {start: start}, [start], 1, True
        for _ in range(known - 1):
            heap = [(promise(state), state) for state in layer]
            heapify(heap)
            # These join `parents` only after the layer, as card moves may yet reach them too.
            redealt: dict[bytes, bytes] = {}
            for _ in range(width):
                if not heap:
                    break
                _, state = heappop(heap)
                if self._is_locked(state):
                    continue
                moved = generator.card_moves(state)
                for after in moved:
                    if after not in parents:
                        parents[after] = state
                        budget.spent += 1
                        heappush(heap, (promise(after), after))
                after = generator.redeal(state)
                if (generator.redeals_any_time or not moved) and after not in redealt:
                    redealt[after] = state
                    if line := (yield from self._win_without_a_redeal(after)):
                        return Bounds(fewest, line_to(state, parents) + line)
                if budget.left <= 0:
                    return Bounds(fewest)
                yield
            is_whole = is_whole and not heap
            fewest += is_whole
            layer = [state for state in redealt if state not in parents]
            parents.update((state, redealt[state]) for state in layer)
        return Bounds(fewest)

    def _win_without_a_redeal(self, start: bytes) -> Sliced[list[bytes] | None]:
        """The states of such a win. None if there is none, or if the budget has run out."""
        failed, budget = self._need_a_redeal, self._budget
        if start in failed or any(map(self._is_blocked, packed_piles(start))):
            return None
        parents, heap = {start: start}, [(0, start)]
        budget.spent += 1
        while heap and budget.left > 0:
            _, state = heappop(heap)
            for after in self._last_moves(state):
                if after not in parents and after not in failed:
                    parents[after] = state
                    budget.spent += 1
                    if not after:
                        return line_to(after, parents)
                    heappush(heap, (len(after), after))
            yield
        failed.update(parents)
        return None


def _is_blocked(is_cruel: bool, pile: bytes) -> bool:
    """Whether a card covers a lower one of its suit, and only a redeal can take it off.

    That is so for a king and, under Cruel's moves, for a card that covers its next higher one.
    """
    cards = unflagged(pile)
    return any(
        (card & RANK == KING or (is_cruel and card + 1 in cards[depth:]))
        and any(card & ~RANK < beneath < card for beneath in cards[depth:])
        for depth, card in enumerate(cards)
    )


def _without_needless_moves(start: Position, moves: list[Move]) -> Sliced[list[Move]]:
    """The win, less each build or redeal that it can do without."""
    while True:
        before, line = moves, [start, *(after for _, after in steps(start, moves))]
        for index in reversed(range(len(moves))):
            if moves[index].onto or moves[index] == REDEAL:
                with suppress(IllegalMoveError):
                    moves = moves[:index] + [m for m, _ in steps(line[index], moves[index + 1 :])]
                yield
        if moves == before:
            return moves
