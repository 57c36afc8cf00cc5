"""The playing board."""

from collections.abc import Iterable, Mapping
from typing import Any

from traitlets import Bool, observe

from cruel_widget.display.marks import read_marks
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.rules import Rules
from cruel_widget.game.changes import LOCK
from cruel_widget.game.files import FilePath
from cruel_widget.game.game import Game
from cruel_widget.solver.review import Review
from cruel_widget.solver.solution import winnable_deal_number
from cruel_widget.widgets.advice import advice
from cruel_widget.widgets.adviser import Adviser
from cruel_widget.widgets.autosave import Autosave
from cruel_widget.widgets.base import CardWidget
from cruel_widget.widgets.commands import perform
from cruel_widget.widgets.editor import Editor
from cruel_widget.widgets.exchange import exported, position_from, set_position
from cruel_widget.widgets.lens import Layers
from cruel_widget.widgets.move_list import move_list
from cruel_widget.widgets.notices import Notice, warning
from cruel_widget.widgets.published import Published
from cruel_widget.widgets.snapshot import snapshot
from cruel_widget.widgets.table import Table


class CruelWidget(CardWidget):
    """A board to play on, from a `Game`, a position or a deal number; given none, a random deal.

    With `autosave`, it keeps that file equal to its game, and carries on from it if it exists.

    Two-way traits, which are also keyword arguments:

    - `selected_card` (`"9C"` or None) and `selected_pile` (an index or None) always agree.
    - `size="large"`, `four_colour`, `exposed_only`: for a projector, for telling suits apart,
      and for the classic game.
    - `show_preview`, `show_what_if`, `show_place`: the layers that explain the next redeal.
    - `show_verdict`, `show_move_marks`, `winnable_only`, `budget`: the solver's help.
    - `show_moves`: the panel of moves and branches.
    - `editing`: whether the position is being edited. Ending it keeps the edits.

    Assigning to `position` or `game` shows that instead. Both can be observed.
    """

    selected_card = Published[str | None](lambda w, card: w._table.select(card)).tag(sync=True)
    selected_pile = Published[int | None](lambda w, i: w._table.select_pile(i)).tag(sync=True)
    position = Published[Position](lambda w, position: w._set_position(position))
    game = Published[Game](lambda w, game: w._set_game(game))
    editing = Published[bool](lambda w, on: w._editor.switch(on))

    exposed_only = Bool(False).tag(sync=True)
    show_preview = Bool(False).tag(sync=True)
    show_what_if = Bool(False).tag(sync=True)
    show_place = Bool(False).tag(sync=True)
    show_verdict = Bool(False).tag(sync=True)
    show_move_marks = Bool(False).tag(sync=True)
    show_moves = Bool(False).tag(sync=True)
    winnable_only = Bool(False).tag(sync=True)
    budget = Published[int](lambda w, budget: w._adviser.set_budget(budget))

    def __init__(
        self,
        position: Game | Position | str | None = None,
        *,
        deal: int | None = None,
        rules: Rules | str | None = None,
        autosave: FilePath | None = None,
        **traits: Any,
    ) -> None:
        if "game" in traits:
            raise TypeError("give a Game as the first argument, without game=")
        if position is None and deal is None and traits.get("winnable_only"):
            deal = winnable_deal_number(Rules.parse("cruel" if rules is None else rules))
        if not isinstance(position, Game):
            game = Game(position, deal=deal, rules=rules)
        elif deal is None and rules is None:
            game = position
        else:
            raise CruelError("a Game has its own deal and rules: give it without deal= or rules=")
        self._autosave = None if autosave is None else Autosave(autosave)
        resumed = self._autosave and self._autosave.resume()
        if self._autosave and not resumed:
            self._autosave.keep(game)
        with LOCK:
            self._table = Table(resumed or game, self._table_changed)
            self._adviser, self._editor = Adviser(self._table), Editor(self._table)
            self._ticket, self._saved_at = 0, self._table.change_count
            if resumed:
                self._table.notice = Notice("Carrying on from the saved game.")
            super().__init__(**traits)

    @property
    def earlier_games(self) -> list[Game]:
        """The games that this board has replaced, the latest last."""
        return list(self._table.earlier)

    def play(self, moves: str | Iterable[str]) -> None:
        """Play all of the moves or, if one is illegal, none of them."""
        self._in_play().play(moves)

    def redeal(self) -> None:
        """Redeal. If that changes nothing, the board says why."""
        self._in_play().redeal()

    def undo(self) -> None:
        """Take back one move."""
        self._in_play().undo()

    def redo(self) -> None:
        """Play again the move last played from here."""
        self._in_play().redo()

    def restart(self) -> None:
        """Go back to the start of this game."""
        self._in_play().restart()

    def new_game(self, deal: int | None = None, rules: Rules | str | None = None) -> None:
        """Start a numbered or a random deal, by default under the same rules, as a new `game`."""
        with self._in_use():
            rules = self.game.rules if rules is None else Rules.parse(rules)
            if deal is None and self.winnable_only:
                deal = winnable_deal_number(rules)
            self._table.new_game(deal, rules)

    def bring_back(self) -> None:
        """Show the game before this one again. Each earlier game comes round in turn."""
        with self._in_use():
            self._table.bring_back()

    def cancel_edit(self) -> None:
        """Stop editing, and go back to the game as it was."""
        with self._in_use():
            self._editor.cancel()

    def annotate(
        self,
        highlight: str | Iterable[str] = (),
        arrows: str | Iterable[str] | Mapping[str, str] = (),
    ) -> None:
        """Ring cards and draw arrows, as `draw` does, until the next call or change of position."""
        with self._in_use():
            self._table.annotate(read_marks(highlight, arrows))

    def hint(self) -> Move | None:
        """Show and give the next move of a win. None if there is none, and the board says why."""
        with self._in_use():
            moves: list[Move] = self._adviser.answer_now("hint").moves
            return moves[0] if moves else None

    def review(self) -> Review:
        """Find the move that threw the win away, go back to before it, and show a better one."""
        with self._in_use():
            self._in_play()
            found: Review = self._adviser.answer_now("review")
            return found

    def close(self) -> None:
        """Remove the board from the notebook. Its `game` can still be played."""
        # The garbage collector also closes a widget whose arguments were refused.
        if hasattr(self, "_table"):
            self._table.close()
            self._adviser.stop()
        super().close()

    @observe(
        "show_preview",
        "show_what_if",
        "show_place",
        "show_verdict",
        "show_move_marks",
        "show_moves",
    )
    def _layers_changed(self, _change: object) -> None:
        with LOCK:
            self._adviser.want(self.show_verdict, self.show_move_marks)
            self._refresh()

    def _halt(self) -> None:
        was_asked = self._adviser.is_asked or self._adviser.is_playing_out
        self._adviser.stop()
        if was_asked:
            self._table.say(Notice("Stopped."))

    def _rest(self) -> None:
        # A file must follow the game even while nobody looks.
        if not self._autosave:
            self._table.close()

    def _resume(self) -> None:
        self._table.reopen()

    def _in_play(self) -> Game:
        if self._editor.is_on:
            raise CruelError(
                "the position is being edited: set editing = False or cancel_edit() first"
            )
        return self.game

    def _set_position(self, source: Position | str) -> None:
        if isinstance(source, Game):
            raise CruelError("assign a Game to game, and a position to position")
        set_position(position_from(source, self.game.rules), self._table, self._editor)

    def _set_game(self, game: object) -> None:
        if not isinstance(game, Game):
            raise CruelError(f"game must be a Game, not a {type(game).__name__}")
        if game is not self.game:
            self._table.replace(game, "The game is open.")

    def _table_changed(self) -> None:
        table = self._table
        if self._autosave and self._saved_at != table.change_count and not self._editor.is_on:
            self._saved_at = table.change_count
            try:
                self._autosave.keep(table.game)
            except (CruelError, OSError) as error:
                table.notice = warning(f"not saved: {error}")
        self._adviser.follow()
        self._refresh()

    def _request(self, values: dict[str, Any]) -> None:
        super()._request({k: v for k, v in values.items() if not k.startswith("selected_")})
        card, pile = values.get("selected_card"), values.get("selected_pile")
        has_card, has_pile = "selected_card" in values, "selected_pile" in values
        if has_card and has_pile and pile != (card and self.position.pile_of(card)):
            raise CruelError(f"selected_card {card!r} and selected_pile {pile!r} disagree")
        if has_card:
            self.selected_card = card
        elif has_pile:
            self.selected_pile = pile

    def _state(self) -> dict[str, Any]:
        game, card = self._table.game, self._table.selected
        layers = Layers(self.show_preview, self.show_what_if, self.show_place)
        return {
            "_snapshot": {
                **snapshot(self._table, self._editor, layers),
                "advice": advice(self._adviser, game, self._ticket, self._editor.is_on),
                "moveList": move_list(self._table.set_aside or game) if self.show_moves else None,
            },
            "editing": self._editor.is_on,
            "budget": self._adviser.knowledge.budget,
            "game": game,
            "position": game.position,
            "selected_card": str(card) if card else None,
            "selected_pile": game.position.pile_of(card) if card else None,
        }

    def _perform(self, message: object) -> None:
        match message:
            case {"do": "think", "ticket": int(ticket)}:
                self._think(ticket)
            case {"do": "new_game", "deal": deal}:
                self.new_game(deal)
            case {"do": "change_rules", "rules": str(rules)}:
                self.new_game(None if self.winnable_only else self.game.deal, rules)
            case {"do": "export", "what": "game" | "moves" | "position" as what, "id": str(asker)}:
                game = self.game if what == "position" else self._table.set_aside or self.game
                self.send({"to": asker, **exported(what, game)})
            case _:
                perform(message, self._table, self._adviser, self._editor)

    def _think(self, ticket: int) -> None:
        # Every view asks for each slice. The ticket lets only the first of them have it.
        if ticket == self._ticket:
            has_news = self._adviser.think()
            self._ticket += 1
            if has_news or not self._adviser.is_busy:
                self._refresh()
        if self._adviser.is_busy:
            self.send({"ticket": self._ticket, "positions": self._adviser.knowledge.effort.spent})

    def _say(self, notice: Notice) -> None:
        self._table.say(notice)

    def _picture(self) -> str:
        return self.game._repr_svg_()

    def __repr__(self) -> str:
        return repr(self.game)
