"""A board's games: the present one, the earlier ones, and what is noted in their records."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self
from zlib import crc32

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.changes import Change
from cruel_widget.game.game import Game, cursor_of, read_autosave
from cruel_widget.game.record import Record
from cruel_widget.solver.solving import Decision
from cruel_widget.widgets.board.results import Tally, rank, result_now


@dataclass(eq=False)
class Entry:
    """One of a board's games. One from a file stays as `text` until its moves are needed."""

    start: str
    rules: str
    saved_record: Record
    text: str = ""
    game: Game | None = None
    file_name: str = ""
    """Empty while it has no file in the autosave's folder."""
    par: Decision | None = None
    own_win: int | None = None
    """The node of the player's win, once they have asked to watch par."""

    def __post_init__(self) -> None:
        self.cards = " / ".join(p for p in self.start.partition(";")[0].split(" / ") if p != "-")

    @classmethod
    def of(cls, game: Game, text: str = "") -> Self:
        return cls(str(game.start), str(game.rules), cursor_of(game).record, text, game)

    @property
    def record(self) -> Record:
        return cursor_of(self.game).record if self.game else self.saved_record


class Games:
    """Follows every game that has been replayed, so that no change to one goes unnoted."""

    def __init__(self, current: Entry, earlier: list[Entry]) -> None:
        self.current, self.earlier = current, earlier
        """The latest of the earlier ones is last."""
        self.changed = {current}
        """Those that an autosave has yet to write."""
        self.on_change: Callable[[Game], None] = lambda _: None
        self.tally = Tally(each.record for each in [*self.earlier, current])
        self._watched: dict[Entry, Callable[[], object]] = {}
        self._arrive(current)

    @property
    def game(self) -> Game:
        return self.game_of(self.current)

    def game_of(self, entry: Entry) -> Game:
        """Replays the entry's moves, the first time. One that is damaged leaves the list."""
        try:
            entry.game = entry.game or read_autosave(entry.text)
        except CruelError as error:
            self.earlier = [each for each in self.earlier if each is not entry]
            raise CruelError(f"cannot load the saved game {entry.file_name}: {error}") from None
        if entry not in self._watched:
            self._watched[entry] = cursor_of(entry.game).watch(partial(self._game_changed, entry))
        return entry.game

    def show(self, game: Game, *, to_the_far_end: bool = False, is_left: bool = True) -> None:
        """Make a game the present one. The one that it replaces becomes an earlier one."""
        if game is self.game:
            return
        entry = next((each for each in self.earlier if each.game is game), None)
        self.earlier = [each for each in self.earlier if each is not entry]
        left, is_far = self.current, to_the_far_end and bool(self.earlier)
        left.record.place = self.earlier[0].record.place - 1 if is_far else self._next_place()
        left.record.unplayed = []
        self.earlier.insert(0 if is_far else len(self.earlier), left)
        self._note_result(left, is_left=is_left)
        self._arrive(entry or Entry.of(game))
        self.current.record.place = self._next_place()

    def note_help(self, game: Game, *, is_hint: bool = False) -> None:
        """Call when the solver shows something. All the hints on one position count as one."""
        record, hint = self.current.record, crc32(str(game.position).encode())
        is_known = hint in record.hints if is_hint else record.saw_solver
        if game.position.cards_left and not is_known:
            record.hints += [hint] * is_hint
            record.saw_solver |= not is_hint
            self.changed.add(self.current)

    def close(self) -> None:
        """Follow no game any longer."""
        for stop_watching in self._watched.values():
            stop_watching()

    def _next_place(self) -> int:
        return self.earlier[-1].record.place + 1 if self.earlier else 1

    def _arrive(self, entry: Entry) -> None:
        """Help belongs to the cards, so a game takes on that of the earlier ones with its cards."""
        self.current, record = entry, entry.record
        record.id = record.id or secrets.token_hex(8)
        for other in (each.record for each in self.earlier if each.cards == entry.cards):
            record.hints += [hint for hint in other.hints if hint not in record.hints]
            record.saw_solver |= other.saw_solver
        self._note_result(entry)

    def _game_changed(self, entry: Entry, change: Change) -> None:
        if entry.record.result == "unplayed" and change.by in ("player", "solver") and change.moves:
            entry.record.result = "playing"
        self._note_result(entry, is_left=entry is not self.current)
        self.on_change(self.game_of(entry))

    def _note_result(self, entry: Entry, *, is_left: bool = False) -> None:
        """A record keeps the best result that its game has come to."""
        game, record = self.game_of(entry), entry.record
        self.changed.add(entry)
        if record.result != "unplayed":
            record.result = max(record.result, result_now(game, is_left=is_left), key=rank)
        self.tally.add(record)
