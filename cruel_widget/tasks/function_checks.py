"""Tries a student's function on many positions, and names the smallest on which it fails."""

import dis
import inspect
import math
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice, permutations, product, zip_longest
from pathlib import Path
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position, PositionLike, piles_in_use, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import printable
from cruel_widget.tasks.feedback import Feedback

_MOST_LINES = _MOST_ITEMS = 500_000
_LONGEST_SHOWN = 120


class MistakeError(Exception):
    """Says what is wrong with an answer, in a student's words."""


class _TooSlowError(MistakeError):
    pass


def check_function(
    function: Callable[[Position], object],
    reference: Callable[[Position], object],
    *,
    positions: Iterable[PositionLike] | None = None,
) -> Feedback:
    """Try a student's function of a position against your own.

    Sequences of any kind count as equal if their items are, and numbers if they are close.

    Args:
        function: The student's function. It takes a `Position`.
        reference: A function that gives the right value.
        positions: The positions to try. By default they run from the won position to a whole deal,
            under Cruel's rules, without those of over ten cards that `reference` is too slow for.

    Returns:
        A result that is true or false. A false one names the smallest position that was tried on
        which the two differ, or the error.

    Raises:
        CruelError: `reference` fails on a position. A wrong `function` never raises.

    >>> check_function(lambda position: len(position.piles[0]), lambda p: p.cards_left)
    For "KS / QS", your function gives 1, and not 2.
    """
    if positions is None:
        needed, optional = [Position("-"), *small_positions()], _large_positions()
    elif isinstance(positions, str) or not isinstance(positions, Iterable):
        raise CruelError('give positions as a list, such as ["KS QS", Position.deal(1)]')
    else:
        needed, optional = list(map(position_of, positions)), []
    if not needed:
        raise CruelError("there are no positions to try")
    wanted = {}
    for position in [*needed, *optional]:
        is_optional = position in optional
        try:
            wanted[position] = call(reference, position, _MOST_LINES // (10 if is_optional else 1))
        except MistakeError as error:
            if not (is_optional and isinstance(error, _TooSlowError)):
                raise CruelError(
                    f"for {shown(position)}, the reference function {str(error).rstrip('.')}. "
                    "Mend it, or choose the positions to try with positions=[...]"
                ) from None

    def check(position: Position) -> None:
        try:
            got = call(function, position)
        except _TooSlowError as error:
            raise MistakeError(
                f"{error} If it is only slow, choose smaller positions with "
                "check_function(..., positions=[...])."
            ) from None
        if not is_same(got, wanted[position]):
            raise MistakeError(f"gives {contrasted(got, wanted[position])}.")

    try:
        return Feedback(True, f"Right: {on_each(wanted, check)}")
    except MistakeError as mistake:
        return Feedback(False, str(mistake))


def on_each(positions: Iterable[Position], check: Callable[[Position], None]) -> str:
    """Call `check` on the positions, the smallest first. Its first mistake gets that position."""
    trials = sorted(positions, key=lambda each: (each.cards_left, piles_in_use(each.piles)))
    for position in trials:
        try:
            check(position)
        except MistakeError as mistake:
            raise MistakeError(f"For {shown(position)}, your function {mistake}") from None
    return f"your function passes on all {len(trials)} positions that were tried."


@cache
def small_positions() -> tuple[Position, ...]:
    """Every layout of up to three cards, but for its suits, and samples with empty piles too."""
    tiny = [
        Position(first + "".join(gap + card for gap, card in zip(gaps, others, strict=True)))
        for cards in ["KS", "KS QS", "KS KH", "KS QS JS", "KS QS KH", "KS KH KD"]
        for first, *others in permutations(cards.split())
        for gaps in product([" ", " / "], repeat=len(others))
    ]
    samples = [Position.endgame(cards, seed) for cards in range(4, 11) for seed in range(6)]
    with_gaps = [
        Position([*each.piles[:gap], [], *each.piles[gap:-1]])
        for each in [Position("KS / QS"), Position("KS / KH / QS"), *samples[::5]]
        for gap in range(min(3, piles_in_use(each.piles)))
    ]
    return tuple(dict.fromkeys([*tiny, *samples, *with_gaps]))


def _large_positions() -> list[Position]:
    endgames = [Position.endgame(cards, seed) for cards in (13, 18, 27, 48) for seed in (1, 2)]
    return [*endgames, Position.deal(1)]


class _EndlessError(BaseException):
    """Not an `Exception`, so that a student's own `except` does not catch it."""


def call(function: Any, argument: object, most_lines: int = _MOST_LINES) -> Any:
    """The function's value, in plain lists. An error or an endless loop is a `MistakeError`."""
    if not callable(function):
        raise MistakeError("cannot be called: give the function itself, with no brackets.")
    notebook, lines = getattr(inspect.unwrap(function), "__globals__", None), 0

    def count(frame: FrameType, _event: str, _argument: object) -> Any:
        nonlocal lines, notebook
        if frame.f_globals is not notebook and _is_a_librarys(frame.f_globals.get("__file__", "")):
            return None
        # A partial or an object has no globals of its own.
        notebook = frame.f_globals if notebook is None else notebook
        if (lines := lines + 1) > most_lines:
            raise _EndlessError
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        return count

    debugger = sys.gettrace()
    sys.settrace(count)
    try:
        return _in_lists(function(argument))
    except _EndlessError:
        raise _TooSlowError(
            f"has not ended after {most_lines:,} steps. It may loop for ever, or only be slow."
        ) from None
    except (Exception, SystemExit) as error:
        own = [n for frame, n in walk_tb(error.__traceback__) if frame.f_globals is notebook]
        where, said = f" on line {own[-1]}" if own else "", " ".join(str(error).split())
        raise MistakeError(
            f"raises {type(error).__name__}{where}: {printable(said)}".rstrip(": ")
        ) from None
    finally:
        sys.settrace(debugger)


@cache
def _is_a_librarys(file: str) -> bool:
    """Lines of Python itself, of installed packages and of this one are not counted as steps."""
    folders = Path(inspect.__file__).parent, Path(__file__).parent.parent
    return "-packages" in file or any(map(Path(file).is_relative_to, folders))


@lru_cache(maxsize=64)
def _jumps_to_itself(code: CodeType) -> bool:
    """As `while True: pass` does. Python 3.11 reports no line for that jump."""
    return any(
        op.opcode in dis.hasjrel and op.argval == op.offset for op in dis.get_instructions(code)
    )


def _in_lists(value: Any) -> Any:
    # NumPy's values and a pandas Series have `tolist`, and a DataFrame has `to_dict`.
    if convert := getattr(value, "tolist", None) or getattr(value, "to_dict", None):
        value = convert()
    if isinstance(value, Mapping):
        return {key: _in_lists(each) for key, each in value.items()}
    if isinstance(value, str | bytes | Set) or not isinstance(value, Iterable):
        return value
    return [_in_lists(each) for each in islice(value, _MOST_ITEMS)]


def is_same(got: Any, wanted: Any) -> bool:
    """Whether two values from `call` are equal, but for rounding."""
    if isinstance(got, list) and isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(is_same, got, wanted))
    if isinstance(got, dict) and isinstance(wanted, dict):
        return got.keys() == wanted.keys() and all(is_same(got[key], wanted[key]) for key in got)
    # A student's own class may raise an error when it is compared.
    with suppress(Exception):
        if isinstance(got, float) or isinstance(wanted, float):
            return math.isclose(got, wanted, abs_tol=1e-12) or (
                math.isnan(got) and math.isnan(wanted)
            )
        return (got == wanted) is True
    return False


def shown(value: object) -> str:
    """A value in one short line, with cards and positions in their notation."""
    return _cut(_text(value))


def contrasted(got: object, wanted: object) -> str:
    """`"1, and not 2"`. Long values are shown from just before their first difference."""
    one, other = _text(got), _text(wanted)
    if one == other:
        return f"{_cut(one)}, which prints as the right value does, but is not equal to it"
    same = next(n for n, pair in enumerate(zip_longest(one, other)) if pair[0] != pair[1])
    start = 0 if same < _LONGEST_SHOWN - 20 else same - 40
    return f"{_cut(one, start)}, and not {_cut(other, start)}"


def _text(value: object) -> str:
    if isinstance(value, Position):
        text = f'"{str(value).rstrip(" /-")}"' if value.cards_left else "the won position"
        return text if value.rules == Rules() else f"{text} in {value.rules}"
    return re.sub(r"(?:Card|Move)\('([\w-]+)'\)", r"\1", " ".join(repr(value).split()))


def _cut(text: str, start: int = 0) -> str:
    end = start + _LONGEST_SHOWN
    return "…" * (start > 0) + text[start:end] + "…" * (len(text) > end)
