"""What the board says on its status line."""

from typing import Literal, NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL
from cruel_widget.engine.position import Position
from cruel_widget.engine.refusals import burial, lift_refusal, refusal
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted, named
from cruel_widget.game.changes import Change
from cruel_widget.game.game import Game
from cruel_widget.solver.reach import can_only_circle
from cruel_widget.solver.solution import Solution
from cruel_widget.teaching.arithmetic import pack_size

_TREE_NOTICES = {
    "promote": "That line is now the main one.",
    "delete": "The line is deleted.",
    "comment": "The comment is kept.",
}


class Notice(NamedTuple):
    """One message for the status line. A warning says that something was refused or failed."""

    text: str
    tone: Literal["plain", "warning"] = "plain"


def warning(reason: str) -> Notice:
    """A refusal's reason, as a sentence."""
    return Notice(f"{reason[:1].upper()}{reason[1:]}.", "warning")


def change_notice(change: Change, game: Game) -> Notice:
    """What has just happened to the game."""
    if change.action == "goto":
        move = game._cursor.node.move
        return Notice(f"After move {game.move_count}: {move.label}." if move else "At the start.")
    if change.action in _TREE_NOTICES:
        return Notice(_TREE_NOTICES[change.action])
    if change.action == "restart":
        return Notice("Back at the start. Redo retraces your moves.")
    if not change.moves:
        return warning(_idle_redeal(game.rules))
    last = change.moves[-1]
    what = named(last)
    if change.action == "undo":
        return Notice(f"Took back {what}.")
    if len(change.moves) > 1:
        return Notice(f"Played {len(change.moves)} moves, ending with {what}.")
    if last != REDEAL:
        return Notice(f"{what}.")
    return Notice("Shuffled and redealt." if game.rules.gather == "shuffled" else "Redealt.")


def selection_notice(position: Position, card: Card | None) -> Notice:
    """Where the selected card lies, or where it may go."""
    if card is None:
        return Notice("Select a card, then where it should go.")
    if lift_refusal(position, card):
        return Notice(f"{burial(position, card)}.")
    ways = [
        f"onto {move.onto.label}" if move.onto else "to its foundation"
        for move in position.legal_moves()
        if move.card == card
    ]
    name = f"The run from {card.label}" if burial(position, card) else card.label
    return Notice(f"{name} can go {' or '.join(ways)}." if ways else f"{name} has no move yet.")


def hint_notice(found: Solution, is_playing_out: bool) -> Notice:
    """The next move of a win, or why there is none to give."""
    if found.verdict == "lost":
        return Notice(f"This cannot be won. {found.reason}", "warning")
    if found.needs_shuffle:
        return Notice(f"{found.reason} Play what you can, then redeal.")
    if found.verdict == "unknown":
        return warning(
            f"the search cannot tell: it gave up after {counted(found.positions, 'position')}. "
            "To look further, raise its budget in a cell, as in w.budget *= 10"
        )
    if not found.moves:
        return Notice(found.reason)
    lead = "Next" if is_playing_out else "Hint"
    return Notice(f"{lead}: {found.moves[0].label}. {found.reason}")


def unavailable(game: Game) -> dict[str, str | None]:
    """For each button, why it would do nothing just now, or None if it would do something."""
    position = game.position
    can_redeal = REDEAL in position.legal_moves()
    return {
        "redeal": None if can_redeal else refusal(position, REDEAL) or _idle_redeal(game.rules),
        "undo": None if game.move_count else "There is no move to take back",
        "redo": None if game.branches else "There is no move to play again",
        "restart": None if game.move_count else "The game is at its start",
    }


def outcome(game: Game) -> str:
    """How the game has ended. Empty while it goes on with any hope."""
    if can_only_circle(game.position):
        return "No card can reach a foundation again: the game can only circle or come to a halt."
    no_way = "no redeal is left" if game.position.redeals_left == 0 else "a redeal is no help"
    besides = "" if game.rules.redeals == 0 else f", and {no_way}"
    return {
        "playing": "",
        "stuck": f"Stuck: no card can move{besides}.",
        "won": f"You won in {counted(game.move_count, 'move')}!",
    }[game.position.status]


def _idle_redeal(rules: Rules) -> str:
    return f"A redeal would change nothing: the piles already lie in {pack_size(rules)}s"
