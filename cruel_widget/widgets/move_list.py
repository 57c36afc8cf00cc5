"""The panel of moves and branches. Its form is `MoveList` in js/protocol.ts."""

from typing import Any

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.game import Game
from cruel_widget.game.outline import outline
from cruel_widget.game.tree import Node

_EXCERPT = 200


def move_list(game: Game) -> dict[str, Any]:
    """The moves near the cursor, as rows without keys, since they are sent with every move."""
    tree, rows = game._tree, []
    for node, depth, opens_line, has_more in outline(tree, game._cursor.at):
        comment = tree[node].comment
        excerpt = comment if len(comment) <= _EXCERPT else f"{comment[:_EXCERPT]}…"
        label = _label(tree[node])
        rows.append([node, tree[node].move_count, label, depth, opens_line, has_more, excerpt])
    return {"rows": rows, "cursor": game._cursor.at, "comment": game.comment}


def walk(game: Game, way: str) -> None:
    """Go up or down the list, or to the end of the line."""
    tree, node = game._tree, game._cursor.at
    if way == "end":
        while (child := tree[node].last_child) is not None:
            node = child
    else:
        listed = [entry.node for entry in outline(tree, node)]
        index = listed.index(node) + (1 if way == "down" else -1)
        node = listed[min(max(index, 0), len(listed) - 1)]
    game._cursor.visit(node)


def node_of(game: Game, node: int) -> int:
    """The id that the panel sent, if its move is still there."""
    if node not in game._tree:
        raise CruelError("that move has been deleted")
    return node


def _label(node: Node) -> str:
    if node.move is None:
        return "Start"
    card, onto = node.move.card, node.move.onto
    if card is None:
        return f"Redeal {node.redeal_count}"
    return f"{card.label}→{onto.label if onto else 'F'}"
