"""Every legal move, with its verdict and its distance from a win."""

from dataclasses import dataclass
from math import inf
from typing import Any, Literal, NamedTuple

from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, PositionLike, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.explaining import words
from cruel_widget.explaining.move import explaining, has_a_reason
from cruel_widget.solver.budget import DEFAULT_BUDGET, Sliced, finish
from cruel_widget.solver.cache import SHOWN_EFFORTS, SolverCache
from cruel_widget.solver.move_generator import is_shuffle
from cruel_widget.solver.solving import Effort, Verdict

_BEST_FIRST = ["winnable", "pending", "unknown", "lost"]


class MoveResult(NamedTuple):
    """The verdict on one move. Only a board shows one that is still pending."""

    move: Move
    verdict: Verdict | Literal["pending"]
    moves_to_win: int | None = None
    is_shortest: bool = False
    reason: str = ""

    @property
    def distance(self) -> str:
        """`"wins in 7"`, or `"wins in at most 7"` if that is not proved to be the shortest."""
        words = {"pending": "searching", "unknown": "not known", "lost": "loses"}
        most = "" if self.is_shortest else "at most "
        return words.get(self.verdict, f"wins in {most}{self.moves_to_win}")


@dataclass(frozen=True, repr=False)
class Analysis:
    """The result of `analyse`. It shows as a table.

    Attributes:
        rows: A named tuple for each legal move, best first, with the fields of `records()`.

    >>> from cruel_widget import analyse
    >>> analyse("KS QS").rows[0].moves_to_win
    2
    """

    rows: tuple[MoveResult, ...]

    def records(self) -> list[dict[str, Any]]:
        """List the moves, best first, for `pandas.DataFrame` or `csv.DictWriter`.

        Returns:
            A dict for each, with `move`, `verdict`, `moves_to_win`, `is_shortest` and `reason`.

        >>> from cruel_widget import analyse
        >>> analyse("KS QS").records()[0]["is_shortest"]
        True
        """
        return [{**row._asdict(), "move": str(row.move)} for row in self.rows]

    def __repr__(self) -> str:
        from cruel_widget.display.analysis import text_table

        return text_table(self)

    def _repr_html_(self) -> str:
        from cruel_widget.display.analysis import html_table

        return html_table(self)


def analyse(
    position: PositionLike, rules: Rules | str | None = None, *, budget: int = DEFAULT_BUDGET
) -> Analysis:
    """Solve the position after each legal move, and look for the shortest win from there.

    Args:
        position: A position or its text. A game or a board stands for its present position.
        rules: The rules. They default to the position's own.
        budget: About how many positions each search may look at. A move takes up to three.

    Returns:
        An `Analysis`. Its `moves_to_win` count the move itself.

    Raises:
        CruelError: An argument cannot be read, or the solver does not know the rules.

    >>> [(row.move, row.moves_to_win) for row in analyse("KC KS / QH KH QS").rows]
    [(Move('QS-KS'), 7), (Move('QS-F'), None), (Move('redeal'), None)]
    """
    start, cache = position_of(position, rules), SolverCache(budget)
    while search := next_search(start, cache):
        finish(search)
    rows = list(known_rows(start, cache))
    for index, row in enumerate(rows):
        if row.verdict == "lost" and has_a_reason(
            why := finish(explaining(start, row.move, cache))
        ):
            rows[index] = row._replace(reason=why.effect)
    return Analysis(tuple(rows))


def next_search(
    position: Position, cache: SolverCache, efforts: tuple[Effort, ...] = SHOWN_EFFORTS
) -> Sliced[object] | None:
    """Every move gets a verdict, and then a short line, before any gets a slow proof."""
    moves = [row.move for row in known_rows(position, cache) if not is_shuffle(position, row.move)]
    for effort in efforts:
        for after in map(position.play, moves):
            if effort not in cache.shortest(after):
                return cache.shortening(after, effort)
    return None


def known_rows(position: Position, cache: SolverCache) -> tuple[MoveResult, ...]:
    """The table so far, best first."""
    rows = (_row(position, move, cache) for move in position.legal_moves())
    return tuple(sorted(rows, key=lambda r: (_BEST_FIRST.index(r.verdict), r.moves_to_win or inf)))


def _row(position: Position, move: Move, cache: SolverCache) -> MoveResult:
    if is_shuffle(position, move):
        return MoveResult(move, "unknown", reason=words.SHUFFLE)
    if not (efforts := cache.shortest(after := position.play(move))):
        return MoveResult(move, "pending")
    *_, found = efforts.values()
    if found.verdict == "winnable":
        # A line that was found from another position may pass through this one.
        moves = min(len(found.moves), cache.wins.moves_to_win(after) or len(found.moves))
        is_shortest = found.is_shortest or moves == found.lower_bound
        return MoveResult(move, "winnable", 1 + moves, is_shortest)
    return MoveResult(move, found.verdict, reason=words.of_decision(found))
