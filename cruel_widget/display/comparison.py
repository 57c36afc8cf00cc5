"""Two positions side by side, with their differences marked."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from cruel_widget.display import faces
from cruel_widget.display.annotations import ring
from cruel_widget.display.arrows import tag
from cruel_widget.display.canvas import (
    BOLD,
    MARGIN,
    PAPER,
    Box,
    Words,
    document,
    paragraph,
    words_or_nothing,
)
from cruel_widget.display.piles import (
    COLUMN,
    Drawn,
    columns_on_paper,
    foundation,
    pile_rows,
    row_width,
)
from cruel_widget.engine.cards import SUITS, Card, Pile
from cruel_widget.engine.position import Position, foundation_top, piles_in_use
from cruel_widget.engine.rules import Gather
from cruel_widget.engine.words import counted
from cruel_widget.teaching.explanation import Explanation, check_explicable, explain_redeal

_PANEL_COLUMNS = 6
_GUTTER = 60
_PANEL_WIDTH = row_width(_PANEL_COLUMNS)
_WIDTH = 2 * (MARGIN + _PANEL_WIDTH) + _GUTTER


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
    columns = columns_on_paper(len(before))
    start = pile_rows(before, (_WIDTH - row_width(columns)) / 2, MARGIN + 40, origins, columns)
    panels = [
        _Panel(
            f"Redealt {own.after.rules.gather}",
            own.after,
            [card for card in own.exposed if card not in rival.exposed],
            origins,
        )
        for own, rival in [(one, other), (other, one)]
    ]
    head = _heading("Before the redeal", _WIDTH / 2, MARGIN).markup + start.markup
    ringed = "A ringed card is exposed under one order only."
    return _side_by_side(head, start.bottom + 30, panels, differences(one, other), ringed)


def svg_two_positions(pair: tuple[Position, Position], captions: tuple[str, str], said: str) -> str:
    """Each position under its caption and its foundations."""
    moved = displaced(*pair)
    panels = [
        _Panel(words_or_nothing(c), position, moved)
        for c, position in zip(captions, pair, strict=True)
    ]
    return _side_by_side("", MARGIN, panels, said, "A ringed card lies elsewhere in the other.")


def svg_two_redeals(
    pair: tuple[Position, Position], captions: tuple[str, str], card: Card, said: str
) -> str:
    """The piles after two redeals, with one card ringed in both."""
    panels = [_Panel(c, position, [card], {}) for c, position in zip(captions, pair, strict=True)]
    return _side_by_side("", MARGIN, panels, said, "")


def _side_by_side(head: str, top: float, panels: list[_Panel], summary: str, ringed: str) -> str:
    one, other = panels
    columns = piles_in_use(one.position.piles, other.position.piles)
    middles = [MARGIN + _PANEL_WIDTH / 2, _WIDTH - MARGIN - _PANEL_WIDTH / 2]
    captions = [_heading(panel.caption, x, top) for panel, x in zip(panels, middles, strict=True)]
    under = top + max(caption.height for caption in captions)
    left = _draw(one, other, columns, middles[0], under)
    right = _draw(other, one, columns, middles[1], under)
    bottom, room = max(left.bottom, right.bottom), _WIDTH - 2 * MARGIN
    said = paragraph(summary, MARGIN, bottom + 20, room, style=BOLD)
    end = bottom + 22 + said.height
    key = paragraph(f"marks a pile that differs. {ringed}", MARGIN + 44, end, room - 44, 24)
    line = f'<path d="M{_WIDTH / 2:g} {top:g}V{bottom:g}" stroke="{PAPER.ink}" stroke-width="2"/>'
    parts = [
        left.markup,
        right.markup,
        _unequal(MARGIN, end),
        *(words.markup for words in (*captions, said, key)),
    ]
    return document(
        _WIDTH, end + key.height + MARGIN, summary, PAPER, [faces.suit_shapes(), head, line, *parts]
    )


def _heading(words: str, middle: float, top: float) -> Words:
    return paragraph(words, middle, top, _PANEL_WIDTH, style=f'{BOLD} text-anchor="middle"')


def _padded(position: Position, columns: int) -> tuple[Pile, ...]:
    """The other position's game may have more piles."""
    return position.piles + ((),) * (columns - len(position.piles))


def _draw(panel: _Panel, other: _Panel, columns: int, middle: float, top: float) -> Drawn:
    _, position, ringed, origins = panel
    parts, boxes = [], {}
    # A redeal leaves the foundations alone.
    if origins is None:
        for column, suit in enumerate(SUITS):
            box = Box(
                middle - row_width(4) / 2 + column * COLUMN, top + 8, faces.WIDTH, faces.HEIGHT
            )
            if card := foundation_top(position, suit):
                boxes[card] = box
            parts.append(foundation(position, suit, box.x, box.y))
        top += 14 + faces.HEIGHT
    piles, left = _padded(position, columns), middle - row_width(min(columns, _PANEL_COLUMNS)) / 2
    rows = pile_rows(piles[:columns], left, top + 8, origins, _PANEL_COLUMNS)
    parts.append(rows.markup)
    for (x, y), own, its in zip(
        rows.corners, piles, _padded(other.position, columns), strict=False
    ):
        if own != its:
            parts.append(_unequal(x + 66, y - 39))
    boxes.update(rows.boxes)
    parts += [ring(boxes[card]) for card in ringed if card in boxes]
    markup = f'<g data-gather="{position.rules.gather}">{"".join(parts)}</g>'
    return Drawn(markup, boxes, rows.bottom)


def _unequal(x: float, y: float) -> str:
    """The sign is drawn, as some fonts put its slash beside it."""
    sign = f'd="M{x + 9:g} {y + 14:g}h18m-18 8h18m-5-14l-8 20"'
    return (
        tag(Box(x, y, 36, 36), [])
        + f'<path data-mark="unequal" {sign} stroke="#fff" stroke-width="2.5"/>'
    )
