"""Changes to a position that no rule allows. Each leaves it a valid position."""

from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position, foundation_top, rearranged


def placed(position: Position, card: Card, pile: int, onto: Card | None) -> Position:
    """With the card directly on `onto` in a pile or, given None, at the pile's bottom."""
    if not 0 <= pile < len(position.piles):
        raise CruelError(f"there is no pile {pile + 1}")
    if position.pile_of(card) is None:
        _check_may_leave_foundation(position, card)
    if onto == card:
        return position
    piles = [[each for each in cards if each != card] for cards in position.piles]
    if onto and onto not in piles[pile]:
        raise CruelError(f"{onto.label} is not in pile {pile + 1}")
    piles[pile].insert(piles[pile].index(onto) + 1 if onto else 0, card)
    return rearranged(position, piles)


def swapped(position: Position, one: Card, other: Card) -> Position:
    """With two cards of the piles in each other's place."""
    for card in (one, other):
        if position.pile_of(card) is None:
            raise CruelError(f"{card.label} cannot be swapped: it is on its foundation")
    partner = {one: other, other: one}
    piles = [[partner.get(card, card) for card in pile] for pile in position.piles]
    return rearranged(position, piles)


def raised_to(position: Position, top: Card) -> Position:
    """With the card on its foundation, and so every lower card of its suit too."""
    piles = [
        [card for card in pile if card.suit != top.suit or card.rank > top.rank]
        for pile in position.piles
    ]
    return rearranged(position, piles)


def _check_may_leave_foundation(position: Position, card: Card) -> None:
    if card.rank < position.rules.lowest_rank:
        raise CruelError(f"{card.label} cannot leave: the aces stay on the foundations")
    if (top := foundation_top(position, card.suit)) and top != card:
        raise CruelError(f"{card.label} cannot leave its foundation before {top.label}")
