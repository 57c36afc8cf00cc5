import copy

import pytest
from traitlets import TraitError

from cruel_widget import CruelError, CruelWidget, Game, IllegalMoveError, Position
from cruel_widget.game.game import cursor_of
from tests.reference import STUCK_AFTER_2H


def test_ways_to_start(board):
    game = Game(deal=2)
    assert board(game)[0].game is game
    assert board(Position.deal(2))[0].position == game.position
    assert board("KH", rules="aisleriot")[0].position == Position("KH", "aisleriot")
    random, _ = board()
    assert random.position == Position.deal(random.game.deal)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"deal": 2}, CruelError, "its own deal and rules"),
        ({"four_color": True}, TypeError, "takes no argument 'four_color'"),
        ({"size": "huge"}, TraitError, "'normal', 'large'"),
        ({"selected_card": "AH"}, CruelError, "on its foundation"),
        ({"selected_card": "9C", "selected_pile": 0}, CruelError, "disagree"),
    ],
)
def test_bad_arguments_leave_the_game_alone(arguments, error, message):
    game = Game(deal=1)
    with pytest.raises(error, match=message):
        CruelWidget(game, **arguments)
    assert not cursor_of(game).watchers


def test_every_change_is_observed_and_drawn(board):
    w, front = board(deal=1, rules="aisleriot")
    seen = []
    w.observe(lambda change: seen.append(change.new), "position")
    steps = [lambda: w.play("2H-F"), lambda: w.game.play("9C-TC"), w.redeal, w.undo, w.redo]
    for count, step in enumerate([*steps, w.restart, w.game.redo, lambda: w.new_game(2)], 1):
        step()
        assert (len(seen), seen[-1]) == (count, w.game.position)
        assert Position(front.snapshot["piles"], "aisleriot") == w.position
    assert w.position == Position.deal(2, "aisleriot")


def test_refused_calls_change_nothing(board):
    w, front = board(deal=1, selected_card="9C")
    with pytest.raises(IllegalMoveError):
        w.play("2H-F 2S-F")
    with pytest.raises(CruelError):
        w.new_game(0)
    with pytest.raises(TraitError, match="listed twice"):
        w.position = "KS KS"
    assert (w.position, w.selected_card, front.updates) == (Position.deal(1), "9C", [])
    w.game.play("2H-F")
    assert w.position == w.game.position


def test_a_redeal_that_changes_nothing_is_explained(board):
    w, front = board(deal=1, selected_card="9C")
    w.redeal()
    assert "already lie in fours" in front.notice
    assert w.selected_card == "9C"


def test_an_observer_may_play(board):
    w, _ = board("KH QH JH")
    left = []
    w.observe(lambda _: w.play(w.position.legal_moves()[:1]), "position")
    w.observe(lambda change: left.append(change.new.cards_left), "position")
    w.play("JH-F")
    assert left == [2, 1, 0]


def test_boards_follow_their_own_game_only(board):
    game = Game(deal=1)
    (first, _), (second, _), (other, _), (closed, _) = map(board, [game, game, game.start, game])
    closed.close()
    first.play("2H-F")
    copy.deepcopy(game).undo()
    assert first.position == second.position == game.position
    assert other.position == closed.position == game.start
    first.new_game(2)
    game.undo()
    assert (first.position, second.position) == (Position.deal(2), game.start)


def test_stuck_is_announced_exactly_when_it_is_true(board):
    w, front = board(STUCK_AFTER_2H)
    assert front.snapshot["outcome"] == ""
    w.play("2H-F")
    assert front.snapshot["outcome"].startswith("Stuck")
    _, only_a_redeal_left = board("- / QH KH")
    assert only_a_redeal_left.snapshot["status"] == "playing"
    assert only_a_redeal_left.snapshot["outcome"].startswith("No card can reach a foundation")


def test_readers_without_a_kernel_get_a_picture(board):
    w, _ = board(deal=617)
    bundle, _ = w._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert bundle["image/svg+xml"] == w.game._repr_svg_()
    assert "Pile 12" in bundle["text/plain"]
