"""Numbered deals. A number gives the same cards as in PySolFC, and must do so for ever."""

import random
from collections.abc import Iterator
from numbers import Integral

from cruel_widget.engine.cards import ACE, RANKS, Card, Pile
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.rules import Rules

LAST_DEAL = 10**20 - 1
_FIRST_LONG_DEAL = 32_000


def deal_number(value: object) -> int:
    """Check a deal number, given as an integer or as its digits."""
    number = value
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 100:
        number = int(value)
    if isinstance(number, bool) or not isinstance(number, Integral):
        raise CruelError(f"{value!r} is not a deal number: give a whole number, such as 617")
    if not 1 <= int(number) <= LAST_DEAL:
        raise CruelError("there is no such deal: deal numbers start at 1 and have up to 20 digits")
    return int(number)


def random_deal_number() -> int:
    """A number short enough to read out. It leaves the user's seeded `random` alone."""
    return random.SystemRandom().randrange(1, _FIRST_LONG_DEAL)


def dealt_piles(number: int, rules: Rules) -> tuple[Pile, ...]:
    """Deal one card to each pile in turn. The first round lies deepest."""
    cards = [card for card in reversed(_shuffled_deck(number)) if card.rank != ACE]
    return tuple(tuple(cards[pile :: rules.pile_count]) for pile in range(rules.pile_count))


def _shuffled_deck(number: int) -> list[Card]:
    if number < _FIRST_LONG_DEAL:
        deck = [Card(rank + suit) for rank in RANKS for suit in "CDHS"]
        swaps = _congruential_swaps(number)
    else:
        deck = [Card(rank + suit) for suit in "CSHD" for rank in RANKS]
        swaps = _twister_swaps(number)
    for i, j in swaps:
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def _congruential_swaps(state: int) -> Iterator[tuple[int, int]]:
    for i in range(51, 0, -1):
        state = (214013 * state + 2531011) % 2**31
        yield i, (state >> 16) % (i + 1)


def _twister_swaps(seed: int) -> Iterator[tuple[int, int]]:
    # random() is the one method whose sequence Python keeps from version to version.
    draw = random.Random(seed).random
    for i in range(51, 0, -1):
        yield i, int(draw() * (i + 1))
