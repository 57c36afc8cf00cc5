"""The search for a line that reaches a puzzle's goal."""

from math import inf
from typing import Literal, NamedTuple

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import counted, named
from cruel_widget.explaining.words import of_decision
from cruel_widget.solver.breadth_first import nearest
from cruel_widget.solver.budget import DEFAULT_BUDGET, Budget, Sliced, finish
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.first_piles import FirstPiles
from cruel_widget.solver.move_generator import has_shuffle_left, move_generator
from cruel_widget.solver.packed import pack
from cruel_widget.solver.solving import Decision, Effort, solving
from cruel_widget.tasks.goals import Goal, Win, moves_to_goal

_QUICK_LOOK = 5_000
_MOST_FIRST_PILES = 3


class NoLine(NamedTuple):
    """There is none, any line needs a shuffle, or the search cannot tell."""

    verdict: Literal["none", "needs a shuffle", "unknown"]
    reason: str = ""

    def wording(self, aim: str) -> str:
        """A clause such as "there is no way to win the game", and then any reason."""
        clause = {
            "none": f"there is no way to {aim}",
            "needs a shuffle": f"no line can {aim} without a shuffle, "
            "and the search does not look through one",
            "unknown": f"the search gave up looking for a way to {aim}",
        }[self.verdict]
        return f"{clause}. {self.reason}".strip()


def reaching(
    start: Position, goal: Goal, within: int | None, budget: int
) -> Sliced[list[Move] | NoLine]:
    """A line to a goal that is not met yet. It is the shortest, unless that is hard to find."""
    found = yield from _breadth_first(start, goal, within, min(budget, _QUICK_LOOK))
    if isinstance(found, list) or (found.verdict != "unknown" and not isinstance(goal, Win)):
        return found
    # A win reaches every goal on its way, and is found much faster than the shortest line.
    win = yield from solving(start, Budget(budget), "no detours")
    line = win.moves[: moves_to_goal(start, goal, win.moves)]
    if line and len(line) <= (within or inf):
        return line
    if win.verdict == "lost" and (proof := (yield from _impossible(start, goal, win, budget))):
        return proof
    if isinstance(goal, Win) and win.needs_shuffle:
        return _no_line(start)
    if isinstance(goal, Win) and within:
        return (yield from _winning_within(start, win, within, budget))
    return (yield from _breadth_first(start, goal, within, budget))


def moves_that_keep_the_win(start: Position, budget: int) -> list[Move]:
    """Refuses a position unless every move's verdict is proved, and both verdicts occur."""
    # A file of answers holds no budget, so marking must be able to prove it with the default.
    cache, verdicts = SolverCache(min(budget, DEFAULT_BUDGET)), {}
    for move in start.legal_moves():
        if (verdict := finish(cache.judging(start, move))) == "unknown":
            raise CruelError(
                f"this puzzle cannot be set: the solver cannot tell if {named(move)} keeps the win"
            )
        verdicts[move] = verdict
    if "winnable" not in verdicts.values():
        raise CruelError("this puzzle cannot be solved: no move keeps the win")
    if "lost" not in verdicts.values():
        raise CruelError("this puzzle has no wrong answer: every move keeps the win")
    return [move for move, verdict in verdicts.items() if verdict == "winnable"]


def _impossible(start: Position, goal: Goal, loss: Decision, budget: int) -> Sliced[NoLine | None]:
    """A lost game may still allow a lesser goal, unless the first-piles argument rules it out."""
    if isinstance(goal, Win):
        return NoLine("none", of_decision(loss))
    state, generator, needed = pack(start), move_generator(start.rules), goal.moves_needed()
    for count in range(1, _MOST_FIRST_PILES + 1) if generator.has_first_piles_argument else ():
        followed, shared = generator.first_piles(state, count), Budget(budget)
        easier = FirstPiles(state, count, generator, shared).successors
        if (
            needed(followed)
            and (yield from nearest(followed, easier, needed, inf, shared)) == "none"
        ):
            piles = "pile" if count == 1 else counted(count, "pile")
            why = f"It could not be done even if all cards beyond the first {piles} were free."
            return NoLine("none", of_decision(loss) if goal.card in loss.cards else why)
    return None


def _breadth_first(
    start: Position, goal: Goal, within: int | None, budget: int
) -> Sliced[list[Move] | NoLine]:
    generator = move_generator(start.rules, every_move=True)
    needed, limit = goal.moves_needed(), within or inf
    found = yield from nearest(pack(start), generator.successors, needed, limit, Budget(budget))
    if isinstance(found, list):
        return generator.moves_along(start, found)
    return _no_line(start) if found == "none" else NoLine(found)


def _winning_within(
    start: Position, win: Decision, within: int, budget: int
) -> Sliced[list[Move] | NoLine]:
    done: dict[Effort, Decision] = {"verdict": win, "no detours": win}
    shared = Budget(budget)
    found = yield from solving(start, shared, "proof", done, within)
    if 0 < len(found.moves) <= within:
        return found.moves
    return _no_line(start) if found.moves and shared.left > 0 else NoLine("unknown")


def _no_line(start: Position) -> NoLine:
    return NoLine("needs a shuffle" if has_shuffle_left(start) else "none")
