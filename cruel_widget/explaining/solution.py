"""`solve`: winnable with a line, lost with a reason, or unknown."""

from dataclasses import dataclass, field

from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import PositionLike, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.explaining import words
from cruel_widget.solver.budget import DEFAULT_BUDGET, Budget, finish
from cruel_widget.solver.solving import Effort, Verdict, solving, with_fewest_redeals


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

    >>> from cruel_widget import Position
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
        found = finish(with_fewest_redeals(start, found.moves, spending))
    return Solution(
        found.verdict,
        words.of_decision(found) + words.of_bound(found, counts_redeals=fewest_redeals),
        found.positions,
        list(found.moves),
        found.cards,
        found.needs_shuffle,
        found.is_shortest,
        found.lower_bound,
        found.has_fewest_redeals,
    )
