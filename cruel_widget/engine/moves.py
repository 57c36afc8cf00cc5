"""Moves, and lists of them."""

from __future__ import annotations

from collections.abc import Iterable

from cruel_widget.engine.cards import Card, items
from cruel_widget.engine.errors import NotationError

_FOUNDATION = "F"
_REDEAL = "redeal"


class Move(str):
    """A move, which is also its own text: `"9C-TC"`, `"2H-F"` or `"redeal"`."""

    __slots__ = ()

    def __new__(cls, text: str) -> Move:
        parts = text.strip().upper().split("-") if isinstance(text, str) else []
        if parts == [_REDEAL.upper()]:
            return str.__new__(cls, _REDEAL)
        if len(parts) != 2:
            raise NotationError(f"{text!r} is not a move: write 9C-TC, 2H-F or redeal")
        card, target = parts
        try:
            return card_move(Card(card), None if target.strip() == _FOUNDATION else Card(target))
        except NotationError as error:
            raise NotationError(f"in the move {text!r}, {error}") from None

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read one move."""
        return cls(text)

    @property
    def card(self) -> Card | None:
        """The card that moves. None for a redeal."""
        return None if self == _REDEAL else Card(self[:2])

    @property
    def onto(self) -> Card | None:
        """The card that it is put on. None for a foundation move or a redeal."""
        return None if self == _REDEAL or self[3:] == _FOUNDATION else Card(self[3:])

    @property
    def label(self) -> str:
        """The move as people read it: `"9♣ onto 10♣"`."""
        card, onto = self.card, self.onto
        if card is None:
            return _REDEAL
        return f"{card.label} onto {onto.label}" if onto else f"{card.label} to its foundation"

    def __repr__(self) -> str:
        return f"Move('{self}')"


REDEAL = Move(_REDEAL)


def card_move(card: Card, onto: Card | None) -> Move:
    """The move of `card` onto another card or, given None, to its foundation."""
    return str.__new__(Move, f"{card}-{onto or _FOUNDATION}")


def read_moves(moves: str | Iterable[str]) -> list[Move]:
    """Read moves from text, where spaces or commas part them, or from a list."""
    return [Move(move) for move in items(moves, "move")]
