"""Where each card lies before a redeal, in the packet, and afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from cruel_widget.engine.cards import Card, Pile


@dataclass(frozen=True)
class Trace:
    """One card's way through a redeal. Piles and places count from 0, and depth 0 is exposed.

    Attributes:
        card: The card.
        pile: Its pile before the redeal.
        depth: How many cards covered it there.
        cards_before: How many cards lie in the piles before its own.
        cards_ahead: How many cards of its own pile are gathered before it.
        place: Its place in the packet, which is the sum of those two.
        new_pile: Its pile after the redeal.
        new_depth: How many cards cover it there.

    >>> from cruel_widget import explain_redeal
    >>> trace = explain_redeal("KH QH JH / KS QS").trace("KS")
    >>> trace.cards_before, trace.cards_ahead, trace.place
    (3, 1, 4)
    """

    card: Card
    pile: int
    depth: int
    cards_before: int
    cards_ahead: int
    place: int
    new_pile: int
    new_depth: int


def traces(before: Sequence[Pile], packet: Pile, after: Sequence[Pile]) -> tuple[Trace, ...]:
    """Looked up in what the redeal really did, so that no formula can disagree with the game."""
    old, new = _whereabouts(before), _whereabouts(after)
    counts = cards_before(before)
    found = []
    for place, card in enumerate(packet):
        earlier = counts[old[card][0]]
        found.append(Trace(card, *old[card], earlier, place - earlier, place, *new[card]))
    return tuple(found)


def cards_before(piles: Sequence[Pile]) -> list[int]:
    """For each pile, how many cards lie in the piles to its left."""
    return list(accumulate(map(len, piles[:-1]), initial=0))


def _whereabouts(piles: Sequence[Pile]) -> dict[Card, tuple[int, int]]:
    return {
        card: (index, depth)
        for index, pile in enumerate(piles)
        for depth, card in enumerate(reversed(pile))
    }
