"""Predict a redeal, then see it."""

from collections.abc import Iterable
from typing import Any, assert_never

from cruel_widget.display.board import svg_board
from cruel_widget.display.text import position_caption, text_board
from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import PositionLike, piles_in_use
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted
from cruel_widget.game.changes import LOCK
from cruel_widget.game.files import FilePath
from cruel_widget.homework.answers_file import Answers, Given, SavedTask, Work
from cruel_widget.tasks.questions import Level, Question, set_questions
from cruel_widget.tasks.quiz_answers import Answer, check_answer, result
from cruel_widget.tasks.task import only
from cruel_widget.teaching.arithmetic import first_card
from cruel_widget.teaching.explanation import explain_redeal
from cruel_widget.widgets.base import BaseWidget
from cruel_widget.widgets.hand_in import HandIn
from cruel_widget.widgets.messages import plain, read
from cruel_widget.widgets.protocol import Marking, QuizCommand, QuizSnapshot, Reply
from cruel_widget.widgets.slow_motion import packs
from cruel_widget.widgets.traits import StateTrait


class RedealQuiz(BaseWidget):
    """A quiz that asks the student to predict redeals.

    Args:
        level: `"easy"` asks which of a dozen cards a redeal will expose, and `"hard"` asks the same
            in the middle of a game. `"hardest"` asks which move makes it expose a given card.
        seed: A whole number or a text. It gives the same questions on every machine.
        count: How many questions there are.
        rules: The rules, which default to `"cruel"`.
        positions: Positions of your own to ask about, in place of `seed` and `count`.
        questions: Ready-made questions, such as `Homework.tasks` gives, in place of all the above.
        autosave: A file to keep the answers in. If it exists, the quiz carries on from it.
        student: The name that goes into the file, for the teacher's marking.
        **traits: First values for `size` and `four_colour`.

    Raises:
        CruelError: An argument is impossible, the rules have no redeal that can be predicted, or
            the autosave file holds another student's work, or none of these questions.
        OSError: The autosave file cannot be read or written.

    >>> quiz = RedealQuiz("hard", seed="Class 4b", count=3)
    >>> quiz.question.prompt
    'Which cards will be exposed after a redeal?'
    """

    answers: StateTrait[tuple[Answer, ...]] = StateTrait(
        lambda w: tuple(answer for _, answer in sorted(w._answers.items())),
        help="The answers that have been given so far.",
    )
    score: StateTrait[int] = StateTrait(lambda w: w._score, help="How many answers were right.")

    def __init__(
        self,
        level: Level = "easy",
        *,
        seed: int | str = 1,
        count: int = 5,
        rules: Rules | str | None = None,
        positions: Iterable[PositionLike] | None = None,
        questions: Iterable[Question] | None = None,
        autosave: FilePath | None = None,
        student: str = "",
        **traits: Any,
    ) -> None:
        if questions is None:
            self._questions = set_questions(level, seed, count, rules, positions)
        else:
            self._questions = only(Question, questions, "a Puzzle is no question: use PuzzleWidget")
        self._answers: dict[int, Answer] = {}
        self._index = 0
        self._marked: list[str] = []
        tasks = list(map(SavedTask.of, self._questions))
        self._hand_in = HandIn(tasks, student, autosave, self._work, self._take_up)
        self._autosave = self._hand_in.autosave
        self._hand_in.restore(self._resume)
        super().__init__(**traits)

    def _save_if_changed(self) -> None:
        self._hand_in.keep()

    @property
    def questions(self) -> tuple[Question, ...]:
        """Every question, in order."""
        return self._questions

    @property
    def question(self) -> Question:
        """The question on show."""
        return self._questions[self._index]

    def answer(self, given: str | Iterable[str]) -> Answer:
        """Answer the question on show, as the Check button does. Each takes one answer.

        Args:
            given: The cards that the redeal will expose or, at the hardest level, a move.

        Returns:
            The marked answer, with `given`, `solution`, `correct` and `feedback`.

        Raises:
            CruelError: The question has been answered already, or `given` is no answer to it.

        >>> RedealQuiz(positions=["KH QH JH / KS QS"]).answer("JH KS").correct
        True
        """
        with LOCK:
            if self._answer:
                raise CruelError(f"question {self._index + 1} has been answered already")
            answer = check_answer(self.question, given)
            self._answers[self._index] = answer
            self._marked = list(answer.given)
            self._say(None)
            # Saving may have found an earlier answer, from the same quiz in another tab.
            if (first := self._answers[self._index]) != answer:
                self._say(plain("You had answered this question already. The first answer counts."))
            return first

    def next(self) -> None:
        """Go on to the next question.

        Raises:
            CruelError: This question has not been answered yet, or it is the last.

        >>> quiz = RedealQuiz()
        >>> first = quiz.answer(quiz.question.solution)
        >>> quiz.next()
        >>> quiz.question == quiz.questions[1]
        True
        """
        with LOCK:
            if not self._answer:
                raise CruelError(f"question {self._index + 1} has not been answered yet")
            if len(self._answers) == len(self._questions):
                raise CruelError("that was the last question")
            self._index = next(n for n in range(len(self._questions)) if n not in self._answers)
            self._marked = []
            self._say(None)

    def save(self, path: FilePath) -> None:
        """Write the questions and the answers to a file, for `mark_folder` or `autosave`.

        Args:
            path: The file's name. If it holds your earlier answers to these questions, they stay.

        Raises:
            OSError: The file cannot be written.
            CruelError: The file holds other work, or the questions are too many for a file.

        >>> RedealQuiz(student="Desk 4").save("answers.json")
        """
        with LOCK:
            self._hand_in.save(path)

    def _work(self) -> Answers:
        work = [Work(SavedTask.of(question), []) for question in self._questions]
        for index, answer in self._answers.items():
            work[index].attempts.append(Given(" ".join(answer.given)))
        return Answers(self._hand_in.student, work, self._index, " ".join(self._marked))

    def _has_work(self) -> bool:
        return bool(self._answers or self._marked)

    def _take_up(self, saved: list[Work]) -> None:
        answers = {}
        for index, (question, work) in enumerate(zip(self._questions, saved, strict=True)):
            if len(work.attempts) > 1:
                raise CruelError(f"question {index + 1} is answered more than once")
            if work.attempts:
                answers[index] = check_answer(question, work.attempts[0].text)
        self._answers = answers
        if self._answer:
            self._marked = list(self._answer.given)

    def _resume(self, index: int, unfinished: str) -> None:
        if index in self._answers:
            marked = list(self._answers[index].given)
        else:
            marked = (
                sorted(check_answer(self._questions[index], unfinished).given) if unfinished else []
            )
        self._index, self._marked = index, marked

    @property
    def _answer(self) -> Answer | None:
        return self._answers.get(self._index)

    @property
    def _score(self) -> int:
        return sum(answer.correct for answer in self._answers.values())

    def _perform(self, message: object) -> Reply | None:
        command: QuizCommand = read(QuizCommand, message)
        if command["do"] == "download":
            return self._hand_in.download(message)
        # A second click on Next, or a click that was meant for the question before, does nothing.
        if command["question"] != self._index:
            return None
        match command["do"]:
            case "toggle":
                self._toggle(command["choice"])
            case "check":
                if not self._answer:
                    self.answer(self._marked)
            case "next":
                self.next()
            case unknown:
                assert_never(unknown)
        return None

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

    def _describe(self) -> QuizSnapshot:
        question, answer, total = self.question, self._answer, len(self._questions)
        # A chosen move is made once it is checked, so that the count can be seen.
        position = question.position.play(answer.given if answer and question.target else [])
        is_over, columns = len(self._answers) == total, piles_in_use(question.position.piles)
        said = result(question, answer) if answer else question.prompt
        marking: Marking | None = answer and {
            "solution": list(answer.solution),
            "correct": answer.correct,
            "feedback": list(answer.feedback),
            "line": packs(explain_redeal(position)),
            "isLast": is_over,
        }
        return {
            "kind": "quiz",
            "question": self._index,
            "progress": f"Question {self._index + 1} of {total}",
            "score": f"{'Final score' if is_over else 'Score'}: {self._score} of {total}",
            "notice": self._notice or plain(said),
            "prompt": said,
            "instruction": self._instruction(),
            "piles": [list(pile) for pile in position.piles[:columns]],
            "target": question.target,
            "choices": [
                {"move": move, "label": move.label, "card": move.card, "onto": move.onto}
                for move in question.choices
                if move.card
            ],
            "marked": list(self._marked),
            "reveal": marking,
            "handIn": self._hand_in.instruction,
        }

    def _instruction(self) -> str:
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
        position = self.question.position
        return svg_board(position, f"{self.question.prompt}\n{position_caption(position)}")

    def __repr__(self) -> str:
        return text_board(self.question.position, comment=self.question.prompt)
