"""Whether a line reaches a goal and, if it does not, what went wrong."""

from collections.abc import Iterable
from dataclasses import dataclass

from cruel_widget.engine.cards import KING, Card, card_of
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, moves_for, steps
from cruel_widget.engine.refusals import burial
from cruel_widget.engine.words import counted, sentence
from cruel_widget.solver.solution import solve
from cruel_widget.teaching.explanation import explain_redeal, why_inexplicable
from cruel_widget.teaching.goals import Goal, moves_to_goal

_QUICK_LOOK = 10_000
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
    start: Position, goal: Goal, within: int | None, moves: str | Iterable[str]
) -> Feedback:
    """Moves that follow the goal play no part, as long as they are legal."""
    try:
        line = steps(start, moves)
    except CruelError as error:
        return Feedback(False, sentence(str(error)))
    played = [move for move, _ in line]
    count = moves_to_goal(start, goal, played)
    if count is None:
        return Feedback(False, _what_went_wrong(line[-1][1] if line else start, goal, played))
    done = goal.wording(count).replace("expose", "exposed").replace("send", "sent")
    done = done.replace("win", "won")
    if within and count > within:
        return Feedback(False, f"You {done}, but the puzzle allows only {within}.")
    return Feedback(True, f"Right: you {done}.")


def solves(start: Position, goal: Goal, within: int | None, moves: str | Iterable[str]) -> bool:
    """`check_line`, without the search that words a wrong line's reason."""
    try:
        count = moves_to_goal(start, goal, moves_for(start, moves))
    except CruelError:
        return False
    return count is not None and count <= (within or count)


def why_buried(position: Position, card: Card, is_redealt: bool) -> str:
    """What covers a card: by its place in the packet, if a redeal has or could put it there."""
    if why_inexplicable(position.rules) or (position.redeals_left == 0 and not is_redealt):
        return f"{burial(position, card)}."
    trace, size = explain_redeal(position).trace(card), position.rules.pile_size
    rest, on_it = trace.place % size, trace.new_depth
    count = f"has place {trace.place}, and {trace.place} % {size} = {rest}"
    is_bottom_first = position.rules.gather == "bottom-first"
    beneath = f"{_CARDS[rest]} beneath it, and " * is_bottom_first
    if is_redealt:
        covered = f"{_CARDS[on_it]} cover{'s' * (on_it == 1)} it"
        return f"{card.label} {count}, so {'it has ' * is_bottom_first}{beneath}{covered}."
    fate = f"leave {beneath}{_CARDS[on_it]} on it" if on_it else "expose it"
    return f"{burial(position, card)}. It {count}, so a redeal would {fate}."


def _what_went_wrong(end: Position, goal: Goal, moves: list[Move]) -> str:
    lead = "After your moves" if moves else "With no move made,"
    is_redealt = moves[-1:] == [REDEAL]
    if goal.card and goal.kind == "expose":
        return f"{lead} {why_buried(end, goal.card, is_redealt)}"
    tops = end.foundations
    suits = [goal.card.suit] if goal.card else [suit for suit in tops if tops[suit] < KING]
    due = [card_of(tops[suit] + 1, suit) for suit in suits]
    card = min(due, key=lambda each: (not burial(end, each), each.rank))
    why = why_buried(end, card, is_redealt) if burial(end, card) else "It could go home next."
    waits = f"a foundation still waits for {card.label}. {why}"
    if goal.card:
        return f"{lead} {waits}"
    found = solve(end, budget=_QUICK_LOOK)
    if found.verdict == "lost":
        return f"{lead} the game is lost. {found.reason}" + f" {why}" * bool(burial(end, card))
    return f"{lead} the piles still hold {counted(end.cards_left, 'card')}, and {waits}"
