"""The baseline for the solver: depth-first search on tuples, foundation moves first."""

from collections.abc import Iterator

from cruel_widget import Position

Piles = tuple[tuple[int, ...], ...]


def as_tuples(position: Position) -> Piles:
    """A card is 16 * suit + rank."""
    return tuple(
        tuple(16 * "CDHS".index(card.suit) + card.rank for card in pile) for pile in position.piles
    )


def gathered_and_cut(piles: Piles) -> Piles:
    """The redeal."""
    packet = [card for pile in piles for card in pile[::-1]]
    return tuple([tuple(packet[first : first + 4][::-1]) for first in range(0, 48, 4)])


def textbook_verdict(position: Position, budget: int) -> str:
    """For the default rules."""
    start = as_tuples(position)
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
    packet = [card for pile in piles for card in pile]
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
    yield gathered_and_cut(piles)
