"""Hypothesis strategies."""

from hypothesis import strategies as st

from cruel_widget import Position, Rules

rule_sets = st.builds(
    Rules,
    gather=st.sampled_from(["top-first", "bottom-first"]),
    redeal=st.sampled_from(["any-time", "when-stuck"]),
)
deals = st.builds(Position.deal, st.integers(1, 10**20 - 1), rule_sets)


@st.composite
def scattered(draw, rules=rule_sets):
    """Any valid position, also one that play cannot reach."""
    cards = [rank + suit for suit in "CDHS" for rank in "23456789TJQK"[draw(st.integers(0, 12)) :]]
    piles = [[] for _ in range(12)]
    for card in draw(st.permutations(cards)):
        piles[draw(st.integers(0, 11))].append(card)
    return Position(piles, draw(rules))


positions = deals | scattered()
