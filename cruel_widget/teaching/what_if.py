"""How one move changes the next redeal."""

from typing import NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import Move
from cruel_widget.teaching.explanation import Explanation, explain_redeal
from cruel_widget.teaching.sentences import moves_after, prospect


class WhatIf(NamedTuple):
    """The redeal after a move, and the other cards whose places the move shifts."""

    redeal: Explanation
    shifted: list[Card]
    caption: str


def what_if(now: Explanation, move: Move) -> WhatIf:
    """Compare the redeal after a card move with the redeal `now`."""
    then = explain_redeal(now.before.play(move))
    carried = next(pile[pile.index(move.card) :] for pile in now.before.piles if move.card in pile)
    shifts = {
        trace.card: trace.place - now.trace(trace.card).place
        for trace in then.traces
        if trace.card not in carried
    }
    shifted = [card for card, shift in shifts.items() if shift]
    if not shifted:
        stretch = "no other card changes its place"
    else:
        first, last = shifted[0], shifted[-1]
        way = "later" if shifts[first] > 0 else "earlier"
        cards = f"the {len(shifted)} cards from {first.label} to {last.label} come"
        distance = "one place" if len(carried) == 1 else f"{len(carried)} places"
        stretch = f"{cards if first != last else f'{first.label} comes'} {distance} {way}"
    caption = f"After {move.label}, {stretch}, and {prospect(then)}.\n{moves_after(then)}"
    return WhatIf(then, shifted, caption)
