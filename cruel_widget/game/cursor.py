"""A place in a tree of lines, and those who watch it move."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.game.changes import Change, call_each
from cruel_widget.game.outline import Entry, outline
from cruel_widget.game.tree import ROOT, Node, Tree, checked_comment

Maker = Literal["player", "solver", "finish"]


class Cursor:
    """The interface through which the widgets follow and change a game: see `cursor_of`.

    Every change to a game goes through here, and the caller holds `LOCK`. A move is named by its
    node's id, which stays short however long the line is.
    """

    def __init__(self, tree: Tree, at: int = ROOT) -> None:
        self.tree, self.at = tree, at
        self.makers: dict[int, Maker] = {}
        """Who made each move since the game was opened. A player who repeats one takes it over."""
        self.watchers: dict[object, Callable[[Change], None]] = {}

    @property
    def node(self) -> Node:
        """The node that it is at."""
        return self.tree[self.at]

    def whole_line(self) -> list[Move]:
        """The moves to the cursor, and then those that repeated `redo` would play."""
        return self.tree.moves_to(self.end_of_line())

    def node_after(self, move_count: int) -> int:
        """The id that so many moves of the whole line lead to."""
        return [ROOT, *self.tree.path_to(self.end_of_line())][move_count]

    def last_position(self) -> Position:
        """The position at the end of the whole line."""
        return self.tree[self.end_of_line()].position

    def end_of_line(self) -> int:
        """The id that repeated `redo` would come to."""
        node = self.at
        while (child := self.tree[node].last_child) is not None:
            node = child
        return node

    def outline(self) -> list[Entry]:
        """The moves near the cursor, in the order in which a list shows them."""
        return outline(self.tree, self.at)

    def check(self, node: int | None) -> int:
        """The id, if its move is still in the game. None stands for the cursor's."""
        if node is None:
            return self.at
        if node not in self.tree:
            raise CruelError("that move has been deleted")
        return node

    def watch(self, watcher: Callable[[Change], None]) -> Callable[[], object]:
        """Call `watcher` after each change, until the result is called."""
        key = object()
        self.watchers[key] = watcher
        return partial(self.watchers.pop, key, None)

    def play_from(self, node: int, moves: list[Move], by: Maker = "player") -> None:
        """Play all of the moves, or none."""
        made = steps(self.tree[node].position, moves)
        end = self.tree.follow(node, made)
        for each in self.tree.latest(end, len(made)):
            self.makers[each] = by if by == "player" else self.makers.get(each, by)
        self._go(end, Change("play", tuple(move for move, _ in made)))

    def makers_to(self, node: int) -> list[Maker | None]:
        """Who made each move from the start to a node. None for one from a file."""
        return list(map(self.makers.get, self.tree.path_to(node)))

    def undo(self) -> None:
        """Go to the parent, if there is one."""
        if move := self.node.move:
            self._go(self.node.parent, Change("undo", (move,)))

    def redo(self) -> None:
        """Go to the child that was last visited, if there is one."""
        child = self.node.last_child
        if child is not None and (move := self.tree[child].move):
            self._go(child, Change("redo", (move,)))

    def restart(self) -> None:
        """Go to the root."""
        if self.at != ROOT:
            self._go(ROOT, Change("restart"))

    def visit(self, node: int) -> None:
        """Go to a node, and make the way there the one that `redo` takes."""
        if node != self.at:
            for each in self.tree.path_to(node):
                self.tree[self.tree[each].parent].last_child = each
            self._go(node, Change("goto"))

    def promote(self, node: int) -> None:
        """Make the way to a node the main line."""
        was_main = self.tree[node].is_main
        self.tree.prefer(self.tree.path_to(node))
        self._go(self.at, Change("keep main" if was_main else "promote"))

    def delete(self, node: int) -> None:
        """Remove a move and all that follow it, and step back if it was among them."""
        if node == ROOT:
            raise CruelError("the start cannot be deleted: choose a move")
        at = self.tree[node].parent if node in self.tree.path_to(self.at) else self.at
        gone = tuple(move for each in self.tree.walk(node) if (move := self.tree[each].move))
        self.tree.delete(node)
        self._go(at, Change("delete", gone))

    def comment_on(self, node: int, text: str) -> None:
        """Replace a node's comment."""
        if checked_comment(text) != self.tree[node].comment:
            self.tree[node].comment = text
            self._go(self.at, Change("comment"))

    def take_in(self, other: "Cursor") -> None:
        """Add the lines and comments of a game with the same start.

        The cursor goes to the other's, unless it stands on a move that the other lacks.
        """
        tree, nodes = self.tree, {ROOT: ROOT}
        for each in other.tree.walk():
            theirs = other.tree[each]
            if theirs.move:
                nodes[each] = tree.follow(nodes[theirs.parent], [(theirs.move, theirs.position)])
            own = tree[nodes[each]]
            if own.comment in theirs.comment:
                own.comment = theirs.comment
            elif theirs.comment not in own.comment:
                own.comment = checked_comment(f"{theirs.comment}\n{own.comment}")
        for each, node in nodes.items():
            if (child := other.tree[each].last_child) is not None:
                tree[node].last_child = nodes[child]
        at = nodes[other.at] if self.at in nodes.values() else self.at
        for each in tree.path_to(at):
            tree[tree[each].parent].last_child = each
        self._go(at, Change("goto"))

    def _go(self, node: int, change: Change) -> None:
        self.at = node
        call_each([partial(watcher, change) for watcher in self.watchers.values()])
