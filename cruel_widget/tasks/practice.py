"""`practice_puzzles`: a player's own mistakes as puzzles."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from cruel_widget.engine.errors import BriefError, CruelError
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.engine.seeds import seeded
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.explaining.move import explaining
from cruel_widget.explaining.review import HasGame, game_of
from cruel_widget.game.game import Game
from cruel_widget.solver.budget import finish
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.mistake import find_mistake
from cruel_widget.tasks.puzzle import Puzzle
from cruel_widget.tasks.task import MAX_TASKS

_BUDGET = 50_000
_MOST_GAMES, _MOST_LINES = 1_000, 20


class _Choice(NamedTuple):
    """A position in which the game can be won, and a move that is proved to lose it."""

    position: Position
    losing: Move


def practice_puzzles(
    games: Game | HasGame | Iterable[Game | HasGame], count: int = 10
) -> list[Puzzle]:
    """Make "keep the win" puzzles from the mistakes in your games.

    Other positions from those games are mixed in, so that Redeal is right in about half.

    Args:
        games: A game, or a board with its earlier games, or a list of these.
        count: The most puzzles to make. Few mistakes give fewer.

    Returns:
        Puzzles for a `PuzzleWidget`. The same games give the same puzzles.

    Raises:
        CruelError: The games hold no mistake to practise, or an argument is no good.

    >>> game = Game("KC KS / QH KH QS")
    >>> game.play("QS-F")
    >>> [puzzle.solution for puzzle in practice_puzzles(game)]
    [[Move('QS-KS')], [Move('redeal')]]
    """
    if not is_whole(count, 1, MAX_TASKS):
        raise CruelError(f"count must be a whole number from 1 to {MAX_TASKS:,}, not {count!r}")
    cache, mistakes = SolverCache(_BUDGET), list[_Choice]()
    played, better = list[Position](), list[Position]()
    for game in reversed(_games_in(games)):
        for line in game.lines[-_MOST_LINES:]:
            # Without its last move a won line is as good, and needs no search for a shorter one.
            line = line if game.start.play(line).cards_left else line[:-1]
            found = finish(find_mistake(game.start, line, cache))
            kept = line if found.finding == "still winnable" else line[: found.index or 0]
            played += [game.start, *(after for _, after in steps(game.start, kept))]
            if found.finding == "mistake" and found.played:
                mistakes.append(_Choice(played[-1], found.played))
                better += [after for _, after in steps(played[-1], found.better)]
    halves: dict[bool, dict[Position, Puzzle]] = {True: {}, False: {}}
    most = {True: (count + 1) // 2, False: count // 2}
    _fill(halves, _best_first(mistakes, cache), dict.fromkeys(most, count), cache)
    if not (size := max(map(len, halves.values()))):
        raise BriefError("these games have no mistake to practise: play some more, and try again.")
    # Only as many other positions as it takes to balance the mistakes.
    most = {is_right: min(size, room) for is_right, room in most.items()}
    for is_right, half in halves.items():
        for positions in (played, better):
            if len(half) < most[is_right]:
                others = islice(_choices(positions, is_right, cache), 3 * most[is_right])
                _fill(halves, _best_first(others, cache), {is_right: most[is_right]}, cache)
    fewer, more = sorted((list(half.values()) for half in halves.values()), key=len)
    fewer = fewer[: count // 2]
    puzzles = fewer + more[: min(count - len(fewer), len(fewer) + 2)]
    # Shuffled, or their order would tell where Redeal is right.
    draw = seeded(str(puzzles[0].position), "practice").random
    return sorted(puzzles, key=lambda _: draw())


def _games_in(source: Any) -> list[Game]:
    is_many = isinstance(source, Iterable) and not isinstance(source, str)
    given = islice(source, _MOST_GAMES + 1) if is_many else [source]
    games = [*chain(*([*getattr(each, "earlier_games", []), game_of(each)] for each in given))]
    if len(games) > _MOST_GAMES:
        raise CruelError(f"give at most {_MOST_GAMES:,} games")
    return games


def _is_redeal_right(position: Position, cache: SolverCache) -> bool:
    is_legal = REDEAL in position.legal_moves()
    return is_legal and finish(cache.judging(position, REDEAL)) == "winnable"


def _choices(positions: list[Position], is_right: bool, cache: SolverCache) -> Iterator[_Choice]:
    """Those in which a redeal loses or, if `is_right`, in which it wins and a card's move loses."""
    for position in dict.fromkeys(positions):
        moves = position.legal_moves()
        if moves[1:] and REDEAL in moves and _is_redeal_right(position, cache) == is_right:
            for move in moves if is_right else [REDEAL]:
                if finish(cache.judging(position, move)) == "lost":
                    yield _Choice(position, move)
                    break


def _best_first(choices: Iterable[_Choice], cache: SolverCache) -> list[Position]:
    """Positions with three or more moves come first, and then losses that have a cause."""

    def faults(choice: _Choice) -> tuple[bool, bool]:
        why = finish(explaining(*choice, cache))
        return len(choice.position.legal_moves()) < 3, why.cause is None

    return [choice.position for choice in sorted(dict.fromkeys(choices), key=faults)]


def _fill(
    halves: dict[bool, dict[Position, Puzzle]],
    positions: list[Position],
    room: dict[bool, int],
    cache: SolverCache,
) -> None:
    """Add each position's puzzle to the half in which Redeal is right, or to the other."""
    for position in positions:
        is_right = _is_redeal_right(position, cache)
        if len(halves[is_right]) < room.get(is_right, 0):
            # The solver may be unable to judge one of the other moves.
            with suppress(CruelError):
                halves[is_right][position] = Puzzle(position, "keep the win", budget=_BUDGET)
