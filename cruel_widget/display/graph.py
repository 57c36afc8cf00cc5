"""A graph of positions as SVG, for a notebook's output and for `GraphWidget`."""

from collections import defaultdict
from collections.abc import Mapping
from html import escape
from math import atan2, cos, degrees, hypot, sin

from cruel_widget.display.canvas import PAPER, Box, as_image, centred, paragraph, text
from cruel_widget.display.graph_layout import GraphLayout, flush_left, laid_out
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import short_label
from cruel_widget.solver.graph import Label, PositionGraph

MOST_DRAWN = 2_000

Point = tuple[float, float]

_COLUMN, _ROW, _SIDE, _TOP = 92, 72, 56, 30
_LOW_ROW = 60
_MOST_COLUMNS_TO_SHRINK = 14
"""With more columns, a picture that is shrunk to a notebook's width cannot be read."""
_CLEAR = 18
"""How far an edge stays from the middle of a node."""
_CARD, _REDEAL, _LOOP = "#66706b", "#1559cf", "#c8192e"
_LEGEND = 520, 72
_STAR = "M0-21 6-8 20-6.5 10 3.5 12.5 17.5 0 11-12.5 17.5-10 3.5-20-6.5-6-8z"
_SHAPES: dict[Label, tuple[str, str, str]] = {
    "won": (_STAR, "#ffd45e", PAPER.ink),
    "winnable": ("M-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0", "#1f7553", "#fff"),
    "lost": ("M0-17 17 0 0 17-17 0z", "#ffd9d9", PAPER.ink),
    "stuck": ("M-12-12h24v24h-24z", PAPER.ink, "#fff"),
    "unknown": ("M-8-13h16l7 13-7 13h-16l-7-13z", "#fff", PAPER.ink),
}


def html_graph(graph: PositionGraph) -> str:
    """The summary, the legend, and the picture, which shrinks to fit or, if very wide, scrolls."""
    said = f"<p>{escape(repr(graph))}</p>"
    if len(graph) > MOST_DRAWN:
        return f"{said}<p>No graph of over {MOST_DRAWN:,} positions is drawn.</p>"
    layout = laid_out(graph.edges)
    fits = max(x for x, _ in layout.values()) < _MOST_COLUMNS_TO_SHRINK
    if not fits:
        # A scrolling box shows its left edge first, so the start must be drawn there.
        layout = flush_left(layout)
        said += "<p>Scroll sideways to see all of it, or give a smaller limit.</p>"
    picture = as_image(svg_graph(graph, layout), repr(graph), shrinks=fits)
    legend = as_image(svg_legend(), "The shapes and the lines of the graph")
    return f'{said}<div>{legend}</div><div tabindex="0" style="overflow:auto">{picture}</div>'


def svg_with_legend(graph: PositionGraph, caption: str) -> str:
    """One picture, for a file."""
    if len(graph) > MOST_DRAWN:
        raise CruelError(
            f"no graph of over {MOST_DRAWN:,} positions is drawn: give a smaller limit"
        )
    picture = svg_graph(graph, laid_out(graph.edges))
    width, height = map(float, picture.split('"')[3].split()[2:])
    words = paragraph(caption or repr(graph), 8, 8, max(width, _LEGEND[0]) - 16, 16)
    top = words.height + 8
    parts = [(svg_legend(), top), (picture, top + _LEGEND[1])]
    placed = [f'<g transform="translate(0 {y:.0f})">{svg}</g>' for svg, y in parts]
    return _svg(max(width, _LEGEND[0]), top + _LEGEND[1] + height, [words.markup, *placed])


def svg_graph(graph: PositionGraph, layout: GraphLayout) -> str:
    """The first position is at the top. A node holds the number of cards left."""
    widest = max(x for x, _ in layout.values())
    # The edges of a wide graph run far sideways, and need more height to keep their moves apart.
    row = min(2 * _ROW, _ROW + 4 * round(widest))
    return _drawn(graph, layout, row, {each: each.cards_left for each in layout})[0]


def legible_graph(graph: PositionGraph, layout: GraphLayout) -> str | None:
    """A lower picture whose nodes hold their moves to a win. None if its labels cannot be read."""
    numbers = {position: moves or "" for position, moves in graph.moves_to_win.items()}
    picture, is_clear = _drawn(graph, layout, _LOW_ROW, numbers)
    return picture if is_clear else None


def _drawn(
    graph: PositionGraph, layout: GraphLayout, row: int, numbers: Mapping[Position, object]
) -> tuple[str, bool]:
    points = {p: (_SIDE + x * _COLUMN, _TOP + y * row) for p, (x, y) in layout.items()}
    index = {position: number for number, position in enumerate(layout)}
    loop = {position: n for n, group in enumerate(graph.dead_loops) for position in group}
    labels = _Labels(list(points.values()))
    lines, words, nodes = [], [], []
    for position, start in points.items():
        moves = graph.edges[position]
        for order, (move, after) in enumerate(moves.items()):
            has_twin = after in [*moves.values()][:order] or position in graph.edges[after].values()
            is_loop = position in loop and loop[position] == loop.get(after)
            curve = _curve(start, points[after], has_twin or points[after][1] != start[1] + row)
            edge = f'<g data-edge="{index[position]}-{index[after]}" data-move="{move}">'
            lines.append(f"{edge}{_arrow(curve, move == REDEAL, is_loop)}</g>")
            words.append(f"{edge}{labels.place(move, curve)}</g>" if move.card else "")
        shape = _shape(graph.verdicts[position], start, numbers[position])
        nodes.append(f'<g data-node="{index[position]}">{shape}</g>')
    width, height = (max(each) for each in zip(*points.values(), strict=True))
    return _svg(width + _SIDE, height + _TOP + 16, [*lines, *words, *nodes]), labels.is_clear


def svg_legend() -> str:
    """The legend of the shapes and the lines."""
    parts, x = [], 24.0
    for label in _SHAPES:
        parts += [_shape(label, (x, 23), ""), text(x + 23, 28, label, 'font-size="14"')]
        x += 54 + 8 * len(label)
    for x, (name, is_redeal, is_loop) in zip(
        (8, 136, 236),
        [("card move", False, False), ("redeal", True, False), ("dead loop", False, True)],
        strict=True,
    ):
        parts += [_arrow(((x, 57), (x + 14, 57), (x + 30, 57)), is_redeal, is_loop)]
        parts += [text(x + 38, 62, name, 'font-size="14"')]
    return _svg(*_LEGEND, [*parts, text(364, 62, "number: cards left", 'font-size="14"')])


def _svg(width: float, height: float, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
        f'width="{width:.0f}" height="{height:.0f}" font-family="system-ui,Arial,sans-serif" '
        f'font-size="13" fill="{PAPER.ink}"><rect width="100%" height="100%" '
        f'fill="{PAPER.colour}"/>{"".join(parts)}</svg>'
    )


def _shape(label: Label, at: Point, number: object) -> str:
    path, fill, ink = _SHAPES[label]
    dashes = ' stroke-dasharray="4 2"' if label == "unknown" else ""
    return (
        f'<g transform="translate({at[0]:.0f} {at[1]:.0f})" data-shape="{label}">'
        f'<path d="{path}" fill="{fill}" stroke="{PAPER.ink}"{dashes}/>'
        + centred(0, 4.5, number, f'fill="{ink}" font-weight="600"')
        + "</g>"
    )


def _curve(start: Point, end: Point, is_bent: bool) -> tuple[Point, Point, Point]:
    """The curve's ends and its control point."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    bend = 44 / hypot(dx, dy) + 0.06 if is_bent else 0
    control = (start[0] + dx / 2 + dy * bend, start[1] + dy / 2 - dx * bend)

    def clear_of(node: Point) -> Point:
        angle = atan2(control[1] - node[1], control[0] - node[0])
        return node[0] + _CLEAR * cos(angle), node[1] + _CLEAR * sin(angle)

    return clear_of(start), control, clear_of(end)


def _arrow(curve: tuple[Point, Point, Point], is_redeal: bool, is_loop: bool) -> str:
    (x1, y1), (cx, cy), (x2, y2) = curve
    colour = _LOOP if is_loop else _REDEAL if is_redeal else _CARD
    dashes = ' stroke-dasharray="6 4"' if is_redeal else ""
    head = f"translate({x2:.0f} {y2:.0f})rotate({degrees(atan2(y2 - cy, x2 - cx)):.0f})"
    return (
        f'<path d="M{x1:.0f} {y1:.0f}Q{cx:.0f} {cy:.0f} {x2:.0f} {y2:.0f}" fill="none" '
        f'stroke="{colour}" stroke-width="{3.5 if is_loop else 1.4}"{dashes}/>'
        f'<path d="M2 0-8-4.5v9z" fill="{colour}" transform="{head}"/>'
    )


class _Labels:
    """Puts each move on its edge, where it covers least of the nodes and the other moves."""

    def __init__(self, nodes: list[Point]) -> None:
        # By cell of a grid, so that only the boxes nearby are compared.
        self._nodes: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        self._moves: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        self.is_clear = True
        """Whether every move lies on its edge, and touches no node and no other move."""
        for box in (Box(x - 16, y - 16, 32, 32) for x, y in nodes):
            self._nodes[_cell(box)].append(box)

    def place(self, move: Move, curve: tuple[Point, Point, Point]) -> str:
        """The move as SVG text."""
        words, (start, control, end) = short_label(move), curve
        width, boxes = 10.5 * len(words), []
        for t in (0.5, 0.68, 0.32, 0.8, 0.2, 0.12, 0.88):
            x, y = (
                (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c
                for a, b, c in zip(start, control, end, strict=True)
            )
            boxes.append(Box(round(x - width / 2), round(y - 7), width, 14))
        # Last of all, beneath the node that the move leads to.
        boxes.append(Box(round(end[0] - width / 2), round(end[1] + 34), width, 14))
        box = min(boxes, key=lambda each: sum(map(each.overlaps, self._near(each))))
        self.is_clear &= box is not boxes[-1] and not any(map(box.overlaps, self._near(box)))
        self._moves[_cell(box)].append(box)
        halo = f'stroke="{PAPER.colour}" stroke-width="4" paint-order="stroke"'
        return centred(box.x + width / 2, box.y + 11.5, words, halo)

    def _near(self, box: Box) -> list[Box]:
        column, row = _cell(box)
        cells = ((column + i, row + j) for i in (-1, 0, 1) for j in (-1, 0, 1))
        return [other for cell in cells for other in self._nodes[cell] + self._moves[cell]]


def _cell(box: Box) -> tuple[int, int]:
    return int(box.x // _COLUMN), int(box.y // _ROW)
