"""The lessons' players. Students read this file."""

import random

from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.teaching.reserve import is_in_reserve, preview_player, reserve_player

__all__ = [
    "greedy_player",
    "is_in_reserve",
    "look_ahead_player",
    "preview_player",
    "random_player",
    "reserve_player",
]


def random_player(position: Position, moves: list[Move]) -> Move:
    """Any move."""
    return random.choice(moves)


def greedy_player(position: Position, moves: list[Move]) -> Move:
    """A foundation move if there is one, or else a build. It redeals only when it is stuck."""
    return min(moves, key=lambda move: (move == "redeal", move.onto is not None))


def look_ahead_player(position: Position, moves: list[Move]) -> Move:
    """Makes the move after which a redeal would be best, and redeals if every move spoils it."""

    def redeal_score(position: Position) -> int:
        # A redeal exposes every fourth card of the packet.
        packet = [card for pile in position.piles for card in reversed(pile)]
        exposed = {(card.rank, card.suit) for card in packet[::4]}
        home = position.foundations
        can_go_home = sum(rank == home[suit] + 1 for rank, suit in exposed)
        can_build = sum((rank + 1, suit) in exposed for rank, suit in exposed)
        return 2 * can_go_home + can_build

    scores = {move: redeal_score(position.play(move)) for move in moves if move != "redeal"}
    if "redeal" in moves and all(score < redeal_score(position) for score in scores.values()):
        return Move("redeal")
    return max(scores, key=lambda move: scores[move])
