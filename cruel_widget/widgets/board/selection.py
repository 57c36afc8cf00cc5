"""The traits of the selection, which the board and a puzzle share."""

from collections.abc import Callable
from typing import Any

from cruel_widget.engine.errors import CruelError
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.traits import StateTrait

StateOf = Callable[[Any], BoardState]


def selected_card_trait(state_of: StateOf) -> StateTrait[str | None]:
    """The selection as a card."""
    trait: StateTrait[str | None] = StateTrait(
        lambda w: (card := state_of(w).selected) and str(card),
        lambda w, card: state_of(w).select(card),
        help='The selected card, such as "9C", or None.',
    )
    return trait.tag(sync=True)


def selected_pile_trait(state_of: StateOf) -> StateTrait[int | None]:
    """The selection as a pile."""
    trait: StateTrait[int | None] = StateTrait(
        lambda w: state_of(w).selected_pile,
        lambda w, index: state_of(w).select_pile(index),
        help="The index of the selected card's pile, or None.",
    )
    return trait.tag(sync=True)


def assign_selection_last(widget: Any, values: dict[str, Any]) -> None:
    """Assign several traits. The selection goes last, as the others may change the position."""
    for name, value in values.items():
        if not name.startswith("selected_"):
            setattr(widget, name, value)
    card, pile = values.get("selected_card"), values.get("selected_pile")
    has_card, has_pile = "selected_card" in values, "selected_pile" in values
    if has_card and has_pile and pile != (card and widget.position.pile_of(card)):
        raise CruelError(f"selected_card {card!r} and selected_pile {pile!r} disagree")
    if has_card:
        widget.selected_card = card
    elif has_pile:
        widget.selected_pile = pile
