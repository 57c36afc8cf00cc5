"""The plainest evidence that a position is lost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from cruel_widget.engine.cards import KING, SUITS, Card, card_of
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.solver.budget import DEFAULT_BUDGET, Budget, Sliced
from cruel_widget.solver.first_piles import FirstPiles
from cruel_widget.solver.move_generator import move_generator
from cruel_widget.solver.packed import MoveGenerator, card_at, pack, unflagged
from cruel_widget.solver.reach import FEW_POSITIONS, all_if_few, counting_positions
from cruel_widget.solver.search import Exhausted, Locked

FEW_CARDS = 6


@dataclass(frozen=True)
class Proof:
    """Why a position is lost. What `cards` and `count` hold depends on the kind.

    - "no move": no card moves, even after a redeal.
    - "few positions": only `count` positions can be reached. `cards` never get home.
    - "every line": the same, where the positions are not counted.
    - "deadlock": the first card can never leave the pile, and its foundation waits for the second,
      which lies beneath it. A third card is the only one that the first could go on.
    - "locked piles": the first `count` piles can never be cleared. `cards` never leave them.
    - "locking lines": every line ends or locks the first piles, as `line` does with `cards`.
    """

    kind: Literal[
        "no move", "few positions", "every line", "deadlock", "locked piles", "locking lines"
    ]
    position: Position
    cards: Sequence[Card] = ()
    count: int = 0
    line: Sequence[Move] = ()
    are_cards_trapped: bool = True
    """False where locked piles have no card that always stays. `cards` are then all of theirs."""


def plainest_proof(position: Position, found: Locked | Exhausted) -> Sliced[Proof]:
    """It need not be the proof that the search found."""
    start, generator = pack(position), move_generator(position.rules)
    if isinstance(found, Exhausted) and not generator.has_first_piles_argument:
        return (yield from _of_a_relative(position, found.states))
    if set(generator.successors(start)) == {start}:
        return Proof("no move", position, (yield from _never_home([start])))
    trapped = (
        (yield from _trapped(start, generator, found.piles)) if isinstance(found, Locked) else []
    )
    if found == Locked(1) and (cards := _deadlock(position, trapped)):
        return Proof("deadlock", position, cards)
    if states := all_if_few(start, generator.successors):
        found = Exhausted(states)
    if isinstance(found, Locked):
        held = [card for pile in list(filter(None, position.piles))[: found.piles] for card in pile]
        return Proof("locked piles", position, trapped or held, found.piles, (), bool(trapped))
    if found.to_a_lock:
        return (yield from _locking(position, found.to_a_lock, generator))
    cards = yield from _never_home(found.states)
    # A state leaves out the empty piles, so it may stand for several positions.
    if len(found.states) <= FEW_POSITIONS and (count := (yield from counting_positions(position))):
        return Proof("few positions", position, cards, count)
    return Proof("every line", position, cards)


def _of_a_relative(position: Position, states: list[bytes]) -> Sliced[Proof]:
    """It gives no count of positions, as forced moves leave most of them out."""
    for pile in position.piles if position.redeals_left == 0 else ():
        for lower, king in combinations(pile, 2):
            if king.rank == KING and lower.suit == king.suit:
                return Proof("deadlock", position, [king, lower])
    cards = yield from _never_home(states)
    return Proof("no move" if position.status == "stuck" else "every line", position, cards)


def _deadlock(position: Position, trapped: list[Card]) -> list[Card]:
    """The cards of a deadlock in the first pile. Empty if there is none."""
    if not trapped:
        return []
    upper, *beneath = [c for c in reversed(next(filter(None, position.piles))) if c in trapped]
    lower = [card for card in beneath if card.suit == upper.suit and card.rank < upper.rank]
    higher = [card_of(upper.rank + 1, upper.suit)] if upper.rank < KING else []
    if not lower or not set(higher) <= set(beneath):
        return []
    return [upper, max(lower, key=lambda card: card.rank), *higher]


def _locking(position: Position, line: list[bytes], generator: MoveGenerator) -> Sliced[Proof]:
    trapped = (yield from _trapped(line[-1], generator, 1)) or (
        yield from _trapped(line[-1], generator, 2)
    )
    if 0 < len(trapped) <= FEW_CARDS and len(line) <= FEW_CARDS + 1:
        return Proof("locking lines", position, trapped, line=generator.moves_along(position, line))
    return Proof("locking lines", position)


def _trapped(state: bytes, generator: MoveGenerator, piles: int) -> Sliced[list[Card]]:
    """The cards that never leave the first piles, where a small easier game shows it."""
    easier = FirstPiles(state, piles, generator, Budget(DEFAULT_BUDGET))
    if not easier.is_locked(state):
        return []
    states = all_if_few(generator.first_piles(state, piles), easier.successors)
    return (yield from _in_all(states)) if states else []


def _never_home(states: Sequence[bytes]) -> Sliced[list[Card]]:
    """Of each suit, the lowest card that is in a pile in every state."""
    cards = yield from _in_all(states)
    suits = ([card for card in cards if card.suit == suit] for suit in SUITS)
    return [min(suit, key=lambda card: card.rank) for suit in suits if suit]


def _in_all(states: Iterable[bytes]) -> Sliced[list[Card]]:
    first, *others = states
    common = unflagged(first)
    for state in others:
        common = common.translate(None, common.translate(None, unflagged(state)))
        yield
    return [card_at(code) for code in common]
