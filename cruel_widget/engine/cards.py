"""The 52 cards."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.text.cleaning import card_text, plain, quoted, words_of

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, KING = 1, 13
DECK_SIZE = 52
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


class Card(str):
    """A playing card. It is also a string, its own notation, so `Card("10♥") == "TH"`.

    Args:
        text: A rank and a suit, such as `"9C"`, `"10h"`, `"K♠"` or `"queen of hearts"`.

    Raises:
        NotationError: The text is no card.

    >>> card = Card("10♥")
    >>> card.rank, card.suit, card.label
    (10, 'H', '10♥')
    """

    __slots__ = ()

    def __new__(cls, text: str) -> Card:
        if isinstance(text, str):
            if text in _CARDS:
                return _CARDS[text]
            if clean := card_text(plain(text)):
                return _CARDS[clean]
        raise NotationError(
            f"{quoted(text)} is not a card: write a rank (A, 2 to 9, T, J, Q, K) "
            "and a suit (C, D, H, S), as in 9C"
        )

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read a card. This is the same as `Card(text)`.

        Args:
            text: A rank and a suit.

        Returns:
            The card.

        Raises:
            NotationError: The text is no card.

        >>> Card.parse("queen of hearts")
        Card('QH')
        """
        return cls(text)

    @property
    def rank(self) -> int:
        """From 1, the ace, to 13, the king."""
        return RANKS.index(self[0]) + 1

    @property
    def suit(self) -> str:
        """`"C"`, `"D"`, `"H"` or `"S"`."""
        return self[1]

    @property
    def label(self) -> str:
        """The card as people read it: `"10♥"`."""
        return self[0].replace("T", "10") + SUIT_SYMBOLS[self.suit]

    def __repr__(self) -> str:
        return f"Card('{self}')"


_CARDS = {rank + suit: str.__new__(Card, rank + suit) for suit in SUITS for rank in RANKS}

Pile = tuple[Card, ...]
"""Cards from the deepest to the exposed one."""


def card_of(rank: int, suit: str) -> Card:
    """The card with this rank, from 1 to 13, and suit."""
    return _CARDS[RANKS[rank - 1] + suit]


def runs(pile: Pile) -> list[Pile]:
    """The pile in stretches that are built down in suit. A stretch may be one card."""
    breaks = [
        index
        for index, (under, over) in enumerate(pairwise(pile), 1)
        if (over.suit, over.rank + 1) != (under.suit, under.rank)
    ]
    return [pile[start:end] for start, end in pairwise([0, *breaks, len(pile)])]


def read_cards(cards: str | Iterable[str]) -> list[Card]:
    """Read cards from text, where spaces or commas part them, or from a list."""
    return [Card(card) for card in items(cards, "card", words_of)]


def items(
    source: str | Iterable[str], noun: str, split: Callable[[str], list[str]]
) -> Iterable[str]:
    """The parts that `split` finds in a text, or the items of a list."""
    if isinstance(source, str):
        return split(plain(source))
    if not isinstance(source, Iterable):
        raise NotationError(f"{source!r} is neither a {noun} nor a list of {noun}s")
    return source
