"""A row of fanned, numbered piles, as part of a picture."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cruel_widget.display import faces
from cruel_widget.display.canvas import Box, centred
from cruel_widget.engine.cards import Card, Pile
from cruel_widget.engine.position import Position, foundation_top

COLUMN = faces.WIDTH + 10
NUMBER_HEIGHT = 36
_FAN_STEP = 38


class Drawn(NamedTuple):
    """Markup, where it shows each card, and how far down it reaches."""

    markup: str
    boxes: dict[Card, Box]
    bottom: float


def row_width(columns: int) -> int:
    """From the left edge of the first pile to the right edge of the last."""
    return (columns - 1) * COLUMN + faces.WIDTH


def foundation(position: Position, suit: str, x: float, y: float) -> str:
    """Its top card or, if it is empty, its suit."""
    card = foundation_top(position, suit)
    return faces.face(card, x, y) if card else _empty_place(x, y) + faces.watermark(suit, x, y)


def _empty_place(x: float, y: float) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{faces.WIDTH}" height="{faces.HEIGHT}" rx="8" '
        'fill="#000" fill-opacity=".1"/>'
    )


def pile_row(
    piles: Sequence[Pile],
    left: float,
    top: float,
    origins: Mapping[Card, int] | None = None,
    first: int = 0,
) -> Drawn:
    """Piles with their numbers above them. `first` is the index of the first one."""
    groups, boxes = [], {}
    y = top + NUMBER_HEIGHT
    for column, pile in enumerate(piles):
        x = left + column * COLUMN
        parts = [centred(x + faces.WIDTH / 2, y - 11, first + column + 1)]
        for row, card in enumerate(pile):
            buried = card != pile[-1]
            box = Box(x, y + row * _FAN_STEP, faces.WIDTH, _FAN_STEP if buried else faces.HEIGHT)
            origin = origins[card] if origins else None
            parts.append(faces.face(card, box.x, box.y, buried=buried, origin=origin))
            boxes[card] = box
        if not pile:
            parts.append(_empty_place(x, y))
        groups.append(f'<g data-pile="{first + column}">{"".join(parts)}</g>')
    longest = max([1, *map(len, piles)])
    return Drawn("".join(groups), boxes, y + (longest - 1) * _FAN_STEP + faces.HEIGHT)
