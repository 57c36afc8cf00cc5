"""Moves, and lists of them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from cruel_widget.engine.cards import Card, items
from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.text.cleaning import CARD, REDEALS_LEFT, Line, content_lines, plain, quoted

MAX_MOVES = 100_000

_FOUNDATION = "F"
_REDEAL = "redeal"
_MOVE = (
    rf"(?P<card>{CARD}) *(?:-{{0,2}}>|-|on ?to\b|on\b|to\b) *"
    rf"(?:(?P<onto>{CARD})|(?:its +|the +)?(?:foundation|home|F)\b)(?!-)|re-?deal\b"
)
_ONE_MOVE = re.compile(_MOVE, re.I)
_BETWEEN = r'\s,;"/|.'
_IN_A_LIST = re.compile(
    # The panel of moves numbers its redeals, as in "Redeal 2".
    rf"(?P<move>{_MOVE})(?:(?<=deal) \d+ *$)?"
    rf"|(?:move +|step +|#)?(?!{CARD})(?P<number>\d{{1,9}})(?:[.):]|(?=[{_BETWEEN}]))"
    rf"|(?P<unknown>[^{_BETWEEN}]+)",
    re.I,
)
_OF_A_POSITION = re.compile(rf"{REDEALS_LEFT.pattern}|\brules\b.*", re.I)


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
        found = _ONE_MOVE.fullmatch(plain(text).strip()) if isinstance(text, str) else None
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


def read_moves(moves: str | Iterable[str]) -> list[Move]:
    """Read moves from text, as people type it, or from a list."""
    if isinstance(moves, Move):
        return [moves]
    words = _words(content_lines(moves)) if isinstance(moves, str) else None
    written = list(islice(words or ((word, None) for word in items(moves, "move")), MAX_MOVES + 1))
    if len(written) > MAX_MOVES:
        raise NotationError(f"there are more than {MAX_MOVES:,} moves, which is the limit")
    read = []
    for number, (word, line) in enumerate(written, 1):
        try:
            read.append(Move(word))
        except NotationError as error:
            on_line = f" (line {line})" if line else ""
            where = f"move {number}{on_line}: " if len(written) > 1 or line else ""
            raise NotationError(f"{where}{error}") from None
    return read


def holds_a_move(text: str) -> bool:
    """Whether pasted text is a list of moves, and so no position."""
    lines = (_OF_A_POSITION.sub("", line.text) for line in content_lines(text))
    return any(map(_ONE_MOVE.search, lines))


def _words(lines: list[Line]) -> Iterator[tuple[str, int | None]]:
    has_lines = any(line.number > 1 for line in lines)
    last = None
    for line, text in lines:
        for found in _IN_A_LIST.finditer(text):
            if word := found["move"] or found["unknown"]:
                yield word, line if has_lines else None
                continue
            number = int(found["number"])
            if last is not None and number != last + 1:
                raise NotationError(
                    f"move {number} (line {line}) follows move {last}: one is missing or misplaced"
                )
            last = number
