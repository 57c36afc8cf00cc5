"""Hypothesis strategies."""

from hypothesis import strategies as st

from cruel_widget import Game, Position, Rules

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


@st.composite
def games(draw):
    """Any tree, with comments, promoted and deleted lines, and the cursor anywhere."""
    numbered = st.builds(Game, deal=st.integers(1, 10**20 - 1), rules=rule_sets)
    game = draw(numbered | st.builds(Game, scattered()))
    actions = ["play"] * 5 + ["undo", "undo", "redo", "restart", "promote", "delete", "comment"]
    for action in draw(st.lists(st.sampled_from(actions), min_size=5, max_size=40)):
        if action == "comment":
            game.comment = draw(st.text())
        elif action == "play":
            game.play(draw(st.sampled_from(game.position.legal_moves() or [[]])))
        elif game.move_count or action != "delete":
            getattr(game, action)()
    return game
