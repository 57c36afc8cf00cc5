"""Why a move loses, as small records of facts. `words.py` words them."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Literal, NamedTuple

from cruel_widget.engine.cards import KING, Card, card_of
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, as_if_redealt, steps
from cruel_widget.engine.rules import Rules
from cruel_widget.explaining.purpose import NEAR, exposed_in, has_places, place_of
from cruel_widget.solver.budget import Sliced
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.known_rules import has_cruels_moves
from cruel_widget.solver.never_exposed import never_exposed
from cruel_widget.solver.reach import DeadEnd, dead_end
from cruel_widget.solver.way_to_a_card import way_to_a_card
from cruel_widget.teaching.reserve import is_in_reserve, preview_player, reserve_player

Cause = Literal["dead end", "trap"]
Habit = Literal["at risk first", "redeal first", "build first", "from the right", "look first"]

_FIRST_PILES = 4
_MOVES_FOR_A_DIFFICULTY = 5
"""Each thing more to check in a trap is as much work as so many moves of a dead end."""
_POSITIONS_IN_SIGHT = 50
"""A dead end of more positions than this is never easier than the easiest trap."""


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
        return way[-1:] == [REDEAL] and REDEAL not in way[:-1] and len(way) <= NEAR


class Damage(NamedTuple):
    """What a losing move does to a `Chance`, as it can be seen on the table."""

    kind: Literal["hides", "sends home", "shifts", "too soon", "lands on its pile"]
    card: Card
    """The chance's own card, or another that its line uses."""
    shift: int = 0
    moves_first: int = 0
    """How many of the line's moves come before the redeal that exposes the card."""


class Advice(NamedTuple):
    """A rule, and a win that starts with its move."""

    habit: Habit
    win: list[Move]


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
    is_touched: bool
    """Whether the losing move changed their pile, or the cards ahead of them."""

    def is_beneath(self, card: Card) -> bool:
        """Whether the card lies in the same pile as `upper`, and lower."""
        return any(card in p[: p.index(self.upper)] for p in self.position.piles if self.upper in p)

    @property
    def difficulty(self) -> int:
        """How hard the trap is to check by eye. It is 0 if the move and one pile show it all."""
        home = 3 if self.awaited is None else not self.is_beneath(self.awaited)
        onto = self.higher is not None and not self.is_beneath(self.higher)
        return home + onto + (not self.is_at_the_front) + (not self.is_touched)


class Loss(NamedTuple):
    """Why a move from `position` throws the win away. It has a dead end or a trap, or neither."""

    position: Position
    move: Move
    dead_end: DeadEnd | None
    trap: Trap | None
    chance: Chance | None
    """What a better line does with a card that can never be exposed after the move."""
    damage: Damage | None
    better: list[Move]
    """Moves that keep the win: the chance's, or else a whole win."""

    @property
    def cause(self) -> Cause | None:
        return "trap" if self.trap else "dead end" if self.dead_end else None


def loss_of(
    position: Position, move: Move, win: list[Move], budget: int, *, is_advised: bool
) -> Sliced[Loss]:
    """The move is proved to lose. If `win` `is_advised`, the better line starts as that does."""
    after = position.play(move)
    buried = yield from never_exposed(after, budget)
    trap = min(_traps(position, after, buried), key=lambda each: each.difficulty, default=None)
    is_plain = trap and not trap.difficulty
    end = yield from dead_end(after, min(budget, _POSITIONS_IN_SIGHT) if is_plain else budget)
    # Where both hold, the one that is easier to check on the cards is given.
    if trap and end:
        length = 2 * NEAR if end.card_moves is None else end.card_moves
        trap = None if length <= NEAR + _MOVES_FOR_A_DIFFICULTY * trap.difficulty else trap
    chance = damage = None
    if buried:
        cards, first = {trap.lower} if trap else buried, win[:1] if is_advised else []
        chance = yield from chance_for(position, cards, win, budget, first)
        damage = next(_damages(position, move, chance), None)
    # A trap is no reason for a move that cannot be said to have made it.
    if trap and end and not (trap.is_touched or damage):
        trap = None
    return Loss(
        position, move, None if trap else end, trap, chance, damage, chance.line if chance else win
    )


def chance_for(
    position: Position, cards: set[Card], win: list[Move], budget: int, first: Sequence[Move] = ()
) -> Sliced[Chance]:
    """The nearest chance to move one of the cards, after the `first` moves of the win."""
    line = list(first)
    if not (line and line[-1].card in cards):
        line += yield from way_to_a_card(position.play(line), cards, win[len(line) :], budget)
    card = Card(line[-1][:2])
    positions = [position, *(after for _, after in steps(position, line[:-1]))]
    count = max((n for n, p in enumerate(positions, 1) if card not in exposed_in(p)), default=0)
    # Where runs move, a card can move without being exposed.
    return Chance(card, line, 0 if count == len(line) else count)


def _traps(before: Position, position: Position, buried: set[Card]) -> Iterator[Trap]:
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
                is_touched = pile not in before.piles or _shift_of(lower, before, position) != 0
                awaited = next(iter(nearest), None)
                yield Trap(position, lower, upper, higher, awaited, is_in_front, is_touched)


def _damages(position: Position, move: Move, chance: Chance) -> Iterator[Damage]:
    """The plainest first: to the chance's own card, and then to those that its line misses."""
    after, (card, line, exposing) = position.play(move), chance
    hidden = exposed_in(position) - exposed_in(after) - {move.card}
    way, missed = _missed(after, move, line)
    # A card that the line misses after a redeal of its own was not lost by being covered now.
    for each in [card] if way else [card, *missed]:
        if each in hidden:
            yield Damage("hides", each)
    if chance.needs_one_redeal:
        yield from _spoilt(position, move, card, line[:exposing])
    for each in missed:
        if after.pile_of(each) is None:
            yield Damage("sends home", each)
        elif way:
            yield from _spoilt(position, move, each, way)
    if exposing and line[exposing - 1] == REDEAL:
        yield from _spoilt(position, move, card, line[:exposing])
    if move.onto and after.pile_of(move.onto) == after.pile_of(card):
        yield Damage("lands on its pile", card)


def _spoilt(position: Position, move: Move, card: Card, way: list[Move]) -> Iterator[Damage]:
    """The way ends in a redeal. If that exposes the card, and one after the move does not: why."""
    after = position.play(move)
    lacking = exposed_in(position.play(way)) - exposed_in(as_if_redealt(after)) - {move.card}
    if card in lacking and move == REDEAL:
        yield Damage("too soon", card, 0, len(way) - 1)
    elif card in lacking and (shift := _shift_of(card, position, after)):
        yield Damage("shifts", card, shift, len(way) - 1)


def _missed(after: Position, move: Move, line: list[Move]) -> tuple[list[Move], list[Card]]:
    """Replay a better line after the losing move, and find the cards that it then lacks.

    Once a card is missed, the replay stops at the next redeal. It gives the line up to the last
    redeal that was played, which is empty if none was, and the missed cards.
    """
    way: list[Move] = []
    missed: list[Card] = []
    for count, step in enumerate(line, 1):
        if step == REDEAL and missed:
            break
        way = line[:count] if step == REDEAL else way
        if step in after.legal_moves():
            after = after.play(step)
        elif step != move:
            missed += [c for c in (step.card, step.onto) if c and c not in exposed_in(after)]
    return way, missed


def _shift_of(card: Card, before: Position, after: Position) -> int:
    return place_of(after, card) - place_of(before, card) if has_places(before) else 0


def advice_for(position: Position, move: Move, cache: SolverCache) -> Sliced[Advice | None]:
    """The rule whose own move differs, and is proved to keep the win. Rules 1 to 4 come first."""
    for player in (reserve_player, preview_player) if position.rules == Rules() else ():
        own = player(position, position.legal_moves())
        if own != move and (yield from cache.judging(position, own)) == "winnable":
            habit = (
                _reserve_habit(position, move, own) if player is reserve_player else "look first"
            )
            return Advice(habit, [own, *(yield from cache.planning(position.play(own))).moves])
    return None


def _reserve_habit(position: Position, move: Move, own: Move) -> Habit:
    if own == REDEAL:
        return "redeal first"
    if move == REDEAL or is_in_reserve(position, move) != is_in_reserve(position, own):
        return "at risk first"
    return "build first" if own.onto and not move.onto else "from the right"
