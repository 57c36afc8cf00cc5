"""A game as its users see it: lines named by their moves."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from cruel_widget.engine.deals import deal_number, random_deal_number
from cruel_widget.engine.errors import CruelError, NotationError
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, moves_for, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.game.changes import LOCK
from cruel_widget.game.cursor import Cursor
from cruel_widget.game.files import FilePath, check_size, exists, read_whole, write_atomically
from cruel_widget.game.game_file import Contents, read_game, write_game
from cruel_widget.game.tree import ROOT, Tree


class Game:
    """A game in progress, with every line of moves that has been tried.

    Its cursor marks the position that it stands at. A move that is played after an undo starts a
    branch beside the old line.

    Args:
        position: The position to start from.
        deal: A deal number to start from instead. With neither, the deal is random.
        rules: The rules. They default to the position's own, or else to `"cruel"`.

    Raises:
        CruelError: An argument cannot be read, or both a position and a deal are given.

    >>> game = Game(deal=1)
    >>> game.play("2H-F")
    >>> game.undo()
    >>> game.play("9C-TC")
    >>> game.lines
    [[Move('2H-F')], [Move('9C-TC')]]
    """

    def __init__(
        self,
        position: Position | str | None = None,
        *,
        deal: int | str | None = None,
        rules: Rules | str | None = None,
    ) -> None:
        self._deal: int | None = None
        if position is None:
            self._deal = random_deal_number() if deal is None else deal_number(deal)
            start = Position.deal(self._deal, Rules() if rules is None else rules)
        elif is_whole(position):
            raise NotationError(f"a number is no position: write Game(deal={position})")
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
            return list(self._tree.lines())

    @property
    def comment(self) -> str:
        """The comment on the last move or, at the start, on the game. Assign to change it."""
        return self._cursor.node.comment

    @comment.setter
    def comment(self, text: str) -> None:
        with LOCK:
            self._cursor.comment_on(self._cursor.at, text)

    def play(self, moves: str | Iterable[str]) -> None:
        """Play all of the moves or, if one is illegal, none of them.

        Args:
            moves: One move or several, as text or as a list.

        Raises:
            NotationError: A move cannot be read.
            IllegalMoveError: A move breaks a rule, which the message names.
            CruelError: The text names another deal or other rules.

        >>> game = Game(deal=1)
        >>> game.play("2H-F 9C-TC")
        >>> game.move_count
        2
        """
        wanted = moves_for(self.start, moves)
        if wanted:
            with LOCK:
                self._cursor.play_from(self._cursor.at, wanted)

    def redeal(self) -> None:
        """Redeal. A redeal that changes nothing is not recorded.

        Raises:
            IllegalMoveError: The rules allow no redeal just now.

        >>> game = Game("KH / KS")
        >>> game.redeal()
        >>> game.redeal()
        >>> game.moves
        [Move('redeal')]
        """
        self.play(REDEAL)

    def undo(self) -> None:
        """Take back one move. At the start it does nothing.

        >>> game = Game(deal=1)
        >>> game.play("2H-F 9C-TC")
        >>> game.undo()
        >>> game.moves
        [Move('2H-F')]
        """
        with LOCK:
            self._cursor.undo()

    def redo(self) -> None:
        """Play again the move that was last played from here, if there is one.

        >>> game = Game(deal=1)
        >>> game.play("2H-F")
        >>> game.undo()
        >>> game.redo()
        >>> game.moves
        [Move('2H-F')]
        """
        with LOCK:
            self._cursor.redo()

    def restart(self) -> None:
        """Go back to the start. Every line is kept, and `redo` retraces the last one.

        >>> game = Game(deal=1)
        >>> game.play("2H-F")
        >>> game.restart()
        >>> game.moves, game.branches
        ([], [Move('2H-F')])
        """
        with LOCK:
            self._cursor.restart()

    def goto(self, line: str | Iterable[str]) -> None:
        """Put the cursor at the end of a line that has been played.

        Args:
            line: The moves from the start.

        Raises:
            CruelError: Those moves have not been played.

        >>> game = Game(deal=1)
        >>> game.play("2H-F 9C-TC")
        >>> game.goto("2H-F")
        >>> game.move_count
        1
        """
        with LOCK:
            self._cursor.visit(self._find(line))

    def promote(self, line: str | Iterable[str] | None = None) -> None:
        """Make a line the main one, so that it is listed first.

        Args:
            line: The moves from the start. It defaults to those up to the cursor.

        Raises:
            CruelError: Those moves have not been played.

        >>> game = Game(deal=1)
        >>> game.play("2H-F")
        >>> game.undo()
        >>> game.play("9C-TC")
        >>> game.promote()
        >>> game.lines[0]
        [Move('9C-TC')]
        """
        with LOCK:
            self._cursor.promote(self._find(line))

    def delete(self, line: str | Iterable[str] | None = None) -> None:
        """Remove a line's last move, and all the moves that follow it.

        Args:
            line: The moves from the start. It defaults to those up to the cursor.

        Raises:
            CruelError: Those moves have not been played, or the line is empty.

        >>> game = Game(deal=1)
        >>> game.play("2H-F 9C-TC redeal")
        >>> game.delete("2H-F 9C-TC")
        >>> game.lines
        [[Move('2H-F')]]
        """
        with LOCK:
            self._cursor.delete(self._find(line))

    def save(self, path: FilePath) -> None:
        """Write the whole game to a file. If that fails, a file that was there is left whole.

        Args:
            path: The file's name.

        Raises:
            OSError: The file cannot be written.
            CruelError: The game is too large for a file.

        >>> Game(deal=617).save("mine.json")
        """
        with LOCK:
            # Over its own autosave, a game keeps the record of who won it.
            write_atomically(path, autosave_text(self) if holds(path, self) else self.to_json())

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read a saved game, and check it by replaying every move.

        Args:
            path: The file's name.

        Returns:
            The game, with its branches, its comments and its cursor.

        Raises:
            OSError: The file cannot be read.
            CruelError: The file has a fault, which the message names.

        >>> Game(deal=617).save("mine.json")
        >>> Game.load("mine.json").deal
        617
        """
        try:
            game = cls.from_json(text := read_whole(path))
        except CruelError as error:
            raise type(error)(f"cannot load {path}: {error}") from None
        if game._cursor.record.id:
            game._cursor.versions.add(hash(text))
        return game

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Read a game from the text of a game file.

        Args:
            text: What `to_json` gave, or what `save` wrote.

        Returns:
            The game.

        Raises:
            CruelError: The text has a fault, which the message names.

        >>> Game.from_json(Game(deal=617).to_json()).deal
        617
        """
        game = cls.__new__(cls)
        game.__setstate__(text)
        return game

    def to_json(self) -> str:
        """Write the whole game as text.

        Returns:
            The text that `save` would put in a file.

        Raises:
            CruelError: The game is too large for a file.

        >>> '"deal": "617"' in Game(deal=617).to_json()
        True
        """
        return _within_the_limit(self._text(with_record=False))

    def _text(self, *, with_record: bool) -> str:
        with LOCK:
            record = self._cursor.record if with_record else None
            return write_game(Contents(self._deal, self._tree, self._cursor.at, record))

    @property
    def _tree(self) -> Tree:
        return self._cursor.tree

    def _find(self, line: str | Iterable[str] | None) -> int:
        if line is None:
            return self._cursor.at
        node = ROOT
        for number, move in enumerate(moves_for(self.start, line), 1):
            if move not in self._tree[node].children:
                raise CruelError(
                    f"the game has no such line: move {number} ({move}) was not played"
                )
            node = self._tree[node].children[move]
        return node

    def __getstate__(self) -> str:
        # So a copy shares nothing with the game, and is on no board.
        return self._text(with_record=bool(self._cursor.record.id))

    def __setstate__(self, text: str) -> None:
        self._deal, tree, at, record = read_game(text)
        self._cursor = Cursor(tree, at, record)

    def __repr__(self) -> str:
        from cruel_widget.display.text import game_caption, text_board

        return text_board(self.position, game_caption(self), self.comment)

    def _repr_svg_(self) -> str:
        from cruel_widget.display.board import svg_board
        from cruel_widget.display.text import game_caption

        return svg_board(self.position, f"{game_caption(self)}\n{self.comment}")


def cursor_of(game: Game) -> Cursor:
    """The game's cursor, for the package's other layers. It is no part of the public API."""
    return game._cursor


def autosave_text(game: Game) -> str:
    """The game's file with its record, which the game will know as its own."""
    text = _within_the_limit(game._text(with_record=True))
    game._cursor.versions.add(hash(text))
    return text


def read_autosave(text: str) -> Game:
    """The game, which will know this text as its own."""
    game = Game.from_json(text)
    game._cursor.versions.add(hash(text))
    return game


def holds(path: FilePath, game: Game) -> bool:
    """Whether the file is an autosave of this very game, so that to replace it loses nothing."""
    with suppress(CruelError, OSError):
        file = Path(path).expanduser()
        return exists(file) and file.is_file() and hash(read_whole(file)) in game._cursor.versions
    return False


def _within_the_limit(text: str) -> str:
    try:
        check_size(len(text.encode()))
    except CruelError as error:
        raise CruelError(f"the game cannot be saved, as {error}") from None
    return text
