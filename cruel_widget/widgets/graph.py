"""The graph of positions, beside a board that it follows and steers."""

import json
from collections.abc import Callable
from time import monotonic
from typing import Any

from cruel_widget.display.graph import MOST_DRAWN, svg_graph, svg_legend
from cruel_widget.display.graph_layout import laid_out
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position, piles_in_use
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.engine.words import counted
from cruel_widget.game.changes import LOCK
from cruel_widget.game.game import cursor_of
from cruel_widget.game.tree import ROOT
from cruel_widget.solver.graph import Edges, PositionGraph, explored, judged, lines_from
from cruel_widget.solver.solution import solve
from cruel_widget.widgets.base import BaseWidget
from cruel_widget.widgets.board.solver_help import SLICE_SECONDS
from cruel_widget.widgets.board.widget import CruelWidget
from cruel_widget.widgets.messages import plain, read
from cruel_widget.widgets.protocol import GraphCommand, GraphDrawing, GraphNode, GraphSnapshot
from cruel_widget.widgets.traits import StateTrait

_NEIGHBOURHOOD = 40
_MOST_LABELLED = 24
_MOVES_BACK = 2
_QUICK_LOOK = 5_000


class GraphWidget(BaseWidget):
    """The graph of a board's game. A click on a position takes the board there.

    Args:
        board: The `CruelWidget` to follow. Show it beside this widget.
        limit: If the game has more positions than this, only those near the board's are shown.
        **traits: First values for `size` and `four_colour`.

    Raises:
        CruelError: `board` is no board, or the limit is not from 1 to 2,000.

    >>> GraphWidget(CruelWidget("KS QS")).graph
    3 positions: 2 winnable, 1 won.
    """

    graph: StateTrait[PositionGraph] = StateTrait(
        lambda w: w._graph, help="The graph that is shown."
    )
    # Apart from the snapshot, as it is large and most moves leave it as it is.
    _drawing = StateTrait(lambda w: w._drawn, help="The graph as the page needs it.").tag(sync=True)
    _is_following = False

    def __init__(self, board: CruelWidget, *, limit: int = 500, **traits: Any) -> None:
        # marimo wraps a board in an object of its own.
        inner: object = getattr(board, "widget", board)
        if not isinstance(inner, CruelWidget):
            raise CruelError(f"GraphWidget follows a CruelWidget, not a {type(board).__name__}")
        if not is_whole(limit, 1, MOST_DRAWN):
            raise CruelError(f"limit must be from 1 to {MOST_DRAWN:,}, not {quoted(limit)}")
        with LOCK:
            self._limit, self._board = limit, inner
            self._stop_watching: Callable[[], object] = lambda: None
            self._watch()
            super().__init__(**traits)
            inner.observe(self._game_replaced, "game")
            self._is_following = True

    def close(self) -> None:
        """Remove the widget from the notebook, and stop following.

        >>> GraphWidget(CruelWidget("KS QS")).close()
        """
        # The garbage collector also closes a widget whose arguments were refused.
        if hasattr(self, "_stop_watching"):
            self._stop_watching()
        if self._is_following:
            self._is_following = False
            self._board.unobserve(self._game_replaced, "game")
        super().close()

    def _watch(self) -> None:
        self._stop_watching()
        self._game = self._board.game
        self._stop_watching = cursor_of(self._game).watch(lambda _: self._game_changed())
        self._wins: dict[Position, bool] = {}
        """For each position that the solver has tried, whether it found a win."""
        whole = judged(explored([self._game.start], self._limit))
        self._whole = whole if whole.is_complete else None
        self._draw(self._whole or self._neighbourhood())

    def _game_replaced(self, _change: object) -> None:
        self._watch()
        self._say(None)

    def _game_changed(self) -> None:
        if not self._whole:
            self._draw(self._neighbourhood())
        self._say(None)

    def _line(self) -> dict[int, Position]:
        """The game's nodes up to the cursor. Of a neighbourhood, only the last few."""
        cursor = cursor_of(self._game)
        nodes = [cursor.at]
        while nodes[-1] != ROOT and (self._whole or len(nodes) <= _MOVES_BACK):
            nodes.append(cursor.tree[nodes[-1]].parent)
        return {node: cursor.tree[node].position for node in reversed(nodes)}

    def _neighbourhood(self) -> PositionGraph:
        line = list(self._line().values())
        return self._judged(explored(line, min(self._limit, _NEIGHBOURHOOD)))

    def _judged(self, edges: Edges) -> PositionGraph:
        return judged(edges, {position for position in edges if self._wins.get(position)})

    def _draw(self, graph: PositionGraph) -> None:
        layout = laid_out(graph.edges)
        self._graph, is_compact = graph, len(graph) > _MOST_LABELLED
        self._index = {position: number for number, position in enumerate(layout)}
        loops = {position for group in graph.dead_loops for position in group}
        self._nodes: list[GraphNode] = [
            {
                "position": str(position),
                "piles": [list(pile) for pile in position.piles[: piles_in_use(position.piles)]],
                "said": graph.verdicts[position].capitalize()
                + ", in a dead loop" * (position in loops)
                + f", with {counted(position.cards_left, 'card')} left.",
                "row": row,
                "next": [self._index[after] for after in graph.edges[position].values()],
            }
            for position, (_, row) in layout.items()
        ]
        drawing: GraphDrawing = {
            "picture": svg_graph(graph, layout, is_compact=is_compact),
            "isCompact": is_compact,
            "legend": svg_legend(),
            "nodes": self._nodes,
        }
        self._drawn = json.dumps(drawing, separators=(",", ":"))

    def _untried(self) -> list[Position]:
        """The farthest come first, since a win there is a win for all that lead to it."""
        unknown = (each for each in self._index if self._graph.verdicts[each] == "unknown")
        return [position for position in unknown if position not in self._wins][::-1]

    def _perform(self, message: object) -> None:
        command: GraphCommand = read(GraphCommand, message)
        if command["do"] == "visit":
            self._visit(command["position"])
            return
        deadline = monotonic() + SLICE_SECONDS
        for position in self._untried():
            self._wins[position] = solve(position, budget=_QUICK_LOOK).verdict == "winnable"
            if monotonic() > deadline:
                break
        self._draw(self._judged(self._graph.edges))

    def _visit(self, text: str) -> None:
        if self._board.editing:
            raise CruelError("the board's position is being edited: press Done or Cancel first")
        target = next((position for position in self._index if str(position) == text), None)
        if target is None:
            raise CruelError("that position is no longer in the graph")
        line = self._line()
        # A position on the line is visited, even if playing on would lead round to it.
        line = {node: each for node, each in line.items() if each == target} or line
        # The latest come first, so that the board goes back no further than it must.
        for node, position in reversed(line.items()):
            if position == target:
                cursor_of(self._game).visit(node)
                return
            if moves := lines_from(position, self._graph.edges).get(target):
                cursor_of(self._game).play_from(node, moves)
                return

    def _describe(self) -> GraphSnapshot:
        line = [self._index[position] for position in self._line().values()]
        near = f"The {counted(len(self._nodes), 'position')} nearest to the board's. More follow."
        return {
            "kind": "graph",
            "notice": self._notice or plain(repr(self._graph) if self._whole else near),
            "piles": self._nodes[line[-1]]["piles"],
            "line": line,
            "isSearching": bool(self._untried()),
        }

    def _picture(self) -> str:
        return svg_graph(self._graph, laid_out(self._graph.edges))

    def __repr__(self) -> str:
        return repr(self._graph)
