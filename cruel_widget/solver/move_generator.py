"""The moves under any rules, on the states of `packed.py`. A shuffle is never among them.

Once no redeal can follow, the order of the cards no longer matters, and moves that can do no
harm are forced. docs/solver.md has the arguments.
"""

from collections.abc import Callable, Sequence

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.rules import Rules
from cruel_widget.solver.known_rules import has_cruels_moves, unknown_rules
from cruel_widget.solver.packed import (
    EXPOSED,
    RANK,
    REDEALS,
    MoveGenerator,
    due,
    exposed,
    lift,
    pack,
    unflagged,
    with_redeals,
)

_RANKS = bytes(code & RANK for code in range(256))
_ONE_RANK_UP = [
    bytes(EXPOSED + suit + (code & RANK) + 1 for suit in range(0, 64, 16)) for code in range(256)
]


def move_generator(rules: Rules, *, every_move: bool = False) -> MoveGenerator:
    """The moves under these rules. Every search starts here, so this refuses unknown rules.

    A move that no win needs may still save time, or reach another goal. `every_move` keeps those.
    """
    if unknown := unknown_rules(rules):
        raise CruelError(f"the solver does not know the rule {', '.join(unknown)}")
    return MoveGenerator(rules) if has_cruels_moves(rules) else RelativeMoves(rules, every_move)


def has_shuffle_left(position: Position) -> bool:
    """Whether play can still reach a redeal that the solver does not look through."""
    return position.rules.gather == "shuffled" and position.redeals_left != 0


def is_shuffle(position: Position, move: Move) -> bool:
    """Whether the move is such a redeal. What it would bring must never be looked up."""
    return move == REDEAL and has_shuffle_left(position)


class RelativeMoves(MoveGenerator):
    """The moves under any rules, less some that no win needs."""

    has_first_piles_argument = False

    def __init__(self, rules: Rules, every_move: bool = False) -> None:
        super().__init__(rules)
        self._every_move = every_move
        self._is_ordered, self._is_unlimited = rules.gather != "shuffled", rules.redeals is None
        self._in_suit, self._lifts_runs = rules.build == "in-suit", rules.lift == "runs"

    def successors(self, state: bytes, order: Callable[[int], float] | None = None) -> list[bytes]:
        """As Cruel's, except that there may be none."""
        left = 0 if state[0] & EXPOSED else state[0] - REDEALS
        cards = state[1:] if left else state
        can_redeal = self._is_ordered and (left or self._is_unlimited)
        if not (can_redeal or self._every_move):
            return [with_redeals(after, left) for after in self._without_redeals(cards, order)]
        after = [with_redeals(each, left) for each in self.card_moves(cards, order)]
        if (
            can_redeal
            and (self.redeals_any_time or not after)
            and (redealt := self.redeal(cards)) != cards
        ):
            return [with_redeals(redealt, max(0, left - 1)), *after]
        return after

    def card_moves(self, cards: bytes, order: Callable[[int], float] | None = None) -> list[bytes]:
        """Every build and foundation move that the rules allow."""
        tops = exposed(cards)
        return self._builds(cards, tops, order) + [lift(cards, top) for top in due(cards, tops)]

    def moves_along(self, start: Position, states: Sequence[bytes]) -> list[Move]:
        """Found by trying the engine's moves."""
        position, moves = start, []
        for state in states[1:]:
            # A card move comes first, so a shuffle is never tried.
            moves.append(next(m for m in position.legal_moves() if pack(position.play(m)) == state))
            position = position.play(moves[-1])
        return moves

    def _without_redeals(self, cards: bytes, order: Callable[[int], float] | None) -> list[bytes]:
        tops = exposed(cards)
        homeward = due(cards, tops)
        for top in homeward:
            if self._in_suit or top & RANK <= min(unflagged(cards).translate(_RANKS)) + 1:
                return [lift(cards, top)]
        builds = self._builds(cards, tops, order, may_empty_a_pile=False)
        if self._in_suit and self._lifts_runs:
            return builds[:1]
        return builds + [lift(cards, top) for top in homeward]

    def _builds(
        self,
        cards: bytes,
        tops: bytes,
        order: Callable[[int], float] | None,
        may_empty_a_pile: bool = True,
    ) -> list[bytes]:
        after = []
        for top in sorted(tops, key=order) if order else tops:
            start = end = cards.index(top)
            while True:
                head, end = cards[end] | EXPOSED, end + 1
                beneath = cards[end] if end < len(cards) else EXPOSED
                if may_empty_a_pile or beneath < EXPOSED:
                    for onto in (head + 1,) if self._in_suit else _ONE_RANK_UP[head]:
                        if onto in tops:
                            after.append(_moved(cards, start, end, onto))
                if not self._lifts_runs or beneath != head + 1 - EXPOSED:
                    break
        return after


def _moved(cards: bytes, start: int, end: int, onto: int) -> bytes:
    rest = bytearray(cards)
    del rest[start:end]
    if start < len(rest):
        rest[start] |= EXPOSED
    place = rest.index(onto)
    rest[place] -= EXPOSED
    rest[place:place] = cards[start:end]
    return bytes(rest)
