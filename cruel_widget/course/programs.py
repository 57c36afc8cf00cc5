"""Checks of a student's functions. Each names the smallest position that it finds a fault on."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from itertools import permutations
from traceback import walk_tb
from types import FrameType
from typing import Any

from cruel_widget.course.values import MistakeError
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position, piles_in_use
from cruel_widget.engine.rules import Rules
from cruel_widget.solver.graph import MAX_POSITIONS, lines_from, position_graph
from cruel_widget.teaching.explanation import explain_redeal

_MOST_LINES = 50_000
_MOST_CARDS = 10
_LONGEST_SHOWN = 120
_DEAD_LOOP = Position("KD TC JC KC / QC", "aisleriot")


def redeal(function: Any) -> str:
    """Lesson 2: the redeal, from piles to piles."""

    def check(position: Position) -> None:
        got = _call(function, position.piles)
        wanted = [list(pile) for pile in position.redeal().piles if pile]
        if _piles(got) != wanted:
            hint = " Each of your piles is upside down." * (_piles(got, -1) == wanted)
            given = _shown(_piles(got) or got)
            raise MistakeError(f"gives {given}, and not {_shown(wanted)}.{hint}")

    return _on_every_trial(check)


def reachable(function: Any) -> str:
    """Lesson 4: every position that can be reached, each once."""

    def check(start: Position) -> None:
        got, wanted = _call(function, start), _reached(start)
        if not (isinstance(got, list | tuple | set) and all(type(p) is Position for p in got)):
            raise MistakeError(f"gives {_shown(got)}, which is no list of positions.")
        for position, line in wanted.items():
            where = f"the position after {line}" if line else "the start"
            if position not in got:
                raise MistakeError(f"leaves out {where}.")
            if list(got).count(position) > 1:
                raise MistakeError(f"lists {where} more than once.")
        if extra := [position for position in got if position not in wanted]:
            raise MistakeError(f"lists {_written(extra[0])}, to which no moves lead.")

    return _on_every_trial(check, _DEAD_LOOP)


def is_lost(function: Any) -> str:
    """Lesson 4: whether a game is lost, from the positions that it can reach."""

    def check(start: Position) -> None:
        positions = list(_reached(start))
        got, statuses = _call(function, positions), sorted({each.status for each in positions})
        if not isinstance(got, bool):
            raise MistakeError(f"gives {_shown(got)}, which is neither True nor False.")
        if got == ("won" in statuses):
            truth = "can be won" if got else "is lost"
            seen = " and ".join(statuses)
            raise MistakeError(f"gives {got}, but that game {truth}. Its positions are {seen}.")

    return _on_every_trial(check, _DEAD_LOOP)


def inverse(function: Any) -> str:
    """Lesson 8: the permutation that undoes another."""

    def check(position: Position) -> None:
        given = explain_redeal(position).permutation
        got = _call(function, list(given))
        if not isinstance(got, list | tuple) or list(got) != [*map(given.index, range(len(given)))]:
            raise MistakeError(
                f"is given {given}, and gives {_shown(got)}, which does not undo it."
            )

    return _on_every_trial(check)


def _on_every_trial(check: Callable[[Position], None], *extra: Position) -> str:
    trials = sorted([*_trials(), *extra], key=lambda p: (p.cards_left, piles_in_use(p.piles)))
    for position in trials:
        try:
            check(position)
        except MistakeError as mistake:
            raise MistakeError(f"For {_written(position)}, your function {mistake}") from None
    return f"your function passes on all {len(trials)} positions that were tried."


@cache
def _trials() -> list[Position]:
    """Every layout of up to three cards, but for its suits, and then samples."""
    tiny = (" ".join(cards) for cards in _tiny_layouts())
    samples = [Position.endgame(n, seed) for n in range(4, _MOST_CARDS + 1) for seed in range(6)]
    with_gaps = [Position([[], *each.piles[:-1]]) for each in samples[::5]]
    return list(dict.fromkeys([*map(Position, tiny), *samples, *with_gaps]))


def _tiny_layouts() -> Iterator[list[str]]:
    for cards in ["KS", "KS QS", "KS KH", "KS QS JS", "KS QS KH", "KS KH KD"]:
        for first, *others in permutations(cards.split()):
            for cuts in range(2 ** len(others)):
                yield [first, *("/ " * (cuts >> n & 1) + card for n, card in enumerate(others))]


@cache
def _reached(start: Position) -> dict[Position, str]:
    """Each position that can be reached, with a shortest line to it."""
    lines = lines_from(start, position_graph(start, limit=MAX_POSITIONS).edges)
    return {position: " ".join(line) for position, line in lines.items()}


class _EndlessError(BaseException):
    """No `Exception`, so that a student's own `except` does not catch it."""


def _call(function: Any, argument: object) -> Any:
    """Any error becomes one line. Lines of code are counted, so that an endless loop is stopped."""
    if not callable(function):
        raise CruelError("give the function itself, by its name and with no brackets")
    notebook, lines = getattr(function, "__globals__", None), 0

    def count(frame: FrameType, _event: str, _argument: object) -> Any:
        nonlocal lines
        if frame.f_globals is not notebook:
            return None
        if (lines := lines + 1) > _MOST_LINES:
            raise _EndlessError
        return count

    debugger = sys.gettrace()
    sys.settrace(count)
    try:
        result = function(argument)
        return list(result) if isinstance(result, Iterator) else result
    except _EndlessError:
        raise MistakeError(f"has not ended after {_MOST_LINES:,} steps.") from None
    except Exception as error:
        own = [n for frame, n in walk_tb(error.__traceback__) if frame.f_globals is notebook]
        where, said = f" on line {own[-1]}" if own else "", " ".join(str(error).split())
        raise MistakeError(f"raises {type(error).__name__}{where}: {said}") from None
    finally:
        sys.settrace(debugger)


def _piles(value: Any, step: int = 1) -> list[list[object]] | None:
    """Without the empty piles at the end. None if the value is no list of piles."""
    if not isinstance(value, list | tuple) or not all(isinstance(p, list | tuple) for p in value):
        return None
    return [list(pile)[::step] for pile in value[: piles_in_use(value)]]


def _written(position: Position) -> str:
    text = f'"{str(position).rstrip(" /-")}"'
    return text if position.rules == Rules() else f"{text} in {position.rules}"


def _shown(value: object) -> str:
    text = _written(value) if isinstance(value, Position) else repr(value)
    text = re.sub(r"Card\('(..)'\)", r"\1", " ".join(text.split()))
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
