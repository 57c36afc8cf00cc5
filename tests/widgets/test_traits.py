"""The traits that show a widget's state act as any widget's traits do."""

import pytest
from traitlets import TraitError

from cruel_widget import CruelError, NotationError, Position, RedealQuiz, RedealWidget
from tests.reference import A_DOZEN


def listen(widget, *names):
    heard = []
    widget.observe(lambda change: heard.append((change.name, change.old, change.new)), names)
    return heard


def test_held_notifications_come_at_the_end_one_for_each_trait(board):
    w, front = board(deal=1)
    heard, start = listen(w, "selected_card", "position", "size"), w.position
    with w.hold_trait_notifications():
        w.selected_card = "2H"
        w.play("2H-F")
        w.play("9C-TC")
        w.size = "large"
        w.selected_pile = 0
        assert (w.selected_card, w.position.cards_left) == ("6D", 47)
        assert (heard, front.updates) == ([], [])
    assert sorted(heard) == [
        ("position", start, start.play("2H-F 9C-TC")),
        ("selected_card", None, "6D"),
        ("size", "normal", "large"),
    ]
    assert (len(front.updates), front.state, w.earlier_games) == (1, w.get_state(), [])


def test_a_refused_value_undoes_the_held_assignments(board):
    w, front = board(deal=1, selected_card="9C")
    game, heard = w.game, listen(w, "selected_card", "game")

    def assign():
        with w.hold_trait_notifications():
            w.deal = 2
            w.selected_pile = 0
            w.selected_pile = 99

    with pytest.raises(TraitError, match="no pile's index"):
        assign()
    assert (w.game, w.deal, w.selected_card, heard) == (game, 1, "9C", [])
    assert (front.snapshot["deal"], front.snapshot["selected"]) == ("1", "9C")


def test_a_hold_leaves_a_slow_motion_following_and_a_quiz_scored(make, board):
    w, _ = board(deal=1)
    (slow, _), (quiz, _) = make(RedealWidget, w), make(RedealQuiz)
    heard = listen(quiz, "score")
    with slow.hold_trait_notifications(), quiz.hold_trait_notifications():
        w.play("2H-F")
        quiz.answer(quiz.question.solution)
        assert (quiz.score, heard) == (1, [])
    w.undo()
    assert (slow.position, heard) == (Position.deal(1), [("score", 0, 1)])


def test_hold_sync_sends_once_at_the_end_and_delays_no_observer(board):
    w, front = board(deal=1)
    heard = listen(w, "selected_pile")
    with w.hold_sync():
        w.play("2H-F")
        w.selected_pile = 0
        w.show_moves = True
        assert (heard, front.updates) == ([("selected_pile", None, 0)], [])
    assert (len(front.updates), front.state) == (1, w.get_state())


def test_the_page_is_told_before_any_observer_runs(board):
    w, front = board(deal=1)
    sent = []
    w.observe(lambda _: sent.append(front.snapshot["foundations"]["H"]), "position")
    w.play("2H-F")
    assert sent == [["AH", "2H"]]


def test_assigning_a_deal_or_rules_starts_a_new_game(board):
    w, front = board("KS QS")
    heard = listen(w, "deal")
    assert (w.deal, str(w.rules)) == (None, "cruel")
    w.deal = 5
    w.rules = "aisleriot"
    assert (w.deal, w.position) == (5, Position.deal(5, "aisleriot"))
    w.play(w.position.legal_moves()[0])
    w.deal = 5
    assert (w.game.moves, len(w.earlier_games), front.snapshot["deal"]) == ([], 3, "5")
    for name, value in [("deal", 0), ("rules", "kind")]:
        with pytest.raises(CruelError):
            setattr(w, name, value)
    assert (len(w.earlier_games), heard) == (3, [("deal", None, 5)])


@pytest.mark.parametrize("error", [NotationError, CruelError, TraitError])
def test_text_that_cannot_be_read_is_caught_as_each_of_its_kinds(make, board, error):
    (w, _), (slow, _) = board(deal=1), make(RedealWidget, A_DOZEN)
    for widget, name in [(w, "position"), (w, "rules"), (w, "selected_card"), (slow, "position")]:
        with pytest.raises(error):
            setattr(widget, name, "nonsense")


def test_a_value_that_is_readable_but_impossible_is_no_notation_error(board):
    with pytest.raises(CruelError) as raised:
        board(deal=1)[0].selected_card = "AH"
    assert not isinstance(raised.value, NotationError)
