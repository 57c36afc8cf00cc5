"""A position: where every card lies, and under which rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, cast

from cruel_widget.engine.cards import KING, SUITS, Card, Pile, card_of
from cruel_widget.engine.checks import check_position, parts_of
from cruel_widget.engine.deals import deal_number, dealt_piles
from cruel_widget.engine.endgames import endgame_piles
from cruel_widget.engine.errors import CruelError, IllegalMoveError
from cruel_widget.engine.legal_moves import Way, Ways, legal_ways, moved
from cruel_widget.engine.moves import REDEAL, Move, card_move
from cruel_widget.engine.notation import write_notation
from cruel_widget.engine.redeal import redealt
from cruel_widget.engine.refusals import refusal
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.seeds import seeded
from cruel_widget.engine.text.move_list import read_move_list
from cruel_widget.engine.text.notes import warn_of
from cruel_widget.engine.text.position import PositionText

Status = Literal["playing", "won", "stuck"]
_WAYS = "_known_ways"


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """Where every card lies, and under which rules. A position never changes, and can be hashed.

    Args:
        piles: The piles from left to right, each with its exposed card last, as text or as lists
            of cards. Cards that are in no pile are on the foundations.
        rules: The rules. They default to those that the text names, or else to `"cruel"`.
        redeals_left: How many redeals are left, where the rules limit them. It defaults to all.

    Raises:
        NotationError: The piles cannot be read, or a card is missing or listed twice.

    >>> position = Position("KH QH / QS KS")
    >>> position.cards_left, position.status
    (4, 'playing')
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
        cards, rules, left = check_position(parts := parts_of(piles), rules, redeals_left)
        warn_of(rules, parts.doubt, has_piles=True)
        vars(self).update(piles=cards, rules=rules, redeals_left=left)

    @classmethod
    def deal(cls, number: int, rules: Rules | str = "cruel") -> Position:
        """Make the start of a numbered deal.

        Args:
            number: The deal's number, from 1 to 10**20 - 1.
            rules: The rules, which also say how the cards are laid out.

        Returns:
            The position before the first move.

        Raises:
            CruelError: There is no such deal, or the rules cannot be read.

        >>> print(*Position.deal(1).piles[0])
        JD QC QH 6D
        """
        rules = Rules.parse(rules)
        return cls(dealt_piles(deal_number(number), rules), rules)

    @classmethod
    def parse(cls, text: str, rules: Rules | str | None = None) -> Position:
        """Read a position from text. This is the inverse of `str()` and of `repr()`.

        Args:
            text: Piles such as `"KH QH / QS KS"`, each with its exposed card last.
            rules: The rules. They default to those that the text names, or else to `"cruel"`.

        Returns:
            The position.

        Raises:
            NotationError: The text cannot be read, or a card is missing or listed twice.

        >>> Position.parse("Pile 1: K♥, Q♥") == Position("KH QH")
        True
        """
        return cls(text, rules)

    @classmethod
    def endgame(
        cls, cards: int = 12, seed: int | str = 1, rules: Rules | str = "cruel"
    ) -> Position:
        """Make a small position from the last cards of a game. It may well be lost.

        Args:
            cards: How many cards lie in the piles.
            seed: A whole number or a text. It gives the same position on every machine.
            rules: The rules.

        Returns:
            The position, with its cards in uneven piles.

        Raises:
            CruelError: There cannot be that many cards, or the seed or the rules are no good.

        >>> Position.endgame(8, seed="Monday").cards_left
        8
        """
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
        return "playing" if self._ways() else "stuck"

    def pile_of(self, card: Card | str) -> int | None:
        """Find the pile that holds a card.

        Args:
            card: The card, or its text.

        Returns:
            The pile's index, from 0. None if the card is on its foundation.

        Raises:
            NotationError: The text is no card.

        >>> Position("KH QH / QS KS").pile_of("QS")
        1
        """
        card = Card(card)
        for index, pile in enumerate(self.piles):
            if card in pile:
                return index
        return None

    def legal_moves(self) -> list[Move]:
        """List the moves that can be played.

        Returns:
            The card moves from left to right, and then the redeal if it is allowed and would
            change the piles.

        >>> Position("KH QH / QS KS").legal_moves()
        [Move('QH-F'), Move('redeal')]
        """
        return list(self._ways())

    def play(self, moves: str | Iterable[str]) -> Position:
        """Work out the position after one move or several. This one stays as it is.

        Args:
            moves: The moves, as text or as a list.

        Returns:
            The position afterwards.

        Raises:
            NotationError: A move cannot be read.
            IllegalMoveError: A move breaks a rule, which the message names.

        >>> Position("KH QH").play("QH-F KH-F").status
        'won'
        """
        if isinstance(moves, str) and moves in (ways := self._ways()):
            return self._after(ways[cast(Move, moves)])
        position = self
        for _, after in steps(self, moves):
            position = after
        return position

    def redeal(self) -> Position:
        """Work out the position after a redeal. This one stays as it is.

        Returns:
            The position afterwards, which may equal this one.

        Raises:
            IllegalMoveError: The rules allow no redeal just now.

        >>> print(*Position("KH QH / QS KS").redeal().piles[0])
        QS KS KH QH
        """
        return self.play(REDEAL)

    def _ways(self) -> Ways:
        # Kept, so that `play` need not read or check a move that `legal_moves` has given.
        ways: Ways | None = self.__dict__.get(_WAYS)
        if ways is None:
            ways = self.__dict__[_WAYS] = legal_ways(self.piles, self.rules, self.redeals_left)
        return ways

    def _after(self, way: Way | None) -> Position:
        left = self.redeals_left
        piles = moved(self.piles, way) if way else redealt(self.piles, self.rules, left)
        if left and not way and piles != self.piles:
            left -= 1
        # A legal move keeps a position valid, so the constructor's checks are left out.
        after = object.__new__(Position)
        after.__dict__.update(piles=piles, rules=self.rules, redeals_left=left)
        return after

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != _WAYS}

    def __str__(self) -> str:
        return write_notation(self.piles, self.redeals_left if self.rules.redeals else None)

    def __repr__(self) -> str:
        from cruel_widget.display.text import text_board

        return text_board(self)

    def _repr_svg_(self) -> str:
        from cruel_widget.display.board import svg_board

        return svg_board(self)


def position_from_parts(parts: PositionText, rules: Rules) -> Position:
    """Check text that has been parted into piles."""
    piles, rules, left = check_position(parts, rules, None)
    return Position(piles, rules, redeals_left=left)


def rearranged(position: Position, piles: Iterable[Iterable[str]]) -> Position:
    """Other piles, with the position's rules and the redeals that it has left."""
    return Position(piles, position.rules, redeals_left=position.redeals_left)


def as_if_redealt(position: Position) -> Position:
    """The position after a redeal, whether or not the rules allow one just now."""
    return position._after(None)


def piles_in_use(*layouts: Sequence[Pile]) -> int:
    """How many piles it takes to show every card of each layout. It is at least 1."""
    return max([1, *(number for piles in layouts for number, pile in enumerate(piles, 1) if pile)])


def piles_ever_used(position: Position) -> int:
    """How many piles can hold a card from here on. Only a redeal fills an empty one."""
    packs = -(-position.cards_left // position.rules.pile_size) if position.redeals_left != 0 else 0
    return max(piles_in_use(position.piles), min(packs, len(position.piles)))


def finishing_moves(position: Position) -> list[Move]:
    """The moves that send every card home with no other move. Empty if there are none such."""
    piles, tops, moves = [list(pile) for pile in position.piles], position.foundations, []
    while due := [pile for pile in piles if pile and pile[-1].rank == tops[pile[-1].suit] + 1]:
        card = min(due, key=lambda pile: pile[-1].rank).pop()
        tops[card.suit] += 1
        moves.append(card_move(card, None))
    return [] if any(piles) else moves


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
    # The other rules may have fewer piles, which matters only if those hold cards.
    return Position(position.piles[: piles_in_use(position.piles)], rules, redeals_left=left)


def moves_for(start: Position, source: str | Iterable[str]) -> list[Move]:
    """Read moves. Text that names another start or other rules than `start` has is refused."""
    moves, deal, rules, doubt, position = read_move_list(source)
    if rules and rules != start.rules:
        raise CruelError(f"these moves are for the rules {rules}, but this game has {start.rules}")
    if deal is not None and Position.deal(deal, start.rules) != start:
        raise CruelError(
            f"these moves are for deal {deal}, but this game starts from other cards: "
            f"start that deal first, as in Game(deal={deal})"
        )
    if position and Position(position, start.rules) != start:
        raise CruelError(
            "these moves are for the position above them, but this game starts from another"
        )
    warn_of(start.rules, doubt, has_piles=False)
    return moves


def steps(position: Position, moves: str | Iterable[str]) -> list[tuple[Move, Position]]:
    """Each move with the position after it. A redeal that changes nothing is left out."""
    wanted = moves_for(position, moves)
    made = []
    for number, move in enumerate(wanted, 1):
        ways = position._ways()
        if move in ways:
            position = position._after(ways[move])
            made.append((move, position))
        elif reason := refusal(position, move):
            where = f"move {number} ({move}): " if len(wanted) > 1 else ""
            raise IllegalMoveError(where + reason)
    return made
