"""A position: where every card lies, and under which rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from cruel_widget.engine.cards import KING, SUITS, Card, Pile, card_of
from cruel_widget.engine.chance import seeded
from cruel_widget.engine.deals import deal_number, dealt_piles
from cruel_widget.engine.endgames import endgame_piles
from cruel_widget.engine.errors import IllegalMoveError
from cruel_widget.engine.moves import REDEAL, Move, card_move, read_moves
from cruel_widget.engine.notation import read_position, write_position
from cruel_widget.engine.redeal import redealt
from cruel_widget.engine.refusals import liftable, refusal
from cruel_widget.engine.rules import Rules

Status = Literal["playing", "won", "stuck"]


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """The piles, exposed card last, and the rules. Immutable and hashable.

    Cards that are in no pile are on the foundations.
    """

    piles: tuple[Pile, ...]
    rules: Rules
    redeals_left: int | None
    """None where the rules set no limit."""

    def __init__(
        self,
        piles: str | Iterable[Iterable[str]],
        rules: Rules | str | None = None,
        *,
        redeals_left: int | None = None,
    ) -> None:
        cards, rules, left = read_position(piles, rules, redeals_left)
        vars(self).update(piles=cards, rules=rules, redeals_left=left)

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
        """The rank on top of each suit's foundation: `{"C": 1, "D": 1, "H": 2, "S": 1}`.

        An empty foundation has 0.
        """
        letters = "".join(map("".join, self.piles))
        return {suit: KING - letters.count(suit) for suit in SUITS}

    @property
    def cards_left(self) -> int:
        """How many cards are still in the piles."""
        return sum(map(len, self.piles))

    @property
    def status(self) -> Status:
        """`"won"`, `"stuck"` (no card can move and no redeal can be made) or `"playing"`."""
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
        allowed = self.redeals_left != 0 and (self.rules.redeal == "any-time" or not moves)
        if allowed and self._after(REDEAL) != self:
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
        piles, foundations = [pile for pile in self.piles if pile], self.foundations
        exposed: dict[int, list[Card]] = {}
        for pile in piles:
            exposed.setdefault(pile[-1].rank, []).append(pile[-1])
        for pile in piles:
            if pile[-1].rank == foundations[pile[-1].suit] + 1:
                yield card_move(pile[-1], None)
            for card in liftable(pile, self.rules):
                for onto in exposed.get(card.rank + 1, ()):
                    if onto.suit == card.suit or self.rules.build == "any-suit":
                        yield card_move(card, onto)

    def _after(self, move: Move) -> Position:
        card, onto, left = move.card, move.onto, self.redeals_left
        if card is None:
            piles = redealt(self.piles, self.rules, left)
            if left and piles != self.piles:
                left -= 1
        else:
            moved = list(self.piles)
            source = next(index for index, pile in enumerate(moved) if card in pile)
            height = moved[source].index(card)
            moved[source], hand = moved[source][:height], moved[source][height:]
            piles = tuple(
                [pile + hand if onto in pile else pile for pile in moved] if onto else moved
            )
        # A legal move keeps a position valid, so the constructor's checks are left out.
        after = object.__new__(Position)
        vars(after).update(piles=piles, rules=self.rules, redeals_left=left)
        return after

    def __str__(self) -> str:
        return write_position(self.piles, self.redeals_left if self.rules.redeals else None)

    def __repr__(self) -> str:
        from cruel_widget.display.text import text_board

        return text_board(self)

    def _repr_svg_(self) -> str:
        from cruel_widget.display.board import svg_board

        return svg_board(self)


def rearranged(position: Position, piles: Iterable[Iterable[str]]) -> Position:
    """Other piles, with the position's rules and the redeals that it has left."""
    return Position(piles, position.rules, redeals_left=position.redeals_left)


def foundation_top(position: Position, suit: str) -> Card | None:
    """The card on top of a suit's foundation. None if that is empty."""
    rank = position.foundations[suit]
    return card_of(rank, suit) if rank else None


class HasPosition(Protocol):
    """A game or a widget."""

    @property
    def position(self) -> Position: ...


PositionLike = Position | HasPosition | str


def position_of(source: PositionLike, rules: Rules | str | None = None) -> Position:
    """The position that `source` stands for, under `rules` if they are given."""
    # Not isinstance, which from Python 3.12 cannot see through a wrapper such as marimo's.
    position: Any = getattr(source, "position", source)
    if not isinstance(position, Position):
        return Position(position, rules)
    if rules is None:
        return position
    # Under another limit, the redeals are counted afresh.
    has_same_limit = Rules.parse(rules).redeals == position.rules.redeals
    left = position.redeals_left if has_same_limit else None
    return Position(position.piles, rules, redeals_left=left)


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
