"""A puzzle's hint, in steps that give away more and more: the idea, the card, the move."""

from typing import NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import counted
from cruel_widget.teaching.explanation import explain_redeal
from cruel_widget.teaching.goals import Goal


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
    return [Hint(_idea(position, line, wanted)), card, last]


def _card_to_redeal_for(position: Position, goal: Goal, line: list[Move]) -> Card | None:
    """Of the cards that the line's next redeal uncovers, the first that the line needs."""
    if REDEAL not in line:
        return None
    cut = line.index(REDEAL)
    uncovered = explain_redeal(position.play(line[:cut])).newly_exposed
    used = [*(card for move in line[cut:] for card in (move.card, move.onto)), goal.card]
    return next((card for card in used if card in uncovered), None)


def _idea(position: Position, line: list[Move], wanted: Card | None) -> str:
    if REDEAL not in line:
        return (
            "It can be done without a redeal. Look for what is in the way, and where that can go."
        )
    if line[0] == REDEAL:
        return "Before you touch a card, work out what a redeal would expose."
    if wanted:
        later = position.play(line[: line.index(REDEAL)])
        now, then = (explain_redeal(each).trace(wanted).place for each in (position, later))
        if now != then:
            shift = f"{counted(abs(then - now), 'place')} {'earlier' if then < now else 'later'}"
            return f"{wanted.label} has place {now}. Bring it {shift}, and a redeal exposes it."
    return "A redeal will be needed, but a card should move first."
