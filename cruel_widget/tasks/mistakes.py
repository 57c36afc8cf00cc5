"""The usual mistakes in predicting a redeal. One is named only for exactly the answer it gives."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import sentence
from cruel_widget.tasks.goals import Expose, Goal
from cruel_widget.teaching.arithmetic import first_card, pack_size
from cruel_widget.teaching.explanation import explain_redeal, why_inexplicable
from cruel_widget.teaching.traces import Trace


class Mistake(NamedTuple):
    """A mistake's name, and the sentences that explain it to a student."""

    name: str
    feedback: str


def mistake_in_cards(position: Position, cards: Collection[Card]) -> Mistake | None:
    """The mistake that predicts just these cards, where they are wrong."""
    found = [each for each, exposed in _predictions(position).items() if exposed == set(cards)]
    return _joined(found)


def mistake_in_move(position: Position, target: Card, move: Move) -> Mistake | None:
    """The mistake by which this wrong move, and no other, seems to make a redeal expose a card."""
    choices: dict[_Known, list[Move]] = {}
    for each in position.legal_moves():
        for known, exposed in _predictions(position.play(each)).items() if each.card else ():
            choices.setdefault(known, []).extend([each] if target in exposed else [])
    return _joined([known for known, moves in choices.items() if moves == [move]])


def mistake_in_line(
    start: Position, goal: Goal, within: int | None, moves: list[Move]
) -> Mistake | None:
    """As `mistake_in_move`, for a puzzle that leaves room for just one move and a redeal."""
    is_such = within == 2 and moves[1:] == [REDEAL] and not why_inexplicable(start.rules)
    if is_such and isinstance(goal, Expose):
        return mistake_in_move(start, goal.card, moves[0])
    return None


class _Known(NamedTuple):
    name: str
    advice: str


def _joined(found: list[_Known]) -> Mistake | None:
    # Two mistakes can give one answer, and then nothing tells which was made.
    name = ", or ".join(each.name for each in found)
    advice = " ".join(each.advice for each in found)
    return Mistake(name, sentence(f"{name}: that gives your answer. {advice}")) if found else None


def _predictions(position: Position) -> dict[_Known, set[Card]]:
    """The cards that each mistake expects a redeal to expose."""
    rules, traces = position.rules, explain_redeal(position).traces
    size, is_top_first = rules.pile_size, rules.gather == "top-first"

    def exposed(place: Callable[[Trace], int]) -> set[Card]:
        cards = {t.card for t in traces if place(t) % size == (0 if is_top_first else size - 1)}
        # Bottom-first, the last card of all is exposed whatever its place.
        return cards if is_top_first or not traces else {*cards, max(traces, key=place).card}

    def from_other_end(trace: Trace) -> int:
        return trace.cards_before + len(position.piles[trace.pile]) - 1 - trace.cards_ahead

    return {
        _Known("the cards exposed now", "A redeal gathers the piles and cuts them afresh."): {
            trace.card for trace in traces if not trace.depth
        },
        _Known("counting from 1", "The packet's first card has place 0."): exposed(
            lambda trace: trace.place + 1
        ),
        _Known(
            "a pile read from the wrong end", f"Each pile is read {first_card(rules)} card first."
        ): exposed(from_other_end),
        _Known(
            f"{pack_size(rules)} cards for each earlier pile", "Add up the piles as they lie."
        ): exposed(lambda trace: size * trace.pile + trace.cards_ahead),
    }
