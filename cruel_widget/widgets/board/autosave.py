"""Keeps a file equal to a board's game."""

from itertools import count
from pathlib import Path
from typing import Self

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import FilePath, read_whole, write_whole
from cruel_widget.game.game import Game
from cruel_widget.widgets.board.history import is_untouched
from cruel_widget.widgets.board.state import BoardState


class Autosave:
    """It writes only over what it has itself read or written, and loses no game that was played."""

    def __init__(self, path: FilePath) -> None:
        # Resolved now, so that a later change of folder cannot move it.
        self._path = Path(path).expanduser().resolve()
        self._change_count = 0
        self.game = Game.load(self._path) if self._path.exists() else None
        """The game that is in the file."""
        self._text = self.game and read_whole(self._path)

    def start(self, state: BoardState) -> Self:
        """Write the file, unless the board's game came from it."""
        self._change_count = state.change_count
        if not self.game:
            self._save(state.real_game)
        return self

    def follow(self, state: BoardState) -> None:
        """Save the game if it has changed. The editor's drafts are not saved."""
        if self._change_count != state.change_count and not state.edit:
            self._change_count = state.change_count
            self._save(state.game)

    def _save(self, game: Game) -> None:
        if self._path.exists() and read_whole(self._path) != self._text:
            raise CruelError(
                f"something else has changed {self._path.name}, so it is left alone. "
                "Download this game, or run the cell again to carry on from that file"
            )
        if self._text and self.game and self.game is not game and not is_untouched(self.game):
            self._set_aside(self._text)
        text = game.to_json()
        write_whole(self._path, text)
        self.game, self._text = game, text

    def _set_aside(self, text: str) -> None:
        for number in count(1):
            path = self._path.with_stem(f"{self._path.stem}.earlier-{number}")
            if not path.exists():
                write_whole(path, text)
            if path.read_bytes() == text.encode():
                break
