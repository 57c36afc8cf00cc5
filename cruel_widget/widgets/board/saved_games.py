"""Keeps a file equal to a board's game, and one more for each earlier game that was played."""

import json
from contextlib import suppress
from copy import copy
from functools import partial

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import decoded
from cruel_widget.game.game import Game, cursor_of, file_text
from cruel_widget.widgets.autosave import Autosave, KnownFile
from cruel_widget.widgets.board.history import is_untouched
from cruel_widget.widgets.board.results import Stored
from cruel_widget.widgets.board.state import BoardState


class SavedGames:
    """The games in a board's autosave file and beside it."""

    def __init__(self, autosave: Autosave) -> None:
        self._autosave = autosave
        self.results: dict[Game, Stored] = {}
        """The results that the files held."""
        self.game = autosave.load(self._read)
        """The game that is in the file. None while the file is behind."""
        earlier, copies = (autosave.load_beside(name, self._read) for name in ("earlier", "copy"))
        self.earlier = {game: (number, file) for game, number, file in earlier}
        """Each earlier game's number and file. The numbers keep the games' order."""
        self.earlier |= {game: (0, file) for game, _, file in copies}
        self._last_saved: tuple[int, Stored | None] | None = None
        said = ["Carrying on from the saved game."] if self.game else []
        said += [f"The game in {file.path.name} is under Game ▸ Bring back." for *_, file in copies]
        self.notice = " ".join(said)
        """What the status line says of the saved games."""

    def opened(self, asked: Game, is_callers: bool) -> tuple[Game, list[Game]]:
        """The game to show, and the earlier ones.

        A caller's own `Game` takes the place of the saved one with the same start, and its moves.
        """
        games = [*self.earlier, self.game or asked]
        if is_callers and self.game:
            twin = next((game for game in reversed(games) if game.start == asked.start), None)
            if twin and _has_taken_in(asked, twin):
                games[games.index(twin)] = asked
                if twin in self.results:
                    self.results[asked] = self.results.pop(twin)
                if twin in self.earlier:
                    self.earlier[asked] = self.earlier.pop(twin)
            elif not is_untouched(asked):
                games.insert(-1, asked)
            if asked in games:
                is_same = twin is self.game and asked.to_json() == self.game.to_json()
                self.game = asked if is_same else None
        return games[-1], games[:-1]

    def save(self, state: BoardState) -> None:
        """Save the real game, and never a draft, if it may have changed."""
        game, saved = state.real_game, self.game
        now = state.change_count, state.result.stored()
        if self._last_saved is None and game is saved:
            self._last_saved = now
        if self._last_saved == now or (state.edit and game is saved):
            return
        self.game, number = None, 0
        for earlier in state.earlier if game is not saved else ():
            if (result := state.results[earlier].stored()) or not is_untouched(earlier):
                number = self._set_aside(earlier, file_text(earlier, result), number)
        self._autosave.take_in_changes(partial(self._take_in, state))
        self._autosave.write(file_text(game, state.result.stored()))
        self.game, self._last_saved = game, (state.change_count, state.result.stored())
        # A game that is brought back is in the board's own file again.
        if game in self.earlier:
            self.earlier.pop(game)[1].remove()

    def _read(self, text: str) -> Game:
        game = Game.from_json(text)
        if result := json.loads(text).get("result"):
            self.results[game] = result
        return game

    def _take_in(self, state: BoardState, text: str) -> None:
        """Accept the file from another board that follows this `Game`, with the help seen there."""
        game, known = Game.from_json(text), self._autosave.file.data
        if game.to_json() != state.real_game.to_json() and not _is_same_game(game, known):
            raise CruelError("the file holds another game")
        if (result := json.loads(text).get("result")) and game.start == state.real_game.start:
            state.result.restore(result)

    def _set_aside(self, game: Game, text: str, after: int) -> int:
        """Save under a number above `after`, and give that number."""
        number, old = self.earlier.get(game, (0, None))
        if old and number > after and old.data == text.encode():
            return number
        if not old or number <= after or old.is_changed():
            number = self._autosave.free_number("earlier", after)
        new = KnownFile.written(self._autosave.beside("earlier", number), text)
        self.earlier[game] = number, new
        if old and old.path != new.path:
            old.remove()
        return number


def _has_taken_in(game: Game, other: Game) -> bool:
    """False, with nothing changed, if the two together pass the limits of a game."""
    with suppress(CruelError):
        for each in (copy(game), game):
            cursor_of(each).take_in(cursor_of(other))
        return True
    return False


def _is_same_game(game: Game, data: bytes) -> bool:
    return bool(data) and Game.from_json(decoded(data)).to_json() == game.to_json()
