"""What a move is for, or why it loses, as small records of facts. `words.py` words them."""

from collections.abc import Iterator
from itertools import chain, pairwise, takewhile
from typing import Literal, NamedTuple

from cruel_widget.engine.cards import KING, Card, card_of
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, as_if_redealt, steps
from cruel_widget.engine.redeal import gather
from cruel_widget.engine.rules import Rules
from cruel_widget.solver.budget import Sliced
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.known_rules import has_cruels_moves
from cruel_widget.solver.never_exposed import never_exposed
from cruel_widget.solver.reach import DeadEnd, dead_end
from cruel_widget.solver.way_to_a_card import way_to_a_card
from cruel_widget.teaching.explanation import why_inexplicable
from cruel_widget.teaching.reserve import is_in_reserve, reserve_player

Cause = Literal["dead end", "trap"]
Habit = Literal["at risk first", "redeal first", "build first", "from the right"]

_NEAR = 3
"""A student can see this many moves ahead."""
_FIRST_PILES = 4


class Purpose(NamedTuple):
    """The card that a move is for, and what the move does to it."""

    kind: Literal["uncovers", "shifts", "keeps", "exposes"]
    card: Card
    use: Move | None = None
    """The first move that then moves the card, or builds on it."""
    is_later: bool = False
    """Whether other moves come before that one."""
    shift: int = 0
    """How many more cards the move puts ahead of it."""
    moves_first: int = 0
    """How many more moves come before the redeal that exposes it."""


class Chance(NamedTuple):
    """A line that keeps the win, and ends by moving a card."""

    card: Card
    line: list[Move]
    exposing: int
    """After so many of its moves the card is exposed, and stays so."""

    @property
    def needs_one_redeal(self) -> bool:
        """Whether the line's first redeal comes soon, and exposes the card."""
        way = self.line[: self.exposing]
        return way[-1:] == [REDEAL] and REDEAL not in way[:-1] and len(way) <= _NEAR


class Damage(NamedTuple):
    """What a losing move does to a `Chance`, as it can be seen on the table."""

    kind: Literal["hides", "shifts", "too soon", "lands on its pile"]
    card: Card
    """The chance's own card, or another that its line uses."""
    shift: int = 0


class Trap(NamedTuple):
    """`lower` can never be exposed, so `upper`, which lies on it, can never leave."""

    position: Position
    lower: Card
    upper: Card
    higher: Card | None
    """The only card that `upper` could go on. None for a king."""
    awaited: Card | None
    """A lower card of that suit that is never exposed, and so keeps it from its foundation."""
    is_at_the_front: bool
    """Whether both are among the first pile's top four cards, which a redeal keeps together."""

    def is_beneath(self, card: Card) -> bool:
        """Whether the card lies in the same pile as `upper`, and lower."""
        return any(card in p[: p.index(self.upper)] for p in self.position.piles if self.upper in p)

    @property
    def difficulty(self) -> int:
        """How hard the trap is to check by eye. It is 0 if this one pile shows all of it."""
        home = 3 if self.awaited is None else not self.is_beneath(self.awaited)
        onto = self.higher is not None and not self.is_beneath(self.higher)
        return home + onto + (not self.is_at_the_front)


class Loss(NamedTuple):
    """Why a move from `position` throws the win away. It has a dead end or a trap, or neither."""

    position: Position
    move: Move
    dead_end: DeadEnd | None
    trap: Trap | None
    chance: Chance | None
    """What a better line does with a card that can never be exposed after the move."""
    damage: Damage | None

    @property
    def cause(self) -> Cause | None:
        return "trap" if self.trap else "dead end" if self.dead_end else None


def has_places(position: Position) -> bool:
    """Whether an ordered redeal is left, so that a card's place tells its fate."""
    return not why_inexplicable(position.rules) and position.redeals_left != 0


def place_of(position: Position, card: Card) -> int:
    """The card's index in the packet."""
    return gather(position.piles, position.rules).index(card)


def exposed_in(position: Position) -> set[Card]:
    """The cards that have nothing on them."""
    return {pile[-1] for pile in position.piles if pile}


# A move that loses


def loss_of(position: Position, move: Move, win: list[Move], budget: int) -> Sliced[Loss]:
    """`win` wins from the position, and the move is proved to lose."""
    after = position.play(move)
    buried = yield from never_exposed(after, budget)
    trap = min(_traps(after, buried), key=lambda each: each.difficulty, default=None)
    end = yield from dead_end(after, min(budget, 50) if trap and not trap.difficulty else budget)
    # Where both hold, the one that is easier to check on the cards is given.
    if trap and end:
        length = 2 * _NEAR if end.card_moves is None else end.card_moves
        trap = None if length <= _NEAR + 5 * trap.difficulty else trap
    end = None if trap else end
    if not buried:
        return Loss(position, move, end, trap, None, None)
    chance = yield from chance_for(position, {trap.lower} if trap else buried, win, budget)
    return Loss(position, move, end, trap, chance, _damage(position, move, chance))


def chance_for(
    position: Position, cards: set[Card], win: list[Move], budget: int
) -> Sliced[Chance]:
    """The nearest chance to move one of the cards."""
    line = yield from way_to_a_card(position, cards, win, budget)
    card = Card(line[-1][:2])
    positions = [position, *(after for _, after in steps(position, line[:-1]))]
    count = max((n for n, p in enumerate(positions, 1) if card not in exposed_in(p)), default=0)
    # Where runs move, a card can move without being exposed.
    return Chance(card, line, 0 if count == len(line) else count)


def _traps(position: Position, buried: set[Card]) -> Iterator[Trap]:
    """From the left, and from the top of each pile."""
    rules, piles = position.rules, list(filter(None, position.piles))
    keeps_four = (rules.gather, rules.redeal, rules.pile_size) == ("top-first", "any-time", 4)
    for pile in piles[:_FIRST_PILES] if has_cruels_moves(rules) else ():
        for depth, (upper, lower) in enumerate(pairwise(reversed(pile)), 1):
            if lower in buried:
                higher = card_of(upper.rank + 1, upper.suit) if upper.rank < KING else None
                below = [c for c in buried if c.suit == upper.suit and c.rank < upper.rank]
                nearest = [c for c in [lower, *pile[::-1], *chain(*piles)] if c in below]
                is_in_front = keeps_four and pile is piles[0] and depth < 4
                yield Trap(position, lower, upper, higher, next(iter(nearest), None), is_in_front)


def _damage(position: Position, move: Move, chance: Chance) -> Damage | None:
    after, (card, line, exposing) = position.play(move), chance
    hidden = exposed_in(position) - exposed_in(after) - {move.card}
    helpers = _used(_before_a_redeal(line)) if exposing <= _NEAR else []
    for each in (card, *helpers):
        if each and each in hidden:
            return Damage("hides", each)
    if move == REDEAL:
        return Damage("too soon", card) if chance.needs_one_redeal else None
    redealt_for = [card] if chance.needs_one_redeal else []
    redealt_for += cards_redealt_for(position, line[:2], None) if line[0] == REDEAL else []
    for each in redealt_for if has_places(position) else ():
        shift = place_of(after, each) - place_of(position, each)
        # Where a redeal must wait, it might expose the card if only it could be made.
        if shift and each not in exposed_in(as_if_redealt(after)):
            return Damage("shifts", each, shift)
    is_on_its_pile = move.onto and after.pile_of(move.onto) == after.pile_of(card)
    return Damage("lands on its pile", card) if is_on_its_pile else None


def broken_habit(position: Position, move: Move, cache: SolverCache) -> Sliced[Habit | None]:
    """The reserve rule that the move breaks, if the rules' own move is proved to keep the win."""
    if position.rules != Rules():
        return None
    own = reserve_player(position, position.legal_moves())
    if own == move or (yield from cache.judging(position, own)) != "winnable":
        return None
    if own == REDEAL:
        return "redeal first"
    if move == REDEAL or is_in_reserve(position, move) != is_in_reserve(position, own):
        return "at risk first"
    return "build first" if own.onto and not move.onto else "from the right"


# A move that keeps the win


def purpose_of(position: Position, line: list[Move], goal: Card | None = None) -> Purpose | None:
    """The purpose of the line's first move. A `goal` is a card that is wanted for its own sake."""
    if line[0] == REDEAL:
        return _of_a_redeal(position, line, goal)
    after, soon = position.play(line[0]), _before_a_redeal(line[1:])
    uncovered = None
    for card in exposed_in(after) - exposed_in(position):
        if card == goal or card in _used(soon):
            uncovered = _with_its_use("uncovers", card, soon)
    if uncovered and not goal and any(move.card == uncovered.card for move in soon):
        return uncovered
    return _shift(position, line, goal) or uncovered or _wait(position, line, goal)


def cards_redealt_for(position: Position, line: list[Move], goal: Card | None) -> list[Card]:
    """The cards that the line's next redeal uncovers, and that are then used, in that order."""
    if REDEAL not in line:
        return []
    cut = line.index(REDEAL)
    before = position.play(line[:cut])
    uncovered = exposed_in(before.redeal()) - exposed_in(before)
    used = [*_used(_before_a_redeal(line[cut + 1 :])), goal]
    return [card for card in dict.fromkeys(used) if card and card in uncovered]


def _of_a_redeal(position: Position, line: list[Move], goal: Card | None) -> Purpose | None:
    for card in cards_redealt_for(position, line, goal):
        return _with_its_use("exposes", card, _before_a_redeal(line[1:]))
    # A card may also stay exposed through further redeals, until it is used.
    waiting = exposed_in(position.redeal()) - exposed_in(position)
    for count, (move, after) in enumerate(steps(position, line), 1):
        for card in (each for each in (move.card, move.onto) if each in waiting):
            return _with_its_use("exposes", card, line[1:count])
        waiting &= exposed_in(after)
    return None


def _shift(position: Position, line: list[Move], goal: Card | None) -> Purpose | None:
    soon = _before_a_redeal(line)
    if not has_places(position) or len(soon) == len(line):
        return None
    exposed_anyway = exposed_in(as_if_redealt(position))
    stages = position, position.play(line[0]), position.play(soon)
    for card in cards_redealt_for(position, line, goal):
        now, shifted, last = (place_of(each, card) for each in stages)
        is_towards = now < shifted <= last or last <= shifted < now
        if is_towards and card not in exposed_anyway and (shifted == last or len(soon) <= _NEAR):
            is_enough = card in exposed_in(as_if_redealt(stages[1]))
            return Purpose(
                "shifts", card, shift=shifted - now, moves_first=0 if is_enough else len(soon) - 1
            )
    return None


def _wait(position: Position, line: list[Move], goal: Card | None) -> Purpose | None:
    """A last move before a redeal, which leaves the redeal's card where it is."""
    is_last = line[1:2] == [REDEAL] and has_places(position)
    for card in cards_redealt_for(position, line, goal) if is_last else ():
        if place_of(position, card) == place_of(position.play(line[0]), card):
            return Purpose("keeps", card)
    return None


def _with_its_use(kind: Literal["uncovers", "exposes"], card: Card, moves: list[Move]) -> Purpose:
    use = next((move for move in moves if card in (move.card, move.onto)), None)
    return Purpose(kind, card, use, is_later=use is not None and use != moves[0])


def _before_a_redeal(line: list[Move]) -> list[Move]:
    return list(takewhile(lambda move: move != REDEAL, line))


def _used(moves: list[Move]) -> list[Card | None]:
    """The cards that move, and then those that are built on."""
    return [*(move.card for move in moves), *(move.onto for move in moves)]
