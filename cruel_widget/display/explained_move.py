"""The picture of a move's explanation."""

from cruel_widget.display.annotations import read_annotations
from cruel_widget.display.board import svg_compact
from cruel_widget.display.comparison import svg_two_redeals
from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL
from cruel_widget.engine.refusals import refusal
from cruel_widget.explaining.findings import Loss
from cruel_widget.explaining.move import MoveExplanation, cards_to_ring, finding_of
from cruel_widget.explaining.purpose import exposed_in


def drawn_move(why: MoveExplanation, caption: str) -> tuple[str, str]:
    """SVG of the redeal that the move changes, or else of the move, and what it shows."""
    if not (card := _shifted_card(why)):
        marks = read_annotations(cards_to_ring(why), [why.move] if why.move.card else [])
        return svg_compact(why.position, caption, marks), repr(why.position)
    one, other = why.position.redeal(), why.position.play(why.move).redeal()
    captions = "A redeal without the move", f"A redeal after {why.move.label}"
    sides = [(one, "without the move"), (other, "after it")]
    said = [f"{'exposed' if card in exposed_in(p) else 'buried'} {when}" for p, when in sides]
    summary = f"{card.label} is {', and '.join(said)}."
    return svg_two_redeals((one, other), captions, card, caption or summary), summary


def _shifted_card(why: MoveExplanation) -> Card | None:
    """The reason's card, if a redeal now exposes it only with the move, or only without."""
    finding, both = finding_of(why), (why.position, why.position.play(why.move))
    fact = finding.damage if isinstance(finding, Loss) else finding
    if not fact or fact.kind != "shifts" or any(refusal(each, REDEAL) for each in both):
        return None
    without, with_it = (exposed_in(each.redeal()) for each in both)
    return fact.card if fact.card in without ^ with_it else None
