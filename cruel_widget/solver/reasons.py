"""A proof of loss, in a student's words."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from cruel_widget.engine.cards import KING, SUITS, Card, card_of
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import counted, listed
from cruel_widget.solver.budget import DEFAULT_BUDGET, Budget, Sliced
from cruel_widget.solver.first_piles import FirstPiles
from cruel_widget.solver.move_generator import move_generator
from cruel_widget.solver.packed import MoveGenerator, card_at, pack, unflagged
from cruel_widget.solver.reach import FEW_POSITIONS, all_if_few, counting_positions
from cruel_widget.solver.search import Exhausted, Locked

_FEW = 6


class Reason(NamedTuple):
    """Why a position is lost, and the cards that this concerns."""

    text: str
    cards: list[Card]


def explaining(position: Position, proof: Locked | Exhausted) -> Sliced[Reason]:
    """The plainest true reason, which need not be the proof that the search found."""
    start, generator = pack(position), move_generator(position.rules)
    if isinstance(proof, Exhausted) and not generator.has_first_piles_argument:
        return (yield from _of_a_relative(position, proof.states))
    if set(generator.successors(start)) == {start}:
        cards = yield from _never_home([start])
        return Reason("No card can move, and a redeal exposes no other card.", cards)
    trapped = (
        (yield from _trapped(start, generator, proof.piles)) if isinstance(proof, Locked) else []
    )
    if proof == Locked(1) and (found := _deadlock(position, trapped)):
        return found
    if states := all_if_few(start, generator.successors):
        proof = Exhausted(states)
    if isinstance(proof, Locked):
        return _locked(position, proof.piles, trapped)
    if proof.to_a_lock:
        return (yield from _locking(position, proof.to_a_lock, generator))
    cards = yield from _never_home(proof.states)
    # A state leaves out the empty piles, so it may stand for several positions.
    if len(proof.states) <= FEW_POSITIONS and (count := (yield from counting_positions(position))):
        few = f"Only {counted(count, 'position')} can be reached"
        return Reason(f"{few}, and in none of them does {_goal(cards)}.", cards)
    return Reason(f"Every line halts or circles, and in none does {_goal(cards)}.", cards)


def _of_a_relative(position: Position, states: list[bytes]) -> Sliced[Reason]:
    """This reason gives no count of positions, as forced moves leave most of them out."""
    if position.redeals_left == 0 and (found := _king_in_the_way(position)):
        return found
    cards = yield from _never_home(states)
    if position.status == "stuck":
        return Reason(f"No card can move{_nor_a_redeal(position, 'change that')}.", cards)
    left = position.redeals_left
    redeals = f"Even with {counted(left, 'redeal')}, every" if left else "Every"
    return Reason(f"{redeals} line halts or circles, and in none does {_goal(cards)}.", cards)


def _nor_a_redeal(position: Position, deed: str) -> str:
    return "" if position.rules.redeals == 0 else f", and no redeal can {deed}"


def _goal(cards: list[Card]) -> str:
    # Each suit may get home somewhere, though never all of them in one line.
    return f"{listed(cards, 'or')} reach its foundation" if cards else "every card get home"


def _king_in_the_way(position: Position) -> Reason | None:
    for number, pile in enumerate(position.piles, 1):
        for lower, king in combinations(pile, 2):
            if king.rank == KING and lower.suit == king.suit:
                text = (
                    f"{king.label} covers {lower.label} in pile {number}. The king can leave "
                    f"only for its foundation, after {lower.label}"
                    f"{_nor_a_redeal(position, 'part them')}."
                )
                return Reason(text, [king, lower])
    return None


def _deadlock(position: Position, trapped: list[Card]) -> Reason | None:
    """A card that stays in the first pile for ever, above a lower card of its suit."""
    number, pile = next((n, pile) for n, pile in enumerate(position.piles, 1) if pile)
    if not trapped:
        return None
    upper, *beneath = [card for card in reversed(pile) if card in trapped]
    lower = [card for card in beneath if card.suit == upper.suit and card.rank < upper.rank]
    if not lower:
        return None
    awaited = max(lower, key=lambda card: card.rank)
    if upper.rank == KING:
        is_queen = awaited.rank == KING - 1
        why = (
            "The king must wait for the queen, nothing else can be built on it,"
            if is_queen
            else f"The king can leave only for its foundation, after {awaited.label},"
        )
        cards = [upper, awaited]
    elif (higher := card_of(upper.rank + 1, upper.suit)) in beneath:
        why = f"It can leave only onto {higher.label}, or for its foundation after {awaited.label},"
        cards = [upper, awaited, higher]
    else:
        return None
    where = f"{upper.label} covers {listed(cards[1:])} in pile {number}"
    return Reason(f"{where}. {why} and no redeal parts them.", cards)


def _locked(position: Position, count: int, trapped: list[Card]) -> Reason:
    # Not by their numbers: a redeal closes up the empty piles.
    which = "pile that holds" if count == 1 else f"{count} piles that hold"
    text = f"The first {which} cards can never be cleared, even with every other card free to help."
    if 0 < len(trapped) <= _FEW:
        text += f" No line gets {listed(trapped, 'or')} out."
    followed = [card for pile in list(filter(None, position.piles))[:count] for card in pile]
    return Reason(text, trapped or followed)


def _locking(position: Position, line: list[bytes], generator: MoveGenerator) -> Sliced[Reason]:
    text = "Every line halts, circles, or locks the first piles so that they can never be cleared."
    trapped = (yield from _trapped(line[-1], generator, 1)) or (
        yield from _trapped(line[-1], generator, 2)
    )
    if 0 < len(trapped) <= _FEW and len(line) <= _FEW + 1:
        moves = " ".join(generator.moves_along(position, line))
        return Reason(f"{text} For example, {moves} traps {listed(trapped)}.", trapped)
    return Reason(text, [])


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
