"""Small random positions. A seed gives the same one on every machine."""

from numbers import Integral
from random import Random

from cruel_widget.engine.cards import KING, SUITS, Card, card_of
from cruel_widget.engine.chance import pick
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.rules import Rules

_CARDS_A_PILE = 3


def endgame_piles(count: int, chance: Random, rules: Rules) -> list[list[Card]]:
    """The last `count` cards of a game, in uneven piles."""
    most = len(SUITS) * (KING + 1 - rules.lowest_rank)
    if isinstance(count, bool) or not isinstance(count, Integral) or not 1 <= count <= most:
        raise CruelError(f"an endgame has from 1 to {most} cards, not {count!r}")
    next_rank, cards = dict.fromkeys(SUITS, KING), []
    for _ in range(count):
        suit = pick(chance, [suit for suit in SUITS if next_rank[suit] >= rules.lowest_rank])
        cards.append(card_of(next_rank[suit], suit))
        next_rank[suit] -= 1
    cards.sort(key=lambda _: chance.random())
    piles = [[card] for card in cards[: min(rules.pile_count, -(-count // _CARDS_A_PILE))]]
    for card in cards[len(piles) :]:
        pick(chance, piles).append(card)
    return piles
