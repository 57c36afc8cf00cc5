"""Handles the player's gestures while a game is played by the rules."""

from typing import assert_never

from cruel_widget.engine.cards import SUIT_SYMBOLS, Card
from cruel_widget.engine.moves import REDEAL, Move, card_move
from cruel_widget.engine.refusals import burial, lift_refusal, refusal
from cruel_widget.game.game import Game
from cruel_widget.widgets.board.notices import idle_redeal, refused, selection_notice
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.protocol import GameAction, TableCommand, Target


def perform(state: BoardState, command: TableCommand) -> None:
    """Carry out a gesture, on the board or in a puzzle."""
    match command["do"]:
        case "tap":
            tap(state, command["target"], command["held"])
        case "move":
            move(state, command["card"], command["target"])
        case "redeal" | "undo" | "redo" | "restart":
            press(state, command["do"])
        case "deselect":
            deselect(state)
        case "quick_move":
            quick_move(state, command["card"])
        case unknown:
            assert_never(unknown)


def tap(state: BoardState, target: Target, held: Card | None) -> None:
    """A click selects a card, or sends the selected one to `target`.

    `held` is the card that the player last picked. Only if that is the selected one is the click
    a move, so a selection that the player has not seen never plays a card.
    """
    position = state.game.position
    card, pick = confirmed(state, held), card_in_a_pile(state, target)
    if pick and pick == card:
        deselect(state)
    elif pick and (card is None or lift_refusal(position, card) or burial(position, pick)):
        state.select(pick)
    elif card:
        move(state, card, target, if_refused_select=pick)
    else:
        deselect(state)


def confirmed(state: BoardState, held: Card | None) -> Card | None:
    """The card that the page says is held, if Python agrees."""
    return held if held == state.selected and state.is_armed else None


def card_in_a_pile(state: BoardState, target: Target) -> Card | None:
    """The card that was aimed at, if it lies in a pile."""
    card = target["card"] if target["kind"] == "card" else None
    return card if card and state.game.position.pile_of(card) is not None else None


def deselect(state: BoardState) -> None:
    """Drop the selection, and whatever the status line said."""
    state.show(None, selection_notice(state.game.position, None))


def move(
    state: BoardState, card: Card, target: Target, if_refused_select: Card | None = None
) -> None:
    """Play the card to `target`, or say why it cannot go there."""
    wanted = card_move(card, target["card"] if target["kind"] == "card" else None)
    if reason := _refusal(state.game, card, target, wanted):
        state.show(if_refused_select, refused(reason, state.game.position))
    else:
        state.game.play(wanted)


def quick_move(state: BoardState, card: Card) -> None:
    """Send a card home if it can go, or else make its build if it has just one."""
    position = state.game.position
    moves = [each for each in position.legal_moves() if each.card == card]
    if card_move(card, None) in moves or len(moves) == 1:
        state.game.play(min(moves, key=lambda each: each.onto is not None))
    elif position.pile_of(card) is None:
        state.say(refused(f"{card.label} is on its foundation already", position))
    else:
        state.show(card, selection_notice(position, card))


def press(state: BoardState, action: GameAction) -> None:
    """Redeal, undo, redo or restart, or say why that would do nothing."""
    if reason := unavailable(state.game)[action]:
        state.say(refused(reason, state.game.position))
    else:
        getattr(state.game, action)()


def unavailable(game: Game) -> dict[GameAction, str | None]:
    """For each button, why it would do nothing just now, or None if it would do something."""
    position = game.position
    can_redeal = REDEAL in position.legal_moves()
    return {
        "redeal": None if can_redeal else refusal(position, REDEAL) or idle_redeal(position),
        "undo": None if game.move_count else "There is no move to take back",
        "redo": None if game.branches else "There is no move to play again",
        "restart": None if game.move_count else "The game is at its start",
    }


def _refusal(game: Game, card: Card, target: Target, wanted: Move) -> str | None:
    # The notation has no way to write these two mistakes, so the engine never meets them.
    if target["kind"] == "empty":
        return f"{card.label} cannot go there: an empty pile takes no card"
    if target["kind"] == "foundation" and target["suit"] != card.suit:
        return (
            f"{card.label} cannot go on the {SUIT_SYMBOLS[target['suit']]} foundation: "
            "each foundation takes one suit"
        )
    return refusal(game.position, wanted)
