"""Numbered deals. A number gives the same cards as in PySolFC, and must do so for ever."""

import random
import re
from collections.abc import Iterator

from cruel_widget.engine.cards import KING, RANKS, Card, Pile
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import plain
from cruel_widget.engine.whole_numbers import is_whole

LAST_DEAL = 10**20 - 1
_FIRST_LONG_DEAL = 32_000
WRITTEN_DEAL = r"(?:# *)?(?:[mM][sS] *)?(?:\d{1,3}(?:[, ]\d{3}){1,6}|\d{1,99})"
"""People write `31,999`, and PySolFC writes `# 00617` and `ms617`."""


def deal_number(value: object) -> int:
    """Check a deal number, given as an integer or as people and PySolFC write one."""
    number = value
    text = plain(value).strip() if isinstance(value, str) and len(value) < 100 else ""
    if written := re.fullmatch(rf"(?:(?:deal|game) *)?({WRITTEN_DEAL})", text, re.I):
        number = int(re.sub(r"\D", "", written[1]))
        if "ms" in text.lower() and number >= _FIRST_LONG_DEAL:
            raise CruelError(
                f"{value!r} is no deal here: from {_FIRST_LONG_DEAL:,} up, a number with ms has "
                "other cards than the bare number, and only the bare ones are dealt"
            )
    if not is_whole(number):
        raise CruelError(f"{value!r} is not a deal number: give a whole number, such as 617")
    if not is_whole(number, 1, LAST_DEAL):
        raise CruelError("there is no such deal: deal numbers start at 1 and have up to 20 digits")
    return int(number)


def random_deal_number() -> int:
    """A number short enough to read out. It leaves the user's seeded `random` alone."""
    return random.SystemRandom().randrange(1, _FIRST_LONG_DEAL)


def dealt_piles(number: int, rules: Rules) -> tuple[Pile, ...]:
    """Deal one card to each pile in turn. The first round lies deepest."""
    deck = _shuffled_deck(number)
    if rules.layout == "bakers-dozen":
        return tuple(map(_with_kings_sunk, _in_rounds(deck, rules.pile_count)))
    cards = [card for card in reversed(deck) if card.rank >= rules.lowest_rank]
    if rules.layout == "la-belle-lucie":
        return (*_in_rounds(cards[:-1], rules.pile_count - 1), (cards[-1],))
    return _in_rounds(cards, rules.pile_count)


def _in_rounds(cards: list[Card], piles: int) -> tuple[Pile, ...]:
    return tuple(tuple(cards[pile::piles]) for pile in range(piles))


def _with_kings_sunk(pile: Pile) -> Pile:
    """Deepest king first, each swaps with the deepest card of another rank beneath it."""
    cards, sunk = list(pile), 0
    for height, card in enumerate(pile):
        if card.rank == KING:
            cards[sunk], cards[height] = card, cards[sunk]
            sunk += 1
    return tuple(cards)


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
