"""How many piles are shown, and how large."""

from unittest.mock import Mock

import pytest
from ipykernel.kernelbase import Kernel

from cruel_widget import Position, RedealQuiz


@pytest.mark.parametrize(
    ("piles", "rules", "shown"),
    [
        ("KS QS JS / KH QH", "cruel", 2),
        ("KS QS JS KH QH", "cruel", 2),
        ("KS QS JS KH QH", "cruel, no redeals", 1),
        ("- / - / KS", "cruel", 3),
    ],
)
def test_only_piles_that_can_hold_a_card_are_shown_except_in_the_editor(board, piles, rules, shown):
    w, front = board(piles, rules=rules)
    w.play(w.position.legal_moves()[0])
    assert (len(front.snapshot["piles"]), Position(front.snapshot["piles"]).piles) == (
        shown,
        w.position.piles,
    )
    w.editing = True
    assert len(front.snapshot["piles"]) == 12


def test_the_pages_switch_for_size_serves_every_widget_and_pythons_serves_one(board, make):
    (w, front), (quiz, _) = board(deal=1), make(RedealQuiz)
    w.size = "large"
    assert quiz.size == "normal"
    front.post({"option": "size", "value": "large"})
    later, own = board(deal=1)[0], board(deal=1, size="normal")[0]
    assert [each.size for each in (quiz, later, own)] == ["large", "large", "normal"]


def test_one_users_switch_for_size_leaves_anothers_widgets_alone(board, monkeypatch):
    def boards_of(kernel):
        monkeypatch.setattr(type(board(deal=1)[0].comm), "kernel", kernel, raising=False)
        return board(deal=1)

    one, other = Mock(Kernel, comm_manager=Mock()), Mock(Kernel, comm_manager=Mock())
    (_, front), (theirs, _) = boards_of(one), boards_of(other)
    front.write(size="large")
    sizes = [each.size for each in (theirs, boards_of(other)[0], boards_of(one)[0])]
    assert sizes == ["normal", "normal", "large"]
