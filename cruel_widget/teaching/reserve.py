"""The five rules that win most deals. The notebook how-to-win teaches them."""

from math import inf

from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, as_if_redealt


def kept_piles(position: Position) -> int:
    """How many piles, from the left, keep their exposed card whatever lies to their right."""
    for index, pile in enumerate(position.piles):
        if len(pile) != position.rules.pile_size:
            # Top-first, only full piles lie ahead of this pile's exposed card too.
            return index + (bool(pile) and position.rules.gather == "top-first")
    return len(position.piles)


def is_in_reserve(position: Position, move: Move) -> bool:
    """Whether a card's move uses only kept piles, and so will still be there after a redeal."""
    # Where runs move, a run is kept only as far as it fits one pile of the redeal.
    kept = [pile[-position.rules.pile_size :] for pile in position.piles[: kept_piles(position)]]
    return all(any(card in pile for pile in kept) for card in (move.card, move.onto) if card)


def reserve_player(position: Position, moves: list[Move]) -> Move:
    """Follows the four reserve rules. It looks at no buried card, and tries no move."""
    card_moves = [move for move in moves if move != "redeal"]
    # Rule 1: first make the moves that a redeal might take away.
    at_risk = [move for move in card_moves if not is_in_reserve(position, move)]
    # Rules 2 and 3: then redeal, and spend the reserve only if that would change nothing.
    if not at_risk and "redeal" in moves:
        return REDEAL
    # Rule 4: build before you send a card home, and take the card furthest to the right.
    # The moves come from left to right, and `max` takes the first of equals.
    return max(reversed(at_risk or card_moves), key=lambda move: move.onto is not None)


def preview_player(position: Position, moves: list[Move]) -> Move:
    """Follows all five rules: it takes the move after which a redeal lets the most cards move."""

    def cards_that_could_move(move: Move) -> float:
        after = position.play(move)
        # A second redeal changes nothing, so this counts rightly for a redeal too.
        cards = {each.card for each in as_if_redealt(after).legal_moves() if each.card}
        return inf if after.cards_left == 0 else len(cards)

    counts = {move: cards_that_could_move(move) for move in moves}
    # Rules 1 to 4 settle a tie.
    most = max(counts.values())
    return reserve_player(position, [move for move in moves if counts[move] == most])
