"""The graph of positions, beside a board that it follows and steers."""

import json
from collections.abc import Callable
from time import monotonic
from typing import Any

from cruel_widget.display.graph import MOST_DRAWN, legible_graph, svg_graph
from cruel_widget.display.graph_layout import laid_out
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, piles_in_use
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.game.changes import LOCK
from cruel_widget.game.cursor import Cursor
from cruel_widget.game.game import cursor_of
from cruel_widget.game.tree import ROOT
from cruel_widget.solver.budget import Sliced
from cruel_widget.solver.graph import (
    PositionGraph,
    explored,
    judged,
    lines_from,
    successors,
    unexplored_in,
)
from cruel_widget.widgets.base import BaseWidget
from cruel_widget.widgets.board.solver_help import SLICE_SECONDS
from cruel_widget.widgets.board.widget import CruelWidget, parts_of
from cruel_widget.widgets.graph.knowledge import Knowledge
from cruel_widget.widgets.graph.line import Line
from cruel_widget.widgets.messages import plain, read
from cruel_widget.widgets.protocol import GraphCommand, GraphDrawing, GraphNode, GraphSnapshot
from cruel_widget.widgets.traits import StateTrait

_MOST_DRAWN_WHOLE = 40
_MOVES_BACK = 80


class GraphWidget(BaseWidget):
    """The way from a board's position to the win. A click on a position takes the board there.

    A game that is small enough is drawn whole. Any other is drawn as one line with its turnings.

    Args:
        board: The `CruelWidget` to follow. Show it beside this widget.
        limit: If the game has more positions than this, the verdicts come from the solver.
        **traits: First values for `size` and `four_colour`.

    Raises:
        CruelError: `board` is no board, or the limit is not from 1 to 2,000.

    >>> GraphWidget(CruelWidget("KS QS")).graph
    3 positions: 2 winnable, 1 won.
    """

    graph: StateTrait[PositionGraph] = StateTrait(
        lambda w: w._graph,
        help="The game's whole graph or, above the limit, the line and its turnings.",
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
            self._boards_state, self._boards_solver = parts_of(inner)
            self._stop_watching: Callable[[], object] = lambda: None
            self._watch()
            super().__init__(**traits)
            inner.observe(self._game_replaced, ["game", "editing"])
            self._is_following = True
            self._search()

    def close(self) -> None:
        """Remove the widget from the notebook, and stop following.

        >>> GraphWidget(CruelWidget("KS QS")).close()
        """
        # The garbage collector also closes a widget whose arguments were refused.
        if hasattr(self, "_stop_watching"):
            self._stop_watching()
        if self._is_following:
            self._is_following = False
            self._board.unobserve(self._game_replaced, ["game", "editing"])
        super().close()

    def _watch(self) -> None:
        self._stop_watching()
        self._game = self._board.game
        self._stop_watching = cursor_of(self._game).watch(lambda _: self._redraw())
        graph = judged(explored(self._game.start, self._limit))
        whole = graph if graph.is_complete else None
        self._known = Knowledge(whole, self._boards_solver.cache)
        self._whole_picture = ""
        if whole:
            layout = laid_out(whole.edges) if len(whole) <= _MOST_DRAWN_WHOLE else None
            self._whole_picture = (layout and legible_graph(whole, layout)) or ""
            self._set_graph(whole, list(layout or whole.edges))
        self._follow()

    def _game_replaced(self, _change: object) -> None:
        self._watch()
        self._say(None)

    def _redraw(self) -> None:
        self._follow()
        self._say(None)

    def _played(self) -> dict[int, Position]:
        """The game's latest nodes, up to the cursor."""
        cursor = cursor_of(self._game)
        nodes = [cursor.at]
        while nodes[-1] != ROOT and len(nodes) <= _MOVES_BACK:
            nodes.append(cursor.tree[nodes[-1]].parent)
        return {node: cursor.tree[node].position for node in reversed(nodes)}

    def _follow(self) -> None:
        """Draw the line anew, and drop the search for the one before."""
        self._boards_state.games.note_help(self._game)
        first, *later = map(cursor_of(self._game).tree.__getitem__, self._played())
        played = [node.move for node in later if node.move]
        self._line = Line.of(
            first.position, played, self._known.way_on(self._game.position), self._known.is_lost
        )
        self._known.learn(first.position, self._line.moves)
        edges = self._line.edges()
        self._shown = list(edges), self._line.turnings()
        self._work: Sliced[object] | None = next(self._known.searches(*self._shown), None)
        if not self._known.whole:
            verdicts = {position: self._known.verdict(position) for position in edges}
            self._set_graph(PositionGraph(edges, verdicts, unexplored_in(edges)), list(edges))

    def _set_graph(self, graph: PositionGraph, order: list[Position]) -> None:
        self._graph = graph
        self._index = {position: number for number, position in enumerate(order)}
        drawing: GraphDrawing = {
            "picture": self._whole_picture,
            "nodes": list(map(self._node, order)),
        }
        self._drawn = json.dumps(drawing, separators=(",", ":"))

    def _node(self, position: Position) -> GraphNode:
        moves, is_proved = self._known.moves_to_win(position)
        return {
            "position": str(position),
            "piles": [list(pile) for pile in position.piles[: piles_in_use(position.piles)]],
            "shape": self._graph.verdicts[position],
            "number": f"{'' if is_proved else '≤'}{moves}" if moves else "",
            "said": self._known.said(position),
        }

    def _perform(self, message: object) -> None:
        command: GraphCommand = read(GraphCommand, message)
        if command["do"] == "search":
            self._search()
        elif self._board.editing:
            raise CruelError("the board's position is being edited: press Done or Cancel first")
        elif command["do"] == "follow":
            self._go_along(command["index"], command["position"])
        else:
            self._visit(command["position"])

    def _search(self) -> None:
        """Search for a slice of time, and draw what was found."""
        deadline, has_news = monotonic() + SLICE_SECONDS, False
        # A search is put back only if it pauses, so a search that fails is not tried for ever.
        work, self._work = self._work, None
        while work and monotonic() < deadline:
            if next(work, True):
                work, has_news = next(self._known.searches(*self._shown), None), True
        if has_news:
            # The line may have changed, so the next search is chosen for what is now drawn.
            self._redraw()
        else:
            self._work = work
            self._refresh()

    def _go_along(self, index: int, text: str) -> None:
        """Play the moves that are drawn: the line up to `index`, and then any turning."""
        line, cursor = self._line, cursor_of(self._game)
        ways: dict[str, list[Move]] = {}
        if index in range(len(line.positions)):
            ways = {str(after): [move] for move, after in successors(line.positions[index]).items()}
            ways[str(line.positions[index])] = []
        if text not in ways:
            raise CruelError("that position is no longer in the graph")
        node = list(self._played())[min(index, line.here)]
        if moves := line.moves[line.here : index] + ways[text]:
            _play(cursor, node, moves)
        else:
            cursor.visit(node)

    def _visit(self, text: str) -> None:
        """In the whole graph a position is drawn once, so the nearest way to it is taken."""
        target = next((position for position in self._index if str(position) == text), None)
        if target is None:
            raise CruelError("that position is no longer in the graph")
        cursor, played = cursor_of(self._game), self._played()
        # A position on the line is visited, even if playing on would lead round to it.
        played = {node: each for node, each in played.items() if each == target} or played
        # The latest come first, so that the board goes back no further than it must.
        for node, position in [*reversed(played.items()), (ROOT, self._game.start)]:
            if position == target:
                cursor.visit(node)
                return
            if moves := lines_from(position, self._graph.edges).get(target):
                _play(cursor, node, moves)
                return

    def _describe(self) -> GraphSnapshot:
        here, line = self._game.position, self._line
        verdict = f"{self._known.said(here)} {self._known.why(here)}".strip()
        is_open = self._work and self._known.verdict(here) == "unknown"
        return {
            "kind": "graph",
            "notice": self._notice or plain("Searching…" if is_open else verdict),
            "piles": [],
            "line": [self._index[position] for position in line.positions[: line.here + 1]],
            "wayOn": [self._index[position] for position in line.positions[line.here :]],
            "steps": line.steps(self._index.__getitem__),
            "isSearching": self._work is not None,
        }

    def _picture(self) -> str:
        near = judged(explored(self._game.position, _MOST_DRAWN_WHOLE))
        return svg_graph(near, laid_out(near.edges))

    def __repr__(self) -> str:
        return repr(self._graph)


def _play(cursor: Cursor, node: int, moves: list[Move]) -> None:
    # The player has chosen a move, but not a whole line of them.
    cursor.play_from(node, moves, "solver" if moves[1:] else "player")
