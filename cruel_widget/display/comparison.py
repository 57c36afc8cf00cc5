"""Two positions side by side, with their differences marked."""

from dataclasses import replace
from itertools import pairwise
from textwrap import shorten
from typing import NamedTuple

from cruel_widget.display import faces
from cruel_widget.display.annotations import ring
from cruel_widget.display.arrows import tag
from cruel_widget.display.canvas import (
    HEADING,
    MARGIN,
    PAPER,
    Box,
    centred,
    document,
    text,
    wrapped,
)
from cruel_widget.display.piles import (
    COLUMN,
    Drawn,
    foundation,
    pile_row,
    row_width,
)
from cruel_widget.engine.cards import SUITS, Card, Pile
from cruel_widget.engine.position import Position, foundation_top, piles_in_use
from cruel_widget.engine.rules import Gather
from cruel_widget.engine.words import counted
from cruel_widget.teaching.explanation import Explanation, check_explicable, explain_redeal

_PANEL_COLUMNS = 6
_GUTTER = 60
_WIDTH = 2 * (MARGIN + row_width(_PANEL_COLUMNS)) + _GUTTER


class _Panel(NamedTuple):
    caption: str
    position: Position
    ringed: list[Card]
    origins: dict[Card, int] | None = None


def both_redeals(position: Position) -> list[Explanation]:
    """The top-first redeal, then the bottom-first one."""
    check_explicable(position.rules)
    orders: list[Gather] = ["top-first", "bottom-first"]
    return [explain_redeal(position, replace(position.rules, gather=order)) for order in orders]


def differences(one: Explanation, other: Explanation) -> str:
    """How far two redeals differ, in words."""
    piles = sum(a != b for a, b in zip(one.after.piles, other.after.piles, strict=True))
    if not piles:
        return "Both orders give the same piles."
    exposed = counted(len(set(one.exposed) - set(other.exposed)), "card")
    return (
        f"The orders differ in {counted(piles, 'pile')}. "
        f"Each exposes {exposed} that the other buries."
    )


def displaced(one: Position, other: Position) -> list[Card]:
    """The cards that lie in another pile, on another card, or on a foundation in only one."""
    here, there = (
        {
            card: (index, under)
            for index, pile in enumerate(position.piles)
            for under, card in pairwise([None, *pile])
            if card
        }
        for position in (one, other)
    )
    return [card for card in {**here, **there} if here.get(card) != there.get(card)]


def svg_comparison(one: Explanation, other: Explanation) -> str:
    """The position, and beneath it the two redeals of it."""
    before = one.before.piles[: piles_in_use(one.before.piles)]
    origins = {trace.card: trace.pile for trace in one.traces}
    start = pile_row(before, (_WIDTH - row_width(len(before))) / 2, MARGIN + 40, origins)
    panels = [
        _Panel(
            f"Redealt {own.after.rules.gather}",
            own.after,
            [card for card in own.exposed if card not in rival.exposed],
            origins,
        )
        for own, rival in [(one, other), (other, one)]
    ]
    head = centred(_WIDTH / 2, MARGIN + 26, "Before the redeal", HEADING) + start.markup
    ringed = "A ringed card is exposed under one order only."
    return _side_by_side(head, start.bottom + 30, panels, differences(one, other), ringed)


def svg_two_positions(pair: tuple[Position, Position], captions: tuple[str, str], said: str) -> str:
    """Each position under its caption and its foundations."""
    moved = displaced(*pair)
    panels = [_Panel(str(c), position, moved) for c, position in zip(captions, pair, strict=True)]
    return _side_by_side("", MARGIN, panels, said, "A ringed card lies elsewhere in the other.")


def _side_by_side(head: str, top: float, panels: list[_Panel], summary: str, ringed: str) -> str:
    one, other = panels
    columns = piles_in_use(one.position.piles, other.position.piles)
    left = _draw(one, other, columns, MARGIN, top)
    right = _draw(other, one, columns, (_WIDTH + _GUTTER) / 2, top)
    bottom = max(left.bottom, right.bottom)
    lines = wrapped(summary, _WIDTH - 2 * MARGIN, 27)
    parts = [
        faces.suit_shapes(),
        head,
        left.markup,
        right.markup,
        f'<path d="M{_WIDTH / 2:g} {top:g}V{bottom:g}" stroke="{PAPER.ink}" stroke-width="2"/>',
        *(text(MARGIN, bottom + 48 + 36 * row, line, HEADING) for row, line in enumerate(lines)),
        text(MARGIN, bottom + 48 + 36 * len(lines), f"≠ marks a pile that differs. {ringed}"),
    ]
    return document(_WIDTH, bottom + 72 + 36 * len(lines), summary, PAPER, parts)


def _padded(position: Position, columns: int) -> tuple[Pile, ...]:
    """The other position's game may have more piles."""
    return position.piles + ((),) * (columns - len(position.piles))


def _draw(panel: _Panel, other: _Panel, columns: int, left: float, top: float) -> Drawn:
    caption, position, ringed, origins = panel
    middle = left + row_width(_PANEL_COLUMNS) / 2
    parts = [centred(middle, top + 26, shorten(caption, 40, placeholder="…"), HEADING)]
    boxes, bottom = {}, top + 30
    # A redeal leaves the foundations alone.
    if origins is None:
        for column, suit in enumerate(SUITS, 1):
            box = Box(left + column * COLUMN, bottom + 14, faces.WIDTH, faces.HEIGHT)
            if card := foundation_top(position, suit):
                boxes[card] = box
            parts.append(foundation(position, suit, box.x, box.y))
        bottom += 14 + faces.HEIGHT
    left = middle - row_width(min(columns, _PANEL_COLUMNS)) / 2
    for first in range(0, columns, _PANEL_COLUMNS):
        piles = _padded(position, columns)[first : min(columns, first + _PANEL_COLUMNS)]
        row = pile_row(piles, left, bottom + 14, origins, first)
        parts.append(row.markup)
        for column, pile in enumerate(piles):
            if pile != _padded(other.position, columns)[first + column]:
                parts.append(tag(Box(left + column * COLUMN + 66, bottom + 11, 36, 36), ["≠"]))
        boxes.update(row.boxes)
        bottom = row.bottom
    parts += [ring(boxes[card]) for card in ringed if card in boxes]
    return Drawn(f'<g data-gather="{position.rules.gather}">{"".join(parts)}</g>', boxes, bottom)
