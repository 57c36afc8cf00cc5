"""The moves around a game's cursor, in the order in which a list shows them."""

from typing import NamedTuple

from cruel_widget.game.tree import ROOT, Node, Tree

_WINDOW = 120


class Entry(NamedTuple):
    """A move in the list."""

    id: int
    node: Node
    depth: int
    """How many branchings lie between it and the first line of the list."""
    opens_line: bool
    has_more: bool
    """Whether moves that follow it are left out."""


def outline(tree: Tree, cursor: int, *, is_whole: bool = False) -> list[Entry]:
    """A move, then its alternatives with their lines, then what follows it.

    Unless it `is_whole`, it has only the nodes nearest the cursor, so that a long game costs no
    more than a short one.
    """
    near = set(tree.walk()) if is_whole else _nearest(tree, cursor)
    top = min(near, key=lambda node: tree[node].move_count)
    entries: list[Entry] = []
    # Each item is a node to list, or one whose children are next.
    stack = [(top, 0, False, False), (top, 0, False, True)]
    while stack:
        node, depth, opens_line, is_listed_now = stack.pop()
        children = list(tree[node].children.values())
        if is_listed_now:
            has_more = not near.issuperset(children)
            entries.append(Entry(node, tree[node], depth, opens_line, has_more))
            continue
        main = [child for child in children[:1] if child in near]
        stack += [(child, depth, False, False) for child in main]
        for other in reversed([child for child in children[1:] if child in near]):
            stack += [(other, depth + 1, False, False), (other, depth + 1, True, True)]
        stack += [(child, depth, False, True) for child in main]
    return entries


def _nearest(tree: Tree, cursor: int) -> set[int]:
    queue, near = [cursor], {cursor}
    for node in queue:
        around = [*tree[node].children.values(), *([tree[node].parent] if node != ROOT else [])]
        fresh = [each for each in around if each not in near]
        queue += fresh
        near.update(fresh)
        if len(near) >= _WINDOW:
            break
    return near
