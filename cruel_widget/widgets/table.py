"""What a board shows and what a player can do to it, apart from any widget library."""

import secrets
from collections.abc import Callable
from numbers import Integral
from typing import NamedTuple

from cruel_widget.display.marks import NO_MARKS, Marks, check_marks
from cruel_widget.engine.cards import SUIT_SYMBOLS, Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move, card_move
from cruel_widget.engine.refusals import burial, lift_refusal, refusal
from cruel_widget.engine.rules import Rules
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

    pile: int


Target = Card | Foundation | EmptyPile


class Table:
    """A game, the selected card and the last notice. Each action calls `on_change` at most once."""

    def __init__(self, game: Game, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._unwatch: Callable[[], None] = lambda: None
        self.notice_count = self.change_count = 0
        self.selected: Card | None = None
        self.notice = selection_notice(game.position, None)
        self.earlier: list[Game] = []
        """The games that others have replaced, the latest last."""
        self.set_aside: Game | None = None
        """The game, while the editor's drafts stand in for it."""
        self.game_id = secrets.token_hex(4)
        self._watch(game)

    def seat(self, game: Game, notice: Notice, *, is_draft: bool = False) -> None:
        """Show another game. Messages for the last one go stale, unless this is its next draft."""
        if not is_draft:
            self.game_id = secrets.token_hex(4)
        self._watch(game)
        self.show(None, notice)

    def replace(self, game: Game, said: str) -> None:
        """Show another game, and keep this one to be brought back."""
        leaving = self._leaving(game)
        self.earlier = [each for each in self.earlier if each is not game] + leaving
        worth_keeping = not all(each._is_untouched for each in leaving)
        way_back = " The earlier game is under Game ▸ Bring back." if worth_keeping else ""
        self.seat(game, Notice(said + way_back))

    def bring_back(self) -> None:
        """Show the game before. This one goes to the far end, so that each comes round in turn."""
        if not self.earlier:
            raise CruelError("there is no earlier game to bring back")
        *others, game = self.earlier
        self.earlier = self._leaving(game) + others
        self.seat(game, Notice("The earlier game is back."))

    def new_game(self, deal: int | None, rules: Rules) -> None:
        """Start a numbered or a random deal."""
        game = Game(deal=deal, rules=rules)
        self.replace(game, f"Deal {game.deal}. {selection_notice(game.position, None).text}")

    def close(self) -> None:
        """Stop following the game."""
        self._unwatch()
        self._unwatch = lambda: None

    def reopen(self) -> None:
        """Follow the game again, from wherever it stands by now."""
        self.close()
        self._unwatch = self.game._cursor.watch(self._game_changed)
        if self.game.position != self._position:
            self._game_changed(Change("goto"))
        else:
            self._on_change()

    def annotate(self, marks: Marks) -> None:
        """Point things out until the position changes."""
        check_marks(self.game.position, marks)
        self.marks = marks
        self._on_change()

    def say(self, notice: Notice) -> None:
        """Change the status line alone."""
        self.show(self.selected, notice)

    def select(self, text: str | None) -> None:
        """Select a card that lies in a pile, or nothing."""
        card = None if text is None else Card(text)
        if card and self.game.position.pile_of(card) is None:
            raise CruelError(f"{card.label} cannot be selected: it is on its foundation")
        if card != self.selected:
            self.show(card, selection_notice(self.game.position, card))

    def deselect(self) -> None:
        """Drop the selection, and whatever the status line said."""
        self.show(None, selection_notice(self.game.position, None))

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
        elif pick and (card is None or lift_refusal(position, card) or burial(position, pick)):
            self.select(pick)
        elif card:
            self.move(card, target, if_refused_select=pick)
        else:
            self.deselect()

    def move(self, card: Card, target: Target, if_refused_select: Card | None = None) -> None:
        """Play the card to `target`, or say why it cannot go there."""
        move = card_move(card, target if isinstance(target, Card) else None)
        if reason := self._refusal(card, target, move):
            self.show(if_refused_select, warning(reason))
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

    def _leaving(self, arriving: Game) -> list[Game]:
        """The games that make way. A draft is one of them if it differs from what was edited."""
        edited, self.set_aside = self.set_aside, None
        games = [edited] if edited else []
        if not edited or edited.position != self.game.position:
            games.append(self.game)
        return [game for game in games if game is not arriving]

    def _watch(self, game: Game) -> None:
        self.close()
        self.game, self.marks, self._position = game, NO_MARKS, game.position
        self.change_count += 1
        self._unwatch = game._cursor.watch(self._game_changed)

    def _game_changed(self, change: Change) -> None:
        self.change_count += 1
        if self.game.position != self._position:
            self.selected, self.marks, self._position = None, NO_MARKS, self.game.position
        self.show(self.selected, change_notice(change, self.game))

    def show(self, selected: Card | None, notice: Notice) -> None:
        """Change the selection and the status line together."""
        self.selected, self.notice = selected, notice
        self.notice_count += 1
        self._on_change()
