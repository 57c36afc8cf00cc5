"""`review` and `analyse`: the solver's findings, with the reasons for them."""

from dataclasses import replace
from typing import Protocol

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, PositionLike, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted
from cruel_widget.explaining.move import explaining
from cruel_widget.game.changes import LOCK
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.solver.analysis import Analysis, known_rows, next_search
from cruel_widget.solver.budget import DEFAULT_BUDGET, Sliced, finish
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.review import Review, mistake, reviewing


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
        moves, is_own = cursor.tree.moves_to(end), "solver" not in cursor.makers_to(end)
    found = finish(full_review(played.start, moves, cache, is_own))
    if line == moves:
        return found
    later = counted(len(line) - len(moves), "move")
    left_out = f"This leaves out {later} after the cursor: to review all, add whole_line=True."
    return replace(found, reason=f"{found.reason} {left_out}")


def full_review(
    start: Position, moves: list[Move], cache: SolverCache, is_own: bool = False
) -> Sliced[Review]:
    """`review`, a slice at a time."""
    found = yield from reviewing(start, moves, cache, is_own)
    return (yield from with_its_reason(found, start.play(moves[: found.index or 0]), cache))


def with_its_reason(found: Review, position: Position, cache: SolverCache) -> Sliced[Review]:
    """A mistake at this position gets its `why`, and a better line that starts as that one's."""
    played, better = found.played, found.better
    if found.finding != "mistake" or found.index is None or played is None:
        return found
    why = yield from explaining(position, played, cache, is_played=True)
    if better[: len(why.line)] != why.line:
        onward = yield from cache.planning(position.play(why.line))
        # With a small budget, the search may not find that win again.
        if onward.verdict == "winnable":
            cache.plan(position, better := why.line + onward.moves)
    return replace(mistake(found.index, played, better), why=why)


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
        if row.verdict == "lost" and (why := finish(explaining(start, row.move, cache))).card:
            rows[index] = row._replace(reason=why.effect)
    return Analysis(tuple(rows))
