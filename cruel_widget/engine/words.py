"""Counts, moves and lists as they are said."""

from collections.abc import Sequence

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL, Move


def counted(number: int, noun: str) -> str:
    """`"1 card"`, `"2 cards"`."""
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"


def duration(seconds: float) -> str:
    """`"42 s"`, `"4 min 10 s"`, `"1 h 5 min"`."""
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def named(move: Move) -> str:
    """`"9♣ onto 10♣"`, `"a redeal"`."""
    return "a redeal" if move == REDEAL else move.label


def short_label(move: Move) -> str:
    """`"9♣→10♣"`, `"2♥→F"`, `"Redeal"`."""
    return f"{move.card.label}→{move.onto.label if move.onto else 'F'}" if move.card else "Redeal"


def listed(cards: Sequence[Card], conjunction: str = "and") -> str:
    """`"7♥, 3♦ and 5♠"`, or `"no card"`."""
    *others, last = [card.label for card in cards] or ["no card"]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def sentence(clause: str) -> str:
    """With a capital letter and a full stop."""
    return f"{clause[:1].upper()}{clause[1:].removesuffix('.')}."
