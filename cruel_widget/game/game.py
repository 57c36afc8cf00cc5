"""A game as its users see it: lines named by their moves."""

from collections.abc import Iterable
from typing import Self

from cruel_widget.engine.deals import deal_number, random_deal_number
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import REDEAL, Move, read_moves
from cruel_widget.engine.position import Position, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.game.changes import LOCK
from cruel_widget.game.cursor import Cursor
from cruel_widget.game.files import FilePath, check_size, read_whole, write_whole
from cruel_widget.game.record import Record, read_record, write_record
from cruel_widget.game.tree import ROOT, Tree


class Game:
    """A game from a position or a numbered deal; given neither, from a random deal.

    `rules` defaults to the position's own, or else to `"cruel"`. A move played after an undo
    starts a branch beside the old line. A line is named by its moves from the start.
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
        self._cursor = Cursor(Tree(start))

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
        return self._cursor.node.position

    @property
    def moves(self) -> list[Move]:
        """The moves from the start to the cursor, redeals included."""
        return self._tree.moves_to(self._cursor.at)

    @property
    def move_count(self) -> int:
        """`len(moves)`, without walking the line."""
        return self._cursor.node.move_count

    @property
    def redeal_count(self) -> int:
        """How many of `moves` are redeals."""
        return self._cursor.node.redeal_count

    @property
    def branches(self) -> list[Move]:
        """The moves tried from here, main line first. Play one to rejoin its line."""
        return list(self._cursor.node.children)

    @property
    def lines(self) -> list[list[Move]]:
        """Every line from the start to an end, the main line first."""
        with LOCK:
            tree = self._tree
            return [tree.moves_to(node) for node in tree.walk() if not tree[node].children]

    @property
    def comment(self) -> str:
        """The comment on the last move or, at the start, on the game. Assign to change it."""
        return self._cursor.node.comment

    @comment.setter
    def comment(self, text: str) -> None:
        with LOCK:
            self._cursor.comment_on(self._cursor.at, text)

    def play(self, moves: str | Iterable[str]) -> None:
        """Play all of the moves or, if one is illegal, none of them."""
        wanted = read_moves(moves)
        if wanted:
            with LOCK:
                self._cursor.play_from(self._cursor.at, wanted)

    def redeal(self) -> None:
        """Redeal. One that changes nothing is not recorded."""
        self.play(REDEAL)

    def undo(self) -> None:
        """Take back one move. At the start it does nothing."""
        with LOCK:
            self._cursor.undo()

    def redo(self) -> None:
        """Play again the move last played from here. At the end of a line it does nothing."""
        with LOCK:
            self._cursor.redo()

    def restart(self) -> None:
        """Go back to the start. Every line is kept, and `redo` retraces the last one."""
        with LOCK:
            self._cursor.restart()

    def goto(self, line: str | Iterable[str]) -> None:
        """Put the cursor at the end of moves that have been played from the start."""
        with LOCK:
            self._cursor.visit(self._find(line))

    def promote(self, line: str | Iterable[str] | None = None) -> None:
        """Make a line the main one. It defaults to the moves up to the cursor."""
        with LOCK:
            self._cursor.promote(self._find(line))

    def delete(self, line: str | Iterable[str] | None = None) -> None:
        """Remove a line's last move and all that follow it. It defaults to the cursor's."""
        with LOCK:
            self._cursor.delete(self._find(line))

    def save(self, path: FilePath) -> None:
        """Write the whole game as JSON. If that fails, a file that was there is left whole."""
        with LOCK:
            write_whole(path, self._as_text())

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read a saved game, replaying every move. A file with any fault raises `CruelError`."""
        try:
            return cls._from_text(read_whole(path))
        except CruelError as error:
            raise type(error)(f"cannot load {path}: {error}") from None

    @classmethod
    def _from_text(cls, text: str) -> Self:
        game = cls.__new__(cls)
        game.__setstate__(text)
        return game

    def _as_text(self) -> str:
        text = self.__getstate__()
        try:
            check_size(len(text.encode()))
        except CruelError as error:
            raise CruelError(f"the game cannot be saved, as {error}") from None
        return text

    @property
    def _tree(self) -> Tree:
        return self._cursor.tree

    @property
    def _is_untouched(self) -> bool:
        """Whether its deal's number is all there is to it."""
        return self._deal is not None and not (self._tree[ROOT].children or self.comment)

    def _find(self, line: str | Iterable[str] | None) -> int:
        if line is None:
            return self._cursor.at
        node = ROOT
        for number, move in enumerate(read_moves(line), 1):
            if move not in self._tree[node].children:
                raise CruelError(
                    f"the game has no such line: move {number} ({move}) was not played"
                )
            node = self._tree[node].children[move]
        return node

    def __getstate__(self) -> str:
        # So a copy shares nothing with the game, and is on no board.
        with LOCK:
            return write_record(Record(self._deal, self._tree, self._cursor.at))

    def __setstate__(self, text: str) -> None:
        self._deal, tree, at = read_record(text)
        self._cursor = Cursor(tree, at)

    def __repr__(self) -> str:
        from cruel_widget.display.text import game_caption, text_board

        return text_board(self.position, game_caption(self), self.comment)

    def _repr_svg_(self) -> str:
        from cruel_widget.display.board import svg_board
        from cruel_widget.display.text import game_caption

        return svg_board(self.position, f"{game_caption(self)}\n{self.comment}")
