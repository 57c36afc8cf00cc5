"""A line of play as steps, with the other moves at each step."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.engine.words import counted, short_label
from cruel_widget.solver.graph import Edges, successors
from cruel_widget.widgets.protocol import GraphStep


class Line(NamedTuple):
    """The moves played so far, and then the way on."""

    positions: list[Position]
    moves: list[Move]
    here: int
    """The index of the board's position."""
    is_lost: Callable[[Position], bool]
    """Whether a position is known to be lost."""

    @classmethod
    def of(
        cls,
        start: Position,
        played: list[Move],
        way_on: list[Move],
        is_lost: Callable[[Position], bool],
    ) -> "Line":
        """Play the moves out."""
        moves = played + way_on
        positions = [start, *(after for _, after in steps(start, moves))]
        return cls(positions, moves, len(played), is_lost)

    def stops(self) -> list[int]:
        """The positions that are drawn: all but those within a stretch of foundation moves.

        One from which a move throws the win away is always drawn.
        """
        is_home = [False, *(bool(move.card and not move.onto) for move in self.moves), False]
        folded = (before and after for before, after in pairwise(is_home))
        return [
            index
            for index, is_folded in enumerate(folded)
            if index == self.here or not is_folded or self._has_a_mistake(index)
        ]

    def turnings(self) -> list[Position]:
        """What each move from each position leads to, whether or not it is drawn."""
        return [after for position in self.positions for after in successors(position).values()]

    def _has_a_mistake(self, index: int) -> bool:
        position = self.positions[index]
        return not self.is_lost(position) and any(map(self.is_lost, successors(position).values()))

    def edges(self) -> Edges:
        """The line and its turnings. The board's position is first, and then those ahead of it."""
        stops = sorted(self.stops(), key=lambda index: (index < self.here, abs(index - self.here)))
        edges: Edges = {}
        for position in map(self.positions.__getitem__, stops):
            edges[position] = successors(position)
            edges |= {after: {} for after in edges[position].values() if after not in edges}
        for position, move, after in zip(
            self.positions, self.moves, self.positions[1:], strict=False
        ):
            edges.setdefault(position, {})[move] = after
        return edges

    def steps(self, node_of: Callable[[Position], int]) -> list[GraphStep]:
        """The steps for the page to draw. A shuffle that has not been played leads to no node."""
        drawn: list[GraphStep] = []
        stops = self.stops()
        for index, end in zip(stops, [*stops[1:], stops[-1]], strict=True):
            position, moves = self.positions[index], self.moves[index:end]
            is_loop = not moves and index > self.here and position in self.positions[self.here : -1]
            turnings = [] if is_loop else [m for m in position.legal_moves() if [m] != moves[:1]]
            after = successors(position)
            drawn.append(
                {
                    "index": index,
                    "node": node_of(position),
                    "isHere": index == self.here,
                    "isPlayed": index < self.here,
                    "label": f"{' '.join(m.card.label for m in moves if m.card)} home"
                    if moves[1:]
                    else " ".join(map(short_label, moves)),
                    "isExtra": any(not move.card or move.onto for move in moves),
                    "stubs": [
                        (short_label(m), node_of(after[m]) if m in after else None)
                        for m in turnings
                    ],
                    "note": "A loop: this position is above too."
                    if is_loop
                    else _note(position, index - self.here),
                }
            )
        return drawn


def _note(position: Position, ahead: int) -> str:
    """The line's end is always in view, so it says how far away it is."""
    what = {"won": "The game is won", "stuck": "A dead end"}.get(position.status)
    far = f", {counted(ahead, 'move')} from the board's position" if ahead else ""
    return f"{what}{far}." if what else ""
