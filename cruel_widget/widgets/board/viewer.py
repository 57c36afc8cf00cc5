"""A game as a page that needs no Python. It can go to any of the game's moves, and make none."""

from collections.abc import Mapping
from itertools import pairwise
from typing import get_args

from cruel_widget.display.annotations import NO_ANNOTATIONS, Annotations
from cruel_widget.display.board import svg_board
from cruel_widget.display.canvas import PAPER
from cruel_widget.display.text import game_caption
from cruel_widget.engine.cards import ACE, KING, card_of
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import piles_ever_used
from cruel_widget.game.changes import LOCK, Change
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.game.outline import outline
from cruel_widget.game.tree import ROOT
from cruel_widget.widgets.board.move_list import move_rows
from cruel_widget.widgets.board.notices import change_notice
from cruel_widget.widgets.board.preview import Layers, preview
from cruel_widget.widgets.board.rules_text import with_the_games_title
from cruel_widget.widgets.board.snapshot import notes
from cruel_widget.widgets.protocol import MoveRow, SavedNode, Suit
from cruel_widget.widgets.saved_page import Line, saved_page

MAX_MOVES = 2_000


def game_page(
    game: Game, options: Mapping[str, str | bool], marks: Annotations = NO_ANNOTATIONS
) -> str:
    """The page's text. `options` are a board's, of which the looks and the preview are used."""
    with LOCK:
        entries = outline(cursor_of(game).tree, ROOT, is_whole=True)
        if len(entries) - 1 > MAX_MOVES:
            raise CruelError(
                f"a page holds at most {MAX_MOVES:,} moves, and this game has {len(entries) - 1:,} "
                "in all its lines: delete some, or save a game file"
            )
        # A copy, so that no board sees its cursor move.
        copy = Game.from_json(game.to_json())
    cursor, nodes = cursor_of(copy), {}
    start, picture = cursor.at, _still(copy, marks, bool(options.get("exposed_only")))
    for node in cursor.tree.walk():
        cursor.at = node
        nodes[node] = _node(copy, bool(options.get("show_preview")))
    rows = move_rows(outline(cursor.tree, ROOT, is_whole=True))
    return saved_page(
        "A game of Cruel" if game.deal is None else f"Cruel, deal {game.deal}",
        {
            "kind": "game",
            "options": dict(options),
            "suits": {s: [card_of(r, s) for r in range(ACE, KING + 1)] for s in get_args(Suit)},
            "nodes": nodes,
            "rows": rows,
            "cursor": start,
            "highlight": list(marks.highlight),
            "notes": notes(marks),
        },
        picture,
        [
            _line(row, above, nodes[row.node]["comment"])
            for above, row in pairwise([rows[0], *rows])
        ],
    )


def _still(game: Game, marks: Annotations, exposed_only: bool) -> str:
    """The start, from which the moves can be followed, and then the cursor's position."""
    pictures = [(game.position, with_the_games_title(game_caption(game), game.rules), marks)]
    if game.move_count:
        first = game.start, with_the_games_title("The start", game.rules), NO_ANNOTATIONS
        pictures = [first, *pictures] if game.position.cards_left else [first]
    return "".join(svg_board(*each, PAPER, exposed_only=exposed_only) for each in pictures)


def _line(row: MoveRow, above: MoveRow, comment: str) -> Line:
    name = f"{row.move_number}. {row.label}" if row.move_number else row.label
    if row.opens_line:
        name = f"Or {name}"
    elif row.depth < above.depth:
        name = f"Back in the {'earlier branch' if row.depth else 'main line'}: {name}"
    return Line(name, comment, row.depth)


def _node(game: Game, has_preview: bool) -> SavedNode:
    position, node = game.position, cursor_of(game).node
    shown = preview(position, None, Layers(preview=has_preview, what_if=False, place=False))
    return {
        "parent": node.parent if node.move else None,
        "next": node.last_child,
        "notice": change_notice(Change("goto"), game),
        "piles": [list(pile) for pile in position.piles[: piles_ever_used(game.start)]],
        "tops": list(position.foundations.values()),
        "status": position.status,
        "progress": with_the_games_title(game_caption(game), game.rules),
        "comment": game.comment,
        "forecast": shown and shown["now"],
    }
