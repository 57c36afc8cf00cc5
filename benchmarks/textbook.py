"""The baseline for the solver: depth-first search on tuples, foundation moves first."""

from collections.abc import Iterator

from cruel_widget import Position

Piles = tuple[tuple[int, ...], ...]


def textbook_verdict(position: Position, budget: int) -> str:
    """For the default rules. A card is 16 * suit + rank."""
    start = tuple(
        tuple(16 * "CDHS".index(card.suit) + card.rank for card in pile) for pile in position.piles
    )
    seen, stack = {start}, [_successors(start)]
    while stack:
        after = next((piles for piles in stack[-1] if piles not in seen), None)
        if after is None:
            stack.pop()
        elif not any(after):
            return "winnable"
        elif len(seen) >= budget:
            return "unknown"
        else:
            seen.add(after)
            stack.append(_successors(after))
    return "lost"


def _successors(piles: Piles) -> Iterator[Piles]:
    packet = [card for pile in piles for card in reversed(pile)]
    tops = {pile[-1]: index for index, pile in enumerate(piles) if pile}
    for card, index in tops.items():
        if card - 1 not in packet:
            yield (*piles[:index], piles[index][:-1], *piles[index + 1 :])
    for card, index in tops.items():
        if card + 1 in tops:
            after = list(piles)
            after[index] = piles[index][:-1]
            after[tops[card + 1]] += (card,)
            yield tuple(after)
    yield tuple(tuple(reversed(packet[first : first + 4])) for first in range(0, 48, 4))
