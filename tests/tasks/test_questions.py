import os
import subprocess
import sys
from itertools import repeat

import pytest

from cruel_widget import CruelError, Position
from cruel_widget.tasks.questions import Question, set_questions
from cruel_widget.tasks.quiz_answers import check_answer
from tests.reference import A_DOZEN

RULES = ["cruel", "aisleriot", "cruel, when-stuck"]


def exposed(position):
    return [pile[-1] for pile in position.piles if pile]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("level", "sizes"), [("easy", [12]), ("hard", range(30, 41))])
def test_a_marking_question_is_answered_by_the_engine(level, sizes, rules):
    for question in set_questions(level, 7, 40, rules, None):
        right = exposed(question.position.redeal())
        assert question.position.cards_left in sizes
        assert check_answer(question, right).correct
        assert not check_answer(question, exposed(question.position)).correct


@pytest.mark.parametrize("rules", RULES)
def test_exactly_one_move_of_several_answers_a_hardest_question(rules):
    for question in set_questions("hardest", "class 4b", 15, rules, None):
        position, target = question.position, question.target
        moves = [move for move in position.legal_moves() if move != "redeal"]
        right = [move for move in moves if target in exposed(position.play(move).redeal())]
        assert question.choices == moves
        assert len(moves) >= 3
        assert len(right) == 1
        assert [move for move in moves if check_answer(question, move).correct] == right
        for without_both in (position, position.redeal(), position.play(right)):
            assert target not in exposed(without_both)


def test_a_seed_gives_the_same_questions_in_every_process():
    program = (
        "from cruel_widget.tasks.questions import set_questions\n"
        "for level in 'easy', 'hard', 'hardest':\n"
        "    [question] = set_questions(level, 1, 1, None, None)\n"
        "    print(str(question.position)[:25], question.target)"
    )
    for hash_seed in "12":
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        said = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
        assert said.splitlines() == [
            "KD QS / KC / TC KS QH / Q None",
            "3C 8S 7S 6S 5S / QC QD TD None",
            "9H 5H QD 9D / 4C 5D 7D /  8H",
        ]


def test_more_questions_extend_a_quiz_and_another_seed_changes_it():
    five = set_questions("easy", 1, 5, None, None)
    assert len(set(five)) == 5
    assert set_questions("easy", 1, 2, None, None) == five[:2]
    assert not set(set_questions("easy", 2, 5, None, None)) & set(five)


def test_each_mistake_is_explained_by_its_count():
    answer = check_answer(Question(Position(A_DOZEN)), "kc, J♥ QD QD")
    assert answer == (
        ("QD", "JH", "KC"),
        ("QD", "KD", "KC"),
        False,
        (
            "Wrongly marked: J♥ has place 3 + 0 = 3 (3 in earlier piles, 0 on it), "
            "and 3 % 4 = 3, so it is buried.",
            "Missed: K♦ has place 3 + 1 = 4 (3 in earlier piles, 1 on it), "
            "and 4 % 4 = 0, so it is exposed.",
        ),
    )


def test_bottom_first_the_last_card_is_an_exception_to_the_count():
    [reason] = check_answer(Question(Position("KH QH JH / QS KS", "aisleriot")), "QS").feedback
    assert reason.endswith("and 4 % 4 = 0, but it is exposed, as the last card of all.")


def test_a_wrong_move_is_set_beside_the_right_one():
    [question] = set_questions("hardest", 1, 1, None, [Position.deal(1)])
    assert question.prompt == "Which move makes the redeal after it expose 10♥?"
    assert check_answer(question, "9C-TC").feedback == (
        "After 9♣ onto 10♣, 10♥ has place 28 + 2 = 30 (28 in earlier piles, 2 on it), "
        "and 30 % 4 = 2, so it is buried.",
        "After 8♣ onto 9♣, 10♥ has place 27 + 1 = 28 (27 in earlier piles, 1 on it), "
        "and 28 % 4 = 0, so it is exposed.",
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("medium", 1, 5, None, None), "level must be"),
        (("easy", None, 5, None, None), "seed must be"),
        (("easy", 1, 0, None, None), "count must be"),
        (("easy", 1, 10**9, None, None), "from 1 to 10,000"),
        (("easy", 1, 5, None, repeat(A_DOZEN)), "at most 10,000 positions"),
        (("easy", "a\ud800", 5, None, None), "half of a Unicode character"),
        (("easy", 1, 5, None, []), "positions is empty"),
        (("easy", 1, 5, None, [A_DOZEN, "-"]), "position 2: there is no card"),
        (("easy", 1, 5, None, ["KS KS"]), "position 1: K♠ is listed twice"),
        (("hardest", 1, 5, None, "KS QS"), "position 1: there is no buried card"),
    ],
)
def test_a_quiz_that_cannot_be_set_says_why(arguments, cause):
    with pytest.raises(CruelError, match=cause):
        set_questions(*arguments)
