"""The graph's verdict on each position, and its next search."""

from collections.abc import Iterator

from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import counted, sentence
from cruel_widget.explaining.words import of_decision
from cruel_widget.solver.budget import Sliced
from cruel_widget.solver.cache import SHOWN_EFFORTS, SolverCache
from cruel_widget.solver.graph import Label, PositionGraph, successors
from cruel_widget.solver.move_generator import has_shuffle_left
from cruel_widget.solver.solving import Effort

_BUDGET = 50_000
"""Far less than a board's, since a line has a hundred turnings to judge."""
_MOST_MEASURED = 40
_ENDGAME = 24
_LONGEST_LOSS = 100


class Knowledge:
    """From the game's whole graph if there is one, and otherwise from the board's solver."""

    def __init__(self, whole: PositionGraph | None, boards_cache: SolverCache) -> None:
        self.whole = whole
        self._cache = boards_cache.for_another_thread()
        self._cache.limit = min(self._cache.limit, _BUDGET)

    def verdict(self, position: Position) -> Label:
        """A position is "unknown" until it has been searched."""
        if self.whole:
            return self.whole.verdicts[position]
        status = position.status
        return self._cache.verdict(position) or "unknown" if status == "playing" else status

    def is_lost(self, position: Position) -> bool:
        """Whether that is known."""
        return self.verdict(position) in ("lost", "stuck")

    def moves_to_win(self, position: Position) -> tuple[int | None, bool]:
        """The moves of the shortest known win, and whether none is shorter."""
        if self.whole:
            return self.whole.moves_to_win[position], True
        return self._cache.wins.moves_to_win(position), self._cache.wins.is_proved(position)

    def said(self, position: Position) -> str:
        """The verdict and the moves to a win, as a sentence."""
        verdict, (moves, is_proved) = self.verdict(position), self.moves_to_win(position)
        if moves:
            words = f"wins in {'' if is_proved else 'at most '}{counted(moves, 'move')}"
        else:
            words = "not known" if verdict == "unknown" else verdict
        left = f", with {counted(position.cards_left, 'card')} left" if verdict != "won" else ""
        return sentence(words + left)

    def why(self, position: Position) -> str:
        """The solver's reason, if the position is not known to be winnable."""
        found = self._cache.shortest(position).get("verdict")
        if not found or found.verdict == "winnable":
            return ""
        if found.verdict == "unknown" and not found.needs_shuffle:
            return "A short search cannot tell. The board's Hint searches longer."
        return of_decision(found)

    def way_on(self, start: Position) -> list[Move]:
        """The shortest known win or, from a lost position, a line to a dead end or round a loop."""
        verdict = self.verdict(start)
        if verdict == "winnable" and not self.whole:
            return self._cache.wins.line(start)
        line, seen, position = [], {start}, start

        def merit(step: tuple[Move, Position]) -> tuple[int, ...]:
            moves, _ = self.moves_to_win(after := step[1])
            return moves is None, moves or 0, after in seen, after.cards_left

        while verdict != "unknown" and (choices := successors(position)):
            move, position = min(choices.items(), key=merit)
            line.append(move)
            if position in seen or (verdict == "lost" and len(line) == _LONGEST_LOSS):
                break
            seen.add(position)
        return line

    def learn(self, start: Position, moves: list[Move]) -> None:
        """Count a line that is shown, which may be shorter than any that the solver has given."""
        if not (self.whole or has_shuffle_left(start) or start.play(moves).cards_left):
            self._cache.wins.add(start, moves)

    def searches(self, shown: list[Position], hidden: list[Position]) -> Iterator[Sliced[object]]:
        """The work that is left, the most needed first. The board's position is `shown[0]`.

        The `hidden` positions need only a verdict, as one that is lost is then shown.
        """
        cache, here = self._cache, shown[0]
        if self.whole:
            # The graph has every verdict, but no reason for a loss.
            wanted: list[tuple[Position, Effort]] = (
                [(here, "verdict")] if self.is_lost(here) else []
            )
        else:
            wanted = [(here, "verdict"), (here, "short line")]
            wanted += [(each, "verdict") for each in shown + hidden if cache.verdict(each) is None]
            wanted += [(here, "proof")]
            wanted += [
                (each, effort)
                for each in shown[:_MOST_MEASURED]
                for effort in SHOWN_EFFORTS[1 : 3 if each.cards_left <= _ENDGAME else 2]
            ]
        for position, effort in wanted:
            is_open = self.verdict(position) == "winnable" and not cache.wins.is_proved(position)
            if effort not in cache.shortest(position) and (is_open or effort == "verdict"):
                yield cache.shortening(position, effort)
