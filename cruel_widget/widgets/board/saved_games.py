"""Keeps a file equal to a board's game, and one more for each earlier game that was played."""

import re
from contextlib import suppress

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import decoded, read_bytes
from cruel_widget.game.game import Game
from cruel_widget.widgets.autosave import Autosave, KnownFile
from cruel_widget.widgets.board.history import is_untouched
from cruel_widget.widgets.board.state import BoardState


class SavedGames:
    """The games in a board's autosave file and beside it."""

    def __init__(self, autosave: Autosave) -> None:
        self._autosave, own = autosave, autosave.path
        self.game = autosave.load(Game.from_json)
        """The game that is in the file. None while the file is behind."""
        self.earlier: dict[Game, tuple[int, KnownFile]] = {}
        """Each earlier game's number and file. The numbers keep the games' order."""
        self._change_count: int | None = None
        name = re.compile(rf"{re.escape(own.stem)}\.earlier-(\d+){re.escape(own.suffix)}")
        found = filter(None, (name.fullmatch(each.name) for each in own.parent.iterdir()))
        for number, path in sorted((int(each[1]), own.with_name(each[0])) for each in found):
            # One that cannot be read is left alone.
            with suppress(CruelError, OSError):
                file = KnownFile(path, read_bytes(path))
                self.earlier[Game.from_json(decoded(file.data))] = number, file

    def save(self, state: BoardState) -> None:
        """Save the real game, and never a draft, if it may have changed."""
        game, saved = state.real_game, self.game
        if self._change_count is None and game is saved:
            self._change_count = state.change_count
        if self._change_count == state.change_count or (state.edit and game is saved):
            return
        self.game, number = None, 0
        if game is not saved:
            for earlier in state.earlier:
                number = number if is_untouched(earlier) else self._set_aside(earlier, number)
        self._autosave.write(game.to_json())
        self.game, self._change_count = game, state.change_count
        # A game that is brought back is in the board's own file again.
        if game in self.earlier:
            self.earlier.pop(game)[1].remove()

    def _set_aside(self, game: Game, after: int) -> int:
        """Save under a number above `after`, and give that number."""
        (number, old), text = self.earlier.get(game, (0, None)), game.to_json()
        if old and number > after and old.data == text.encode():
            return number
        if not old or number <= after or old.is_changed():
            number = self._autosave.free_number("earlier", after)
        new = KnownFile.written(self._autosave.beside("earlier", number), text)
        self.earlier[game] = number, new
        if old and old.path != new.path:
            old.remove()
        return number
