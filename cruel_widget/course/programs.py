"""Checks of the exercises whose answer is a function."""

from contextlib import suppress
from functools import cache
from typing import Any

from cruel_widget.course.values import TWELVE
from cruel_widget.engine.cards import Card
from cruel_widget.engine.position import Position, piles_in_use
from cruel_widget.solver.graph import MAX_POSITIONS, lines_from, position_graph
from cruel_widget.tasks.function_checks import (
    MistakeError,
    call,
    contrasted,
    is_same,
    on_each,
    shown,
    small_positions,
)
from cruel_widget.teaching.explanation import explain_redeal

# A search must also end where the moves go round in a circle.
_DEAD_LOOP = Position("KD TC JC KC / QC", "aisleriot")


def redeal(function: Any) -> str:
    """Lesson 9: the redeal, from piles to piles."""

    def piles_from(position: Position) -> Any:
        got = call(function, position.piles)
        is_piles = isinstance(got, list) and all(isinstance(pile, list) for pile in got)
        return got[: piles_in_use(got)] if is_piles else got

    def check(position: Position) -> None:
        got, wanted = piles_from(position), _redealt(position, "cruel")
        if not is_same(got, wanted):
            raise MistakeError(f"gives {contrasted(got, wanted)}.{advice()}")

    def advice() -> str:
        # In a small position, one wrong step looks like the other.
        with suppress(MistakeError):
            got = piles_from(Position(TWELVE))
            right, misread = (_redealt(Position(TWELVE), each) for each in ("cruel", "aisleriot"))
            if is_same(got, [pile[::-1] for pile in right]):
                return " Your packet is right, but each of your new piles is upside down."
            if is_same(got, misread) or is_same(got, [pile[::-1] for pile in misread]):
                return " The mistake is in the gathering: read each pile from its exposed card."
        return ""

    return on_each(small_positions(), check)


def _redealt(position: Position, rules: str) -> list[list[Card]]:
    return [list(pile) for pile in explain_redeal(position, rules).after.piles if pile]


def reachable(function: Any) -> str:
    """Lesson 5: every position that can be reached, each once."""

    def check(start: Position) -> None:
        got, wanted = call(function, start), _reached(start)
        if not (isinstance(got, list | set) and all(type(each) is Position for each in got)):
            raise MistakeError(f"gives {shown(got)}, which is no list of positions.")
        for position, line in wanted.items():
            where = f"the position after {line}" if line else "the start"
            if position not in got:
                raise MistakeError(f"leaves out {where}.")
            if list(got).count(position) > 1:
                raise MistakeError(f"lists {where} more than once.")
        if extra := [position for position in got if position not in wanted]:
            raise MistakeError(f"lists {shown(extra[0])}, to which no moves lead.")

    return on_each([*small_positions(), _DEAD_LOOP], check)


def is_lost(function: Any) -> str:
    """Lesson 5: whether a game is lost, from the positions that it can reach."""

    def check(start: Position) -> None:
        positions = list(_reached(start))
        got, statuses = call(function, positions), sorted({each.status for each in positions})
        if not isinstance(got, bool):
            raise MistakeError(f"gives {shown(got)}, which is neither True nor False.")
        if got == ("won" in statuses):
            truth = "can be won" if got else "is lost"
            seen = " and ".join(statuses)
            raise MistakeError(f"gives {got}, but that game {truth}. Its positions are {seen}.")

    return on_each([*small_positions(), _DEAD_LOOP], check)


def inverse(function: Any) -> str:
    """Lesson 9: the permutation that undoes another."""

    def check(position: Position) -> None:
        given = explain_redeal(position).permutation
        got = call(function, list(given))
        if not isinstance(got, list) or got != [given.index(old) for old in range(len(given))]:
            raise MistakeError(f"is given {given}, and gives {shown(got)}, which does not undo it.")

    return on_each(small_positions(), check)


@cache
def _reached(start: Position) -> dict[Position, str]:
    """Each position that can be reached, with a shortest line to it."""
    lines = lines_from(start, position_graph(start, limit=MAX_POSITIONS).edges)
    return {position: " ".join(line) for position, line in lines.items()}
