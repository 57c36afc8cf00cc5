"""Where a game went wrong: the move that threw the win away."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.engine.words import counted, named
from cruel_widget.solver.budget import Sliced
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.move_generator import has_shuffle_left
from cruel_widget.solver.solution import Solution

if TYPE_CHECKING:
    from cruel_widget.explaining.move import MoveExplanation

Finding = Literal["mistake", "still winnable", "lost from the start", "unsure"]


@dataclass(frozen=True, repr=False)
class Review:
    """The result of `review`.

    Attributes:
        finding: `"mistake"`, `"still winnable"`, `"lost from the start"` or `"unsure"`.
        reason: The finding in words.
        index: The line's first `index` moves lead to the last position that is known to be
            winnable. It is None if there is none, or if nothing went wrong.
        played: The move that was played there.
        better: A line that wins from there.
        shortest_known: For a game that is won, the moves of the shortest known line.
        why: For a mistake, what `explain_move` says of it. Otherwise it is None.

    >>> from cruel_widget import Game, review
    >>> game = Game("KC KS / QH KH QS")
    >>> game.play("QS-F")
    >>> found = review(game)
    >>> found.index, found.played, found.better[0]
    (0, Move('QS-F'), Move('QS-KS'))
    """

    finding: Finding
    reason: str
    index: int | None = None
    played: Move | None = None
    better: list[Move] = field(default_factory=list)
    shortest_known: int | None = None
    why: "MoveExplanation | None" = None

    def __repr__(self) -> str:
        return f"{self.finding}: {self.reason}" + (f"\n{self.why.reason}" if self.why else "")


def reviewing(
    start: Position, moves: list[Move], cache: SolverCache, is_own: bool
) -> Sliced[Review]:
    """A review without its `why`. A line is the player's own if the solver made none of it."""
    positions = [start, *(after for _, after in steps(start, moves))]
    solutions: dict[int, Solution] = {}

    def solution_at(index: int) -> Sliced[Solution]:
        solutions[index] = yield from cache.solving(positions[index])
        return solutions[index]

    def boundary(low: int, high: int, is_late: Callable[[Solution], bool]) -> Sliced[int]:
        # Every position before a winnable one is winnable, so a binary search works.
        while high - low > 1:
            middle = (low + high) // 2
            is_past = is_late((yield from solution_at(middle)))
            low, high = (low, middle) if is_past else (middle, high)
        return high

    end = len(moves)
    if not positions[end].cards_left:
        return _of_a_win(end, (yield from cache.shortening(start, "short line")), is_own)
    if (yield from solution_at(end)).verdict == "winnable":
        return Review("still winnable", "Nothing went wrong: the game can still be won.")
    # A binary search fails across a shuffle, so each stretch between two gets one, the last first.
    shuffles = [
        i + 1 for i, m in enumerate(moves) if m == REDEAL and has_shuffle_left(positions[i])
    ]
    won = end - 1
    for first in reversed([0, *shuffles]):
        won = (yield from boundary(first - 1, won + 1, lambda s: s.verdict != "winnable")) - 1
        if won >= first:
            break
    if solutions[won + 1].verdict == "lost":
        lost = won + 1
    else:
        lost = yield from boundary(won + 1, end + 1, lambda found: found.verdict == "lost")
    if lost == 0:
        reason = f"The game was lost from the start. {solutions[0].reason}"
        return Review("lost from the start", reason)
    gone = f"After move {lost} there was no win." if lost <= end else "There may be a win still."
    if won < 0 and solutions[0].needs_shuffle:
        reason = f"From the start, any win needed a lucky shuffle. {gone}"
        return Review("unsure", reason)
    if won < 0:
        return Review("unsure", f"The search cannot tell whether there was a win. {gone}")
    better = (yield from cache.planning(positions[won])).moves
    played = f"{won + 1}, {named(moves[won])}"
    if lost == won + 1:
        return mistake(won, moves[won], better)
    since = (
        "After that move, any win needed a lucky shuffle."
        if solutions[won + 1].needs_shuffle
        else "The search cannot tell if that move kept it."
    )
    reason = f"There was a win before move {played}, with {named(better[0])}. {since} {gone}"
    return Review("unsure", reason, won, moves[won], better)


def mistake(index: int, played: Move, better: list[Move]) -> Review:
    """The review of a move that is proved to throw the win away."""
    reason = (
        f"Move {index + 1}, {named(played)}, threw the win away. Better was {named(better[0])}."
    )
    return Review("mistake", reason, index, played, better)


def _of_a_win(played: int, best: Solution, is_own: bool) -> Review:
    shortest = min(played, len(best.moves) or played)
    line = f"The shortest known line takes {counted(shortest, 'move')}"
    whose = "yours" if is_own else "this one"
    yours = f"as {whose} does" if shortest == played else f"and {whose} took {played}"
    reason = f"Nothing went wrong: the game is won. {line}, {yours}."
    return Review("still winnable", reason, shortest_known=shortest)
