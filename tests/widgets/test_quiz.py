from functools import partial

import pandas as pd
import pytest

from cruel_widget import CruelError, Position, ReadingWarning, RedealQuiz
from tests.reference import A_DOZEN


@pytest.fixture
def quiz(make):
    return partial(make, RedealQuiz)


def test_a_right_and_a_wrong_answer_are_scored(quiz):
    widget, front = quiz(positions=[A_DOZEN, A_DOZEN])
    scores = []
    widget.observe(lambda change: scores.append(change.new), "score")
    for card in ("QD", "JH", "KD", "JH", "KC"):
        front.send("toggle", choice=card)
    front.send("check")
    assert front.notice == "Right: the redeal exposes Q♦, K♦ and K♣."
    front.send("next")
    assert (front.snapshot["marked"], front.snapshot["reveal"]) == ([], None)
    assert not widget.answer("QD").correct
    assert (scores, front.snapshot["score"]) == ([1], "Final score: 1 of 2")
    table = pd.DataFrame(widget.answers)
    assert list(table.given) == [("QD", "KD", "KC"), ("QD",)]
    assert list(table.correct) == [True, False]


def test_an_answer_cannot_be_changed_or_skipped(quiz):
    widget, front = quiz(count=2)
    for action, cause in [("check", "Mark at least one card"), ("next", "not been answered")]:
        front.send(action)
        assert cause in front.notice
    with pytest.raises(CruelError, match="is not a card"):
        widget.answer("KD XX")
    assert widget.answers == ()
    first = widget.answer(widget.question.position.piles[0][:1])
    front.send("toggle", choice=widget.question.solution[0])
    front.send("check")
    with pytest.raises(CruelError, match="answered already"):
        widget.answer(widget.question.solution)
    assert (widget.answers, front.snapshot["marked"]) == ((first,), list(first.given))
    widget.next()
    front.send("toggle", choice=widget.question.solution[0], question=0)
    assert front.snapshot["marked"] == []
    widget.answer(widget.question.solution)
    with pytest.raises(CruelError, match="last question"):
        widget.next()


def test_a_chosen_move_is_made_when_it_is_checked(quiz):
    widget, front = quiz("hardest", positions=Position.deal(1))
    with pytest.raises(CruelError, match="choose one of the moves"):
        widget.answer("redeal")
    front.send("toggle", choice="2H-F")
    front.send("toggle", choice="9C-TC")
    assert Position(front.snapshot["piles"]) == Position.deal(1)
    front.send("check")
    assert Position(front.snapshot["piles"]) == Position.deal(1).play("9C-TC")
    assert front.notice == "Not quite: the move is 8♣ onto 9♣."


def test_nothing_sent_before_the_check_depends_on_the_answer(quiz):
    # The same piles under the other order have another answer.
    sent = []
    for rules in ("cruel", "aisleriot"):
        widget, front = quiz(positions=[A_DOZEN], rules=rules)
        sent.append(repr([front.state["_snapshot"], widget._picture(), widget, widget.question]))
    assert sent[1].replace("deepest", "exposed").replace("aisleriot", "cruel") == sent[0]


def test_the_text_and_the_picture_keep_the_rules(quiz):
    widget, _ = quiz(rules="aisleriot")
    shown, _ = widget._repr_mimebundle_()
    with pytest.warns(ReadingWarning, match="Left out the comment"):
        assert Position.parse(repr(widget)) == widget.question.position
    assert widget.question.prompt in repr(widget)
    assert "rules: aisleriot" in shown["image/svg+xml"]
