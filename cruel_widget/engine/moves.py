"""A move."""

from __future__ import annotations

import re

from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.text.cleaning import CARD, plain, quoted

MAX_MOVES = 100_000

_FOUNDATION = "F"
_REDEAL = "redeal"
MOVE = (
    rf"(?P<card>{CARD}) *(?:-{{0,2}}>|-|on ?to\b|on\b|to\b) *"
    rf"(?:(?P<onto>{CARD})|(?:its +|the +)?(?:foundation|home|F)\b)(?!-)|re-?deal\b"
)
ONE_MOVE = re.compile(MOVE, re.I)
_MOVE_OR_WORD = re.compile(rf'{MOVE}|{CARD}(?![-\w])|[^\s,;"]+', re.I)


class Move(str):
    """A move. It is also a string, its own notation, so `Move("9c -> 10c") == "9C-TC"`.

    Args:
        text: `"9C-TC"` puts a card on another, `"2H-F"` sends one to its foundation, and
            `"redeal"` redeals.

    Raises:
        NotationError: The text is no move.

    >>> move = Move("9C-TC")
    >>> move.card, move.onto, move.label
    (Card('9C'), Card('TC'), '9♣ onto 10♣')
    """

    __slots__ = ()

    def __new__(cls, text: str) -> Move:
        if isinstance(text, Move):
            return text
        found = ONE_MOVE.fullmatch(plain(text).strip()) if isinstance(text, str) else None
        if found is None:
            raise NotationError(f"{quoted(text)} is not a move: write 9C-TC, 2H-F or redeal")
        if found["card"] is None:
            return str.__new__(cls, _REDEAL)
        return card_move(Card(found["card"]), Card(found["onto"]) if found["onto"] else None)

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read one move. This is the same as `Move(text)`.

        Args:
            text: The move, in the notation or in words.

        Returns:
            The move.

        Raises:
            NotationError: The text is no move.

        >>> Move.parse("2♥ to foundation")
        Move('2H-F')
        """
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


def split_moves(text: str) -> list[str]:
    """The moves in a text, however they are spelt, and any cards or other words between them."""
    return [found[0] for found in _MOVE_OR_WORD.finditer(text)]
