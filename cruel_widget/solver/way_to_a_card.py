"""A short line that keeps the win, and ends by moving one of some cards."""

from itertools import chain

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.solver.breadth_first import BreadthFirst, line_to
from cruel_widget.solver.budget import Budget, Sliced
from cruel_widget.solver.first_piles import FirstPiles
from cruel_widget.solver.move_generator import move_generator
from cruel_widget.solver.packed import EXPOSED, code_of, pack
from cruel_widget.solver.search import Search, Won

_BUDGET, _BUDGET_FOR_A_LINE = 60_000, 3_000


def way_to_a_card(
    start: Position, cards: set[Card], win: list[Move], budget: int
) -> Sliced[list[Move]]:
    """The nearest such move is sought breadth first. `win` moves every card, so it has one too."""

    def cost(length: int, last: Move) -> tuple[float, bool]:
        # A card that its foundation waits for is preferred, even if its line is a move longer.
        card = Card(last[:2])
        is_awaited = card.rank == start.foundations[card.suit] + 1
        return length + (0 if is_awaited else 1.5), last.onto is not None

    def is_better(length: int, last: Move) -> bool:
        return last.card in cards and cost(length, last) < cost(len(best), best[-1])

    def onward(state: bytes) -> list[bytes]:
        # A build that no win needs is kept here, as it may be the quickest way to a card.
        return [] if not state or guard.is_locked(state) else every_move.successors(state)

    known = (win[:n] for n, move in enumerate(win, 1) if move.card in cards)
    best = min(known, key=lambda line: cost(len(line), line[-1]))
    first, spending = pack(start), Budget(min(budget, _BUDGET))
    every_move = move_generator(start.rules, every_move=True)
    guard, search = FirstPiles(first, 1, every_move, spending), BreadthFirst([first], onward)
    wanted = {code_of(card) | EXPOSED for card in cards}
    for state in chain([first], chain.from_iterable(search)):
        spending.spent += 1
        length = search.depths[state] + 1
        if spending.left <= 0 or (length, False) >= cost(len(best), best[-1]):
            break
        if not wanted.isdisjoint(state):
            line = every_move.moves_along(start, line_to(state, search.parents))
            position = start.play(line)
            spending.spent += len(line)
            for last in position.legal_moves():
                # If the line's end can be won, so can every position on the way.
                if is_better(length, last) and (yield from _wins(position.play(last), spending)):
                    best = [*line, last]
        yield
    return best


def _wins(position: Position, spending: Budget) -> Sliced[bool]:
    own = Budget(_BUDGET_FOR_A_LINE)
    found = yield from Search(pack(position), move_generator(position.rules), own).run()
    spending.spent += own.spent
    return isinstance(found, Won)
