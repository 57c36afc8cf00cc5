"""`position_graph`: the positions that can be reached, and the moves between them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import Any, Literal

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, PositionLike, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.engine.words import counted
from cruel_widget.solver.breadth_first import BreadthFirst
from cruel_widget.solver.move_generator import has_shuffle_left

MAX_POSITIONS = 1_000_000

Label = Literal["won", "winnable", "lost", "stuck", "unknown"]
Edges = dict[Position, dict[Move, Position]]


@dataclass(frozen=True, repr=False)
class PositionGraph:
    """The result of `position_graph`. It draws itself in a notebook.

    Attributes:
        edges: For each position, nearest first, a dict from each move to the position after it.
        verdicts: For each position, `"won"`, `"winnable"`, `"lost"`, `"stuck"` or `"unknown"`.
        unexplored: The positions that have a move which the graph does not follow.

    >>> list(position_graph("KS QS").verdicts.values())
    ['winnable', 'winnable', 'won']
    """

    edges: Edges
    verdicts: dict[Position, Label]
    unexplored: frozenset[Position]

    @property
    def is_complete(self) -> bool:
        """Whether it holds all that can be reached. The limit or a shuffle may cut it short."""
        return not self.unexplored

    @property
    def dead_loops(self) -> list[list[Position]]:
        """Each group of lost positions that can all be reached from each other."""
        lost = {each: self.edges[each] for each in self.edges if self.verdicts[each] == "lost"}
        return [group for group in _strong_components(lost) if len(group) > 1]

    @property
    def moves_to_win(self) -> dict[Position, int | None]:
        """For each position, the fewest moves to a win within the graph, or None."""
        return self._moves_to_win

    @cached_property
    def _moves_to_win(self) -> dict[Position, int | None]:
        moves = _distances_to([each for each in self.edges if not each.cards_left], self.edges)
        return {position: moves.get(position) for position in self.edges}

    def to_networkx(self, *, plain: bool = False) -> Any:
        """Make a networkx graph. This needs the networkx package.

        Args:
            plain: Whether to use only strings and numbers, which networkx can write to a file.
                A node is then a position's text, and has `moves_to_win` too if it has a win.

        Returns:
            A `DiGraph` whose nodes are positions. A node has a `verdict`, and an edge a `move`.
            If two moves have the same result, the edge has the card's move.

        Raises:
            ImportError: networkx is not installed.

        >>> [move for _, _, move in position_graph("KS QS").to_networkx().edges(data="move")]
        [Move('QS-F'), Move('KS-F')]
        """
        import networkx

        graph = networkx.DiGraph()
        nodes = {each: str(each) if plain else each for each in self.edges}
        for position, node in nodes.items():
            graph.add_node(node, verdict=self.verdicts[position])
            if plain and self.moves_to_win[position] is not None:
                graph.add_node(node, moves_to_win=self.moves_to_win[position])
        for position, moves in self.edges.items():
            for move, after in reversed(moves.items()):
                graph.add_edge(nodes[position], nodes[after], move=str(move) if plain else move)
        return graph

    def __len__(self) -> int:
        return len(self.edges)

    def __repr__(self) -> str:
        counts = ", ".join(f"{n:,} {label}" for label, n in Counter(self.verdicts.values()).items())
        shuffles = any(map(has_shuffle_left, self.unexplored))
        cause = "a shuffle or the limit" if shuffles else "the limit"
        cut = "" if self.is_complete else f" More can be reached: {cause} cut the graph short."
        return f"{counted(len(self), 'position')}: {counts}.{cut}"

    def _repr_html_(self) -> str | None:
        from cruel_widget.display.graph import html_graph

        return html_graph(self)


def position_graph(
    position: PositionLike, rules: Rules | str | None = None, *, limit: int = 500
) -> PositionGraph:
    """List the positions that can be reached, by breadth-first search. No shuffle is followed.

    Args:
        position: A position or its text. A game or a board stands for its present position.
        rules: The rules. They default to the position's own.
        limit: The most positions to list, up to 1,000,000. Each takes about 2 KB of memory.

    Returns:
        A `PositionGraph`. A position is lost in it only if all that follows has been listed.

    Raises:
        CruelError: An argument cannot be read.

    >>> position_graph("KS QS / QH KH")
    6 positions: 5 lost, 1 stuck.
    """
    if not is_whole(limit, 1, MAX_POSITIONS):
        raise CruelError(f"limit must be from 1 to {MAX_POSITIONS:,}, not {quoted(limit)}")
    return judged(explored(position_of(position, rules), limit))


def explored(start: Position, limit: int) -> Edges:
    """The positions nearest to `start`, up to the limit."""
    follow = cache(successors)
    found = BreadthFirst([start], lambda each: follow(each).values()).run(limit)
    kept = dict.fromkeys(islice(found, limit))
    return {each: {m: after for m, after in follow(each).items() if after in kept} for each in kept}


def successors(position: Position) -> dict[Move, Position]:
    """Each legal move but a shuffle, with the position after it."""
    shuffles = has_shuffle_left(position)
    return {m: position.play(m) for m in position.legal_moves() if m != REDEAL or not shuffles}


def unexplored_in(edges: Edges) -> frozenset[Position]:
    """The positions that have a move which is not followed."""
    return frozenset(each for each in edges if len(edges[each]) < len(each.legal_moves()))


def judged(edges: Edges) -> PositionGraph:
    """The graph with its verdicts."""
    unexplored, wins = unexplored_in(edges), [each for each in edges if not each.cards_left]
    can_win, is_open = _distances_to(wins, edges), _distances_to(unexplored, edges)

    def verdict(position: Position) -> Label:
        if (status := position.status) != "playing":
            return status
        return "winnable" if position in can_win else "unknown" if position in is_open else "lost"

    return PositionGraph(edges, {position: verdict(position) for position in edges}, unexplored)


def lines_from(start: Position, edges: Edges) -> dict[Position, list[Move]]:
    """A shortest line to each position that follows `start`."""
    search = BreadthFirst([start], lambda each: edges[each].values())
    lines: dict[Position, list[Move]] = {start: []}
    for position in islice(search.run(), 1, None):
        parent = search.parents[position]
        move = next(move for move, after in edges[parent].items() if after == position)
        lines[position] = [*lines[parent], move]
    return lines


def _reversed(edges: Edges) -> dict[Position, list[Position]]:
    before = defaultdict(list)
    for position, moves in edges.items():
        for after in moves.values():
            before[after].append(position)
    return before


def _distances_to(ends: Iterable[Position], edges: Edges) -> dict[Position, int]:
    """For each position that leads to one of the ends, the fewest moves that it takes."""
    return BreadthFirst(ends, _reversed(edges).__getitem__).run()


def _strong_components(edges: Edges) -> list[list[Position]]:
    """Kosaraju's algorithm: by latest finish in a depth-first search, take all that lead there."""
    finished, seen, stack = [], set(), [(each, False) for each in edges]
    while stack:
        position, is_done = stack.pop()
        if is_done:
            finished.append(position)
        elif position in edges and position not in seen:
            seen.add(position)
            stack += [(position, True), *((after, False) for after in edges[position].values())]
    before, groups = _reversed(edges), []
    for position in reversed(finished):
        if position in seen:
            search = BreadthFirst([position], lambda p: (q for q in before[p] if q in seen))
            groups.append(list(search.run()))
            seen.difference_update(groups[-1])
    return groups
