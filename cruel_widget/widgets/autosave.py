"""Keeps a file equal to a board's game."""

from itertools import count
from pathlib import Path

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import FilePath, read_whole, write_whole
from cruel_widget.game.game import Game


class Autosave:
    """It writes only over what it has itself read or written, and loses no game that was played."""

    def __init__(self, path: FilePath) -> None:
        # Resolved now, so that a later change of folder cannot move it.
        self._path = Path(path).expanduser().resolve()
        self._text: str | None = None
        self._game: Game | None = None

    def resume(self) -> Game | None:
        """The game in the file. None if there is no file."""
        if self._path.exists():
            self._game, self._text = Game.load(self._path), read_whole(self._path)
        return self._game

    def keep(self, game: Game) -> None:
        """Save the game. If it is another than before, that one first gets a file of its own."""
        if self._path.exists() and read_whole(self._path) != self._text:
            raise CruelError(
                f"something else has changed {self._path.name}, so it is left alone. "
                "Download this game, or run the cell again to carry on from that file"
            )
        if self._text and self._game and self._game is not game and not self._game._is_untouched:
            self._set_aside(self._text)
        text = game._as_text()
        write_whole(self._path, text)
        self._game, self._text = game, text

    def _set_aside(self, text: str) -> None:
        for number in count(1):
            path = self._path.with_stem(f"{self._path.stem}.earlier-{number}")
            if not path.exists():
                write_whole(path, text)
            if path.read_bytes() == text.encode():
                break
