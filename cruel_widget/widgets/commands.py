"""Messages from the front end. Their forms are `BoardCommand` in js/protocol.ts."""

from typing import Any

from cruel_widget.engine.cards import SUIT_SYMBOLS, Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.widgets.adviser import Adviser
from cruel_widget.widgets.base import MALFORMED
from cruel_widget.widgets.editor import Editor
from cruel_widget.widgets.exchange import open_file, paste
from cruel_widget.widgets.move_list import node_of, walk
from cruel_widget.widgets.notices import Notice
from cruel_widget.widgets.table import EmptyPile, Foundation, Table, Target

_Command = dict[Any, Any]
_NUDGES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def perform(message: object, table: Table, adviser: Adviser, editor: Editor) -> None:
    """Carry out one message. A stale or malformed one raises `CruelError` and changes nothing."""
    # In edit mode the same gestures change the position, and not by the rules.
    hands = editor if editor.is_on else table
    match message:
        case {"do": "paste", "text": str(text)}:
            paste(text, table, editor)
        case {"do": "open", "name": str(name), "data": str(data)}:
            open_file(name, data, table, editor)
        case {"do": "bring_back"}:
            table.bring_back()
        case {"do": "edit" | "done" as button}:
            editor.switch(button == "edit")
        case {"do": "cancel"}:
            editor.cancel()
        case {"game": str(game_id)} if game_id != table.game_id:
            raise CruelError("that was meant for the game before this one, so it was not played")
        case {"game": str(), "do": "tap", "target": target, "held": held}:
            hands.tap(_target(target), None if held is None else Card(held))
        case {"game": str(), "do": "move", "card": card, "target": target}:
            hands.move(Card(card), _target(target))
        case {"game": str(), "do": "redeal" | "undo" | "redo" | "restart" as button}:
            hands.press(button)
        case {"game": str(), "do": "deselect"}:
            hands.deselect()
        case {"game": str(), "do": "hint"}:
            adviser.ask("hint")
        case {"game": str(), "do": "stop"}:
            adviser.stop()
            going_on = ", but the verdicts are still being searched" if adviser.is_busy else ""
            table.say(Notice(f"Stopped{going_on}."))
        case {"game": str(), **command} if editor.is_on:
            _edit(command, editor)
        case {"game": str(), **command}:
            _explore(command, table, adviser)
        case _:
            raise CruelError(MALFORMED)


def _explore(command: _Command, table: Table, adviser: Adviser) -> None:
    game = table.game
    match command:
        case {"do": "play_out" | "review" as request}:
            adviser.ask(request)
        case {"do": "play_on", "moveCount": int(move_count)}:
            adviser.play_on(move_count)
        case {"do": "walk", "way": "up" | "down" | "end" as way}:
            walk(game, way)
        case {"do": "goto", "node": int(node)}:
            game._cursor.visit(node_of(game, node))
        case {"do": "promote", "node": int(node)}:
            game._cursor.promote(node_of(game, node))
        case {"do": "delete", "node": int(node)}:
            game._cursor.delete(node_of(game, node))
        case {"do": "comment", "node": int(node), "text": str(text)}:
            game._cursor.comment_on(node_of(game, node), text)
        case _:
            raise CruelError(MALFORMED)


def _edit(command: _Command, editor: Editor) -> None:
    match command:
        case {"do": "place", "card": card, "pile": int(pile), "onto": onto}:
            editor.place(Card(card), pile, None if onto is None else Card(onto))
        case {"do": "nudge", "card": card, "way": str(way)} if way in _NUDGES:
            editor.nudge(Card(card), *_NUDGES[way])
        case {"do": "raise" | "lower" as way, "suit": str(suit)} if suit in SUIT_SYMBOLS:
            editor.shift_foundation(suit, up=way == "raise")
        case _:
            raise CruelError("press Done or Cancel first")


def _target(target: object) -> Target:
    match target:
        case {"kind": "card", "card": card}:
            return Card(card)
        case {"kind": "foundation", "suit": str(suit)} if suit in SUIT_SYMBOLS:
            return Foundation(suit)
        case {"kind": "empty", "pile": int(index)}:
            return EmptyPile(index)
    raise CruelError(MALFORMED)
