"""A move's explanation, as a notebook shows it."""

from html import escape

from cruel_widget.display.canvas import as_image
from cruel_widget.display.comparison import (
    svg_two_redeals,
)
from cruel_widget.display.picture import Picture, draw
from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL
from cruel_widget.engine.refusals import refusal
from cruel_widget.explaining.findings import cards_redealt_for, exposed_in, has_places, place_of
from cruel_widget.explaining.move import MoveExplanation, cards_to_ring


def html_explained_move(why: MoveExplanation) -> str:
    """The words, a picture of the move or of the redeal that it changes, and the count."""
    position, after = why.position, why.position.play(why.move)
    if card := _shifted_card(why):
        one, other = position.redeal(), after.redeal()
        captions = "A redeal without the move", f"A redeal after {why.move.label}"
        sides = [(one, "without the move"), (other, "after it")]
        said = [f"{'exposed' if card in exposed_in(p) else 'buried'} {when}" for p, when in sides]
        summary = f"{card.label} is {', and '.join(said)}."
        picture = Picture(svg_two_redeals((one, other), captions, card, summary), summary)
    else:
        arrows = [why.move] if why.move.card else []
        picture = draw(position, highlight=cards_to_ring(why), arrows=arrows, compact=True)
    html = f"<p>{escape(why.reason)}</p>{as_image(picture.svg, picture.description)}"
    if not ((card := card or why.card) and has_places(position)):
        return html
    now, then, size = place_of(position, card), place_of(after, card), position.rules.pile_size
    count = f"The count: {card.label} has place {now}, and {now} % {size} = {now % size}."
    if then != now:
        count += f" After the move it has place {then}, and {then} % {size} = {then % size}."
    return f"{html}<p>{count}</p>"


def _shifted_card(why: MoveExplanation) -> Card | None:
    """A card of the reason's line that a redeal exposes only with the move, or only without."""
    both = why.position, why.position.play(why.move)
    if not (why.card and why.move.card and has_places(why.position)):
        return None
    if any(refusal(each, REDEAL) for each in both) or REDEAL not in why.line[:2]:
        return None
    without, with_it = (exposed_in(each.redeal()) for each in both)
    changed = without - with_it if why.verdict == "lost" else with_it - without
    used = [why.card, *cards_redealt_for(why.position, why.line[:2], None)]
    return next((card for card in used if card in changed and card.label in why.effect), None)
