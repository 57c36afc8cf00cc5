from itertools import combinations

import pytest

from cruel_widget import Homework, Position, RedealQuiz
from cruel_widget.tasks.questions import Question
from cruel_widget.tasks.quiz_answers import check_answer, mistake_in

PILES = "KH JS QD / JC KS QH KD JH TH / QS KC / JD QC"
# Worked out by hand. The packet is QD JS KH TH | JH KD QH KS | JC KC QS QC | JD.
NAMED = {
    "QD TH KC QC": "the cards exposed now",
    "TH KS QC": "counting from 1",
    "KH KS TH QC": "a pile read from the wrong end",
    "QD TH KS KC QC": "four cards for each earlier pile",
}


def test_a_mistake_is_named_for_its_own_answer_and_for_no_other():
    question, named = Question(Position(PILES)), {}
    for size in (3, 4, 5):
        for cards in combinations(sum(question.position.piles, ()), size):
            answer = check_answer(question, cards)
            if mistake := mistake_in(question, answer):
                assert answer.feedback[0].lower().startswith(mistake.name)
                named[frozenset(cards)] = mistake.name
    assert named == {frozenset(cards.split()): name for cards, name in NAMED.items()}


def test_two_mistakes_that_give_one_answer_are_both_named():
    answer = RedealQuiz(positions="KH QH JH / KS QS").answer("JH QS")
    assert answer.feedback[0].startswith("The cards exposed now, or four cards for each earlier")


def test_a_right_answer_is_no_mistake_though_a_mistake_would_give_it():
    assert RedealQuiz(positions="KH QH JH TH / KS QS").answer("TH QS").feedback == ()


@pytest.mark.parametrize("quiz", [False, True])
def test_a_move_is_named_only_if_counting_from_1_picks_it_alone(quiz):
    seen = 0
    for task in Homework("a", ["hardest" if quiz else "easy"] * 80, quiz=quiz).tasks("b"):
        card = task.target if quiz else task.goal.card
        moves = [move for move in task.position.legal_moves() if move.card]
        packets = ([c for pile in task.position.play(m).piles for c in pile[::-1]] for m in moves)
        picked = [m for m, packet in zip(moves, packets, strict=True) if card in packet[3::4]]
        for move in moves:
            said = (
                check_answer(task, move).feedback[0] if quiz else str(task.check([move, "redeal"]))
            )
            assert ("counting from 1" in said.lower()) == (picked == [move])
            seen += picked == [move]
    assert seen > 2
