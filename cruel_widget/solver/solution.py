"""`solve`: winnable with a line, lost with a reason, or unknown."""

from dataclasses import dataclass, field, replace
from typing import Literal

from cruel_widget.engine.cards import Card
from cruel_widget.engine.deals import random_deal_number
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, PositionLike, position_of, steps
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted
from cruel_widget.solver.effort import DEFAULT_BUDGET, Effort, Sliced, finish
from cruel_widget.solver.packed import pack
from cruel_widget.solver.reasons import explaining
from cruel_widget.solver.relatives import has_shuffle_left, packing_for
from cruel_widget.solver.search import Search, Won
from cruel_widget.solver.shortening import shortening

Verdict = Literal["winnable", "lost", "unknown"]

_INSTANT = 10_000


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` found. `moves` is a win's line, and `cards` are those that a loss concerns."""

    verdict: Verdict
    reason: str
    positions: int
    """How much of the budget was spent."""
    moves: list[Move] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    needs_shuffle: bool = False
    """Whether the verdict is unknown because any win lies beyond a shuffle."""

    def __repr__(self) -> str:
        return f"{self.verdict}: {self.reason}\n{' '.join(self.moves)}".strip()


def solve(
    position: PositionLike,
    rules: Rules | str | None = None,
    *,
    budget: int = DEFAULT_BUDGET,
    short: bool = False,
) -> Solution:
    """Decide whether a position can be won, looking at no more than about `budget` positions.

    `short=True` goes on to look for a shorter line, though not always the shortest.
    """
    start, effort = position_of(position, rules), Effort(budget)
    solution = finish(solving(start, effort))
    return finish(shortened(start, solution, effort)) if short else solution


def solving(position: Position, effort: Effort) -> Sliced[Solution]:
    """`solve`, a slice at a time."""
    packing = packing_for(position.rules)
    found = yield from Search(pack(position), packing, effort).run()
    if found is None:
        reason = (
            f"The budget of {effort.budget:,} ran out. "
            f"To look at more positions, try budget={10 * effort.budget:_}."
        )
        return Solution("unknown", reason, effort.spent)
    if isinstance(found, Won):
        return winning(position, packing.moves_along(position, found.states), effort.spent)
    if has_shuffle_left(position):
        reason = "No line wins without a shuffle, and the solver does not look through one."
        return Solution("unknown", reason, effort.spent, needs_shuffle=True)
    text, cards = yield from explaining(position, found)
    return Solution("lost", text, effort.spent, cards=cards)


def shortened(position: Position, solution: Solution, effort: Effort) -> Sliced[Solution]:
    """The solution with a line fit to show, as far as the budget allows."""
    if not solution.moves:
        return solution
    line = [pack(position), *(pack(after) for _, after in steps(position, solution.moves))]
    packing = packing_for(position.rules)
    line = yield from shortening(line, packing, effort)
    if len(line) > len(solution.moves):
        return replace(solution, positions=effort.spent)
    return winning(position, packing.moves_along(position, line), effort.spent)


def winning(position: Position, moves: list[Move], positions: int) -> Solution:
    """A win, but only after the engine has replayed it."""
    if position.play(moves).cards_left:
        raise RuntimeError(f"the solver's line does not win {position}: {' '.join(moves)}")
    reason = f"This line wins in {counted(len(moves), 'move')}." if moves else "The game is won."
    return Solution("winnable", reason, positions, moves)


def winnable_deal_number(rules: Rules) -> int:
    """A random deal that a very short search wins, so that a click need not wait for it."""
    while True:
        number = random_deal_number()
        if solve(Position.deal(number, rules), budget=_INSTANT).verdict == "winnable":
            return number
