"""Marking an answer, and explaining each mistake by the count."""

from collections.abc import Iterable
from typing import NamedTuple

from cruel_widget.engine.cards import Card, read_cards
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import moves_for
from cruel_widget.engine.words import listed
from cruel_widget.teaching.arithmetic import short_count
from cruel_widget.teaching.explanation import explain_redeal
from cruel_widget.teaching.questions import Question


class Answer(NamedTuple):
    """A marked answer to one of a quiz's questions.

    Attributes:
        given: What the student said: cards from left to right, or one move.
        solution: What was right.
        correct: Whether the two are the same.
        feedback: A sentence with the count for each mistake.

    >>> from cruel_widget import RedealQuiz
    >>> RedealQuiz(positions=["KH QH JH / KS QS"]).answer("JH").solution
    ('JH', 'KS')
    """

    given: tuple[str, ...]
    solution: tuple[str, ...]
    correct: bool
    feedback: tuple[str, ...]


def mark(question: Question, given: str | Iterable[str]) -> Answer:
    """Mark an answer. One that is no answer to this question raises `CruelError`."""
    if question.target:
        return _mark_move(question, question.target, moves_for(question.position, given))
    return _mark_cards(question, read_cards(given))


def result(question: Question, answer: Answer) -> str:
    """The result in one line."""
    if question.target:
        right = Move(answer.solution[0]).label
        if answer.correct:
            return f"Right: {right}, and the redeal exposes {question.target.label}."
        return f"Not quite: the move is {right}."
    exposed = listed(read_cards(answer.solution))
    return f"{'Right' if answer.correct else 'Not quite'}: the redeal exposes {exposed}."


def _mark_cards(question: Question, cards: list[Card]) -> Answer:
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


def _mark_move(question: Question, target: Card, moves: list[Move]) -> Answer:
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
