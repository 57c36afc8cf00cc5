"""Checking the answer to a quiz's question, and explaining each mistake by the count."""

from collections.abc import Iterable
from typing import NamedTuple

from cruel_widget.engine.cards import Card, read_cards
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import as_if_redealt, moves_for
from cruel_widget.engine.words import listed
from cruel_widget.tasks.feedback import loss_remark
from cruel_widget.tasks.mistakes import Mistake, mistake_in_cards, mistake_in_move
from cruel_widget.tasks.questions import Question
from cruel_widget.teaching.arithmetic import short_count
from cruel_widget.teaching.explanation import explain_redeal


class Answer(NamedTuple):
    """A marked answer to one of a quiz's questions.

    Attributes:
        given: What the student said: cards from left to right, or one move.
        solution: What was right.
        correct: Whether the two are the same.
        feedback: The name of a known mistake that gives this answer, if one does. Then a sentence
            with the count for each wrong card or move.

    >>> from cruel_widget import RedealQuiz
    >>> RedealQuiz(positions=["KH QH JH / KS QS"]).answer("JH").solution
    ('JH', 'KS')
    """

    given: tuple[str, ...]
    solution: tuple[str, ...]
    correct: bool
    feedback: tuple[str, ...]


def check_answer(question: Question, given: str | Iterable[str]) -> Answer:
    """Check an answer. One that is no answer to this question raises `CruelError`."""
    if question.target:
        answer = _check_move(question, question.target, moves_for(question.position, given))
    else:
        answer = _check_cards(question, read_cards(given))
    mistake = mistake_in(question, answer)
    return answer._replace(feedback=(mistake.feedback, *answer.feedback)) if mistake else answer


def mistake_in(question: Question, answer: Answer) -> Mistake | None:
    """The known mistake that gives just this wrong answer."""
    if answer.correct:
        return None
    if question.target:
        return mistake_in_move(question.position, question.target, Move(answer.given[0]))
    return mistake_in_cards(question.position, read_cards(answer.given))


def result(question: Question, answer: Answer) -> str:
    """The result in one line."""
    if question.target:
        right = Move(answer.solution[0]).label
        if answer.correct:
            end = as_if_redealt(question.position.play(answer.given))
            remark = loss_remark(question.position, end)
            return f"Right: {right}, and the redeal exposes {question.target.label}.{remark}"
        return f"Not quite: the move is {right}."
    exposed = listed(read_cards(answer.solution))
    return f"{'Right' if answer.correct else 'Not quite'}: the redeal exposes {exposed}."


def _check_cards(question: Question, cards: list[Card]) -> Answer:
    if not cards:
        raise CruelError("mark at least one card first")
    redeal = explain_redeal(question.position)
    marked = sorted(set(cards), key=lambda card: redeal.trace(card).place)
    feedback = tuple(
        f"{'Wrongly marked' if trace.new_depth else 'Missed'}: "
        f"{short_count(trace, question.position.rules)}."
        for trace in redeal.traces
        if (trace.card in marked) == bool(trace.new_depth)
    )
    return Answer(tuple(map(str, marked)), tuple(map(str, redeal.exposed)), not feedback, feedback)


def _check_move(question: Question, target: Card, moves: list[Move]) -> Answer:
    if not moves:
        raise CruelError("choose a move first")
    if len(moves) > 1 or moves[0] not in question.choices:
        raise CruelError(f"choose one of the moves {', '.join(question.choices)}")
    given, right = moves[0], Move(question.solution[0])

    def count_after(move: Move) -> str:
        trace = explain_redeal(question.position.play(move)).trace(target)
        return f"After {move.label}, {short_count(trace, question.position.rules)}."

    feedback = tuple(map(count_after, dict.fromkeys([given, right])))
    return Answer((str(given),), (str(right),), given == right, feedback)
