"""The terms that every explanation is made of."""

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.redeal import gather
from cruel_widget.teaching.explanation import why_inexplicable


def has_places(position: Position) -> bool:
    """Whether an ordered redeal is left, so that a card's place tells its fate."""
    return not why_inexplicable(position.rules) and position.redeals_left != 0


def place_of(position: Position, card: Card) -> int:
    """The card's index in the packet."""
    return gather(position.piles, position.rules).index(card)


def exposed_in(position: Position) -> set[Card]:
    """The cards that have nothing on them."""
    return {pile[-1] for pile in position.piles if pile}


def way_of(move: Move) -> str:
    """`"go home"`, `"go onto 4♠"`."""
    return f"go onto {move.onto.label}" if move.onto else "go home"
