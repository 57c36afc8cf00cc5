"""A place in a tree of lines, and those who watch it move."""

from collections.abc import Callable
from functools import partial
from time import time
from typing import Literal

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.game.changes import Change, call_each
from cruel_widget.game.outline import Entry, outline
from cruel_widget.game.record import Made, Maker, Record
from cruel_widget.game.tree import ROOT, Node, Tree, checked_comment


class Cursor:
    """The interface through which the widgets follow and change a game: see `cursor_of`.

    Every change to a game goes through here, and the caller holds `LOCK`. A move is named by its
    node's id, which stays short however long the line is.
    """

    def __init__(self, tree: Tree, at: int = ROOT, record: Record | None = None) -> None:
        self.tree, self.at, self.record = tree, at, record or Record()
        self.versions: set[int] = set()
        """The hash of each text that this very game has had in an autosave."""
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
        """Play all of the moves, or none. A player who repeats a move takes it over."""
        line, record = steps(self.tree[node].position, moves), self.record
        end = self.tree.follow(node, line)
        now = Made(by, int(time()), len(record.hints), record.saw_solver)
        for each in self.tree.latest(end, len(line)) if record.id or by != "player" else ():
            made = self.tree[each].made or now
            self.tree[each].made = made._replace(by=by) if by == "player" else made
        self._go(end, Change("play", tuple(move for move, _ in line), by))

    def is_own(self, node: int) -> bool:
        """Whether the solver made none of the moves from the start to a node."""
        made = (self.tree[each].made for each in self.tree.path_to(node))
        return not any(each and each.by in ("solver", "par") for each in made)

    def undo(self) -> None:
        """Go to the parent, if there is one."""
        if move := self.node.move:
            self._go(self.node.parent, Change("undo", (move,)))

    def redo(self, by: Literal["replay"] | None = None) -> None:
        """Go to the child that was last visited, if there is one."""
        child = self.node.last_child
        if child is not None and (move := self.tree[child].move):
            self._go(child, Change("redo", (move,), by))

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

    def become(self, other: "Cursor") -> None:
        """Take the whole tree and the record of another game, which must have the same start."""
        self.tree, self.record = other.tree, other.record
        self.versions |= other.versions
        self._go(other.at, Change("goto"))

    def _go(self, node: int, change: Change) -> None:
        self.at = node
        call_each([partial(watcher, change) for watcher in self.watchers.values()])
