"""Deciding a position: winnable with a line, lost with a proof, or unknown."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import Literal, get_args

from cruel_widget.engine.cards import Card
from cruel_widget.engine.deals import random_deal_number
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.engine.rules import Rules
from cruel_widget.solver.budget import Budget, Sliced, finish
from cruel_widget.solver.fewest_redeals import fewer_redeals
from cruel_widget.solver.losses import Proof, plainest_proof
from cruel_widget.solver.move_generator import has_shuffle_left, move_generator
from cruel_widget.solver.packed import pack
from cruel_widget.solver.search import Search, Won
from cruel_widget.solver.shortening import shortening
from cruel_widget.solver.shortest import BEAM_WIDTH, fewer_extras

Verdict = Literal["winnable", "lost", "unknown"]
Effort = Literal["verdict", "no detours", "short line", "proof"]
"""The steps from any win to the shortest. Each starts from the line of the one before."""

_EFFORTS: tuple[Effort, ...] = get_args(Effort)
_INSTANT = 10_000


@dataclass(frozen=True)
class Decision:
    """A verdict with its evidence. The public `Solution` has these fields, and words for them."""

    verdict: Verdict
    positions: int
    moves: list[Move] = field(default_factory=list)
    proof: Proof | None = None
    """The evidence for a loss."""
    spent_budget: int = 0
    """The budget that ran out, if one did."""
    needs_shuffle: bool = False
    is_shortest: bool = False
    lower_bound: int | None = None
    has_fewest_redeals: bool = False

    @property
    def cards(self) -> list[Card]:
        """The cards that a loss concerns."""
        return list(self.proof.cards) if self.proof else []


def solving(
    position: Position,
    budget: Budget,
    effort: Effort = "verdict",
    done: dict[Effort, Decision] | None = None,
    within: float = inf,
) -> Sliced[Decision]:
    """Decide the position, and make each effort up to `effort`.

    Those in `done` are not made again, and each new result is put there. Given `within`, it
    seeks only a win of at most so many moves.
    """
    done = {} if done is None else done
    found = done["verdict"] = done.get("verdict") or (yield from _deciding(position, budget))
    for each in _EFFORTS[1 : _EFFORTS.index(effort) + 1]:
        if each in done:
            found = done[each]
        elif each == "no detours":
            found = done[each] = yield from _shortened(position, found, budget)
        elif within == inf or len(found.moves) > within:
            width = BEAM_WIDTH if each == "short line" else None
            found = done[each] = yield from _improved(position, found, budget, width, within)
    return found


def _deciding(position: Position, budget: Budget) -> Sliced[Decision]:
    generator = move_generator(position.rules)
    found = yield from Search(pack(position), generator, budget).run()
    if found is None:
        return Decision("unknown", budget.spent, spent_budget=budget.limit)
    if isinstance(found, Won):
        return winning(position, generator.moves_along(position, found.states), budget.spent)
    if has_shuffle_left(position):
        return Decision("unknown", budget.spent, needs_shuffle=True)
    return Decision("lost", budget.spent, proof=(yield from plainest_proof(position, found)))


def _shortened(position: Position, solution: Decision, budget: Budget) -> Sliced[Decision]:
    """The solution with a line that has no detours, as far as the budget allows."""
    if not solution.moves:
        return solution
    line = [pack(position), *(pack(after) for _, after in steps(position, solution.moves))]
    generator = move_generator(position.rules)
    line = yield from shortening(line, generator, budget)
    if len(line) > len(solution.moves):
        return replace(solution, positions=budget.spent)
    return winning(position, generator.moves_along(position, line), budget.spent)


def _improved(
    position: Position, solution: Decision, budget: Budget, width: int | None, within: float
) -> Sliced[Decision]:
    """The solution with a line that is no longer, and a lower bound. See `fewer_extras`."""
    if solution.verdict != "winnable" or solution.is_shortest:
        return solution
    cards, moves = position.cards_left, solution.moves
    generator = move_generator(position.rules, every_move=True)
    too_many = int(min(len(moves), within + 1)) - cards
    found = yield from fewer_extras(pack(position), too_many, generator, budget, width)
    moves = generator.moves_along(position, found.line) if found.line else moves
    bound = max(cards + found.fewest, solution.lower_bound or 0)
    # A line through a shuffle is not searched, and may have that as its only extra move.
    bound = min(bound, cards + 1) if has_shuffle_left(position) else bound
    win = winning(position, moves, budget.spent)
    return replace(win, is_shortest=bound == len(moves), lower_bound=bound)


def with_fewest_redeals(position: Position, win: list[Move], budget: Budget) -> Sliced[Decision]:
    """A solution that has no more redeals than `win`, and a lower bound on them."""
    moves, fewest = yield from fewer_redeals(position, win, budget)
    found = winning(position, moves, budget.spent)
    return replace(found, lower_bound=fewest, has_fewest_redeals=moves.count(REDEAL) == fewest)


def winning(position: Position, moves: list[Move], positions: int) -> Decision:
    """A win, but only after the engine has replayed it."""
    if position.play(moves).cards_left:
        raise RuntimeError(f"the solver's line does not win {position}: {' '.join(moves)}")
    return Decision("winnable", positions, moves)


def winnable_deal_number(rules: Rules) -> int:
    """A random deal that a very short search wins, so that a click need not wait for it."""
    while True:
        number = random_deal_number()
        if finish(solving(Position.deal(number, rules), Budget(_INSTANT))).verdict == "winnable":
            return number
