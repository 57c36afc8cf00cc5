"""`solve`: winnable with a line, lost with a reason, or unknown."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import Literal, get_args

from cruel_widget.engine.cards import Card
from cruel_widget.engine.deals import random_deal_number
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, PositionLike, position_of, steps
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted
from cruel_widget.solver.budget import DEFAULT_BUDGET, Budget, Sliced, finish
from cruel_widget.solver.fewest_redeals import fewer_redeals
from cruel_widget.solver.move_generator import has_shuffle_left, move_generator
from cruel_widget.solver.packed import pack
from cruel_widget.solver.reasons import explaining
from cruel_widget.solver.search import Search, Won
from cruel_widget.solver.shortening import shortening
from cruel_widget.solver.shortest import BEAM_WIDTH, fewer_extras

Verdict = Literal["winnable", "lost", "unknown"]
Effort = Literal["verdict", "no detours", "short line", "proof"]
"""The steps from any win to the shortest. Each starts from the line of the one before."""

_EFFORTS: tuple[Effort, ...] = get_args(Effort)
_INSTANT = 10_000


@dataclass(frozen=True, repr=False)
class Solution:
    """The result of `solve`.

    Attributes:
        verdict: `"winnable"`, `"lost"`, or `"unknown"` if the search could not tell.
        reason: The verdict in words.
        positions: How much of the budget was spent.
        moves: A line that wins. It is empty unless the verdict is `"winnable"`.
        cards: The cards that a loss concerns.
        needs_shuffle: Whether the verdict is unknown because any win lies beyond a shuffle.
        is_shortest: Whether it has been proved that no win has fewer moves than this line.
        lower_bound: With `shortest`, no win has fewer moves than this. With `fewest_redeals`, no
            win has fewer redeals. Otherwise it is None.
        has_fewest_redeals: Whether it has been proved that no win has fewer redeals than this line.

    >>> found = solve("KS QS")
    >>> found.verdict, found.moves
    ('winnable', [Move('QS-F'), Move('KS-F')])
    """

    verdict: Verdict
    reason: str
    positions: int
    moves: list[Move] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    needs_shuffle: bool = False
    is_shortest: bool = False
    lower_bound: int | None = None
    has_fewest_redeals: bool = False

    def __repr__(self) -> str:
        return f"{self.verdict}: {self.reason}\n{' '.join(self.moves)}".strip()


def solve(
    position: PositionLike,
    rules: Rules | str | None = None,
    *,
    budget: int = DEFAULT_BUDGET,
    short: bool = False,
    shortest: bool = False,
    fewest_redeals: bool = False,
) -> Solution:
    """Decide whether a position can be won.

    Args:
        position: A position or its text. A game or a board stands for its present position.
        rules: The rules. They default to the position's own.
        budget: About how many positions the search may look at before it gives up.
        short: Whether to remove detours. The line is then shorter, but need not be the shortest.
        shortest: Whether to look for the shortest win. `is_shortest` tells if that was proved.
        fewest_redeals: Whether to look for the win with the fewest redeals instead.
            `has_fewest_redeals` tells if that was proved.

    Returns:
        A `Solution`, with a line that wins or the reason for a loss.

    Raises:
        CruelError: An argument cannot be read, the solver does not know the rules, or both
            `shortest` and `fewest_redeals` are asked for.

    >>> solve(Position.deal(1)).verdict
    'winnable'
    >>> solve("QS KS")
    lost: No card can move, and a redeal exposes no other card.
    """
    if shortest and fewest_redeals:
        raise CruelError(
            "ask for the shortest win or for the fewest redeals, not both: one line may not be both"
        )
    start, spending = position_of(position, rules), Budget(budget)
    effort: Effort = "proof" if shortest else "no detours" if short else "verdict"
    found = finish(solving(start, spending, effort))
    if fewest_redeals and found.verdict == "winnable":
        return finish(with_fewest_redeals(start, found.moves, spending))
    return found


def solving(
    position: Position,
    budget: Budget,
    effort: Effort = "verdict",
    done: dict[Effort, Solution] | None = None,
    within: float = inf,
) -> Sliced[Solution]:
    """`solve`, a slice at a time. It makes each effort up to `effort`.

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


def _deciding(position: Position, budget: Budget) -> Sliced[Solution]:
    generator = move_generator(position.rules)
    found = yield from Search(pack(position), generator, budget).run()
    if found is None:
        reason = (
            f"The budget of {budget.limit:,} ran out. "
            f"To look at more positions, try budget={10 * budget.limit:_}."
        )
        return Solution("unknown", reason, budget.spent)
    if isinstance(found, Won):
        return winning(position, generator.moves_along(position, found.states), budget.spent)
    if has_shuffle_left(position):
        reason = "No line wins without a shuffle, and the solver does not look through one."
        return Solution("unknown", reason, budget.spent, needs_shuffle=True)
    text, cards = yield from explaining(position, found)
    return Solution("lost", text, budget.spent, cards=cards)


def _shortened(position: Position, solution: Solution, budget: Budget) -> Sliced[Solution]:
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
    position: Position, solution: Solution, budget: Budget, width: int | None, within: float
) -> Sliced[Solution]:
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
    win, is_shortest = winning(position, moves, budget.spent), bound == len(moves)
    said = (
        "No win is shorter."
        if is_shortest
        else f"It may not be the shortest, which has at least {bound}."
    )
    reason = f"{win.reason} {said}" if moves else win.reason
    return replace(win, reason=reason, is_shortest=is_shortest, lower_bound=bound)


def with_fewest_redeals(position: Position, win: list[Move], budget: Budget) -> Sliced[Solution]:
    """A solution that has no more redeals than `win`, and a lower bound on them."""
    moves, fewest = yield from fewer_redeals(position, win, budget)
    found, redeals = winning(position, moves, budget.spent), moves.count(REDEAL)
    said = f"It has {counted(redeals, 'redeal')}, and every win has at least {fewest}."
    if redeals == fewest:
        said = f"It has {counted(redeals, 'redeal')}, and no win has fewer."
    reason = f"{found.reason} {said}" if moves else found.reason
    return replace(found, reason=reason, lower_bound=fewest, has_fewest_redeals=redeals == fewest)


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
