"""The playing board."""

from collections.abc import Iterable
from typing import Any

from traitlets import Bool, observe

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.rules import Rules
from cruel_widget.game.changes import LOCK
from cruel_widget.game.game import Game
from cruel_widget.solver.review import Review
from cruel_widget.solver.solution import winnable_deal_number
from cruel_widget.widgets.advice import advice
from cruel_widget.widgets.adviser import Adviser
from cruel_widget.widgets.base import CardWidget
from cruel_widget.widgets.commands import perform
from cruel_widget.widgets.lens import Layers
from cruel_widget.widgets.notices import Notice
from cruel_widget.widgets.published import Published
from cruel_widget.widgets.snapshot import snapshot
from cruel_widget.widgets.table import Table


class CruelWidget(CardWidget):
    """A board to play on, from a `Game`, a position or a deal number; given none, a random deal.

    Two-way traits, which are also keyword arguments:

    - `selected_card` (`"9C"` or None) and `selected_pile` (an index or None) always agree.
    - `size`: `"large"` fills the notebook's width and enlarges the indices, for a projector.
    - `four_colour`: green clubs and blue diamonds.
    - `exposed_only`: hide the buried cards, as the classic game does.
    - `show_preview`: the piles that a redeal would make now.
    - `show_what_if`: the redeal after the move whose destination is pointed at.
    - `show_place`: the selected card's place in the packet, and where it will land.
    - `show_verdict`: whether the position can be won.
    - `show_move_marks`: whether each legal move keeps the win.
    - `winnable_only`: a random deal is one that can be won.

    `budget` is the number of positions at which each of the board's searches gives up.

    `position` and `game` are read-only traits, and can be observed.
    """

    selected_card = Published[str | None](lambda w, card: w._table.select(card)).tag(sync=True)
    selected_pile = Published[int | None](lambda w, i: w._table.select_pile(i)).tag(sync=True)
    position = Published[Position]()
    game = Published[Game]()

    exposed_only = Bool(False).tag(sync=True)
    show_preview = Bool(False).tag(sync=True)
    show_what_if = Bool(False).tag(sync=True)
    show_place = Bool(False).tag(sync=True)
    show_verdict = Bool(False).tag(sync=True)
    show_move_marks = Bool(False).tag(sync=True)
    winnable_only = Bool(False).tag(sync=True)
    budget = Published[int](lambda w, budget: w._adviser.set_budget(budget))

    def __init__(
        self,
        position: Game | Position | str | None = None,
        *,
        deal: int | None = None,
        rules: Rules | str | None = None,
        **traits: Any,
    ) -> None:
        if position is None and deal is None and traits.get("winnable_only"):
            deal = winnable_deal_number(Rules.parse("cruel" if rules is None else rules))
        if not isinstance(position, Game):
            game = Game(position, deal=deal, rules=rules)
        elif deal is None and rules is None:
            game = position
        else:
            raise CruelError("a Game has its own deal and rules: give it without deal= or rules=")
        with LOCK:
            self._table = Table(game, self._table_changed)
            self._adviser = Adviser(self._table)
            self._ticket = 0
            super().__init__(**traits)

    def play(self, moves: str | Iterable[str]) -> None:
        """Play all of the moves or, if one is illegal, none of them."""
        self.game.play(moves)

    def redeal(self) -> None:
        """Redeal. If that changes nothing, the board says why."""
        self.game.redeal()

    def undo(self) -> None:
        """Take back one move."""
        self.game.undo()

    def redo(self) -> None:
        """Play again the move last played from here."""
        self.game.redo()

    def restart(self) -> None:
        """Go back to the start of this game."""
        self.game.restart()

    def new_game(self, deal: int | None = None) -> None:
        """Start a numbered or a random deal under the same rules. `game` becomes a new `Game`."""
        with LOCK:
            if deal is None and self.winnable_only:
                deal = winnable_deal_number(self.game.rules)
            self._table.new_game(deal)

    def hint(self) -> Move | None:
        """Show and give the next move of a win. None if there is none, and the board says why."""
        with LOCK:
            moves: list[Move] = self._adviser.answer_now("hint").moves
            return moves[0] if moves else None

    def review(self) -> Review:
        """Find the move that threw the win away, go back to before it, and show a better one."""
        with LOCK:
            found: Review = self._adviser.answer_now("review")
            return found

    def close(self) -> None:
        """Remove the board from the notebook. Its `game` can still be played."""
        # The garbage collector also closes a widget whose arguments were refused.
        if hasattr(self, "_table"):
            self._table.close()
            self._adviser.stop()
        super().close()

    @observe("show_preview", "show_what_if", "show_place", "show_verdict", "show_move_marks")
    def _layers_changed(self, _change: object) -> None:
        with LOCK:
            self._adviser.want(self.show_verdict, self.show_move_marks)
            self._refresh()

    def _table_changed(self) -> None:
        self._adviser.follow()
        self._refresh()

    def _request(self, values: dict[str, Any]) -> None:
        if "budget" in values:
            self.budget = values["budget"]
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
                **snapshot(self._table, layers),
                "advice": advice(self._adviser, game, self._ticket),
            },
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
            case _:
                perform(message, self._table, self._adviser)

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
