"""Piles as text, and the checks that make a list of piles a position."""

from collections.abc import Iterable

from cruel_widget.engine.cards import ACE, KING, SUITS, Card, Pile, card_of
from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.rules import Rules

_EMPTY_PILE = "-"


def write_piles(piles: Iterable[Pile]) -> str:
    """Piles from left to right, exposed card last."""
    return " / ".join(" ".join(pile) or _EMPTY_PILE for pile in piles)


def read_piles(source: str | Iterable[Iterable[str]], rules: Rules) -> tuple[Pile, ...]:
    """Read and check piles from text or from lists of cards. Missing last piles are empty."""
    if isinstance(source, str):
        source = source.split("/")
    elif not isinstance(source, Iterable):
        raise NotationError(
            f"cannot read piles from a value of type {type(source).__name__}: write them as in "
            "'KH QH / QS KS', or ask for a numbered deal with Position.deal(1)"
        )
    piles = [_read_pile(pile, number) for number, pile in enumerate(source, 1)]
    if len(piles) > rules.pile_count:
        raise NotationError(f"there are {len(piles)} piles, but the game has {rules.pile_count}")
    _check_cards(piles)
    return (*piles, *[()] * (rules.pile_count - len(piles)))


def _read_pile(source: Iterable[str], number: int) -> Pile:
    if isinstance(source, str):
        source = source.split()
        if not source:
            raise NotationError(f"pile {number} is blank: write {_EMPTY_PILE} for an empty pile")
        if source == [_EMPTY_PILE]:
            return ()
    elif not isinstance(source, Iterable):
        raise NotationError(f"pile {number} is {source!r}, which is not a list of cards")
    try:
        return tuple(Card(card) for card in source)
    except NotationError as error:
        raise NotationError(f"in pile {number}, {error}") from None


def _check_cards(piles: list[Pile]) -> None:
    pile_of: dict[Card, int] = {}
    for number, pile in enumerate(piles, 1):
        for card in pile:
            if card.rank == ACE:
                raise NotationError(
                    f"{card.label} is in pile {number}, but the aces start on the foundations"
                )
            if card in pile_of:
                raise NotationError(
                    f"{card.label} is listed twice: in pile {pile_of[card]} and in pile {number}"
                )
            pile_of[card] = number
    for suit in SUITS:
        for rank in range(ACE, KING):
            card, higher = card_of(rank, suit), card_of(rank + 1, suit)
            if card in pile_of and higher not in pile_of:
                raise NotationError(
                    f"{higher.label} is missing: it cannot be on its foundation "
                    f"while {card.label} is in pile {pile_of[card]}"
                )
