"""Predict a redeal, then see it."""

from collections.abc import Iterable
from typing import Any

from cruel_widget.display.board import svg_board
from cruel_widget.display.piles import columns_in_use
from cruel_widget.display.text import text_board
from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import PositionLike
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted
from cruel_widget.game.changes import LOCK
from cruel_widget.teaching.arithmetic import first_card
from cruel_widget.teaching.explanation import explain_redeal
from cruel_widget.teaching.marking import Answer, mark, result
from cruel_widget.teaching.questions import Level, Question, set_questions
from cruel_widget.widgets.base import MALFORMED, CardWidget
from cruel_widget.widgets.notices import Notice
from cruel_widget.widgets.packet import packs
from cruel_widget.widgets.published import Published


class RedealQuiz(CardWidget):
    """`count` questions from a seed, or one about each of `positions`.

    - `"easy"`: mark the cards that a redeal will expose, among a dozen.
    - `"hard"`: the same in the middle of a game.
    - `"hardest"`: choose the move that makes the redeal expose a given card.

    `score` and `answers` are read-only traits. `size` and `four_colour` are as on `CruelWidget`.
    """

    score = Published[int]()
    answers = Published[tuple[Answer, ...]]()

    def __init__(
        self,
        level: Level = "easy",
        *,
        seed: int | str = 1,
        count: int = 5,
        rules: Rules | str | None = None,
        positions: Iterable[PositionLike] | None = None,
        **traits: Any,
    ) -> None:
        self._questions = set_questions(level, seed, count, rules, positions)
        self._answers: tuple[Answer, ...] = ()
        self._index = 0
        self._marked: list[str] = []
        self._trouble: Notice | None = None
        super().__init__(**traits)

    @property
    def questions(self) -> tuple[Question, ...]:
        """Every question, in order."""
        return self._questions

    @property
    def question(self) -> Question:
        """The question on show."""
        return self._questions[self._index]

    def answer(self, given: str | Iterable[str]) -> Answer:
        """Answer the question on show, with cards or with a move. Each takes one answer."""
        with LOCK:
            if self._answer:
                raise CruelError(f"question {self._index + 1} has been answered already")
            answer = mark(self.question, given)
            self._answers += (answer,)
            self._marked = list(answer.given)
            self._say(None)
            return answer

    def next(self) -> None:
        """Go on from a question that has been answered."""
        with LOCK:
            if not self._answer:
                raise CruelError(f"question {self._index + 1} has not been answered yet")
            if self._index + 1 == len(self._questions):
                raise CruelError("that was the last question")
            self._index += 1
            self._marked = []
            self._say(None)

    @property
    def _answer(self) -> Answer | None:
        return self._answers[self._index] if self._answers[self._index :] else None

    def _perform(self, message: object) -> None:
        match message:
            case {"question": int(index)} if index != self._index:
                # A second click on Next, or a click that was meant for the question before.
                pass
            case {"do": "toggle", "question": int(), "choice": str(choice)}:
                self._toggle(choice)
            case {"do": "check", "question": int()}:
                if not self._answer:
                    self.answer(self._marked)
            case {"do": "next", "question": int()}:
                self.next()
            case _:
                raise CruelError(MALFORMED)

    def _toggle(self, choice: str) -> None:
        question = self.question
        if self._answer:
            return
        if question.target:
            if choice not in question.choices:
                raise CruelError("choose one of the moves, with the buttons")
            self._marked = [choice]
        elif question.position.pile_of(choice) is not None:
            self._marked = sorted({*self._marked} ^ {Card(choice)})
        self._say(None)

    def _say(self, notice: Notice | None) -> None:
        self._trouble = notice
        self._refresh()

    def _state(self) -> dict[str, Any]:
        score = sum(answer.correct for answer in self._answers)
        question, answer, total = self.question, self._answer, len(self._questions)
        # A chosen move is made once it is checked, so that the count can be seen.
        position = question.position.play(answer.given if answer and question.target else [])
        is_over = len(self._answers) == total
        said = result(question, answer) if answer else question.prompt
        snapshot = {
            "kind": "quiz",
            "question": self._index,
            "progress": f"Question {self._index + 1} of {total}",
            "score": f"{'Final score' if is_over else 'Score'}: {score} of {total}",
            "notice": (self._trouble or Notice(said))._asdict(),
            "advice": self._advice(),
            "piles": [
                list(pile) for pile in position.piles[: columns_in_use(question.position.piles)]
            ],
            "target": question.target,
            "choices": [
                {"move": move, "label": move.label, "card": move.card, "onto": move.onto}
                for move in question.choices
            ],
            "marked": list(self._marked),
            "reveal": answer
            and {**answer._asdict(), "line": packs(explain_redeal(position)), "isLast": is_over},
        }
        return {"_snapshot": snapshot, "answers": self._answers, "score": score}

    def _advice(self) -> str:
        if self._answer and self.question.target:
            return "Your move has been made. Count along the packet below."
        if self._answer:
            return "✓ is right, ✕ is wrongly marked, and ! is missed. Count along the packet below."
        position = self.question.position
        order = f"Piles are gathered {first_card(position.rules)} card first."
        if self.question.target:
            return f"Choose a move, then press Check. {order}"
        return f"Click {counted(len(self.question.solution), 'card')}, then press Check. {order}"

    def _picture(self) -> str:
        return svg_board(self.question.position, self.question.prompt)

    def __repr__(self) -> str:
        return text_board(self.question.position, self.question.prompt)
