"""A board's autosave: the present game in its file, and the other games in a folder beside it.

A file is replaced only if it holds an earlier state of the game that is written to it.
"""

import secrets
import sys
from contextlib import suppress
from pathlib import Path

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import exists, read_whole
from cruel_widget.game.game import Game, autosave_text, cursor_of, holds, read_autosave
from cruel_widget.game.game_file import digest, read_head
from cruel_widget.widgets.autosave import Autosave
from cruel_widget.widgets.board.games import Entry, Games
from cruel_widget.widgets.board.history import is_untouched
from cruel_widget.widgets.board.migration import OldFiles, holds_every_line, opened

_MOST_UNPLAYED = 10
"""Deals that were never played are listed in the present game's file, which each move writes."""


class SavedGames:
    """Opens the saved games, and then keeps the files equal to `games`."""

    def __init__(self, autosave: Autosave, wanted: Game, asked: str | None) -> None:
        """`asked` is what the cell gave, as text: empty for nothing, and None for a `Game`."""
        self._autosave, self._old = autosave, OldFiles(autosave)
        saved = self._in_main_file = autosave.load(lambda text: Entry.of(opened(text), text))
        earlier = self._read_earlier(saved.record.unplayed if saved else [])
        entries = [*earlier, saved] if saved else []
        if asked is None:
            twin = _take_saved_tree(wanted, built := digest(wanted.to_json()), entries)
            self._asked = cursor_of(wanted).record.built = cursor_of(wanted).record.built or built
        else:
            alike = (e for e in entries if asked in (e.rules, f"{e.start}; {e.rules}"))
            twin = [None, *alike][-1]
            self._asked = asked or (saved and saved.record.asked) or ""
        self.games = Games(saved or Entry.of(wanted), earlier)
        is_same_cell = saved and saved.record.asked in (None, self._asked)
        if asked is None or not is_same_cell:
            # A given `Game` is always shown, but to run the same cell again leaves no game.
            self.games.show(self.games.game_of(twin) if twin else wanted, is_left=not is_same_cell)
        self.notice = self._what_was_found(saved, twin)

    @property
    def _folder(self) -> Path:
        return self._autosave.path.with_name(f"{self._autosave.path.name}.games")

    def save(self) -> None:
        """Write the games that have changed. The present one is last, so a kill loses none."""
        games, main, current = self.games, self._autosave.path, self.games.current
        self._old.move_to(self._folder)
        for entry in sorted(games.changed - {current}, key=lambda each: each.record.place):
            # Another board in this kernel may show the same `Game`, and have it in the main file.
            is_shown = entry is not self._in_main_file and holds(main, games.game_of(entry))
            self._write(entry, is_shown)
        if not games.changed:
            return
        owners = (games.game_of(each) for each in (current, self._in_main_file) if each)
        is_own = not exists(main) or any(holds(main, game) for game in owners)
        if is_own:
            self._list_unplayed()
        if is_own or current in games.changed:
            current.record.asked = self._asked
            self._write(current, is_own)
            self._autosave.name = main.name if is_own else self._folder.name
        games.changed, self._in_main_file = set(), current

    def _write(self, entry: Entry, is_in_main_file: bool) -> None:
        game = self.games.game_of(entry)
        entry.text = autosave_text(game)
        file = self._folder / (entry.file_name or f"{entry.record.id}.json")
        if is_in_main_file:
            self._autosave.write_to(self._autosave.path, entry.text)
            if holds(file, game):
                file.unlink()
            entry.file_name = ""
        elif entry.file_name or entry.record.hints or not is_untouched(game):
            if exists(file) and not holds(file, game):
                file = file.with_name(f"{entry.record.id}-{secrets.token_hex(4)}.json")
            self._folder.mkdir(exist_ok=True)
            self._autosave.write_to(file, entry.text)
            entry.file_name = file.name

    def _list_unplayed(self) -> None:
        unplayed = [each for each in self.games.earlier if not each.file_name]
        for entry in unplayed[:-_MOST_UNPLAYED]:
            self.games.earlier.remove(entry)
        self.games.current.record.unplayed = [each.text for each in unplayed[-_MOST_UNPLAYED:]]

    def _read_earlier(self, unplayed: list[str]) -> list[Entry]:
        """A file that cannot be read is left alone."""
        texts, entries = dict(self._old.texts), []
        for file in self._folder.glob("*.json") if exists(self._folder) else ():
            with suppress(CruelError, OSError):
                texts[file.name] = read_whole(file)
        for name, text in [*sorted(texts.items()), *(("", text) for text in unplayed)]:
            with suppress(CruelError):
                # Each run of the cell makes a board, and interned texts are shared by them all.
                entry = Entry(*read_head(text), sys.intern(text), file_name=name)
                if name or f"{entry.record.id}.json" not in texts:
                    entries.append(entry)
        return sorted(entries, key=lambda each: each.record.place)

    def _what_was_found(self, saved: Entry | None, twin: Entry | None) -> str:
        current, earlier = self.games.current, self.games.earlier
        if not saved:
            return f"No saved game was found in {self._autosave.label}, so this one is saved there."
        if current is not saved:
            which = "its saved game" if current is twin else "a new game"
            return f"The cell asks for these cards: this is {which}. Bring back has the last one."
        has_copy = earlier and earlier[-1].record.place >= saved.record.place
        return "Carrying on from the saved game." + (
            " Game ▸ Bring back has one that another board saved." if has_copy else ""
        )


def _take_saved_tree(game: Game, built: str, entries: list[Entry]) -> Entry | None:
    """The entry that a caller's own `Game` stands for, if any. The `Game` takes its place."""
    cursor = cursor_of(game)
    for entry in reversed(entries):
        is_old = entry.record.asked is None and entry.start == str(game.start)
        is_twin = holds_every_line(entry.text, game) if is_old else entry.record.built == built
        if is_twin and not cursor.versions:
            cursor.become(cursor_of(entry.game or read_autosave(entry.text)))
        if hash(entry.text) in cursor.versions:
            entry.game = game
            return entry
    return None
