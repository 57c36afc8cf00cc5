"""Where a graph's positions are drawn: in rows by their distance, with few edges crossing."""

from itertools import groupby
from statistics import fmean

from cruel_widget.engine.position import Position
from cruel_widget.solver.graph import Edges, lines_from

GraphLayout = dict[Position, tuple[float, int]]

_SWEEPS = 4


def laid_out(edges: Edges) -> GraphLayout:
    """Each position's column, from 0, and its row. They come row by row, from left to right."""
    nodes = list(edges)
    # By index, as hashing a position is slow.
    index = {position: number for number, position in enumerate(nodes)}
    depth = {index[each]: len(line) for each, line in lines_from(nodes[0], edges).items()}
    rows: list[list[int]] = [[] for _ in range(max(depth.values()) + 1)]
    above: list[list[int]] = [[] for _ in nodes]
    below: list[list[int]] = [[] for _ in nodes]
    for node, row in depth.items():
        rows[row].append(node)
        for after in map(index.__getitem__, edges[nodes[node]].values()):
            if depth[after] == row + 1:
                above[after].append(node)
                below[node].append(after)
    x = [0.0] * len(nodes)
    for neighbours, order in [(above, rows), *[(below, rows[::-1]), (above, rows)] * _SWEEPS]:
        for row_nodes in order:
            wanted = {n: fmean([x[m] for m in neighbours[n]] or [x[n]]) for n in row_nodes}
            row_nodes.sort(key=wanted.__getitem__)
            spread = _spread([wanted[node] for node in row_nodes], max(map(len, rows)))
            for node, column in zip(row_nodes, spread, strict=True):
                x[node] = column
    left = min(x)
    return {nodes[node]: (x[node] - left, depth[node]) for row in rows for node in row}


def flush_left(layout: GraphLayout) -> GraphLayout:
    """The same rows in the same order, each from column 0 and with no gaps."""
    rows = groupby(layout, lambda position: layout[position][1])
    return {each: (x, row) for row, nodes in rows for x, each in enumerate(nodes)}


def _spread(wanted: list[float], columns: int) -> list[float]:
    """Near to the wanted columns, but at least 1 apart, and no wider than the widest row."""

    def pushed_right(values: list[float]) -> list[float]:
        edge, placed = (columns - 1) / 2, list[float]()
        for number, value in enumerate(values):
            least = placed[-1] + 1 if placed else -edge
            placed.append(min(max(value, least), edge - (len(values) - 1 - number)))
        return placed

    from_the_right = pushed_right([-value for value in reversed(wanted)])[::-1]
    return [(a - b) / 2 for a, b in zip(pushed_right(wanted), from_the_right, strict=True)]
