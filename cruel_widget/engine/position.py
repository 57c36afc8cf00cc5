"""A position: where every card lies, and under which rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from cruel_widget.engine.cards import KING, SUITS, Card, Pile, card_of
from cruel_widget.engine.deals import deal_number, dealt_piles
from cruel_widget.engine.endgames import endgame_piles, seeded
from cruel_widget.engine.errors import IllegalMoveError
from cruel_widget.engine.moves import REDEAL, Move, card_move, read_moves
from cruel_widget.engine.notation import read_position, write_piles
from cruel_widget.engine.redeal import redealt
from cruel_widget.engine.refusals import refusal
from cruel_widget.engine.rules import Rules

Status = Literal["playing", "won", "stuck"]


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """The piles, exposed card last, and the rules. Immutable and hashable.

    Cards that are in no pile are on the foundations.
    """

    piles: tuple[Pile, ...]
    rules: Rules

    def __init__(
        self, piles: str | Iterable[Iterable[str]], rules: Rules | str | None = None
    ) -> None:
        cards, rules = read_position(piles, rules)
        vars(self).update(piles=cards, rules=rules)

    @classmethod
    def deal(cls, number: int, rules: Rules | str = "cruel") -> Position:
        """The start of a numbered deal, from 1 to 10**20 - 1."""
        rules = Rules.parse(rules)
        return cls(dealt_piles(deal_number(number), rules), rules)

    @classmethod
    def parse(cls, text: str, rules: Rules | str | None = None) -> Position:
        """Read piles such as `"KH QH / QS KS"`, or a text board. The inverse of `str()`.

        `rules` defaults to those that the text names, or else to `"cruel"`.
        """
        return cls(text, rules)

    @classmethod
    def endgame(
        cls, cards: int = 12, seed: int | str = 1, rules: Rules | str = "cruel"
    ) -> Position:
        """The last few cards of a game, in uneven piles. It may well be lost."""
        rules = Rules.parse(rules)
        return cls(endgame_piles(cards, seeded(seed, "endgame", cards), rules), rules)

    @property
    def foundations(self) -> dict[str, int]:
        """The rank on top of each suit's foundation: `{"C": 1, "D": 1, "H": 2, "S": 1}`."""
        letters = "".join(map("".join, self.piles))
        return {suit: KING - letters.count(suit) for suit in SUITS}

    @property
    def cards_left(self) -> int:
        """How many cards are still in the piles."""
        return sum(map(len, self.piles))

    @property
    def status(self) -> Status:
        """`"won"`, `"stuck"` (no card can move and a redeal changes nothing) or `"playing"`."""
        if not self.cards_left:
            return "won"
        return "playing" if self.legal_moves() else "stuck"

    def pile_of(self, card: Card | str) -> int | None:
        """The index of the pile that holds the card. None if it is on its foundation."""
        card = Card(card)
        for index, pile in enumerate(self.piles):
            if card in pile:
                return index
        return None

    def legal_moves(self) -> list[Move]:
        """The card moves from left to right, then the redeal if it is allowed and has an effect."""
        moves = list(self._card_moves())
        allowed = self.rules.redeal == "any-time" or not moves
        if allowed and redealt(self.piles, self.rules) != self.piles:
            moves.append(REDEAL)
        return moves

    def play(self, moves: str | Iterable[str]) -> Position:
        """The position after one move or several. `IllegalMoveError` names a broken rule."""
        position = self
        for _, after in steps(self, moves):
            position = after
        return position

    def redeal(self) -> Position:
        """The position after a redeal. It may equal this one."""
        return self.play(REDEAL)

    def _card_moves(self) -> Iterator[Move]:
        exposed = [pile[-1] for pile in self.piles if pile]
        foundations = self.foundations
        for card in exposed:
            if card.rank == foundations[card.suit] + 1:
                yield card_move(card, None)
            if card.rank < KING and (higher := card_of(card.rank + 1, card.suit)) in exposed:
                yield card_move(card, higher)

    def _after(self, move: Move) -> Position:
        card, onto = move.card, move.onto
        if card is None:
            piles = redealt(self.piles, self.rules)
        else:
            lifted = [pile[:-1] if card in pile else pile for pile in self.piles]
            piles = tuple(
                [(*pile, card) if onto in pile else pile for pile in lifted] if onto else lifted
            )
        # A legal move keeps a position valid, so the constructor's checks are left out.
        after = object.__new__(Position)
        vars(after).update(piles=piles, rules=self.rules)
        return after

    def __str__(self) -> str:
        return write_piles(self.piles)

    def __repr__(self) -> str:
        from cruel_widget.display.text import text_board

        return text_board(self)

    def _repr_svg_(self) -> str:
        from cruel_widget.display.svg import svg_board

        return svg_board(self)


@runtime_checkable
class HasPosition(Protocol):
    """A game or a widget."""

    @property
    def position(self) -> Position: ...


PositionLike = Position | HasPosition | str


def position_of(source: PositionLike, rules: Rules | str | None = None) -> Position:
    """The position that `source` stands for, under `rules` if they are given."""
    position = source.position if isinstance(source, HasPosition) else source
    if not isinstance(position, Position):
        return Position(position, rules)
    return position if rules is None else Position(position.piles, rules)


def steps(position: Position, moves: str | Iterable[str]) -> list[tuple[Move, Position]]:
    """Each move with the position after it. A redeal that changes nothing is left out."""
    wanted = read_moves(moves)
    made = []
    for number, move in enumerate(wanted, 1):
        if reason := refusal(position, move):
            where = f"move {number} ({move}): " if len(wanted) > 1 else ""
            raise IllegalMoveError(where + reason)
        after = position._after(move)
        if after != position:
            made.append((move, after))
        position = after
    return made
