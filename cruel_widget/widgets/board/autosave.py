"""Keeps a file equal to a board's game, and one more for each earlier game that was played."""

import re
from contextlib import suppress
from itertools import count
from typing import Self

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import FilePath, KnownFile, autosave_path, exists, read_whole
from cruel_widget.game.game import Game
from cruel_widget.widgets.board.history import is_untouched
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.messages import warning


class Autosave:
    """Autosaves the games, and never overwrites or removes a file that something else changed."""

    def __init__(self, path: FilePath) -> None:
        own = autosave_path(path)
        self.game = Game.load(own) if exists(own) else None
        """The game that is in the file."""
        self._file = KnownFile(own, read_whole(own) if self.game else "")
        self._earlier: dict[Game, KnownFile] = {}
        self._change_count = 0

    def start(self, state: BoardState) -> Self:
        """Give the board the earlier games that have files, and write its own if there is none."""
        own = self._file.path
        name = re.compile(rf"{re.escape(own.stem)}\.earlier-(\d+){re.escape(own.suffix)}")
        beside = own.parent.iterdir()
        found = {int(match[1]): each for each in beside if (match := name.fullmatch(each.name))}
        for _, path in sorted(found.items()):
            # One that cannot be read is left alone.
            with suppress(CruelError, OSError):
                text = read_whole(path)
                self._earlier[Game.from_json(text)] = KnownFile(path, text)
        state.earlier[:0] = self._earlier
        self._change_count = state.change_count
        if not self.game:
            self._save(state)
        state.on_change()
        return self

    def follow(self, state: BoardState) -> None:
        """Save if the game has changed, or if the last save failed. Drafts are not saved."""
        if state.edit or (self._change_count == state.change_count and not state.save_error):
            return
        self._change_count = state.change_count
        try:
            self._save(state)
            state.save_error = None
        except (CruelError, OSError) as error:
            state.save_error = warning(f"not saved: {error}")["text"]

    def _save(self, state: BoardState) -> None:
        self._file.check_unchanged()
        game = state.real_game
        if game is not self.game or state.save_error:
            number = 0
            for earlier in state.earlier:
                number = number if is_untouched(earlier) else self._set_aside(earlier, number)
        self._file, self.game = KnownFile.written(self._file.path, game.to_json()), game
        # A game that is brought back is in the board's own file again.
        if (old := self._earlier.pop(game, None)) and not old.is_changed():
            old.remove()

    def _set_aside(self, game: Game, after: int) -> int:
        """Save under a number above `after`, as the numbers keep the order. Gives that number."""
        own, old, text = self._file.path, self._earlier.get(game), game.to_json()
        number = int(old.path.stem.rpartition("-")[2]) if old else 0
        if old and number > after and old.text == text:
            return number
        old = None if old and old.is_changed() else old
        if old and number > after:
            self._earlier[game] = KnownFile.written(old.path, text)
            return number
        paths = ((n, own.with_stem(f"{own.stem}.earlier-{n}")) for n in count(after + 1))
        number, path = next((n, path) for n, path in paths if not exists(path))
        self._earlier[game] = KnownFile.written(path, text)
        if old:
            old.remove()
        return number
