"""A position with a goal."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, PositionLike, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.engine.words import sentence
from cruel_widget.solver.budget import DEFAULT_BUDGET, budget_limit, finish
from cruel_widget.tasks.feedback import Feedback, check_line
from cruel_widget.tasks.generated import MOVES_AT, position_and_card
from cruel_widget.tasks.goal_search import NoLine, moves_that_keep_the_win, reaching
from cruel_widget.tasks.goals import Goal, KeepTheWin
from cruel_widget.tasks.questions import Level

MAX_PROMPT = 1_000
"""An explanation has the same limit."""


@dataclass(frozen=True, init=False, repr=False)
class Puzzle:
    """A position with a goal. Making one finds its `solution`, which is a list of moves.

    Args:
        position: A position or its text. A game or a board stands for its present position.
        goal: `"win"`, or `"expose 7H"` or `"home 7H"` with any card. `"keep the win"` asks for one
            move, where each move's verdict is proved and one of them loses.
        within: The most moves that may be made. A redeal counts as one.
        rules: The rules. They default to the position's own.
        prompt: Your own words, which are shown with the goal.
        explanation: Your own words, which a `PuzzleWidget` shows once the puzzle is solved.
        budget: About how many positions each search for a solution may look at.

    Raises:
        CruelError: The puzzle cannot be solved or is solved already, the search ran out of
            budget, or an argument cannot be read.

    >>> Puzzle("KC KS / QH KH QS", "expose QH", within=2).solution
    [Move('redeal')]
    """

    position: Position
    goal: Goal
    within: int | None
    prompt: str | None
    solution: list[Move] = field(compare=False)
    explanation: str | None = None

    def __init__(
        self,
        position: PositionLike,
        goal: str = "win",
        *,
        within: int | None = None,
        rules: Rules | str | None = None,
        prompt: str | None = None,
        explanation: str | None = None,
        budget: int = DEFAULT_BUDGET,
    ) -> None:
        start, goal, budget = position_of(position, rules), Goal(goal), budget_limit(budget)
        if not (within is None or is_whole(within, 1)):
            raise CruelError(f"within must be a whole number of moves from 1, not {quoted(within)}")
        texts = {"prompt": prompt, "explanation": explanation}
        for name, text in texts.items():
            if not (text is None or (isinstance(text, str) and len(text) <= MAX_PROMPT)):
                raise CruelError(f"{name} must be a text of at most {MAX_PROMPT:,} characters")
        within = within and int(within)
        if isinstance(goal, KeepTheWin):
            if within not in (None, 1):
                raise CruelError(f'"keep the win" asks for one move, so within cannot be {within}')
            within, line = 1, moves_that_keep_the_win(start, budget)[:1]
        else:
            line = _solution(start, goal, within, budget)
        vars(self).update(position=start, goal=goal, within=within, solution=line, **texts)

    @classmethod
    def generate(
        cls, level: Level = "easy", seed: int | str = 1, *, rules: Rules | str = "cruel"
    ) -> Puzzle:
        """Make a puzzle that needs a redeal and all of its moves, and has one right first move.

        Args:
            level: `"easy"`, `"hard"` or `"hardest"`, for 2, 3 or 4 moves.
            seed: A whole number or a text, such as a name, in which case and spacing play no part.
                It gives the same puzzle on every machine, and in every release.
            rules: The rules, which must allow an ordered redeal at any time, without a limit.

        Returns:
            A puzzle whose goal is to expose a card, in a position that was reached by play.

        Raises:
            CruelError: The level, the seed or the rules are no good.

        >>> Puzzle.generate("hard", seed="Desk 4").within
        3
        """
        position, card = position_and_card(level, seed, Rules.parse(rules))
        return cls(position, f"expose {card}", within=MOVES_AT[level])

    @property
    def task(self) -> str:
        """The goal in words, after the prompt if there is one."""
        return f"{self.prompt or ''} {sentence(self.goal.wording(self.within))}".strip()

    def check(self, moves: str | Iterable[str]) -> Feedback:
        """Tell whether a line reaches the goal in time. Any such line is right.

        If a right line loses a game that could have been won, the sentence says so.

        Args:
            moves: The moves from the puzzle's position, as text or as a list.

        Returns:
            A result that is true or false, and shows as a sentence that says why. Moves that are
            illegal or cannot be read give a false one.

        >>> Puzzle("KC KS / QH KH QS", "expose QH").check("QS-F redeal")
        After your moves Q♥ has place 3, and 3 % 4 = 3, so three cards cover it.
        """
        return check_line(self.position, self.goal, self.within, moves)

    def __repr__(self) -> str:
        from cruel_widget.display.text import text_board

        return text_board(self.position, comment=self.task)

    def _repr_svg_(self) -> str:
        from cruel_widget.display.board import svg_board
        from cruel_widget.display.text import position_caption

        return svg_board(self.position, f"{self.task}\n{position_caption(self.position)}")


def _solution(start: Position, goal: Goal, within: int | None, budget: int) -> list[Move]:
    if goal.is_met(start):
        is_home = not goal.card or start.pile_of(goal.card) is None
        where = "on its foundation" if is_home else "exposed"
        what = goal.card.label if goal.card else "every card"
        raise CruelError(f"this puzzle is solved already: {what} is {where}")
    found = finish(reaching(start, goal, within, budget))
    if not isinstance(found, NoLine):
        return found
    if found.verdict == "unknown":
        raise CruelError(
            f"the search's budget of {budget:,} ran out before it found a way to "
            f"{goal.wording(within)}. To look at more positions, try budget={10 * budget:_}"
        )
    cause = "cannot be solved" if found.verdict == "none" else "cannot be set"
    raise CruelError(f"this puzzle {cause}: {found.wording(goal.wording(within))}")
