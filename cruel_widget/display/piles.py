"""Rows of fanned, numbered piles, as part of a picture."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from cruel_widget.display import faces
from cruel_widget.display.canvas import Box, centred
from cruel_widget.engine.cards import Card, Pile
from cruel_widget.engine.position import Position, foundation_top

COLUMN = faces.WIDTH + 10
NUMBER_HEIGHT = 36
_FAN_STEP = 38
MOST_ON_PAPER = 12


class Drawn(NamedTuple):
    """Markup, where it shows each card, and how far down it reaches."""

    markup: str
    boxes: dict[Card, Box]
    bottom: float
    corners: Sequence[tuple[float, float]] = ()
    """The top left corner of each pile."""


def row_width(columns: int) -> int:
    """From the left edge of the first pile to the right edge of the last."""
    return (columns - 1) * COLUMN + faces.WIDTH


def foundation(position: Position, suit: str, x: float, y: float) -> str:
    """A foundation's top card or, if it is empty, its suit."""
    card = foundation_top(position, suit)
    return faces.face(card, x, y) if card else _empty_place(x, y) + faces.watermark(suit, x, y)


def _empty_place(x: float, y: float) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{faces.WIDTH}" height="{faces.HEIGHT}" rx="8" '
        'fill="#000" fill-opacity=".1"/>'
    )


def columns_on_paper(piles: int) -> int:
    """More than twelve piles take two rows, so that their print need not shrink."""
    return piles if piles <= MOST_ON_PAPER else ceil(piles / 2)


def pile_rows(
    piles: Sequence[Pile],
    left: float,
    top: float,
    origins: Mapping[Card, int] | None = None,
    columns: int | None = None,
    headroom: float = 0,
    *,
    exposed_only: bool = False,
) -> Drawn:
    """Piles with their numbers above them, and `headroom` above those, in rows of `columns`."""
    groups, boxes, corners, bottom, y = [], {}, [], top, top
    for index, pile in enumerate(piles):
        column = index % (columns or len(piles))
        if not column:
            y = bottom + (14 if index else 0) + headroom + NUMBER_HEIGHT
        x = left + column * COLUMN
        parts = [centred(x + faces.WIDTH / 2, y - 11, index + 1)]
        for row, card in enumerate(pile):
            buried = card != pile[-1]
            box = Box(x, y + row * _FAN_STEP, faces.WIDTH, _FAN_STEP if buried else faces.HEIGHT)
            origin = origins[card] if origins else None
            face = faces.face(card, box.x, box.y, buried=buried, origin=origin)
            parts.append(faces.back(box.x, box.y) if buried and exposed_only else face)
            boxes[card] = box
        if not pile:
            parts.append(_empty_place(x, y))
        groups.append(f'<g data-pile="{index}">{"".join(parts)}</g>')
        bottom = max(bottom, y + max(len(pile) - 1, 0) * _FAN_STEP + faces.HEIGHT)
        corners.append((x, y))
    return Drawn("".join(groups), boxes, bottom, corners)
