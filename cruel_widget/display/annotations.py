"""A teacher's rings and arrows. They are dark on light, so that they photocopy well."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from cruel_widget.display.canvas import PAPER, Box, words_or_nothing
from cruel_widget.engine.cards import Card, items, read_cards
from cruel_widget.engine.errors import CruelError, NotationError
from cruel_widget.engine.moves import REDEAL, Move, split_moves
from cruel_widget.engine.position import Position
from cruel_widget.engine.text.cleaning import quoted


class Arrow(NamedTuple):
    """Along a move, legal or not, or along one card's way through a redeal."""

    way: Move | Card
    label: str


class Annotations(NamedTuple):
    """The cards to ring, and the arrows to draw."""

    highlight: tuple[Card, ...] = ()
    arrows: tuple[Arrow, ...] = ()


NO_ANNOTATIONS = Annotations()


def read_annotations(
    highlight: str | Iterable[str], arrows: str | Iterable[str] | Mapping[str, str]
) -> Annotations:
    """Read cards to ring, and arrows, which a mapping gives with their labels."""
    labels = arrows if isinstance(arrows, Mapping) else {}
    written = items(arrows, "move", split_moves)
    read = [Arrow(_way(way), words_or_nothing(labels[way]) if labels else "") for way in written]
    return Annotations(tuple(read_cards(highlight)), tuple(read))


def check_annotations(position: Position, marks: Annotations) -> None:
    """Refuse what a board cannot show."""
    ends = [*marks.highlight]
    for way, _ in marks.arrows:
        if isinstance(way, Card) or way.card is None:
            raise CruelError(f"an arrow on a position needs two ends, as in {way}-F")
        if not way.onto and position.pile_of(way.card) is None:
            raise CruelError(f"the arrow {way} begins and ends on the same foundation")
        ends += [way.card, way.onto or way.card]
    for card in ends:
        if card.rank < position.foundations[card.suit]:
            raise CruelError(f"{card.label} cannot be marked: it is covered, on its foundation")


def ring(box: Box) -> str:
    """A highlight around a card."""
    shape = f'x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}" rx="8"'
    return (
        f'<g data-mark="ring"><rect {shape} fill="#ffc400" fill-opacity=".2" '
        f'stroke="{PAPER.ink}" stroke-width="6"/></g>'
    )


def _way(text: str) -> Move | Card:
    with suppress(NotationError):
        return Card(text)
    try:
        move = Move(text)
    except NotationError:
        move = REDEAL
    if move == REDEAL:
        raise NotationError(
            f"{quoted(text)} is no arrow: write 9C-TC, 2H-F or, on a derivation, a card such as 7H"
        )
    if move.card == move.onto:
        raise NotationError(f"the arrow {move} leads from a card to itself")
    return move
