"""A game as JSON. docs/files.md describes the format, which every later release must read."""

import re
from dataclasses import asdict
from hashlib import sha256
from typing import Any, NamedTuple, get_args

from cruel_widget.engine.deals import deal_number
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import MAX_MOVES, Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.game.json_files import Fields, check_fields, read_json, write_json
from cruel_widget.game.record import Made, Maker, Record, Result
from cruel_widget.game.tree import ROOT, Tree, checked_comment

VERSION = 3
"""A game without its record is written in format 1, which earlier releases read."""

_GAME: Fields = {
    "rules": str,
    "deal": (str, type(None)),
    "start": str,
    "comment": str,
    "cursor": int,
    "result": dict,
    "record": dict,
    "moves": list,
}
_RESULT: Fields = {
    "number": int,
    "won": bool,
    "unaided": bool,
    "hints": int,
    "solver": bool,
    "complete": bool,
}
"""Format 2 has this in place of a record."""
_RECORD: Fields = {name: type(value) for name, value in asdict(Record()).items()}
_RECORD["asked"] = str, type(None)
_MOVE: Fields = {"n": int, "after": int, "move": str, "comment": str, "redo": bool, "made": list}
_OPTIONAL = {"comment", "redo", "result", "record", "made"}


class Contents(NamedTuple):
    """All that makes a game."""

    deal: int | None
    tree: Tree
    cursor: int
    record: Record | None


def digest(text: str) -> str:
    """A short name for a text, which is the same in every release."""
    return sha256(text.encode()).hexdigest()[:16]


def write_game(contents: Contents) -> str:
    """JSON with one move a line. The list is flat, as deep nesting would overflow any reader."""
    deal, tree, cursor, record = contents
    numbers = {node: number for number, node in enumerate(tree.walk())}
    head: dict[str, object] = {
        "rules": str(tree[ROOT].position.rules),
        # As text: many readers of JSON would round a 20-digit number.
        "deal": None if deal is None else str(deal),
        "start": str(tree[ROOT].position),
        "comment": tree[ROOT].comment,
        "cursor": numbers[cursor],
        **({"record": vars(record)} if record else {}),
        "moves": [],
    }
    rows = []
    for node, number in list(numbers.items())[1:]:
        this, parent = tree[node], tree[tree[node].parent]
        row: dict[str, object] = {"n": number, "after": numbers[this.parent], "move": this.move}
        if this.comment:
            row["comment"] = this.comment
        if parent.last_child == node != next(iter(parent.children.values())):
            row["redo"] = True
        if record and this.made:
            row["made"] = this.made
        rows.append(row)
    return write_json("game", VERSION if record else 1, head, rows)


def read_game(text: str) -> Contents:
    """Replay and check every move."""
    data = read_json(text, "game", VERSION, _GAME, _OPTIONAL)
    if "result" in data:
        check_fields(data["result"], _RESULT)
    start = Position(data["start"], data["rules"])
    deal = None if data["deal"] is None else deal_number(data["deal"])
    if deal is not None and Position.deal(deal, start.rules) != start:
        raise CruelError(f"its starting cards are not those of deal {deal}")
    tree = Tree(start)
    tree[ROOT].comment = checked_comment(data.get("comment", ""))
    nodes = _replay(data["moves"], tree)
    if data["cursor"] not in nodes:
        raise CruelError(f"its cursor is at move {data['cursor']}, which it does not hold")
    record = _record(data["record"]) if "record" in data else None
    return Contents(deal, tree, nodes[data["cursor"]], record)


def read_head(text: str) -> tuple[str, str, Record]:
    """An autosave's start, rules and record. No move is replayed."""
    data = read_json(text, "game", VERSION, _GAME, _OPTIONAL - {"record"})
    return data["start"], data["rules"], _record(data["record"])


def _record(fields: dict[str, Any]) -> Record:
    check_fields(fields, _RECORD)
    record = Record(**fields)
    has_lists = {*map(type, record.hints)} <= {int} and {*map(type, record.unplayed)} <= {str}
    # The id becomes a file's name.
    if not (re.fullmatch("[0-9a-f]{16}", record.id) and has_lists):
        raise CruelError("its record is damaged")
    if record.result not in get_args(Result):
        raise CruelError("its record has no known result")
    return record


def _replay(rows: list[Any], tree: Tree) -> dict[int, int]:
    if len(rows) > MAX_MOVES:
        raise CruelError(f"it holds {len(rows):,} moves, and the limit is {MAX_MOVES:,}")
    nodes = {0: ROOT}
    for number, row in enumerate(rows, 1):
        try:
            check_fields(row, _MOVE, _OPTIONAL)
            if row["n"] != number:
                raise CruelError(f"it is numbered {row['n']}, so a move is missing or doubled")
            if row["after"] not in nodes:
                raise CruelError(f"it follows move {row['after']}, which is not listed before it")
            nodes[number] = _add(row, nodes[row["after"]], tree)
        except CruelError as error:
            raise type(error)(f"move {number}: {error}") from None
    return nodes


def _add(row: dict[str, Any], after: int, tree: Tree) -> int:
    parent, move = tree[after], Move(row["move"])
    if move in parent.children:
        raise CruelError(f"{move} is listed twice from the same position")
    if not (line := steps(parent.position, [move])):
        raise CruelError("that redeal changes nothing, so no game records it")
    redo = parent.last_child
    node = tree.follow(after, line)
    if redo is not None and not row.get("redo"):
        parent.last_child = redo
    tree[node].comment = checked_comment(row.get("comment", ""))
    if made := row.get("made"):
        if list(map(type, made)) != [str, int, int, bool] or made[0] not in get_args(Maker):
            raise CruelError("the field 'made' is damaged")
        tree[node].made = Made(*made)
    return node
