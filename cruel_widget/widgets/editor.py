"""Edit mode. Each draft is a game of its own, so previews and verdicts follow it unasked."""

from cruel_widget.engine.cards import KING, Card, card_of
from cruel_widget.engine.edits import placed, raised_to, swapped
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position
from cruel_widget.game.game import Game
from cruel_widget.widgets.notices import Notice
from cruel_widget.widgets.table import EmptyPile, Table, Target

_ADVICE = Notice(
    "Drag a card to any place, or click two cards to swap them. Shift+arrows move one."
)


class Editor:
    """The table's game is set aside while drafts take its place."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._undone: list[Position] = []
        self._done: list[Position] = []

    @property
    def is_on(self) -> bool:
        """Whether a position is being edited."""
        return self._table.set_aside is not None

    def switch(self, on: object) -> None:
        """Begin, or end and keep the draft."""
        table = self._table
        if not isinstance(on, bool):
            raise CruelError(f"editing must be True or False, not {on!r}")
        if on and table.set_aside is None:
            self._done, self._undone, table.set_aside = [], [], table.game
            table.seat(Game(self._draft), _ADVICE)
        elif not on and table.set_aside is not None:
            if self._draft == [*self._done, self._draft][0]:
                return self.cancel()
            table.replace(table.game, "Playing from your position.")
        return None

    def cancel(self) -> None:
        """End, and go back to the game as it was."""
        table = self._table
        if (game := table.set_aside) is not None:
            table.set_aside = None
            table.seat(game, Notice("The game is as it was."))

    def draft(self, position: Position, said: str) -> None:
        """Make an edit, which Undo can take back."""
        if position == self._draft:
            return self._table.say(_ADVICE)
        self._done.append(self._draft)
        self._undone.clear()
        return self._show(position, said)

    def unavailable(self) -> dict[str, str | None]:
        """For each of the game's buttons, why it would do nothing just now."""
        return {
            "redeal": "Press Done first",
            "undo": None if self._done else "There is no edit to take back",
            "redo": None if self._undone else "There is no edit to make again",
            "restart": "Press Done first",
        }

    def press(self, button: str) -> None:
        """Undo or redo an edit."""
        if reason := self.unavailable()[button]:
            raise CruelError(reason)
        source, store = (
            (self._done, self._undone) if button == "undo" else (self._undone, self._done)
        )
        store.append(self._draft)
        self._show(source.pop(), "Took back an edit." if button == "undo" else "Made it again.")

    def tap(self, target: Target, held: Card | None) -> None:
        """A click: it picks a card, or swaps it, or sends it to an empty pile or its foundation."""
        table = self._table
        card = held if held == table.selected else None
        if card and target != card:
            self.move(card, target)
        elif isinstance(target, Card) and not card and self._draft.pile_of(target) is not None:
            advice = f"Click the card to swap with {target.label}, an empty pile or a foundation."
            table.show(target, Notice(advice))
        else:
            self.deselect()

    def deselect(self) -> None:
        """Put the picked card down again."""
        self._table.show(None, _ADVICE)

    def move(self, card: Card, target: Target) -> None:
        """Swap with a card, go to an empty pile, or go home with the lower cards of the suit."""
        if isinstance(target, Card):
            self.draft(
                swapped(self._draft, card, target), f"Swapped {card.label} and {target.label}."
            )
        elif isinstance(target, EmptyPile):
            self.place(card, target.pile, None)
        else:
            self.draft(raised_to(self._draft, card), f"Its foundation is now up to {card.label}.")

    def place(self, card: Card, pile: int, onto: Card | None) -> None:
        """Put a card directly on another or, given None, at the bottom of a pile."""
        where = f"on {onto.label} in" if onto else "at the bottom of"
        self.draft(
            placed(self._draft, card, pile, onto), f"{card.label} is {where} pile {pile + 1}."
        )

    def nudge(self, card: Card, across: int, outwards: int) -> None:
        """Move a card to the top of a pile nearby, or along its own pile."""
        piles, index = self._draft.piles, self._draft.pile_of(card)
        if index is None:
            raise CruelError(f"{card.label} is on its foundation: press - to lower that")
        pile = (index + across) % len(piles)
        others = [each for each in piles[pile] if each != card]
        beneath = len(others) if across else min(piles[pile].index(card) + outwards, len(others))
        self.place(card, pile, others[beneath - 1] if beneath > 0 else None)

    def shift_foundation(self, suit: str, *, up: bool) -> None:
        """Take a suit's next card out of the piles, or put its top card on the shortest pile."""
        rank, piles = self._draft.foundations[suit], self._draft.piles
        if not up:
            if not rank:
                raise CruelError("that foundation is empty")
            pile = min(range(len(piles)), key=lambda index: len(piles[index]))
            self.place(card_of(rank, suit), pile, piles[pile][-1] if piles[pile] else None)
        elif rank == KING:
            raise CruelError(f"that foundation is complete, with {card_of(rank, suit).label}")
        else:
            due = card_of(rank + 1, suit)
            self.draft(raised_to(self._draft, due), f"Its foundation is now up to {due.label}.")

    @property
    def _draft(self) -> Position:
        return self._table.game.position

    def _show(self, position: Position, said: str) -> None:
        self._table.seat(Game(position), Notice(said), is_draft=True)
