"""One position redealt top-first and bottom-first, side by side."""

from dataclasses import replace
from typing import get_args

from cruel_widget.display import faces
from cruel_widget.display.canvas import MARGIN, PAPER, centred, document, text
from cruel_widget.display.marks import ring, tag
from cruel_widget.display.piles import COLUMN, Drawn, columns_in_use, pile_row, row_width
from cruel_widget.engine.position import Position
from cruel_widget.engine.refusals import counted
from cruel_widget.engine.rules import Gather
from cruel_widget.teaching.explanation import Explanation, explain_redeal

_HEADING = 'font-size="27" font-weight="600"'
_PANEL_COLUMNS = 6
_GUTTER = 60


def both_redeals(position: Position) -> list[Explanation]:
    """The top-first redeal, then the bottom-first one."""
    return [
        explain_redeal(position, replace(position.rules, gather=gather))
        for gather in get_args(Gather)
    ]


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


def svg_comparison(one: Explanation, other: Explanation) -> str:
    """The position, and beneath it the two results with their differences marked."""
    panel = row_width(_PANEL_COLUMNS)
    width = 2 * (MARGIN + panel) + _GUTTER
    before = one.before.piles[: columns_in_use(one.before.piles, at_least=1)]
    origins = {trace.card: trace.pile for trace in one.traces}
    start = pile_row(before, (width - row_width(len(before))) / 2, MARGIN + 40, origins)
    top = start.bottom + 30
    left, right = _panel(one, other, MARGIN, top), _panel(other, one, MARGIN + panel + _GUTTER, top)
    summary = differences(one, other)
    legend = "≠ marks a pile that differs. A ringed card is exposed under one order only."
    parts = [
        faces.suit_shapes(),
        centred(width / 2, MARGIN + 26, "Before the redeal", _HEADING),
        start.markup,
        left.markup,
        right.markup,
        f'<path d="M{width / 2:g} {top:g}V{left.bottom:g}" stroke="{PAPER.ink}" stroke-width="2"/>',
        text(MARGIN, left.bottom + 48, summary, _HEADING),
        text(MARGIN, left.bottom + 84, legend),
    ]
    return document(width, left.bottom + 88 + MARGIN, summary, PAPER, parts)


def _panel(redeal: Explanation, other: Explanation, left: float, top: float) -> Drawn:
    rules, piles = redeal.before.rules, redeal.after.piles
    origins = {trace.card: trace.pile for trace in redeal.traces}
    shown = piles[: columns_in_use(piles, at_least=1)]
    middle = left + row_width(_PANEL_COLUMNS) / 2
    left = middle - row_width(min(len(shown), _PANEL_COLUMNS)) / 2
    parts = [centred(middle, top + 26, f"Redealt {rules.gather}", _HEADING)]
    boxes, bottom = {}, top + 30
    for first in range(0, len(shown), _PANEL_COLUMNS):
        row = pile_row(shown[first : first + _PANEL_COLUMNS], left, bottom + 14, origins, first)
        parts.append(row.markup)
        for column, pile in enumerate(shown[first : first + _PANEL_COLUMNS]):
            if pile != other.after.piles[first + column]:
                parts.append(tag(left + column * COLUMN + 84, bottom + 29, "≠"))
        boxes.update(row.boxes)
        bottom = row.bottom
    parts += [ring(boxes[card]) for card in redeal.exposed if card not in other.exposed]
    return Drawn(f'<g data-gather="{rules.gather}">{"".join(parts)}</g>', boxes, bottom)
