"""The board's teaching layers: the next redeal, the redeal after each move, and the reserve."""

from collections.abc import Collection
from typing import NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.explaining.purpose import has_places
from cruel_widget.teaching.explanation import Explanation, explain_redeal, why_inexplicable
from cruel_widget.teaching.reserve import is_in_reserve, kept_piles
from cruel_widget.teaching.sentences import NO_CARDS, moves_after, no_effect, prospect, supposing
from cruel_widget.teaching.what_if import what_if
from cruel_widget.widgets.protocol import Forecast, ForecastAfterMove, Preview, Reserve


class Layers(NamedTuple):
    """Which layers are switched on."""

    preview: bool
    what_if: bool
    place: bool


def preview(position: Position, selected: Card | None, layers: Layers) -> Preview | None:
    """The next redeal as far as the layers show it, and the redeal after each card move."""
    if not any(layers):
        return None
    if reason := why_inexplicable(position.rules):
        nothing: Forecast = {"caption": reason, "piles": [], "uncovered": [], "shifted": []}
        return {"followed": None, "now": nothing, "ifMoved": []}
    now = explain_redeal(position)
    followed = selected if layers.place else None
    shown = now.packet if layers.preview else [followed] if followed else []
    moves = position.legal_moves() if layers.what_if else []
    return {
        "followed": followed,
        "now": _forecast(now, _caption(now, followed, layers), shown),
        "ifMoved": [_if_moved(now, move.card, move) for move in moves if move.card],
    }


def reserve(position: Position) -> Reserve:
    """The kept piles, and the moves that are sure to survive a redeal."""
    if not has_places(position):
        why = "No redeal is left" if position.redeals_left == 0 else "This game's redeal shuffles"
        return {"keptPiles": 0, "text": f"{why}, so no pile is kept, and no move is in reserve."}
    count = kept_piles(position)
    piles = {0: "No pile is", 1: "Pile 1 is", 2: "Piles 1 and 2 are"}
    kept = f"{piles.get(count, f'Piles 1 to {count} are')} kept."
    moves = [m.label for m in position.legal_moves() if m.card and is_in_reserve(position, m)]
    said = f"In reserve, and still there after a redeal: {', '.join(moves)}."
    none = "No move is in reserve, so none is sure to survive a redeal."
    return {"keptPiles": count, "text": f"{kept} {said if moves else none}"}


def _caption(now: Explanation, followed: Card | None, layers: Layers) -> str:
    if not now.packet:
        return NO_CARDS
    is_counted = (layers.preview or layers.what_if) and not no_effect(now)
    count = f"\n{moves_after(now)}" * is_counted
    if followed:
        return supposing(now) + now.why(followed) + count
    if layers.preview:
        return (no_effect(now) or f"Now {prospect(now)}.") + count
    hints = {
        "Select a card to see where a redeal puts it.": layers.place,
        "Point at a move's destination, or touch a card, for the redeal after it.": layers.what_if,
        "Or redeal now.": layers.what_if and REDEAL in now.before.legal_moves(),
    }
    said = " ".join(hint for hint, applies in hints.items() if applies)
    return supposing(now) + said + count * hints["Or redeal now."]


def _if_moved(now: Explanation, card: Card, move: Move) -> ForecastAfterMove:
    then, shifted, caption = what_if(now, move)
    return {
        **_forecast(then, caption, then.packet),
        "move": {"card": card, "onto": move.onto},
        "shifted": shifted,
    }


def _forecast(redeal: Explanation, caption: str, shown: Collection[Card]) -> Forecast:
    places = {trace.card: trace.place for trace in redeal.traces}
    return {
        "caption": caption,
        "piles": [
            [(places[card], card if card in shown else None) for card in pile]
            for pile in redeal.after.piles
        ],
        "uncovered": [card for card in redeal.newly_exposed if card in shown],
        "shifted": [],
    }
