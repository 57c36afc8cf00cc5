"""The tree of lines."""

from dataclasses import dataclass, field

from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position

ROOT = 0


@dataclass
class Node:
    """A position, and the move that reached it."""

    position: Position
    move: Move | None = None
    parent: int = ROOT
    move_count: int = 0
    redeal_count: int = 0
    children: dict[Move, int] = field(default_factory=dict)
    last_child: int | None = None
    """The child that was last played, which is where Redo goes."""


class Tree:
    """Nodes name each other by index, so a long game copies and pickles without recursion."""

    def __init__(self, start: Position) -> None:
        self._nodes = [Node(start)]

    def __getitem__(self, index: int) -> Node:
        return self._nodes[index]

    def follow(self, index: int, move: Move, after: Position) -> int:
        """The child that `move` leads to, added as a new branch if it is new."""
        node = self[index]
        if move not in node.children:
            node.children[move] = len(self._nodes)
            redeals = node.redeal_count + (move == REDEAL)
            self._nodes.append(Node(after, move, index, node.move_count + 1, redeals))
        node.last_child = node.children[move]
        return node.last_child

    def moves_to(self, index: int) -> list[Move]:
        """The moves from the start to a node."""
        moves = []
        while move := self[index].move:
            moves.append(move)
            index = self[index].parent
        return moves[::-1]
