"""A puzzle's hint, in steps that give away more and more: the idea, the card, the move."""

from typing import NamedTuple

from cruel_widget.engine.cards import SUIT_SYMBOLS, Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import counted
from cruel_widget.explaining.move import explain_move
from cruel_widget.explaining.purpose import cards_redealt_for, purpose_of
from cruel_widget.explaining.terms import place_of
from cruel_widget.tasks.goals import Goal, KeepTheWin


class Hint(NamedTuple):
    """Words, and what the board points out with them."""

    text: str
    card: Card | None = None
    move: Move | None = None


def hints(position: Position, goal: Goal, line: list[Move]) -> list[Hint]:
    """The three steps for the first move of a line that reaches the goal."""
    if isinstance(goal, KeepTheWin):
        line = explain_move(position, line[0]).line or line
    move, wanted = line[0], next(iter(cards_redealt_for(position, line, goal.card)), None)
    if move.card:
        card = Hint(f"Move {move.card.label}.", move.card)
    elif wanted:
        card = Hint(f"Count the place of {wanted.label}.", wanted)
    else:
        card = Hint("No card should move just now.")
    last = Hint(f"Play {move.label}." if move.card else "Redeal now.", card.card, move)
    return [Hint(_idea(position, goal, line)), card, last]


def _idea(position: Position, goal: Goal, line: list[Move]) -> str:
    """The purpose of the line's first move, in words that do not give the move away."""
    move, purpose = line[0], purpose_of(position, line, goal.card)
    if not move.card:
        return "Before you touch a card, work out what a redeal would expose."
    if purpose and purpose.kind == "shifts":
        card, ready = purpose.card, position.play(line[: line.index(REDEAL)])
        now, then = place_of(position, card), place_of(ready, card)
        shift = f"{counted(abs(then - now), 'place')} {'earlier' if then < now else 'later'}"
        return f"{card.label} has place {now}. Bring it {shift}, and a redeal exposes it."
    if purpose and purpose.kind == "uncovers":
        return f"{purpose.card.label} is needed. Look for where the card on it can go."
    suit = SUIT_SYMBOLS[move.card.suit]
    if move.onto:
        return f"A {suit} card should go on another pile first."
    return f"The {suit} foundation can take its next card."
