"""Keeps a file equal to a board's game, and one more for each earlier game that was played."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import FilePath, read_whole, write_whole
from cruel_widget.game.game import Game
from cruel_widget.widgets.board.history import is_untouched
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.messages import warning


class _File(NamedTuple):
    path: Path
    text: str
    """What was last read from it or written to it."""

    def is_changed(self) -> bool:
        return self.path.exists() and read_whole(self.path) != self.text


class Autosave:
    """It writes over or removes only what it has itself read or written."""

    def __init__(self, path: FilePath) -> None:
        # Resolved now, so that a later change of folder cannot move it.
        own = Path(path).expanduser().resolve()
        if str(path).endswith("/"):
            raise CruelError(f"autosave needs the name of a file, and {path} is a folder's")
        self.game = Game.load(own) if own.exists() else None
        """The game that is in the file."""
        self._file = _File(own, read_whole(own) if self.game else "")
        self._earlier: dict[Game, _File] = {}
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
                self._earlier[Game.from_json(text)] = _File(path, text)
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
        if self._file.is_changed():
            raise CruelError(
                f"something else has changed {self._file.path.name}, so it is left alone. "
                "Download this game, or run the cell again to carry on from that file"
            )
        game = state.real_game
        if game is not self.game or state.save_error:
            for earlier in state.earlier:
                self._set_aside(earlier)
        self._file, self.game = _written(self._file.path, game.to_json()), game
        # A game that is brought back is in the board's own file again.
        if (old := self._earlier.pop(game, None)) and not old.is_changed():
            old.path.unlink(missing_ok=True)

    def _set_aside(self, game: Game) -> None:
        if is_untouched(game):
            return
        own, file, text = self._file.path, self._earlier.get(game), game.to_json()
        if file and file.text == text:
            return
        free = (own.with_stem(f"{own.stem}.earlier-{number}") for number in count(1))
        is_own = file and not file.is_changed()
        path = file.path if file and is_own else next(each for each in free if not each.exists())
        self._earlier[game] = _written(path, text)


def _written(path: Path, text: str) -> _File:
    write_whole(path, text)
    return _File(path, text)
