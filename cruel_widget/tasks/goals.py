"""A puzzle's goal. Each kind is a class, listed in `_KINDS`."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

from cruel_widget.engine.cards import KING, Card, card_of
from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.engine.text.cleaning import plain, quoted
from cruel_widget.engine.words import counted
from cruel_widget.explaining.solution import solve
from cruel_widget.solver.packed import code_of, pack, unflagged
from cruel_widget.solver.solving import Verdict


class Goal(str):
    """`"win"`, `"keep the win"`, `"expose 7H"` or `"home 7H"`. It is also its own text."""

    __slots__ = ()
    _TO_DO: str
    _DONE: str

    def __new__(cls, text: str) -> Goal:
        words = " ".join(plain(text).lower().split()) if isinstance(text, str) else ""
        found = re.fullmatch(r"(keep the win|\w+)(?: (?:the )?(.+))?", words)
        kind = found and _KINDS.get(found[1])
        if not (found and kind) or bool(found[2]) != issubclass(kind, _CardGoal):
            raise NotationError(
                f"{quoted(text)} is no goal: write 'win', 'keep the win', 'expose 7H' or 'home 7H'"
            )
        return str.__new__(kind, f"{found[1]} {Card(found[2])}" if found[2] else found[1])

    @property
    def card(self) -> Card | None:
        """The card that it concerns. None for a win."""
        return None

    def wording(self, within: int | None, *, is_done: bool = False) -> str:
        """`"expose 7♥ in 2 moves"`, or `"exposed 7♥ in 2 moves"`."""
        deed = (self._DONE if is_done else self._TO_DO).format(self.card and self.card.label)
        return deed + (f" in {counted(within, 'move')}" if within else "")

    def is_met(self, position: Position) -> bool:
        """Whether the position is what the goal asks for."""
        return not self.moves_needed()(pack(position))

    def moves_needed(self) -> Callable[[bytes], int]:
        """A function that gives a lower bound on a state's moves to the goal, and 0 only there."""
        raise NotImplementedError

    def waits_for(self, position: Position) -> list[Card]:
        """The cards that must be reached next, where the goal is not met yet."""
        raise NotImplementedError


class Win(Goal):
    """Send every card to its foundation."""

    __slots__ = ()
    _TO_DO, _DONE = "win the game", "won the game"

    def moves_needed(self) -> Callable[[bytes], int]:
        return lambda state: len(unflagged(state))

    def waits_for(self, position: Position) -> list[Card]:
        return [card_of(top + 1, suit) for suit, top in position.foundations.items() if top < KING]


class KeepTheWin(Goal):
    """Make one move after which the game can still be won."""

    __slots__ = ()

    def wording(self, within: int | None, *, is_done: bool = False) -> str:
        return "kept the win" if is_done else "find a move that keeps the win"

    def is_met(self, position: Position) -> bool:
        return _verdict(position) == "winnable"


@lru_cache(maxsize=256)
def _verdict(position: Position) -> Verdict:
    return solve(position).verdict


class _CardGoal(Goal):
    __slots__ = ()

    @property
    def card(self) -> Card:
        return Card(self[-2:])


class Expose(_CardGoal):
    """Leave no card on this one."""

    __slots__ = ()
    _TO_DO, _DONE = "expose {}", "exposed {}"

    def moves_needed(self) -> Callable[[bytes], int]:
        buried = code_of(self.card)
        return lambda state: buried in state

    def waits_for(self, position: Position) -> list[Card]:
        return [self.card]


class Home(_CardGoal):
    """Send this card to its foundation."""

    __slots__ = ()
    _TO_DO, _DONE = "send {} home", "sent {} home"

    def moves_needed(self) -> Callable[[bytes], int]:
        code = code_of(self.card)
        others = bytes(set(range(256)) - set(range(code - self.card.rank, code + 1)))
        return lambda state: len(unflagged(state).translate(None, others))

    def waits_for(self, position: Position) -> list[Card]:
        return [card_of(position.foundations[self.card.suit] + 1, self.card.suit)]


_KINDS: dict[str, type[Goal]] = {
    "win": Win,
    "keep the win": KeepTheWin,
    "expose": Expose,
    "home": Home,
}


def moves_to_goal(start: Position, goal: Goal, moves: list[Move]) -> int | None:
    """How many of the moves it takes to meet the goal. None if they never do."""
    line = enumerate(steps(start, moves), 1)
    return next((count for count, (_, after) in line if goal.is_met(after)), None)
