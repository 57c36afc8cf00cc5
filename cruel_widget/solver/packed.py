"""Positions as `bytes`, so that Python's C code does the work of finding and making moves.

A card is one byte: suit * 16 + rank, plus `EXPOSED` if nothing lies on it. A pile is its exposed
card and then the rest downwards, so the flags alone part the piles. Top-first the piles run from
left to right, which is the packet. Bottom-first they run from right to left, which is the packet
backwards. Empty piles are left out: they take no card, and add none to a packet.

Where redeals are counted and some are left, a first byte holds `REDEALS` plus their number.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

from cruel_widget.engine.cards import SUITS, Card, card_of
from cruel_widget.engine.moves import REDEAL, Move, card_move
from cruel_widget.engine.position import Position
from cruel_widget.engine.rules import Rules

EXPOSED = 0x80
REDEALS = 0x40
RANK = 0x0F
_PILE = re.compile(rb"[\x80-\xff][\0-\x7f]*")  # An exposed card, then the buried ones.


def _table(change: Callable[[int], int]) -> bytes:
    return bytes(change(code) % 256 for code in range(256))


_EXPOSE = _table(lambda code: code | EXPOSED)
_BURY = _table(lambda code: code & ~EXPOSED)
_NEXT_UP_EXPOSED = _table(lambda code: (code | EXPOSED) + 1)
_NEXT_UP = _table(lambda code: (code & ~EXPOSED) + 1)
_BURIED_CODES = bytes(range(EXPOSED))
_COUNT_CODES = bytes(range(REDEALS, EXPOSED))
_ALONE = [bytes([code]) for code in range(256)]
_ON_NEXT_UP = [bytes([code, _NEXT_UP[code]]) for code in range(256)]


def pack(position: Position) -> bytes:
    """The position, but for its rules, which are left to `MoveGenerator`. A won one is empty."""
    piles = position.piles[::-1] if position.rules.gather == "bottom-first" else position.piles
    cards = bytes(
        code_of(card) + (0 if depth else EXPOSED)
        for pile in piles
        for depth, card in enumerate(reversed(pile))
    )
    return with_redeals(cards, position.redeals_left or 0)


def packed_piles(state: bytes) -> list[bytes]:
    """The bytes of each pile."""
    return _PILE.findall(state)


def top_first_piles(state: bytes) -> list[list[Card]]:
    """The piles of a state whose rules gather top-first, and count no redeals."""
    return [list(map(card_at, pile[::-1])) for pile in packed_piles(state)]


def with_redeals(cards: bytes, left: int) -> bytes:
    """The state with its count of redeals in front, if any are left and the game is not won."""
    return _ALONE[REDEALS + left] + cards if left and cards else cards


def without_redeals(state: bytes) -> bytes:
    """The state without its count of redeals."""
    return state.lstrip(_COUNT_CODES)


@cache
def code_of(card: Card) -> int:
    """The byte of a card that is buried."""
    return SUITS.index(card.suit) * 16 + card.rank


@cache
def card_at(code: int) -> Card:
    """The card that a byte stands for, exposed or not."""
    return card_of(code & RANK, SUITS[(code & ~EXPOSED) // 16])


def exposed(state: bytes) -> bytes:
    """The exposed cards."""
    return state.translate(None, _BURIED_CODES)


def unflagged(state: bytes) -> bytes:
    """The cards in their order, without the marks that part the piles."""
    return state.translate(_BURY, _COUNT_CODES)


def due(state: bytes, tops: bytes) -> bytes:
    """Those of `tops` whose next lower card is in no pile, and so is on its foundation."""
    return tops.translate(None, state.translate(_NEXT_UP_EXPOSED))


def lift(state: bytes, card: int) -> bytes:
    """Take an exposed card away. The byte after it is exposed next, if it is not already."""
    before, _, after = state.partition(_ALONE[card])
    return before + _ALONE[after[0] | EXPOSED] + after[1:] if after else before


def lay(state: bytes, card: int) -> bytes:
    """Put a card on the next higher one, which must be exposed."""
    return state.replace(_ALONE[card + 1], _ON_NEXT_UP[card])


def links(state: bytes) -> int:
    """How many cards are followed by the next higher one of their suit."""
    wanted = int.from_bytes(state[:-1].translate(_NEXT_UP))
    return (wanted ^ int.from_bytes(state[1:].translate(_BURY))).to_bytes(len(state)).count(0) - 1


class MoveGenerator:
    """The moves under Cruel's own rules: one card, in suit, and ordered redeals without limit."""

    has_first_piles_argument = True

    def __init__(self, rules: Rules) -> None:
        self.top_first = rules.gather != "bottom-first"
        self.pile_count, self.pile_size = rules.pile_count, rules.pile_size
        self.redeals_any_time = rules.redeal == "any-time"

    def redeal(self, state: bytes) -> bytes:
        """The same order, cut afresh. Bottom-first the cuts are counted from the far end."""
        cards, size = bytearray(state.translate(_BURY)), self.pile_size
        first = 0 if self.top_first else len(cards) % size
        cards[first::size] = cards[first::size].translate(_EXPOSE)
        cards[0] |= EXPOSED
        return bytes(cards)

    def successors(self, state: bytes, order: Callable[[int], float] | None = None) -> list[bytes]:
        """After a redeal, each build in `order`, and each foundation move.

        The game must not be won. A redeal that changes nothing gives `state` itself.
        """
        after = self.card_moves(state, order)
        return [self.redeal(state), *after] if self.redeals_any_time or not after else after

    def card_moves(self, cards: bytes, order: Callable[[int], float] | None = None) -> list[bytes]:
        """After each build in `order`, and each foundation move. `cards` counts no redeals."""
        tops = exposed(cards)
        builds = [card for card in tops if card + 1 in tops]
        if order:
            builds.sort(key=order)
        after = [lay(lift(cards, card), card) for card in builds]
        return after + [lift(cards, card) for card in due(cards, tops)]

    def first_piles(self, state: bytes, count: int) -> bytes:
        """The first `count` piles that hold cards."""
        tops = exposed(state)
        if len(tops) <= count:
            return state
        if self.top_first:
            return state[: state.index(tops[count])]
        return state[state.index(tops[-count]) :]

    def moves_along(self, start: Position, states: Sequence[bytes]) -> list[Move]:
        """The moves that lead from each state to the next. The first state is `start`'s."""
        return [_move_between(state, after) for state, after in pairwise(states)]


def _move_between(state: bytes, after: bytes) -> Move:
    tops = exposed(state)
    for card in tops:
        if len(after) < len(state):
            if card not in after:
                return card_move(card_at(card), None)
        elif card + 1 in tops and lay(lift(state, card), card) == after:
            return card_move(card_at(card), card_at(card + 1))
    return REDEAL
