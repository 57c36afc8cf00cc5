"""The solver's results for one game's positions, so that nothing is searched twice."""

from copy import copy
from dataclasses import replace
from math import inf

from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.solver.breadth_first import BreadthFirst, line_to
from cruel_widget.solver.budget import DEFAULT_BUDGET, Budget, Sliced, budget_limit
from cruel_widget.solver.graph import successors
from cruel_widget.solver.move_generator import is_shuffle, move_generator
from cruel_widget.solver.packed import pack
from cruel_widget.solver.solving import Decision, Effort, Verdict, solving, winning

SHOWN_EFFORTS: tuple[Effort, ...] = ("verdict", "short line", "proof")
"""The efforts after which a table or a graph is drawn anew."""


class KnownWins:
    """Each position has a move to one with a lower count, so following the counts cannot loop."""

    def __init__(self) -> None:
        self._counts: dict[Position, int] = {}
        self._proved: set[Position] = set()

    def moves_to_win(self, position: Position) -> int | None:
        """None if no win is known."""
        return self._counts.get(position) if position.cards_left else 0

    def is_proved(self, position: Position) -> bool:
        """Whether no win is shorter than the known one."""
        # Each card must go home, so a win that makes no other move cannot be beaten.
        return position in self._proved or self.moves_to_win(position) == position.cards_left

    def add(self, start: Position, moves: list[Move], is_shortest: bool = False) -> None:
        """Learn a line that wins."""
        line, count = [start, *(after for _, after in steps(start, moves))], -1
        for position in reversed(line):
            count = self._counts[position] = min(count + 1, self._counts.get(position, count + 1))
        self._proved.update(line if is_shortest else ())

    def line(self, position: Position) -> list[Move]:
        """The shortest known win, which sends a card home where that is as good as any move."""
        moves = []
        while position.cards_left and position in self._counts:
            move, position = min(
                successors(position).items(),
                key=lambda step: (self._counts.get(step[1], inf), step[1].cards_left),
            )
            moves.append(move)
        return moves


class SolverCache:
    """Verdicts, and the lines that hints follow."""

    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        self.limit = budget_limit(budget)
        """The budget of each search."""
        self.latest = Budget(self.limit)
        """The latest search's budget, which tells its progress."""
        self.wins = KnownWins()
        self._solutions: dict[Position, Decision] = {}
        self._plans: dict[Position, list[Move]] = {}
        self._shortest: dict[tuple[Position, int], dict[Effort, Decision]] = {}
        self._search: tuple[Position, Sliced[None]] | None = None

    def for_another_thread(self) -> "SolverCache":
        """A cache that shares these results, but runs searches of its own."""
        other = copy(self)
        other.drop_search()
        return other

    def drop_search(self) -> None:
        """Free the memory of a search that was left unfinished."""
        self._search = None

    def verdict(self, position: Position) -> Verdict | None:
        """None if it has yet to be searched with the present budget."""
        if position in self._plans or self.wins.moves_to_win(position):
            return "winnable"
        found = self._solutions.get(position)
        if found is None:
            return None
        gave_up = found.verdict == "unknown" and not found.needs_shuffle
        return None if gave_up and found.positions < self.limit else found.verdict

    def verdict_after(self, position: Position, move: Move) -> Verdict | None:
        """The verdict after a move. What a shuffle would bring is never looked up."""
        return "unknown" if is_shuffle(position, move) else self.verdict(position.play(move))

    def solving(self, position: Position) -> Sliced[Decision]:
        """The position's solution, searched for if it is not known."""
        if position in self._plans:
            return winning(position, self._plans[position], 0)
        if line := self.wins.line(position):
            return winning(position, line, 0)
        if self.verdict(position) is None:
            # Whoever asks next about the same position carries on with the same search.
            if not self._search or self._search[0] != position:
                self._search = position, self._searching(position)
            search = self._search[1]
            # Not `yield from`, which would end the search along with the one who asked.
            while next(search, True) is None:
                yield
        return self._solutions[position]

    def solving_after(self, position: Position, move: Move) -> Sliced[Decision]:
        """The solution after a move. A win there is a win here, even if the search missed it."""
        found = yield from self.solving(position.play(move))
        if found.verdict == "winnable" and self.verdict(position) != "winnable":
            self._solutions[position] = winning(position, [move, *found.moves], 0)
        return found

    def judging(self, position: Position, move: Move) -> Sliced[Verdict]:
        """`verdict_after`, searched for if it is not known."""
        return (
            self.verdict_after(position, move)
            or (yield from self.solving(position.play(move))).verdict
        )

    def is_only_move(self, position: Position, move: Move) -> Sliced[bool]:
        """Whether there are other moves, and each is proved to lose."""
        others = [each for each in position.legal_moves() if each != move]
        for other in others:
            if (yield from self.judging(position, other)) != "lost":
                return False
        return bool(others)

    def planning(self, position: Position) -> Sliced[Decision]:
        """A solution whose line has no detours, and which later plans keep to."""
        found = yield from self.solving(position)
        if found.moves and position not in self._plans:
            found = yield from solving(
                position, self._new_budget(), "no detours", {"verdict": found}
            )
            self.plan(position, found.moves)
        return found

    def plan(self, position: Position, moves: list[Move]) -> None:
        """Have hints follow this win."""
        adopt(self._plans, position, moves)

    def shortest(self, position: Position) -> dict[Effort, Decision]:
        """The result of each effort that has been made with the present budget, the best last."""
        return self._shortest.get((position, self.limit), {})

    def shortening(self, position: Position, effort: Effort) -> Sliced[Decision]:
        """Make this effort, and those before it, unless they have been made."""
        done = self._shortest.setdefault((position, self.limit), {})
        if "verdict" not in done:
            line = self.wins.line(position)
            done["verdict"] = (
                winning(position, line, 0) if line else (yield from self.solving(position))
            )
        if effort not in done:
            yield from solving(position, self._new_budget(), effort, done)
        if effort != "verdict" and done[effort].moves:
            self.wins.add(position, done[effort].moves, done[effort].is_shortest)
        return done[effort]

    def _searching(self, position: Position) -> Sliced[None]:
        try:
            self._solutions[position] = yield from solving(position, self._new_budget())
        except (Exception, KeyboardInterrupt):
            self._search = None
            raise
        self._search = None

    def _new_budget(self) -> Budget:
        self.latest = Budget(self.limit)
        return self.latest


def adopt(plans: dict[Position, list[Move]], position: Position, moves: list[Move]) -> None:
    """Plan the rest of a line from each position on it.

    Searching afresh after each move could give lines that undo each other. Here a newer line
    takes over every position that it shares with an older one, so plans cannot loop.
    """
    line = [position, *(after for _, after in steps(position, moves))]
    plans.update((each, moves[index:]) for index, each in enumerate(line))


def hinting(position: Position, cache: SolverCache) -> Sliced[Decision]:
    """A solution whose moves are a win or, if any win lies beyond a shuffle, the way to that."""
    found = yield from cache.planning(position)
    if not found.needs_shuffle:
        return found
    line, legal = (yield from _sending_most_home(position)), position.legal_moves()
    # Some rules allow the shuffle only once no card can move.
    return replace(found, moves=line or ([REDEAL] if REDEAL in legal else legal[:1]))


def _sending_most_home(position: Position) -> Sliced[list[Move]]:
    """The shortest of the lines that send most cards home without a shuffle.

    Call it only where a search has followed every line, as it has no budget of its own. Being
    the shortest, such lines cannot lead round in a circle when each is followed for one move.
    """
    generator = move_generator(position.rules)
    search = BreadthFirst([pack(position)], generator.successors)
    for _ in search:
        yield
    return generator.moves_along(position, line_to(min(search.depths, key=len), search.parents))
