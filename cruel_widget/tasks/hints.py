"""A puzzle's hint, in steps that give away more and more: the idea, the card, the move."""

from itertools import takewhile
from typing import NamedTuple

from cruel_widget.engine.cards import SUIT_SYMBOLS, Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import counted
from cruel_widget.tasks.goals import Goal
from cruel_widget.teaching.explanation import explain_redeal

_NEAR = 3
"""A student can see this many moves ahead."""


class Hint(NamedTuple):
    """Words, and what the board points out with them."""

    text: str
    card: Card | None = None
    move: Move | None = None


def hints(position: Position, goal: Goal, line: list[Move]) -> list[Hint]:
    """The three steps for the first move of a line that reaches the goal."""
    move, wanted = line[0], _card_to_redeal_for(position, goal, line)
    if move.card:
        card = Hint(f"Move {move.card.label}.", move.card)
    elif wanted:
        card = Hint(f"Count the place of {wanted.label}.", wanted)
    else:
        card = Hint("No card should move just now.")
    last = Hint(f"Play {move.label}." if move.card else "Redeal now.", card.card, move)
    return [Hint(_idea(position, goal, line, wanted)), card, last]


def _card_to_redeal_for(position: Position, goal: Goal, line: list[Move]) -> Card | None:
    """Of the cards that the line's next redeal uncovers, the first that the line needs."""
    if REDEAL not in line:
        return None
    cut = line.index(REDEAL)
    uncovered = explain_redeal(position.play(line[:cut])).newly_exposed
    used = [*(card for move in line[cut:] for card in (move.card, move.onto)), goal.card]
    return next((card for card in used if card in uncovered), None)


def _idea(position: Position, goal: Goal, line: list[Move], wanted: Card | None) -> str:
    """The purpose of the line's first move."""
    move, soon = line[0], list(takewhile(lambda each: each != REDEAL, line[: _NEAR + 1]))
    if not move.card:
        return "Before you touch a card, work out what a redeal would expose."
    if wanted and len(soon) <= _NEAR:
        now, after_one, then = (
            explain_redeal(position.play(moves)).trace(wanted).place for moves in ([], [move], soon)
        )
        if now < after_one <= then or then <= after_one < now:
            shift = f"{counted(abs(then - now), 'place')} {'earlier' if then < now else 'later'}"
            return f"{wanted.label} has place {now}. Bring it {shift}, and a redeal exposes it."
    needed = [goal.card, *(card for each in soon[1:] for card in (each.card, each.onto))]
    for before, after in zip(position.piles, position.play(move).piles, strict=True):
        if 0 < len(after) < len(before) and after[-1] in needed:
            return f"{after[-1].label} is needed. Look for where the card on it can go."
    suit = SUIT_SYMBOLS[move.card.suit]
    if move.onto:
        return f"A {suit} card should go on another pile first."
    return f"The {suit} foundation can take its next card."
