"""What a board shows and what a player can do to it, apart from any widget library."""

import secrets
from collections.abc import Callable
from numbers import Integral
from typing import NamedTuple

from cruel_widget.engine.cards import SUIT_SYMBOLS, Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move, card_move
from cruel_widget.engine.refusals import burial, refusal
from cruel_widget.game.changes import Change
from cruel_widget.game.game import Game
from cruel_widget.widgets.notices import (
    Notice,
    change_notice,
    selection_notice,
    unavailable,
    warning,
)


class Foundation(NamedTuple):
    """A suit's foundation, as the target of a click or a drop."""

    suit: str


class EmptyPile(NamedTuple):
    """A pile that was empty when the player aimed at it, whatever it holds by now."""


Target = Card | Foundation | EmptyPile


class Table:
    """A game, the selected card and the last notice. Each action calls `on_change` at most once."""

    def __init__(self, game: Game, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self.notice_count = 0
        self._seat(game)

    def new_game(self, deal: int | None) -> None:
        """Start a numbered or a random deal under the same rules."""
        game = Game(deal=deal, rules=self.game.rules)
        self.close()
        self._seat(game)
        self.say(Notice(f"Deal {game.deal}. {self.notice.text}"))

    def close(self) -> None:
        """Stop following the game."""
        self._unwatch()
        self._unwatch: Callable[[], None] = lambda: None

    def say(self, notice: Notice) -> None:
        """Change the status line alone."""
        self._show(self.selected, notice)

    def select(self, text: str | None) -> None:
        """Select a card that lies in a pile, or nothing."""
        card = None if text is None else Card(text)
        if card and self.game.position.pile_of(card) is None:
            raise CruelError(f"{card.label} cannot be selected: it is on its foundation")
        if card != self.selected:
            self._show(card, selection_notice(self.game.position, card))

    def deselect(self) -> None:
        """Drop the selection, and whatever the status line said."""
        self._show(None, selection_notice(self.game.position, None))

    def select_pile(self, index: int | None) -> None:
        """Select a pile's exposed card, unless the selected card is in that pile already."""
        piles = self.game.position.piles
        if index is None:
            self.select(None)
        elif isinstance(index, bool) or not isinstance(index, Integral):
            raise CruelError(f"{index!r} is no pile's index: give a whole number or None")
        elif not 0 <= index < len(piles):
            raise CruelError(f"{index} is no pile's index: they run from 0 to {len(piles) - 1}")
        elif not piles[index]:
            raise CruelError(f"pile {index + 1} (index {index}) cannot be selected: it is empty")
        elif self.selected not in piles[index]:
            self.select(piles[index][-1])

    def tap(self, target: Target, held: Card | None) -> None:
        """A click: it selects a card, or sends the selected one to `target`.

        `held` is the card that the player last picked. Only if that is the selected one
        is the click a move, so a selection that the player has not seen never plays a card.
        """
        position = self.game.position
        card = held if held == self.selected else None
        pick = target if isinstance(target, Card) and position.pile_of(target) is not None else None
        if pick and pick == card:
            self.deselect()
        elif pick and (card is None or burial(position, card) or burial(position, pick)):
            self.select(pick)
        elif card:
            self.move(card, target, if_refused_select=pick)
        else:
            self.deselect()

    def move(self, card: Card, target: Target, if_refused_select: Card | None = None) -> None:
        """Play the card to `target`, or say why it cannot go there."""
        move = card_move(card, target if isinstance(target, Card) else None)
        if reason := self._refusal(card, target, move):
            self._show(if_refused_select, warning(reason))
        else:
            self.game.play(move)

    def press(self, button: str) -> None:
        """Redeal, undo, redo or restart, or say why that would do nothing."""
        if reason := unavailable(self.game)[button]:
            self.say(warning(reason))
        else:
            getattr(self.game, button)()

    def _refusal(self, card: Card, target: Target, move: Move) -> str | None:
        # The notation has no way to write these two mistakes, so the engine never meets them.
        if isinstance(target, EmptyPile):
            return f"{card.label} cannot go there: an empty pile takes no card"
        if isinstance(target, Foundation) and target.suit != card.suit:
            return (
                f"{card.label} cannot go on the {SUIT_SYMBOLS[target.suit]} foundation: "
                "each foundation takes one suit"
            )
        return refusal(self.game.position, move)

    def _seat(self, game: Game) -> None:
        self.game = game
        self.game_id = secrets.token_hex(4)
        self.selected: Card | None = None
        self.notice = selection_notice(game.position, None)
        self._unwatch = game._watch(self._game_changed)

    def _game_changed(self, change: Change) -> None:
        unchanged = change.action == "play" and not change.moves
        self._show(self.selected if unchanged else None, change_notice(change))

    def _show(self, selected: Card | None, notice: Notice) -> None:
        self.selected, self.notice = selected, notice
        self.notice_count += 1
        self._on_change()
