"""Whether a line reaches a goal and, if it does not, what went wrong."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, moves_for, steps
from cruel_widget.engine.refusals import burial, refusal
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted, named, sentence
from cruel_widget.explaining.move import explain_move, has_a_reason
from cruel_widget.explaining.review import reviewing
from cruel_widget.explaining.solution import solve
from cruel_widget.explaining.words import of_mistake
from cruel_widget.solver.budget import finish
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.packed import pack
from cruel_widget.tasks.generated import is_easily_won
from cruel_widget.tasks.goals import Expose, Goal, KeepTheWin, Win, moves_to_goal
from cruel_widget.tasks.mistakes import mistake_in_line
from cruel_widget.teaching.explanation import explain_redeal, why_inexplicable

_QUICK_LOOK, _LONGER_LOOK = 10_000, 100_000
_NO_MOVE = "No move was made: give one that keeps the win."
_CARDS = ["no card", "one card", "two cards", "three cards"]


@dataclass(frozen=True, repr=False, eq=False)
class Feedback:
    """The result of a check. It is true or false, and shows as a sentence.

    Attributes:
        correct: Whether the answer is right.
        reason: What the answer did, in words.

    >>> from cruel_widget import Puzzle
    >>> result = Puzzle("KH QH").check("QH-F KH-F")
    >>> bool(result), result.reason
    (True, 'Right: you won the game in 2 moves.')
    """

    correct: bool
    reason: str

    def __bool__(self) -> bool:
        return self.correct

    def __eq__(self, other: object) -> bool:
        # Students write `== True`.
        if isinstance(other, Feedback):
            return vars(self) == vars(other)
        return self.correct == other

    def __hash__(self) -> int:
        return hash(self.correct)

    def __repr__(self) -> str:
        return self.reason


def check_line(
    start: Position,
    goal: Goal,
    within: int | None,
    moves: str | Iterable[str],
    *,
    is_helping: bool = True,
) -> Feedback:
    """Moves that follow the goal play no part, as long as they are legal.

    Unless it `is_helping`, the reason for a wrong move does not name a better one.
    """
    try:
        line = steps(start, moves)
    except CruelError as error:
        return Feedback(False, sentence(str(error)))
    played = [move for move, _ in line]
    if isinstance(goal, KeepTheWin):
        return _of_one_move(start, played[0], is_helping) if played else Feedback(False, _NO_MOVE)
    count = moves_to_goal(start, goal, played)
    if count is None:
        mistake = mistake_in_line(start, goal, within, played)
        why = _what_went_wrong(start, goal, played)
        return Feedback(False, f"{mistake.feedback} {why}" if mistake else why)
    done = goal.wording(count, is_done=True)
    if within and count > within:
        return Feedback(False, f"You {done}, but the puzzle allows only {within}.")
    return Feedback(True, f"Right: you {done}.{loss_remark(start, line[count - 1][1])}")


@lru_cache(maxsize=256)
def _of_one_move(start: Position, move: Move, is_helping: bool) -> Feedback:
    why = explain_move(start, move)
    if why.verdict == "winnable":
        return Feedback(
            True, f"Right: {named(move)} keeps the win." + f" {why.effect}" * bool(why.card)
        )
    return Feedback(
        False, why.reason if is_helping else f"{sentence(f'{named(move)} loses')} {why.effect}"
    )


@lru_cache(maxsize=16)
def loss_remark(start: Position, end: Position) -> str:
    """A sentence to add to "Right", if play from a winnable `start` to `end` has lost the game."""
    # Marking asks this of every right answer, and a homework's are known to be easily won.
    if end.rules == Rules() and is_easily_won(pack(end)):
        return ""
    is_lost = solve(end, budget=_LONGER_LOOK).verdict == "lost"
    if is_lost and solve(start, budget=_LONGER_LOOK).verdict == "winnable":
        return " But that line loses the game, which could have been won."
    return ""


def solves(start: Position, goal: Goal, within: int | None, moves: str | Iterable[str]) -> bool:
    """`check_line`, without the search that words a wrong line's reason."""
    try:
        count = moves_to_goal(start, goal, moves_for(start, moves))
    except CruelError:
        return False
    return count is not None and count <= (within or count)


def why_buried(position: Position, card: Card, is_redealt: bool) -> str:
    """Why a card is buried. Where a redeal is involved, this gives its place in the packet."""
    if why_inexplicable(position.rules) or (position.redeals_left == 0 and not is_redealt):
        return f"{burial(position, card)}."
    if not is_redealt and (forbidden := refusal(position, REDEAL)):
        return f"{burial(position, card)}. {forbidden}."
    trace, size = explain_redeal(position).trace(card), position.rules.pile_size
    rest, on_it = trace.place % size, trace.new_depth
    count = f"has place {trace.place}, and {trace.place} % {size} = {rest}"
    is_bottom_first = position.rules.gather == "bottom-first"
    beneath = f"it has {_CARDS[rest]} beneath it, and " if is_bottom_first else ""
    if is_redealt:
        covered = f"{_CARDS[on_it]} {'covers' if on_it == 1 else 'cover'} it"
        return f"{card.label} {count}, so {beneath}{covered}."
    fate = f"leave {beneath}{_CARDS[on_it]} on it" if on_it else "expose it"
    return f"{burial(position, card)}. It {count}, so a redeal would {fate}."


def _what_went_wrong(start: Position, goal: Goal, moves: list[Move]) -> str:
    end = start.play(moves)
    lead = "After your moves" if moves else "With no move made,"
    is_redealt = moves[-1:] == [REDEAL]
    card = min(goal.waits_for(end), key=lambda each: (not burial(end, each), each.rank))
    if isinstance(goal, Expose):
        return f"{lead} {why_buried(end, card, is_redealt)}"
    why = why_buried(end, card, is_redealt) if burial(end, card) else "It could go home next."
    waits = f"a foundation still waits for {card.label}. {why}"
    if not isinstance(goal, Win):
        return f"{lead} {waits}"
    found = solve(end, budget=_QUICK_LOOK)
    if found.verdict == "lost":
        reviewed = finish(reviewing(start, moves, SolverCache(_LONGER_LOOK)))
        if (fatal := reviewed.why) and reviewed.index is not None:
            why = fatal.effect if has_a_reason(fatal) else found.reason
            return f"{lead} the game is lost. {of_mistake(reviewed.index, fatal.move)} {why}"
        return f"{lead} the game is lost. {found.reason}" + (f" {why}" if burial(end, card) else "")
    return f"{lead} the piles still hold {counted(end.cards_left, 'card')}, and {waits}"
