"""The Hint button of a puzzle. Each press in one position gives the next step."""

from math import inf
from typing import NamedTuple

from cruel_widget.engine.cards import SUIT_SYMBOLS, Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import counted
from cruel_widget.explaining.move import explain_move
from cruel_widget.explaining.purpose import cards_redealt_for, place_of, purpose_of
from cruel_widget.solver.budget import DEFAULT_BUDGET
from cruel_widget.solver.cache import adopt
from cruel_widget.tasks.goal_search import NoLine, reaching
from cruel_widget.tasks.goals import Goal, KeepTheWin
from cruel_widget.tasks.puzzle import Puzzle
from cruel_widget.widgets.board.answers import Job, Update
from cruel_widget.widgets.messages import answer, warning


class Hint(NamedTuple):
    """Words, and what the board points out with them."""

    text: str
    card: Card | None = None
    move: Move | None = None


def hints(position: Position, goal: Goal, line: list[Move]) -> list[Hint]:
    """The three steps for the first move of a line that reaches the goal."""
    if isinstance(goal, KeepTheWin):
        line = explain_move(position, line[0]).line or line
    move, wanted = line[0], next(iter(cards_redealt_for(position, line, goal.card)), None)
    if move.card:
        card = Hint(f"Move {move.card.label}.", move.card)
    elif wanted:
        task = "Find where a redeal puts" if isinstance(goal, KeepTheWin) else "Count the place of"
        card = Hint(f"{task} {wanted.label}.", wanted)
    else:
        card = Hint("No card should move just now.")
    last = Hint(f"Play {move.label}." if move.card else "Redeal now.", card.card, move)
    return [Hint(_idea(position, goal, line)), card, last]


def _idea(position: Position, goal: Goal, line: list[Move]) -> str:
    """The purpose of the line's first move, in words that do not give the move away."""
    move, purpose = line[0], purpose_of(position, line, goal.card)
    if not move.card:
        return "Before you touch a card, work out what a redeal would expose."
    if purpose and purpose.kind == "shifts":
        card, ready = purpose.card, position.play(line[: line.index(REDEAL)])
        now, then = place_of(position, card), place_of(ready, card)
        if isinstance(goal, KeepTheWin):
            cards = f"{counted(abs(then - now), 'card')} {'fewer' if then < now else 'more'}"
            return f"With {cards} ahead of {card.label}, a redeal exposes it."
        shift = f"{counted(abs(then - now), 'place')} {'earlier' if then < now else 'later'}"
        return f"{card.label} has place {now}. Bring it {shift}, and a redeal exposes it."
    if purpose and purpose.kind == "uncovers":
        return f"{purpose.card.label} is needed. Look for where the card on it can go."
    suit = SUIT_SYMBOLS[move.card.suit]
    if move.onto:
        return f"A {suit} card should go on another pile first."
    return f"The {suit} foundation can take its next card."


class Hinting:
    """The hints of one attempt."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._plans: dict[Position, list[Move]] = {}
        self._given: tuple[Position | None, int] = None, 0
        adopt(self._plans, puzzle.position, puzzle.solution)

    def job(self, position: Position, move_count: int) -> Job:
        """The next step of the hint, after so many moves."""
        goal, within = self._puzzle.goal, self._puzzle.within and self._puzzle.within - move_count
        line: list[Move] | NoLine = self._plans.get(position, [])
        if not line or len(self._plans[position]) > (within or inf):
            line = yield from reaching(position, goal, within, DEFAULT_BUDGET)
        if isinstance(line, NoLine):
            yield Update(
                warning(f"From here {line.wording(goal.wording(within))} Undo, or try again")
            )
            return
        adopt(self._plans, position, line)
        steps = hints(position, goal, line)
        count = min(self._given[1] + 1, len(steps)) if self._given[0] == position else 1
        self._given, hint = (position, count), steps[count - 1]
        said = answer(f"Hint {count} of {len(steps)}: {hint.text}")
        yield Update(said, hint.move, (hint.card,) if hint.card else ())
