"""All that the board draws, as one value. Its form is `BoardSnapshot` in js/protocol.ts."""

from typing import Any

from cruel_widget.display.text import game_progress, position_caption
from cruel_widget.engine.cards import ACE, card_of
from cruel_widget.engine.moves import Move
from cruel_widget.widgets.editor import Editor
from cruel_widget.widgets.lens import Layers, lens
from cruel_widget.widgets.notices import outcome, unavailable
from cruel_widget.widgets.rulebook import game_choices, rules_summary
from cruel_widget.widgets.table import Table


def snapshot(table: Table, editor: Editor, layers: Layers) -> dict[str, Any]:
    """The table as JSON."""
    game = table.game
    position = game.position
    moves = position.legal_moves()
    shown: dict[str, Any] = {
        "kind": "board",
        "game": table.game_id,
        # As text: JavaScript would round a 20-digit number.
        "deal": "" if game.deal is None else str(game.deal),
        "piles": [list(pile) for pile in position.piles],
        "foundations": {
            suit: [card_of(rank, suit) for rank in range(ACE, top + 1)]
            for suit, top in position.foundations.items()
        },
        "moves": [{"card": move.card, "onto": move.onto} for move in moves if move.card],
        "selected": table.selected,
        "status": position.status,
        "outcome": outcome(game),
        "notice": table.notice._asdict(),
        "occasion": table.notice_count,
        "progress": game_progress(game),
        "rules": rules_summary(game.rules),
        "gameChoices": game_choices(game.rules),
        "unavailable": unavailable(game),
        "lens": lens(position, table.selected, layers),
        "editing": editor.is_on,
        "hasEarlier": bool(table.earlier),
        "highlight": list(table.marks.highlight),
        "notes": [
            {"card": way.card, "onto": way.onto, "kind": "note", "label": label}
            for way, label in table.marks.arrows
            if isinstance(way, Move)
        ],
    }
    if editor.is_on:
        # A draft is no game yet: it is neither won nor stuck, and any card may go anywhere.
        progress = f"Editing · {position_caption(position)}"
        shown.update(moves=[], status="playing", outcome="", progress=progress)
        shown.update(unavailable=editor.unavailable())
    return shown
