"""One game by a program."""

import linecache
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import RLock
from traceback import walk_tb
from typing import NamedTuple, cast

from cruel_widget.engine.errors import BriefError, CruelError, NotationError
from cruel_widget.engine.moves import MAX_MOVES, Move
from cruel_widget.engine.position import Position, PositionLike, steps
from cruel_widget.engine.refusals import refusal
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.engine.words import counted
from cruel_widget.game.game import Game

Player = Callable[[Position, list[Move]], str]

DEFAULT_MAX_MOVES = 1_000
# Python has one `random` for all threads, so their games must take turns with it.
_RANDOM_LOCK = RLock()


class Played(NamedTuple):
    """A game's moves, and why it stopped."""

    moves: list[Move]
    won: bool
    ending: str


def autoplay(
    player: Player,
    start: PositionLike | int,
    rules: Rules | str | None = None,
    *,
    max_moves: int = DEFAULT_MAX_MOVES,
) -> Game:
    """Let a function play one game. If it uses `random`, the game is still the same each time.

    Args:
        player: `player(position, moves)` returns one of `moves`, which are the legal ones.
        start: A deal number, or a position.
        rules: The rules. They default to the position's own, or else to `"cruel"`.
        max_moves: The game is stopped after so many moves.

    Returns:
        The `Game`, at its end. Its `comment` says why it stopped: a win, a dead end or
        `max_moves`. A game that only went round in a circle up to that limit is cut to two laps.

    Raises:
        CruelError: The player raises an error or gives no legal move, or an argument is no good.

    >>> autoplay(lambda position, moves: moves[0], 1).comment
    'Dead end after 18 moves: no move is left.'
    """
    check_player(player, max_moves)
    if start is None:
        raise CruelError("the game's start must be a deal number or a position, not None")
    game = (
        Game(deal=start, rules=rules)
        if is_whole(start)
        else Game(cast(Position, start), rules=rules)
    )
    played = play_through(player, game.start, max_moves, "The player", game.deal)
    game.play(played.moves)
    game.comment = played.ending
    return game


def check_player(player: object, max_moves: object) -> None:
    """Refuse what is no player, or no limit on a game's length."""
    if not callable(player):
        raise CruelError(
            f"a player must be a function of (position, moves), not {quoted(player)}: "
            "give its name, without brackets"
        )
    if not is_whole(max_moves, 1, MAX_MOVES):
        raise CruelError(f"max_moves must be from 1 to {MAX_MOVES:,}, not {max_moves!r}")


def play_through(
    player: Player, start: Position, max_moves: int, who: str, deal: int | None
) -> Played:
    """Play until the game stops. An error's message names `who` and the `deal`."""
    position = start
    moves: list[Move] = []

    def failure(what: str) -> BriefError:
        where = f"move {len(moves) + 1}" + ("" if deal is None else f" of deal {deal}")
        return BriefError(f"{who} failed at {where}. {what}\nThe position: {position}")

    with _seeded_random(start.piles):
        while legal := position.legal_moves():
            if len(moves) == max_moves:
                return _stopped(start, moves)
            try:
                choice = player(position, legal)
            except (Exception, SystemExit) as error:
                raise failure(_described(error)) from None
            move = _legal_move(position, choice)
            if move is None:
                raise failure(_why_illegal(position, choice))
            moves.append(move)
            position = position.play(move)
    length = counted(len(moves), "move")
    if position.cards_left:
        return Played(moves, False, f"Dead end after {length}: no move is left.")
    return Played(moves, True, f"Won in {length}.")


def _stopped(start: Position, moves: list[Move]) -> Played:
    """A game at its limit. If over half of it repeats one lap, only two laps of that are kept."""
    limit = f"the limit of {counted(len(moves), 'move')}"
    line = [start, *(after for _, after in steps(start, moves))]
    lap = next((n for n in range(1, len(line)) if line[-1 - n] == line[-1]), len(line))
    first = len(line) - lap
    while first and line[first - 1] == line[first - 1 + lap]:
        first -= 1
    if 2 * (kept := first + 2 * lap) > len(moves):
        return Played(moves, False, f"Stopped at {limit}.")
    ending = f"Going round in a circle after {counted(kept, 'move')}, and so on up to {limit}."
    return Played(moves[:kept], False, ending)


@contextmanager
def _seeded_random(seed: object) -> Iterator[None]:
    with _RANDOM_LOCK:
        callers = random.getstate()
        random.seed(str(seed))
        try:
            yield
        finally:
            random.setstate(callers)


def _legal_move(position: Position, choice: str) -> Move | None:
    try:
        move = Move(choice)
    except NotationError:
        return None
    return move if move in position.legal_moves() else None


def _why_illegal(position: Position, choice: str | None) -> str:
    if choice is None:
        return "It returned None: every way through the function must end in `return` and a move."
    reason = "that is not one move"
    with suppress(NotationError):
        reason = refusal(position, Move(choice)) or "a redeal would change nothing"
    shown = str(choice) if isinstance(choice, str) else choice
    legal = " ".join(position.legal_moves())
    return f"It returned {quoted(shown)}, but {reason}. The legal moves: {legal}"


def _described(error: BaseException) -> str:
    """The error, and the last line that it passed in the player's own module."""
    said, frames = f"{type(error).__name__}: {error}", list(walk_tb(error.__traceback__))[1:]
    for frame, number in reversed(frames):
        if frame.f_globals is frames[0][0].f_globals:
            source = linecache.getline(frame.f_code.co_filename, number).strip()
            where = f"In {frame.f_code.co_name}, line {number}: {source}"
            return f"{said.removesuffix(': ')}\n{where.removesuffix(': ')}"
    return said.removesuffix(": ")
