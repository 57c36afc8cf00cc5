"""A game: a tree of lines, and a cursor in it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from cruel_widget.engine.deals import deal_number, random_deal_number
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import REDEAL, Move, read_moves
from cruel_widget.engine.position import Position, position_of, steps
from cruel_widget.engine.rules import Rules
from cruel_widget.game.changes import LOCK, Change, call_each
from cruel_widget.game.tree import ROOT, Node, Tree


class Game:
    """A game from a position or a numbered deal; given neither, from a random deal.

    `rules` defaults to the position's own, or else to `"cruel"`. No line is ever lost:
    a move played after an undo starts a branch beside the old line.
    """

    def __init__(
        self,
        position: Position | str | None = None,
        *,
        deal: int | None = None,
        rules: Rules | str | None = None,
    ) -> None:
        self._deal: int | None = None
        if position is None:
            self._deal = random_deal_number() if deal is None else deal_number(deal)
            start = Position.deal(self._deal, Rules() if rules is None else rules)
        elif deal is None:
            start = position_of(position, rules)
        else:
            raise CruelError("give a position or a deal number, not both")
        self._tree = Tree(start)
        self._cursor = ROOT
        self._watchers: list[Callable[[Change], None]] = []

    @property
    def deal(self) -> int | None:
        """The deal's number. None if the game began from a position."""
        return self._deal

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._tree[ROOT].position

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self.start.rules

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        return self._node.position

    @property
    def moves(self) -> list[Move]:
        """The moves from the start to the cursor, redeals included."""
        return self._tree.moves_to(self._cursor)

    @property
    def move_count(self) -> int:
        """`len(moves)`, without walking the line."""
        return self._node.move_count

    @property
    def redeal_count(self) -> int:
        """How many of `moves` are redeals."""
        return self._node.redeal_count

    @property
    def branches(self) -> list[Move]:
        """The moves that have been tried from here, oldest first. Play one to rejoin its line."""
        return list(self._node.children)

    def play(self, moves: str | Iterable[str]) -> None:
        """Play all of the moves or, if one is illegal, none of them."""
        wanted = read_moves(moves)
        if not wanted:
            return
        with LOCK:
            made = steps(self.position, wanted)
            cursor = self._cursor
            for move, after in made:
                cursor = self._tree.follow(cursor, move, after)
            self._go(cursor, Change("play", tuple(move for move, _ in made)))

    def redeal(self) -> None:
        """Redeal. One that changes nothing is not recorded."""
        self.play(REDEAL)

    def undo(self) -> None:
        """Take back one move. At the start it does nothing."""
        with LOCK:
            if move := self._node.move:
                self._go(self._node.parent, Change("undo", (move,)))

    def redo(self) -> None:
        """Play again the move last played from here. At the end of a line it does nothing."""
        with LOCK:
            child = self._node.last_child
            if child is not None and (move := self._tree[child].move):
                self._go(child, Change("redo", (move,)))

    def restart(self) -> None:
        """Go back to the start. Every line is kept, and `redo` retraces the last one."""
        with LOCK:
            if self._cursor != ROOT:
                self._go(ROOT, Change("restart"))

    @property
    def _node(self) -> Node:
        return self._tree[self._cursor]

    def _go_back_to(self, move_count: int) -> None:
        """For boards: take back several moves as one change."""
        cursor, undone = self._cursor, tuple(self.moves[move_count:])
        for _ in undone:
            cursor = self._tree[cursor].parent
        self._go(cursor, Change("undo", undone[::-1]))

    def _go(self, cursor: int, change: Change) -> None:
        self._cursor = cursor
        call_each([partial(watcher, change) for watcher in self._watchers])

    def _watch(self, watcher: Callable[[Change], None]) -> Callable[[], None]:
        """For boards: call `watcher` after each change, until the result is called."""
        self._watchers.append(watcher)
        return partial(self._watchers.remove, watcher)

    def __getstate__(self) -> dict[str, Any]:
        # A copy of a game is on no board.
        return {**vars(self), "_watchers": []}

    def __repr__(self) -> str:
        from cruel_widget.display.text import game_caption, text_board

        return text_board(self.position, game_caption(self))

    def _repr_svg_(self) -> str:
        from cruel_widget.display.svg import svg_board
        from cruel_widget.display.text import game_caption

        return svg_board(self.position, game_caption(self))
