"""The legal moves. Students loop over these, so whatever can be is looked up in a table."""

from functools import cache

from cruel_widget.engine.cards import ACE, KING, SUITS, Card, Pile, card_of
from cruel_widget.engine.moves import REDEAL, Move, card_move
from cruel_widget.engine.refusals import liftable
from cruel_widget.engine.rules import Rules

Way = tuple[int, int, int | None]
"""The index of a move's pile, how many cards it takes, and the pile that they go on, if any."""
Ways = dict[Move, Way | None]
"""Each legal move, in order. The redeal has no way."""

_DECK = [card_of(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1)]
_NEXT_DOWN = {card: card_of(card.rank - 1, card.suit) for card in _DECK if card.rank > ACE}
_NEXT_UP = {lower: card for card, lower in _NEXT_DOWN.items()}
_HOMEWARD = {card: card_move(card, None) for card in _DECK}
_build = cache(card_move)


def legal_ways(piles: tuple[Pile, ...], rules: Rules, redeals_left: int | None) -> Ways:
    """The card moves from left to right, and then the redeal if it would change the piles."""
    exposed = {pile[-1]: index for index, pile in enumerate(piles) if pile}
    in_play: set[Card] = set().union(*piles)
    is_plain = rules.build == "in-suit" and rules.lift == "one-card"
    ways: Ways = {}
    for top, index in exposed.items():
        if _NEXT_DOWN.get(top) not in in_play:
            ways[_HOMEWARD[top]] = index, 1, None
        if not is_plain:
            ways |= _builds(piles[index], index, exposed, rules)
        elif (onto := _NEXT_UP.get(top)) in exposed:
            ways[_build(top, onto)] = index, 1, exposed[onto]
    if redeals_left != 0 and (rules.redeal == "any-time" or not ways):
        is_in_packs = [*map(len, piles)] == _sizes(len(in_play), rules.pile_size, len(piles))
        if not is_in_packs or (rules.gather == "shuffled" and len(in_play) > 1):
            ways[REDEAL] = None
    return ways


def moved(piles: tuple[Pile, ...], way: Way) -> tuple[Pile, ...]:
    """The piles after a card move."""
    source, count, target = way
    after = list(piles)
    after[source] = piles[source][:-count]
    if target is not None:
        after[target] += piles[source][-count:]
    return tuple(after)


def _builds(pile: Pile, index: int, exposed: dict[Card, int], rules: Rules) -> Ways:
    cards = liftable(pile, rules)
    return {
        _build(card, onto): (index, len(cards) - depth, target)
        for depth, card in enumerate(cards)
        for onto, target in exposed.items()
        if _fits(card, onto, rules.build)
    }


@cache
def _fits(card: Card, onto: Card, build: str) -> bool:
    return onto.rank == card.rank + 1 and (onto.suit == card.suit or build == "any-suit")


@cache
def _sizes(cards: int, size: int, piles: int) -> list[int]:
    """The piles' sizes after a redeal. An ordered redeal leaves piles of these sizes alone."""
    return [min(size, max(0, cards - size * pile)) for pile in range(piles)]
