"""What a move that keeps the win is for, as a small record of facts. `words.py` words it."""

from itertools import takewhile
from typing import Literal, NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, as_if_redealt, steps
from cruel_widget.engine.redeal import gather
from cruel_widget.teaching.explanation import why_inexplicable

NEAR = 3
"""A student can see this many moves ahead."""


class Purpose(NamedTuple):
    """The card that a move is for, and what the move does to it."""

    kind: Literal["uncovers", "shifts", "keeps", "exposes"]
    card: Card
    use: Move | None = None
    """The first move that then moves the card, or builds on it."""
    is_later: bool = False
    """Whether other moves come before that one."""
    shift: int = 0
    """How many more cards the move puts ahead of it."""
    moves_first: int = 0
    """How many more moves come before the redeal that exposes it."""


def has_places(position: Position) -> bool:
    """Whether an ordered redeal is left, so that a card's place tells its fate."""
    return not why_inexplicable(position.rules) and position.redeals_left != 0


def place_of(position: Position, card: Card) -> int:
    """The card's index in the packet."""
    return gather(position.piles, position.rules).index(card)


def exposed_in(position: Position) -> set[Card]:
    """The cards that have nothing on them."""
    return {pile[-1] for pile in position.piles if pile}


def purpose_of(position: Position, line: list[Move], goal: Card | None = None) -> Purpose | None:
    """The purpose of the line's first move. A `goal` is a card that is wanted for its own sake."""
    if line[0] == REDEAL:
        return _of_a_redeal(position, line, goal)
    after, soon = position.play(line[0]), _before_a_redeal(line[1:])
    uncovered = None
    for card in exposed_in(after) - exposed_in(position):
        if card == goal or card in _used(soon):
            uncovered = _with_its_use("uncovers", card, soon)
    if uncovered and not goal and any(move.card == uncovered.card for move in soon):
        return uncovered
    return _shift(position, line, goal) or uncovered or _wait(position, line, goal)


def cards_redealt_for(position: Position, line: list[Move], goal: Card | None) -> list[Card]:
    """The cards that the line's next redeal uncovers, and that are then used, in that order."""
    if REDEAL not in line:
        return []
    cut = line.index(REDEAL)
    before = position.play(line[:cut])
    uncovered = exposed_in(before.redeal()) - exposed_in(before)
    used = [*_used(_before_a_redeal(line[cut + 1 :])), goal]
    return [card for card in dict.fromkeys(used) if card and card in uncovered]


def _of_a_redeal(position: Position, line: list[Move], goal: Card | None) -> Purpose | None:
    for card in cards_redealt_for(position, line, goal):
        return _with_its_use("exposes", card, _before_a_redeal(line[1:]))
    # A card may also stay exposed through further redeals, until it is used.
    waiting = exposed_in(position.redeal()) - exposed_in(position)
    for count, (move, after) in enumerate(steps(position, line), 1):
        for card in (each for each in (move.card, move.onto) if each in waiting):
            return _with_its_use("exposes", card, line[1:count])
        waiting &= exposed_in(after)
    return None


def _shift(position: Position, line: list[Move], goal: Card | None) -> Purpose | None:
    soon = _before_a_redeal(line)
    if not has_places(position) or len(soon) == len(line):
        return None
    exposed_anyway = exposed_in(as_if_redealt(position))
    stages = position, position.play(line[0]), position.play(soon)
    for card in cards_redealt_for(position, line, goal):
        now, shifted, last = (place_of(each, card) for each in stages)
        is_towards = now < shifted <= last or last <= shifted < now
        if is_towards and card not in exposed_anyway and (shifted == last or len(soon) <= NEAR):
            is_enough = card in exposed_in(as_if_redealt(stages[1]))
            return Purpose(
                "shifts", card, shift=shifted - now, moves_first=0 if is_enough else len(soon) - 1
            )
    return None


def _wait(position: Position, line: list[Move], goal: Card | None) -> Purpose | None:
    """A last move before a redeal, which leaves the redeal's card where it is."""
    is_last = line[1:2] == [REDEAL] and has_places(position)
    for card in cards_redealt_for(position, line, goal) if is_last else ():
        if place_of(position, card) == place_of(position.play(line[0]), card):
            return Purpose("keeps", card)
    return None


def _with_its_use(kind: Literal["uncovers", "exposes"], card: Card, moves: list[Move]) -> Purpose:
    use = next((move for move in moves if card in (move.card, move.onto)), None)
    return Purpose(kind, card, use, is_later=use is not None and use != moves[0])


def _before_a_redeal(line: list[Move]) -> list[Move]:
    return list(takewhile(lambda move: move != REDEAL, line))


def _used(moves: list[Move]) -> list[Card | None]:
    """The cards that move, and then those that are built on."""
    return [*(move.card for move in moves), *(move.onto for move in moves)]
