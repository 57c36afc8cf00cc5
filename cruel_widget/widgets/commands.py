"""Messages from the front end. Their forms are `BoardCommand` in js/protocol.ts."""

from typing import Any

from cruel_widget.engine.cards import SUIT_SYMBOLS, Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.widgets.adviser import Adviser
from cruel_widget.widgets.base import MALFORMED
from cruel_widget.widgets.notices import Notice
from cruel_widget.widgets.table import EmptyPile, Foundation, Table, Target


def perform(message: object, table: Table, adviser: Adviser) -> None:
    """Carry out one message. A stale or malformed one raises `CruelError` and changes nothing."""
    match message:
        case {"game": str(game_id)} if game_id != table.game_id:
            raise CruelError("that was meant for the game before this one, so it was not played")
        case {"game": str(), **command}:
            _perform_in_game(command, table, adviser)
        case _:
            raise CruelError(MALFORMED)


def _perform_in_game(command: dict[Any, Any], table: Table, adviser: Adviser) -> None:
    match command:
        case {"do": "tap", "target": target, "held": held}:
            table.tap(_target(target), None if held is None else Card(held))
        case {"do": "move", "card": card, "target": target}:
            table.move(Card(card), _target(target))
        case {"do": "deselect"}:
            table.deselect()
        case {"do": "redeal" | "undo" | "redo" | "restart" as button}:
            table.press(button)
        case {"do": "hint" | "play_out" | "review" as request}:
            adviser.ask(request)
        case {"do": "play_on", "moveCount": int(move_count)}:
            adviser.play_on(move_count)
        case {"do": "stop"}:
            adviser.stop()
            table.say(
                Notice(
                    "Stopped, but the verdicts are still being searched."
                    if adviser.is_busy
                    else "Stopped."
                )
            )
        case _:
            raise CruelError(MALFORMED)


def _target(target: object) -> Target:
    match target:
        case {"kind": "card", "card": card}:
            return Card(card)
        case {"kind": "foundation", "suit": str(suit)} if suit in SUIT_SYMBOLS:
            return Foundation(suit)
        case {"kind": "empty"}:
            return EmptyPile()
    raise CruelError(MALFORMED)
