"""The tree of lines."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import MAX_MOVES, REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.text.cleaning import is_whole_text
from cruel_widget.game.record import Made

ROOT = 0
MAX_COMMENT = 10_000


@dataclass(slots=True)
class Node:
    """A position, and the move that reached it."""

    position: Position
    move: Move | None = None
    parent: int = ROOT
    move_count: int = 0
    redeal_count: int = 0
    is_main: bool = True
    """Whether it lies on the main line. It is stored, as finding out would walk the line."""
    comment: str = ""
    children: dict[Move, int] = field(default_factory=dict)
    """The main line first."""
    last_child: int | None = None
    """The child that was last visited, which is where Redo goes."""
    made: Made | None = None
    """None for a move that was made before the game came to a board."""


class Tree:
    """Nodes name each other by id, so nothing recurses. No id is used twice."""

    def __init__(self, start: Position) -> None:
        self._nodes = {ROOT: Node(start)}
        self._last_id = ROOT

    def __getitem__(self, node: int) -> Node:
        return self._nodes[node]

    def __contains__(self, node: object) -> bool:
        return node in self._nodes

    def follow(self, node: int, line: list[tuple[Move, Position]]) -> int:
        """The end of a line from `node`. What is new of it is added, whole or not at all."""
        known, made = node, 0
        while made < len(line) and line[made][0] in self[known].children:
            known, made = self[known].children[line[made][0]], made + 1
        if len(self._nodes) - 1 + len(line) - made > MAX_MOVES:
            raise CruelError(f"a game holds at most {MAX_MOVES:,} moves, all its lines together")
        for move, after in line:
            parent = self[node]
            if move not in parent.children:
                self._last_id += 1
                counts = parent.move_count + 1, parent.redeal_count + (move == REDEAL)
                is_main = parent.is_main and not parent.children
                self._nodes[self._last_id] = Node(after, move, node, *counts, is_main)
                parent.children[move] = self._last_id
            node = parent.last_child = parent.children[move]
        return node

    def path_to(self, node: int) -> list[int]:
        """The nodes after the root, down to `node`."""
        return self.latest(node, self[node].move_count)

    def latest(self, node: int, count: int) -> list[int]:
        """The last `count` nodes on the way to `node`."""
        path = []
        for _ in range(count):
            path.append(node)
            node = self[node].parent
        return path[::-1]

    def moves_to(self, node: int) -> list[Move]:
        """The moves from the start to a node."""
        return [move for each in self.path_to(node) if (move := self[each].move)]

    def lines(self) -> Iterator[list[Move]]:
        """The moves to each end, the main line first. Each node is visited once."""
        line: list[Move] = []
        for node in map(self.__getitem__, self.walk()):
            if node.move:
                line[node.move_count - 1 :] = [node.move]
            if not node.children:
                yield line.copy()

    def walk(self, node: int = ROOT) -> Iterator[int]:
        """The node and all that follow it, a line at a time, the main line first."""
        stack = [node]
        while stack:
            yield (node := stack.pop())
            stack += reversed(self[node].children.values())

    def prefer(self, line: list[int]) -> None:
        """Make each of these nodes the first of its parent's moves."""
        self._mark_main_line(False)
        for each in line:
            parent = self[self[each].parent]
            parent.children = dict(sorted(parent.children.items(), key=lambda kid: kid[1] != each))
        self._mark_main_line(True)

    def delete(self, node: int) -> None:
        """Remove a move and all that follow it."""
        parent = self[self[node].parent]
        parent.children = {move: kid for move, kid in parent.children.items() if kid != node}
        if parent.last_child == node:
            parent.last_child = next(iter(parent.children.values()), None)
        for each in list(self.walk(node)):
            del self._nodes[each]
        if parent.is_main:
            self._mark_main_line(True, parent)

    def _mark_main_line(self, is_main: bool, after: Node | None = None) -> None:
        node = after or self[ROOT]
        while node.children:
            node = self[next(iter(node.children.values()))]
            node.is_main = is_main


def checked_comment(text: object) -> str:
    """The text, if a file can hold it as a comment."""
    if not isinstance(text, str):
        raise CruelError(f"a comment must be text, not {type(text).__name__}")
    if len(text) > MAX_COMMENT:
        raise CruelError(f"a comment has at most {MAX_COMMENT:,} characters, not {len(text):,}")
    if not is_whole_text(text):
        raise CruelError("a comment cannot hold half of a character (a lone surrogate)")
    return text
