"""Rings and arrows on a picture. Both are dark on light, so that they survive a photocopier."""

from collections.abc import Iterable, Mapping
from math import hypot
from typing import NamedTuple

from cruel_widget.display.canvas import PAPER, Box, centred
from cruel_widget.display.faces import WIDTH
from cruel_widget.engine.cards import Card, items, read_cards
from cruel_widget.engine.errors import CruelError, NotationError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position

_ARROW_INK = "#123c8c"
_HEAD = 30


class Arrow(NamedTuple):
    """Along a move, legal or not, or along one card's way through a redeal."""

    way: Move | Card
    label: str


class Marks(NamedTuple):
    """What a teacher wants pointed out."""

    highlight: tuple[Card, ...] = ()
    arrows: tuple[Arrow, ...] = ()


NO_MARKS = Marks()


def read_marks(
    highlight: str | Iterable[str], arrows: str | Iterable[str] | Mapping[str, str]
) -> Marks:
    """Read cards to ring, and arrows, which a mapping gives with their labels."""
    labels = arrows if isinstance(arrows, Mapping) else {}
    read = [Arrow(_way(way), str(labels[way]) if labels else "") for way in items(arrows, "move")]
    return Marks(tuple(read_cards(highlight)), tuple(read))


def check_marks(position: Position, marks: Marks) -> None:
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


def arrow(start: Box, end: Box, label: str, picture_width: float) -> str:
    """A bowed arrow from one card to another. The cards that it crosses show through it."""
    (x0, y0), (x1, y1) = _anchor(start, end), _anchor(end, start)
    length = hypot(x1 - x0, y1 - y0)
    # It bows downwards, or to the right between cards of one pile.
    bow = (min(0.2 * length, 50) + 30 * (start.x == end.x)) / length
    bow *= 1 if x1 > x0 or (x1 == x0 and y1 < y0) else -1
    bend_x, bend_y = (x0 + x1) / 2 - (y1 - y0) * bow, (y0 + y1) / 2 + (x1 - x0) * bow
    scale = _HEAD / hypot(x1 - bend_x, y1 - bend_y)
    dx, dy = (x1 - bend_x) * scale, (y1 - bend_y) * scale
    x, y = x1 - dx, y1 - dy
    shaft = f'd="M{x0:.0f} {y0:.0f}Q{bend_x:.0f} {bend_y:.0f} {x:.0f} {y:.0f}" fill="none"'
    head = f'd="M{x1:.0f} {y1:.0f}L{x - dy / 2:.0f} {y + dx / 2:.0f}l{dy:.0f} {-dx:.0f}Z"'
    middle_x, middle_y = (x0 + 2 * bend_x + x1) / 4, (y0 + 2 * bend_y + y1) / 4
    half = _tag_width(label) / 2
    # A label that would hide most of its arrow goes beneath it or beside it.
    if abs(y1 - y0) < 120 and abs(x1 - x0) < 2 * half + 120:
        middle_x, middle_y = (
            (middle_x + half + 8, middle_y) if x0 == x1 else (middle_x, middle_y + 28)
        )
    middle_x = max(half + 2, min(middle_x, picture_width - half - 2))
    return (
        '<g data-mark="arrow" stroke-linejoin="round">'
        f'<path {shaft} stroke="{_ARROW_INK}" stroke-width="7" stroke-opacity=".62"/>'
        f'<path {head} fill="{_ARROW_INK}" stroke="#fff" stroke-width="3"/>'
        f"{label and tag(middle_x, middle_y, label)}</g>"
    )


def tag(x: float, y: float, label: str) -> str:
    """White words on a dark lozenge, centred on a point."""
    width = _tag_width(label)
    return (
        f'<rect x="{x - width / 2:.0f}" y="{y - 18:.0f}" width="{width}" height="36" rx="18" '
        f'fill="{_ARROW_INK}" stroke="#fff" stroke-width="2"/>'
        + centred(round(x), round(y + 8), label, 'fill="#fff" font-weight="600"')
    )


def _tag_width(label: str) -> int:
    return 22 + 14 * len(label)


def _anchor(box: Box, other: Box) -> tuple[float, float]:
    if box.width < WIDTH:
        # A chip has no room to spare, so the arrow stops at its edge.
        return box.x + box.width / 2, box.y + (box.height if other.y > box.y else 0)
    if box.height < box.width or box.x == other.x:
        return box.x + box.width - 6, box.y + box.height / 2
    return box.x + box.width / 2, box.y + box.height * 0.6


def _way(text: str) -> Move | Card:
    if not isinstance(text, str) or "-" not in text:
        try:
            return Card(text)
        except NotationError:
            raise NotationError(
                f"{text!r} is no arrow: write 9C-TC, 2H-F or, on a derivation, a card such as 7H"
            ) from None
    move = Move(text)
    if move.card == move.onto:
        raise NotationError(f"the arrow {move} leads from a card to itself")
    return move
