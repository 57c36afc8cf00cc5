"""All that a board remembers, apart from its options and the solver's work."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from cruel_widget.display.annotations import NO_ANNOTATIONS, Annotations, check_annotations
from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.game.changes import Change
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.widgets.board.activity import Activity, Doing, Practice, Step
from cruel_widget.widgets.board.games import Games
from cruel_widget.widgets.board.notices import change_notice, selection_notice
from cruel_widget.widgets.protocol import Notice


class Edit(NamedTuple):
    """The drafts that Undo and Redo lead to."""

    undo: list[Position]
    redo: list[Position]


class BoardState:
    """The functions in `play`, `editor`, `playback` and `history` change this, and hold no state.

    Each action calls `on_change` once, when the state is whole again.
    """

    def __init__(self, games: Games, on_change: Callable[[], None]) -> None:
        self.games, self.on_change = games, on_change
        games.on_change = lambda game: None if game is self.game else on_change()
        self.game_id = secrets.token_hex(4)
        self.selected: Card | None = None
        self.notice = selection_notice(games.game.position, None)
        self.notice_count = 0
        self.edit: Edit | None = None
        """None unless a position is being edited. `game` is then the draft."""
        self.activity = Activity()
        """What the board is doing. Only `turn_to` changes it."""
        self.is_armed = True
        """Whether a click on a destination moves the selected card, or that is only pointed out."""
        self._watch(games.game)

    def turn_to(self, doing: Doing | Practice | None = None, steps: tuple[Step, ...] = ()) -> None:
        """Begin an activity or, given none, end this one. A practice lasts until "idle"."""
        practice = None if doing == "idle" else self.activity.practice
        if isinstance(doing, Practice):
            doing, practice = None, doing
        self.activity = Activity(doing or ("practising" if practice else "idle"), practice, steps)

    @property
    def step(self) -> Step | None:
        """The step that is on the board in the game's place, if there is one."""
        return next(iter(self.activity.steps), None)

    @property
    def shown_position(self) -> Position:
        """The position that the page draws."""
        return self.step.position if self.step else self.game.position

    @property
    def shown_game(self) -> Game:
        """The game with the cards that are shown: a draft only if the edit has changed them."""
        return self.games.game if self.games.game.position == self.game.position else self.game

    @property
    def selected_pile(self) -> int | None:
        """The index of the selected card's pile."""
        return self.game.position.pile_of(self.selected) if self.selected else None

    def show(self, selected: Card | None, notice: Notice, *, is_armed: bool = True) -> None:
        """Change the selection and the status line together."""
        self.selected, self.notice, self.is_armed = selected, notice, is_armed
        self.notice_count += 1
        self.on_change()

    def say(self, notice: Notice | None) -> None:
        """Change the status line alone. Given None, it tells of the selection."""
        said = notice or selection_notice(self.game.position, self.selected)
        self.show(self.selected, said, is_armed=self.is_armed or not self.selected)

    def show_game(self, game: Game, notice: Notice, *, is_next_draft: bool = False) -> None:
        """Show another game. Commands for the last one are refused, unless both are drafts."""
        if not is_next_draft:
            self.game_id = secrets.token_hex(4)
        self.stop_watching()
        self._watch(game)
        self.show(None, notice)

    def annotate(self, marks: Annotations) -> None:
        """Point things out until the position changes."""
        check_annotations(self.game.position, marks)
        self.marks = marks
        self.on_change()

    def select(self, text: str | None, *, is_armed: bool = True) -> None:
        """Select a card that lies in a pile, or nothing."""
        card = None if text is None else Card(text)
        if card and self.game.position.pile_of(card) is None:
            raise CruelError(f"{card.label} cannot be selected: it is on its foundation")
        if (card, is_armed) != (self.selected, self.is_armed):
            said = selection_notice(self.game.position, card if is_armed else None)
            self.show(card, said, is_armed=is_armed or not card)

    def select_pile(self, index: int | None) -> None:
        """Select a pile's exposed card, unless the selected card is in that pile already."""
        piles = self.game.position.piles
        if index is None:
            self.select(None)
        elif not is_whole(index):
            raise CruelError(f"{index!r} is no pile's index: give a whole number or None")
        elif not 0 <= index < len(piles):
            raise CruelError(f"{index} is no pile's index: they run from 0 to {len(piles) - 1}")
        elif not piles[index]:
            raise CruelError(f"pile {index + 1} (index {index}) cannot be selected: it is empty")
        elif self.selected not in piles[index]:
            self.select(piles[index][-1])

    def _watch(self, game: Game) -> None:
        self.game, self.marks, self._position = game, NO_ANNOTATIONS, game.position
        self.turn_to("idle")
        self.stop_watching = cursor_of(game).watch(self._game_changed)

    def _game_changed(self, change: Change) -> None:
        position, playback = self.game.position, self.activity.playback
        has_more = self.game.branches if playback == "replay" else position.cards_left
        if playback and (not has_more or (position != self._position and change.by != playback)):
            self.turn_to()
        if position != self._position:
            self.selected, self.marks, self._position = None, NO_ANNOTATIONS, position
        self.say(change_notice(change, self.game))
