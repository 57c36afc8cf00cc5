"""The shortest win that has been found from each position, on whatever line it was found."""

from math import inf

from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, steps
from cruel_widget.solver.graph import successors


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
