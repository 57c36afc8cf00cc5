"""Keeps a file equal to a board's game."""

from pathlib import Path

from cruel_widget.game.files import FilePath
from cruel_widget.game.game import Game


class Autosave:
    """It never writes over a file that it could not read."""

    def __init__(self, path: FilePath) -> None:
        # Resolved now, so that a later change of folder cannot move it.
        self.path = Path(path).expanduser().resolve()
        self._stamp: tuple[int, int] | None = None

    def resume(self) -> Game | None:
        """The game in the file. None if there is no file."""
        stamp = self._stamp_now()
        game = Game.load(self.path) if stamp else None
        self._stamp = stamp
        return game

    def keep(self, game: Game) -> None:
        """Save the game, unless something that is no game has taken the file's place."""
        if self._stamp_now() != self._stamp:
            self.resume()
        game.save(self.path)
        self._stamp = self._stamp_now()

    def _stamp_now(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_mtime_ns, status.st_size
