"""Handles the player's gestures while a position is edited.

Each draft is a game of its own, so previews, verdicts and observers follow it with no extra code.
"""

from cruel_widget.engine.cards import KING, Card, card_of
from cruel_widget.engine.edits import placed, raised_to, swapped
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position
from cruel_widget.game.game import Game
from cruel_widget.widgets.board import history
from cruel_widget.widgets.board.play import card_in_a_pile, confirmed
from cruel_widget.widgets.board.state import BoardState, Edit
from cruel_widget.widgets.messages import plain
from cruel_widget.widgets.protocol import Direction, GameAction, Target

_HOW = plain("Drag a card to any place, or click two cards to swap them. Shift+arrows move one.")
_STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def switch(state: BoardState, on: object) -> None:
    """Begin, or end and keep the draft."""
    if not isinstance(on, bool):
        raise CruelError(f"editing must be True or False, not {on!r}")
    if on and not state.edit:
        state.edit = Edit([], [])
        state.show_game(Game(state.game.position), _HOW)
    elif not on and state.edit:
        if state.edit.undo and state.edit.undo[0] != state.game.position:
            history.replace(state, state.game, "Playing from your position.")
        else:
            cancel(state)


def cancel(state: BoardState) -> None:
    """End, and go back to the game as it was."""
    if state.edit:
        state.edit = None
        state.show_game(state.games.game, plain("The game is as it was."))


def change_to(state: BoardState, position: Position, said: str) -> None:
    """Make an edit, which Undo can take back."""
    if state.edit and position != state.game.position:
        state.edit.undo.append(state.game.position)
        state.edit.redo.clear()
        state.show_game(Game(position), plain(said), is_next_draft=True)
    else:
        state.say(_HOW)


def unavailable(edit: Edit) -> dict[GameAction, str | None]:
    """For each button, why it would do nothing just now, or None if it would do something."""
    return {
        "redeal": "Press Done first",
        "undo": None if edit.undo else "There is no edit to take back",
        "redo": None if edit.redo else "There is no edit to make again",
        "restart": "Press Done first",
    }


def press(state: BoardState, edit: Edit, action: GameAction) -> None:
    """Undo or redo an edit."""
    if reason := unavailable(edit)[action]:
        raise CruelError(reason)
    source, store = (edit.undo, edit.redo) if action == "undo" else (edit.redo, edit.undo)
    store.append(state.game.position)
    said = "Took back an edit." if action == "undo" else "Made it again."
    state.show_game(Game(source.pop()), plain(said), is_next_draft=True)


def tap(state: BoardState, target: Target, held: Card | None) -> None:
    """A click picks a card, or swaps it, or sends it to an empty pile or its foundation."""
    card, pick = confirmed(state, held), card_in_a_pile(state, target)
    if card and pick != card:
        move(state, card, target)
    elif pick and not card:
        said = f"Click the card to swap with {pick.label}, an empty pile or a foundation."
        state.show(pick, plain(said))
    else:
        deselect(state)


def deselect(state: BoardState) -> None:
    """Put the picked card down again."""
    state.show(None, _HOW)


def move(state: BoardState, card: Card, target: Target) -> None:
    """Swap with a card, go to an empty pile, or go home with the lower cards of the suit."""
    if target["kind"] == "card":
        said = f"Swapped {card.label} and {target['card'].label}."
        change_to(state, swapped(state.game.position, card, target["card"]), said)
    elif target["kind"] == "empty":
        place(state, card, target["pile"], None)
    else:
        send_home(state, card)


def place(state: BoardState, card: Card, pile: int, onto: Card | None) -> None:
    """Put a card directly on another or, given None, at the bottom of a pile."""
    where = f"on {onto.label} in" if onto else "at the bottom of"
    said = f"{card.label} is {where} pile {pile + 1}."
    change_to(state, placed(state.game.position, card, pile, onto), said)


def nudge(state: BoardState, card: Card, way: Direction) -> None:
    """Move a card to the top of the next pile, or along its own pile."""
    piles, index = state.game.position.piles, state.game.position.pile_of(card)
    if index is None:
        raise CruelError(f"{card.label} is on its foundation: press - to lower that")
    across, outwards = _STEPS[way]
    pile = (index + across) % len(piles)
    others = [each for each in piles[pile] if each != card]
    beneath = len(others) if across else min(piles[pile].index(card) + outwards, len(others))
    place(state, card, pile, others[beneath - 1] if beneath > 0 else None)


def raise_foundation(state: BoardState, suit: str) -> None:
    """Take a suit's next card out of the piles."""
    rank = state.game.position.foundations[suit]
    if rank == KING:
        raise CruelError(f"that foundation is complete, with {card_of(rank, suit).label}")
    send_home(state, card_of(rank + 1, suit))


def lower_foundation(state: BoardState, suit: str) -> None:
    """Put a foundation's top card on the shortest pile."""
    rank, piles = state.game.position.foundations[suit], state.game.position.piles
    if not rank:
        raise CruelError("that foundation is empty")
    pile = piles.index(min(piles, key=len))
    place(state, card_of(rank, suit), pile, piles[pile][-1] if piles[pile] else None)


def send_home(state: BoardState, card: Card) -> None:
    """Put a card on its foundation, with every lower card of its suit."""
    said = f"Its foundation is now up to {card.label}."
    change_to(state, raised_to(state.game.position, card), said)
