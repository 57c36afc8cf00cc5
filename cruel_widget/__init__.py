"""Cruel solitaire as a Jupyter teaching widget."""

from typing import TYPE_CHECKING

from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError, IllegalMoveError, NotationError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.rules import Rules
from cruel_widget.game.game import Game

__all__ = [
    "Card",
    "CruelError",
    "CruelWidget",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Rules",
]

if TYPE_CHECKING:
    from cruel_widget.widgets.board import CruelWidget
else:
    # Widgets load on first use, so that the engine never imports the widget libraries.
    def __getattr__(name: str) -> type:
        if name == "CruelWidget":
            from cruel_widget.widgets.board import CruelWidget

            return CruelWidget
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
