"""The solver's help, as part of a board's snapshot. The form is `Advice` in js/protocol.ts."""

from typing import Any

from cruel_widget.engine.moves import Move
from cruel_widget.game.game import Game
from cruel_widget.solver.reach import can_only_circle
from cruel_widget.widgets.adviser import Adviser


def advice(adviser: Adviser, game: Game, ticket: int, is_draft: bool) -> dict[str, Any]:
    """Looked up afresh for the present position, so it can never be about an earlier one."""
    verdict = adviser.knowledge.verdict(game.position)
    offer = _offer(adviser, game)
    is_live = adviser.wants_verdict and game.position.cards_left > 0
    return {
        "verdict": (verdict or "pending") if is_live else None,
        "marks": [
            {"card": move.card, "onto": move.onto, "kind": kind}
            for move, kind in _marks(adviser, game).items()
        ],
        "cards": list(adviser.shown.cards),
        "offer": None if is_draft and offer != "stop" else offer,
        "playingOut": game.move_count if adviser.is_playing_out else None,
        "ticket": ticket if adviser.is_busy else None,
    }


def _marks(adviser: Adviser, game: Game) -> dict[Move, str]:
    position, knowledge = game.position, adviser.knowledge
    marks: dict[Move, str] = {}
    if adviser.wants_marks:
        is_lost = knowledge.verdict(position) == "lost"
        for move in position.legal_moves():
            marks[move] = (
                "lost" if is_lost else knowledge.verdict_after(position, move) or "pending"
            )
    if adviser.shown.mistake:
        marks[adviser.shown.mistake] = "lost"
    if adviser.shown.hint:
        marks[adviser.shown.hint] = "hint"
    return marks


def _offer(adviser: Adviser, game: Game) -> str | None:
    position = game.position
    verdict = adviser.knowledge.verdict(position)
    if adviser.is_asked or adviser.is_playing_out:
        return "stop"
    if adviser.shown.hint or (adviser.wants_verdict and verdict == "winnable"):
        return "play_out" if position.cards_left else None
    is_lost = verdict == "lost" or position.status == "stuck" or can_only_circle(position)
    return "review" if is_lost and game.move_count else None
