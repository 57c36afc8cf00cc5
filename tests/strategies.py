"""Hypothesis strategies."""

from hypothesis import strategies as st

from cruel_widget import Game, Position, Rules

rule_sets = st.builds(
    Rules,
    gather=st.sampled_from(["top-first", "bottom-first"]),
    redeal=st.sampled_from(["any-time", "when-stuck"]),
)
any_rules = st.builds(
    Rules,
    gather=st.sampled_from(["top-first", "bottom-first", "shuffled"]),
    redeal=st.sampled_from(["any-time", "when-stuck"]),
    redeals=st.sampled_from([None, 0, 1, 2]),
    build=st.sampled_from(["in-suit", "any-suit"]),
    lift=st.sampled_from(["one-card", "runs"]),
    layout=st.sampled_from(["cruel", "la-belle-lucie", "bakers-dozen"]),
)
deals = st.builds(Position.deal, st.integers(1, 10**20 - 1), rule_sets)


@st.composite
def scattered(draw, rules=rule_sets):
    """Any valid position, also one that play cannot reach."""
    rules = Rules.parse(draw(rules))
    home = st.integers(rules.lowest_rank - 1, 13)
    cards = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"[draw(home) :]]
    piles = [[] for _ in range(rules.pile_count)]
    for card in draw(st.permutations(cards)):
        piles[draw(st.integers(0, rules.pile_count - 1))].append(card)
    left = rules.redeals and draw(st.integers(0, rules.redeals))
    return Position(piles, rules, redeals_left=left)


positions = deals | scattered()


@st.composite
def games(draw):
    """Any tree, with comments, promoted and deleted lines, and the cursor anywhere."""
    numbered = st.builds(Game, deal=st.integers(1, 10**20 - 1), rules=rule_sets)
    game = draw(numbered | st.builds(Game, scattered(any_rules)))
    actions = ["play"] * 5 + ["undo", "undo", "redo", "restart", "promote", "delete", "comment"]
    for action in draw(st.lists(st.sampled_from(actions), min_size=5, max_size=40)):
        if action == "comment":
            game.comment = draw(st.text())
        elif action == "play":
            game.play(draw(st.sampled_from(game.position.legal_moves() or [[]])))
        elif game.move_count or action != "delete":
            getattr(game, action)()
    return game
