"""`review`: the move that threw a game's win away, and why."""

from dataclasses import dataclass, field, replace
from typing import Protocol

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import counted
from cruel_widget.explaining import words
from cruel_widget.explaining.findings import Loss
from cruel_widget.explaining.move import MoveExplanation, explaining, finding_of
from cruel_widget.game.changes import LOCK
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.solver.budget import DEFAULT_BUDGET, Sliced, finish
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.mistake import Finding, find_mistake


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
    why: MoveExplanation | None = None

    def __repr__(self) -> str:
        return f"{self.finding}: {self.reason}" + (f"\n{self.why.effect}" if self.why else "")


class HasGame(Protocol):
    """A board."""

    @property
    def game(self) -> Game: ...


def game_of(source: Game | HasGame) -> Game:
    """The game itself, or a board's."""
    game = getattr(source, "game", source)
    if not isinstance(game, Game):
        raise CruelError(f"this needs a Game or a board, not a {type(source).__name__}")
    return game


def review(
    game: Game | HasGame, *, budget: int = DEFAULT_BUDGET, whole_line: bool = False
) -> Review:
    """Find the move that threw the win away, among the moves up to the game's cursor.

    Args:
        game: A `Game` or a board. It is left as it is.
        budget: About how many positions each search may look at.
        whole_line: Whether to take in the moves after the cursor too, as `redo` would play them.

    Returns:
        A `Review`, with the move, why it lost, and a better line.

    Raises:
        CruelError: `game` is no game, or the budget is no whole number from 1.

    >>> game = Game("KC KS / QH KH QS")
    >>> game.play("QS-F")
    >>> review(game).reason
    'Move 1, Q♠ to its foundation, threw the win away. Better was Q♠ onto K♠.'
    """
    played, cache = game_of(game), SolverCache(budget)
    with LOCK:
        cursor = cursor_of(played)
        line, end = cursor.whole_line(), cursor.end_of_line() if whole_line else cursor.at
        moves, is_own = cursor.tree.moves_to(end), cursor.is_own(end)
    found = finish(reviewing(played.start, moves, cache, is_own))
    if line == moves:
        return found
    later = counted(len(line) - len(moves), "move")
    left_out = f"This leaves out {later} after the cursor: to review all, add whole_line=True."
    return replace(found, reason=f"{found.reason} {left_out}")


def reviewing(
    start: Position, moves: list[Move], cache: SolverCache, is_own: bool = False
) -> Sliced[Review]:
    """`review`, a slice at a time. A line is the player's own if the solver made none of it."""
    found, why = (yield from find_mistake(start, moves, cache)), None
    if found.finding == "mistake" and found.played:
        position = start.play(moves[: found.index])
        why = yield from explaining(position, found.played, cache, is_played=True)
        # The better line starts as the reason's does, and hints then follow it.
        if isinstance(loss := finding_of(why), Loss):
            onward = yield from cache.planning(position.play(loss.better))
            # With a small budget, the search may not find that win again.
            if onward.verdict == "winnable":
                found = replace(found, better=loss.better + onward.moves)
                cache.plan(position, found.better)
    reason = words.of_review(found, is_own=is_own)
    return Review(
        found.finding, reason, found.index, found.played, found.better, found.shortest_known, why
    )
