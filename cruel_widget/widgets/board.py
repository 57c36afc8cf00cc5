"""The playing board."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, Literal

from traitlets import Bool, Enum

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position
from cruel_widget.engine.rules import Rules
from cruel_widget.game.changes import LOCK
from cruel_widget.game.game import Game
from cruel_widget.widgets.commands import perform
from cruel_widget.widgets.notices import Notice, warning
from cruel_widget.widgets.published import Published, PublishingWidget
from cruel_widget.widgets.snapshot import snapshot
from cruel_widget.widgets.table import Table

_STATIC = Path(__file__).parent.parent / "static"


class CruelWidget(PublishingWidget):
    """A board to play on, from a `Game`, a position or a deal number; given none, a random deal.

    Two-way traits, which are also keyword arguments:

    - `selected_card` (`"9C"` or None) and `selected_pile` (an index or None) always agree.
    - `size`: `"large"` fills the notebook's width and enlarges the indices, for a projector.
    - `four_colour`: green clubs and blue diamonds.
    - `exposed_only`: hide the buried cards, as the classic game does.

    `position` and `game` are read-only traits, and can be observed.
    """

    _esm = _STATIC / "widget.js"
    _css = _STATIC / "widget.css"

    selected_card = Published[str | None](lambda w, card: w._table.select(card)).tag(sync=True)
    selected_pile = Published[int | None](lambda w, i: w._table.select_pile(i)).tag(sync=True)
    position = Published[Position]()
    game = Published[Game]()
    _snapshot = Published[dict[str, Any]]().tag(sync=True)

    size = Enum[Literal["normal", "large"]](("normal", "large"), "normal").tag(sync=True)
    four_colour = Bool(False).tag(sync=True)
    exposed_only = Bool(False).tag(sync=True)

    def __init__(
        self,
        position: Game | Position | str | None = None,
        *,
        deal: int | None = None,
        rules: Rules | str | None = None,
        **traits: Any,
    ) -> None:
        if not isinstance(position, Game):
            game = Game(position, deal=deal, rules=rules)
        elif deal is None and rules is None:
            game = position
        else:
            raise CruelError("a Game has its own deal and rules: give it without deal= or rules=")
        selection = {key: traits.pop(key, None) for key in ("selected_card", "selected_pile")}
        self._revisions = count()
        self._last_message: str | None = None
        with LOCK:
            self._table = Table(game, lambda: self._publish(self._values()))
            try:
                super().__init__(self._values(), **traits)
                self._select({key: value for key, value in selection.items() if value is not None})
            except Exception:
                self.close()
                raise
        self.on_msg(lambda _widget, message, _buffers: self._receive(message))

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
            self._table.new_game(deal)

    def close(self) -> None:
        """Remove the board from the notebook. Its `game` can still be played."""
        # The garbage collector also closes a widget whose arguments were refused.
        if hasattr(self, "_table"):
            self._table.close()
        super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the front end's trait writes, and repair those that are impossible."""
        with self._errors_on_the_board():
            try:
                self._select({k: v for k, v in sync_data.items() if k.startswith("selected_")})
                published = self._published
                super().set_state({k: v for k, v in sync_data.items() if k not in published})
            finally:
                # The front end keeps a refused value until it is sent the true one.
                self.send_state([key for key in sync_data if key in self.keys])

    def _select(self, selection: dict[str, Any]) -> None:
        card, pile = selection.get("selected_card"), selection.get("selected_pile")
        has_card, has_pile = "selected_card" in selection, "selected_pile" in selection
        if has_card and has_pile and pile != (card and self.position.pile_of(card)):
            raise CruelError(f"selected_card {card!r} and selected_pile {pile!r} disagree")
        if has_card:
            self.selected_card = card
        elif has_pile:
            self.selected_pile = pile

    def _values(self) -> dict[str, Any]:
        game, card = self._table.game, self._table.selected
        return {
            "_snapshot": snapshot(self._table, next(self._revisions), self._last_message),
            "game": game,
            "position": game.position,
            "selected_card": str(card) if card else None,
            "selected_pile": game.position.pile_of(card) if card else None,
        }

    def _receive(self, message: object) -> None:
        with LOCK:
            if isinstance(message, dict) and isinstance(message.get("id"), str):
                self._last_message = message["id"]
            with self._errors_on_the_board():
                perform(message, self._table)
            if self._snapshot["answers"] != self._last_message:
                self._publish(self._values())

    @contextmanager
    def _errors_on_the_board(self) -> Iterator[None]:
        # A notebook shows nothing of an error raised while a message is handled.
        with LOCK:
            try:
                yield
            except CruelError as error:
                self._table.say(warning(str(error)))
            except Exception as error:
                self.log.exception("Error while the board handled a message")
                self._table.say(Notice(f"Python raised {type(error).__name__}: {error}", "warning"))

    def __repr__(self) -> str:
        return repr(self.game)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            # For those who read the notebook without a kernel.
            bundle[0].update({"text/plain": repr(self), "image/svg+xml": self.game._repr_svg_()})
        return bundle
