"""The panel of moves and branches."""

from cruel_widget.engine.words import short_label
from cruel_widget.game.cursor import Cursor
from cruel_widget.game.outline import Entry
from cruel_widget.game.tree import Node
from cruel_widget.widgets.protocol import MoveList, MoveRow

_EXCERPT = 200


def move_rows(entries: list[Entry]) -> list[MoveRow]:
    """An outline as the page lists it."""
    return [
        MoveRow(node_id, node.move_count, _label(node), depth, opens, has_more, _excerpt(node))
        for node_id, node, depth, opens, has_more in entries
    ]


def move_list(cursor: Cursor) -> MoveList:
    """The moves near the cursor."""
    here = cursor.node
    return {
        "rows": move_rows(cursor.outline()),
        "cursor": cursor.at,
        "isOnMainLine": here.is_main,
        "comment": here.comment,
    }


def walk(cursor: Cursor, way: str) -> None:
    """Go up or down the list, or to the end of the line."""
    if way == "end":
        cursor.visit(cursor.end_of_line())
    else:
        listed = [entry.id for entry in cursor.outline()]
        index = listed.index(cursor.at) + (1 if way == "down" else -1)
        cursor.visit(listed[min(max(index, 0), len(listed) - 1)])


def _excerpt(node: Node) -> str:
    return node.comment if len(node.comment) <= _EXCERPT else f"{node.comment[:_EXCERPT]}…"


def _label(node: Node) -> str:
    if node.move is None:
        return "Start"
    return short_label(node.move) + ("" if node.move.card else f" {node.redeal_count}")
