"""Arrows on a picture, and labels that keep clear of the cards and of each other."""

from collections.abc import Sequence
from itertools import count
from math import dist, hypot
from typing import NamedTuple

from cruel_widget.display.canvas import Box, centred, text_width, wrapped
from cruel_widget.display.faces import WIDTH

_INK = "#123c8c"
_HEAD = 26
_FONT, _LINE_HEIGHT = 24, 30
_SEARCH_STEP = 20
_DOT = 20
_CROSSING = 4
_BOWS = (1, 2.6, 4.2, -1, 5.8)
"""An arrow takes the first of these depths at which it runs least along earlier arrows."""
_DETOUR = 400
"""A label goes up to this much further away, so that its line runs through no other label."""

_Point = tuple[float, float]
_Curve = tuple[_Point, _Point, _Point]


class Span(NamedTuple):
    """The cards that an arrow joins."""

    start: Box
    end: Box
    label: str


def draw_arrows(spans: Sequence[Span], taken: Sequence[Box], width: float) -> tuple[str, float]:
    """The markup, and how far down it reaches. No label is put on any of `taken`."""
    curves: list[_Curve] = []
    shafts: list[Box] = []
    for start, end, _ in spans:
        choices = [_curve(start, end, bow) for bow in _BOWS]
        inside = [each for each in choices if 0 < _point(each, 0.5)[0] < width] or choices
        curves.append(min(inside, key=lambda curve: _shared_length(curve, shafts)))
        shafts += _dots(curves[-1])
    taken, labels = [*taken, *shafts], list[Box]()
    groups = []
    for span, curve in zip(spans, curves, strict=True):
        parts, middle = _arrow(curve, span.end), _point(curve, 0.5)
        if lines := wrapped(span.label, width / 2, _FONT):
            widest = max(text_width(line, _FONT) for line in lines)
            box = _free_box(
                middle, (widest + 20, len(lines) * _LINE_HEIGHT + 6), taken, labels, width
            )
            labels.append(box)
            taken += [box, *_dots(_leader(box, middle))]
            parts += _label(box, lines, middle)
        groups.append(f'<g data-mark="arrow" stroke-linejoin="round">{parts}</g>')
    return "".join(groups), max((box.y + box.height for box in shafts + labels), default=0)


def tag(box: Box, lines: Sequence[str]) -> str:
    """White words in a dark box with round corners."""
    words = (
        centred(round(box.x + box.width / 2), box.y + 26 + _LINE_HEIGHT * row, line, 'fill="#fff"')
        for row, line in enumerate(lines)
    )
    place = f'x="{box.x:.0f}" y="{box.y:.0f}" width="{box.width:.0f}" height="{box.height:.0f}"'
    return f'<rect {place} rx="18" fill="{_INK}" stroke="#fff" stroke-width="2"/>' + "".join(words)


def _curve(start: Box, end: Box, bow: float) -> _Curve:
    (x0, y0), (x1, y1) = _anchor(start, end), _anchor(end, start)
    length = hypot(x1 - x0, y1 - y0)
    # An arrow bows downwards, or to the right between cards of one pile.
    bow *= (min(0.2 * length, 50) + (30 if start.x == end.x else 0)) / length
    bow *= 1 if x1 > x0 or (x1 == x0 and y1 < y0) else -1
    return (x0, y0), ((x0 + x1) / 2 - (y1 - y0) * bow, (y0 + y1) / 2 + (x1 - x0) * bow), (x1, y1)


def _point(curve: _Curve, t: float) -> _Point:
    x, y = (a + 2 * t * (b - a) + t * t * (a - 2 * b + c) for a, b, c in zip(*curve, strict=True))
    return x, y


def _dots(curve: _Curve) -> list[Box]:
    """Small boxes along a curve, which stand for it in tests of overlap."""
    steps = int(dist(curve[0], curve[2]) / _DOT) + 1
    points = (_point(curve, step / steps) for step in range(steps + 1))
    return [Box(x - _DOT / 2, y - _DOT / 2, _DOT, _DOT) for x, y in points]


def _shared_length(curve: _Curve, shafts: Sequence[Box]) -> int:
    """How far a curve runs along other arrows. A mere crossing counts as no length."""
    return max(_CROSSING, sum(any(map(dot.overlaps, shafts)) for dot in _dots(curve)))


def _leader(box: Box, middle: _Point) -> _Curve:
    """The straight line from an arrow's middle to its label."""
    x, y = _nearest_point(box, middle)
    return middle, ((middle[0] + x) / 2, (middle[1] + y) / 2), (x, y)


def _anchor(box: Box, other: Box) -> _Point:
    if box.width < WIDTH:
        # A chip has no room to spare, so the arrow stops at its edge.
        return box.x + box.width / 2, box.y + (box.height if other.y > box.y else 0)
    if box.height < box.width or box.x == other.x:
        # This point is well inside the card, and to the right of its index.
        return box.x + box.width * 0.78, box.y + box.height / 2
    return box.x + box.width / 2, box.y + box.height * 0.6


def _arrow(curve: _Curve, end: Box) -> str:
    """The cards that it crosses show through it. An outline says which card the head means."""
    (x0, y0), (bend_x, bend_y), (x1, y1) = curve
    scale = _HEAD / hypot(x1 - bend_x, y1 - bend_y)
    dx, dy = (x1 - bend_x) * scale, (y1 - bend_y) * scale
    x, y = x1 - dx, y1 - dy
    shaft = f'd="M{x0:.0f} {y0:.0f}Q{bend_x:.0f} {bend_y:.0f} {x:.0f} {y:.0f}" fill="none"'
    head = f'd="M{x1:.0f} {y1:.0f}L{x - dy / 2:.0f} {y + dx / 2:.0f}l{dy:.0f} {-dx:.0f}Z"'
    outline = f"M{end.x:g} {end.y:g}h{end.width:g}v{end.height:g}h{-end.width:g}Z"
    return (
        f'<path {shaft} stroke="{_INK}" stroke-width="7" stroke-opacity=".62"/>'
        f'<path {head} fill="{_INK}" stroke="#fff" stroke-width="2"/>'
        f'<path d="{outline}" fill="none" stroke="{_INK}" stroke-width="4" stroke-dasharray="9 5"/>'
    )


def _label(box: Box, lines: list[str], middle: _Point) -> str:
    """A dotted line ties it to the middle of its arrow."""
    x, y = _nearest_point(box, middle)
    leader = f'd="M{middle[0]:.0f} {middle[1]:.0f}L{x:.0f} {y:.0f}" stroke-dasharray="3 4"'
    return f'<path {leader} stroke="{_INK}" stroke-width="3"/>{tag(box, lines)}'


def _free_box(
    near: _Point, size: _Point, taken: Sequence[Box], labels: Sequence[Box], width: float
) -> Box:
    """The nearest free place. There is always one below the picture, which then grows."""
    best, distance = Box(0, 0, *size), float("inf")
    for y in count(4, _SEARCH_STEP):
        if y - near[1] > distance:
            break
        in_row = [other for other in taken if other.overlaps(Box(0, y, width, size[1]), 5)]
        for x in range(4, int(width - size[0]), _SEARCH_STEP):
            box = Box(x, y, *size)
            (px, py), centre = _nearest_point(box, near), x + size[0] / 2
            away = hypot(px - near[0], py - near[1]) + abs(centre - near[0]) / 20
            if away >= distance or any(box.overlaps(other, 5) for other in in_row):
                continue
            if any(dot.overlaps(label) for dot in _dots(_leader(box, near)) for label in labels):
                away += _DETOUR
            if away < distance:
                best, distance = box, away
    return best


def _nearest_point(box: Box, point: _Point) -> _Point:
    x, y = point
    return max(box.x + 12, min(x, box.x + box.width - 12)), max(box.y, min(y, box.y + box.height))
