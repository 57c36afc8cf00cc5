"""The board's teaching layers, as part of its snapshot. The form is `Lens` in js/protocol.ts."""

from collections.abc import Collection
from typing import Any, NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.teaching.explanation import Explanation, explain_redeal, why_inexplicable
from cruel_widget.teaching.findings import no_effect, prospect
from cruel_widget.teaching.what_if import what_if


class Layers(NamedTuple):
    """Which layers are switched on."""

    preview: bool
    what_if: bool
    place: bool


def lens(position: Position, selected: Card | None, layers: Layers) -> dict[str, Any] | None:
    """The next redeal as far as the layers show it, and the redeal after each card move."""
    if not any(layers):
        return None
    if reason := why_inexplicable(position.rules):
        nothing = {"caption": reason, "piles": [], "uncovered": [], "shifted": []}
        return {"followed": None, "now": nothing, "ifMoved": []}
    now = explain_redeal(position)
    followed = selected if layers.place else None
    shown = now.packet if layers.preview else [followed] if followed else []
    moves = [move for move in position.legal_moves() if move.card]
    return {
        "followed": followed,
        "now": _forecast(now, _caption(now, followed, layers), shown),
        "ifMoved": [_if_moved(now, move) for move in moves if layers.what_if],
    }


def _caption(now: Explanation, followed: Card | None, layers: Layers) -> str:
    if followed:
        return now.why(followed)
    if layers.preview or not now.packet:
        return no_effect(now) or f"Now {prospect(now)}."
    hints = {
        "Select a card to see where a redeal puts it.": layers.place,
        "Point at a move's destination to see the redeal after that move.": layers.what_if,
    }
    return " ".join(hint for hint, applies in hints.items() if applies)


def _if_moved(now: Explanation, move: Move) -> dict[str, Any]:
    then, shifted, caption = what_if(now, move)
    return {
        **_forecast(then, caption, then.packet),
        "move": {"card": move.card, "onto": move.onto},
        "shifted": shifted,
    }


def _forecast(redeal: Explanation, caption: str, shown: Collection[Card]) -> dict[str, Any]:
    places = {trace.card: trace.place for trace in redeal.traces}
    return {
        "caption": caption,
        "piles": [
            [[places[card], card if card in shown else None] for card in pile]
            for pile in redeal.after.piles
        ],
        "uncovered": [card for card in redeal.newly_exposed if card in shown],
        "shifted": [],
    }
