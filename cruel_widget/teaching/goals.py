"""A puzzle's goal, and the search for a line that reaches it."""

from __future__ import annotations

import re
from collections.abc import Callable
from math import inf
from typing import Literal, NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.engine.text.cleaning import plain, quoted
from cruel_widget.engine.words import counted
from cruel_widget.solver.breadth_first import nearest
from cruel_widget.solver.budget import Budget, Sliced
from cruel_widget.solver.packed import code_of, pack, unflagged
from cruel_widget.solver.relatives import has_shuffle_left, move_generator
from cruel_widget.solver.shortest import BEAM_WIDTH, fewer_extras
from cruel_widget.solver.solution import shortened, solving

_QUICK_LOOK = 5_000


class Goal(str):
    """`"win"`, `"expose 7H"` or `"home 7H"`. It is also a string, its own notation."""

    __slots__ = ()

    def __new__(cls, text: str) -> Goal:
        words = " ".join(plain(text).lower().split()) if isinstance(text, str) else ""
        found = re.fullmatch("win|(expose|home) (?:the )?(.+)", words)
        if not found:
            raise NotationError(f"{quoted(text)} is no goal: write 'win', 'expose 7H' or 'home 7H'")
        return str.__new__(cls, f"{found[1]} {Card(found[2])}" if found[1] else "win")

    @property
    def kind(self) -> str:
        """`"win"`, `"expose"` or `"home"`."""
        return self.partition(" ")[0]

    @property
    def card(self) -> Card | None:
        """The card that it concerns. None for a win."""
        return None if self == "win" else Card(self[-2:])

    def wording(self, within: int | None) -> str:
        """`"expose 7♥ in 2 moves"`."""
        label = self.card.label if self.card else ""
        deeds = {"win": "win the game", "expose": f"expose {label}", "home": f"send {label} home"}
        return deeds[self.kind] + (f" in {counted(within, 'move')}" if within else "")

    def is_met(self, position: Position) -> bool:
        """Whether the position is what the goal asks for."""
        return not self.moves_needed()(pack(position))

    def moves_needed(self) -> Callable[[bytes], int]:
        """A function that gives a lower bound on a state's moves to the goal, and 0 only there."""
        if self.card is None:
            return lambda state: len(unflagged(state))
        code = code_of(self.card)
        if self.kind == "expose":
            return lambda state: code in state
        others = bytes(set(range(256)) - set(range(code - self.card.rank, code + 1)))
        return lambda state: len(unflagged(state).translate(None, others))


class NoLine(NamedTuple):
    """There is none, or the search cannot tell. `reason` may add a sentence."""

    verdict: Literal["none", "unknown"]
    reason: str = ""


def reaching(
    start: Position, goal: Goal, within: int | None, budget: int
) -> Sliced[list[Move] | NoLine]:
    """A line to a goal that is not met yet. It is the shortest, unless that is hard to find."""
    found = yield from _breadth_first(start, goal, within, min(budget, _QUICK_LOOK))
    if isinstance(found, list) or (found.verdict == "none" and goal != "win"):
        return found
    # A win reaches every goal on its way, and is found much faster than the shortest line.
    shared = Budget(budget)
    win = yield from shortened(start, (yield from solving(start, shared)), shared)
    line = win.moves[: moves_to_goal(start, goal, win.moves)]
    if line and len(line) <= (within or inf):
        return line
    if goal == "win" and (win.verdict == "lost" or win.needs_shuffle):
        return NoLine("none", win.reason)
    if goal == "win" and within:
        return (yield from _winning_within(start, within, budget))
    return (yield from _breadth_first(start, goal, within, budget))


def moves_to_goal(start: Position, goal: Goal, moves: list[Move]) -> int | None:
    """How many of the moves it takes to meet the goal. None if they never do."""
    line = enumerate(steps(start, moves), 1)
    return next((count for count, (_, after) in line if goal.is_met(after)), None)


def _breadth_first(
    start: Position, goal: Goal, within: int | None, budget: int
) -> Sliced[list[Move] | NoLine]:
    generator = move_generator(start.rules, every_move=True)
    needed, limit = goal.moves_needed(), within or inf
    found = yield from nearest(pack(start), generator, needed, limit, Budget(budget))
    if isinstance(found, list):
        return generator.moves_along(start, found)
    return _no_line(start) if found == "none" else NoLine(found)


def _winning_within(start: Position, within: int, budget: int) -> Sliced[list[Move] | NoLine]:
    generator = move_generator(start.rules, every_move=True)
    too_many, shared = within - start.cards_left + 1, Budget(budget)
    for width in (BEAM_WIDTH, None):
        found = yield from fewer_extras(pack(start), too_many, generator, shared, width)
        if found.line:
            return generator.moves_along(start, found.line)
    return _no_line(start) if found.fewest >= too_many else NoLine("unknown")


def _no_line(start: Position) -> NoLine:
    unless = "A shuffle might help, but the search does not look through one."
    return NoLine("none", unless if has_shuffle_left(start) else "")
