"""Small random positions. A seed gives the same one on every machine."""

from random import Random

from cruel_widget.engine.cards import KING, SUITS, Card, card_of
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.seeds import pick
from cruel_widget.engine.whole_numbers import is_whole

_CARDS_A_PILE = 3


def endgame_piles(count: int, rng: Random, rules: Rules) -> list[list[Card]]:
    """The last `count` cards of a game, in uneven piles."""
    most = len(SUITS) * (KING + 1 - rules.lowest_rank)
    if not is_whole(count, 1, most):
        raise CruelError(f"an endgame has from 1 to {most} cards, not {count!r}")
    next_rank, cards = dict.fromkeys(SUITS, KING), []
    for _ in range(count):
        suit = pick(rng, [suit for suit in SUITS if next_rank[suit] >= rules.lowest_rank])
        cards.append(card_of(next_rank[suit], suit))
        next_rank[suit] -= 1
    cards.sort(key=lambda _: rng.random())
    piles = [[card] for card in cards[: min(rules.pile_count, -(-int(count) // _CARDS_A_PILE))]]
    for card in cards[len(piles) :]:
        pick(rng, piles).append(card)
    return piles
