"""All that the board draws, as one value. Its form is `BoardSnapshot` in js/protocol.ts."""

from typing import Any

from cruel_widget.display.text import game_progress
from cruel_widget.engine.cards import ACE, card_of
from cruel_widget.widgets.lens import Layers, lens
from cruel_widget.widgets.notices import outcome, rules_summary, unavailable
from cruel_widget.widgets.table import Table


def snapshot(table: Table, layers: Layers) -> dict[str, Any]:
    """The table as JSON."""
    game = table.game
    position = game.position
    moves = position.legal_moves()
    return {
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
        "unavailable": unavailable(game),
        "lens": lens(position, table.selected, layers),
    }
