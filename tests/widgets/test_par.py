import pytest

from cruel_widget import CruelWidget, Position, solve
from tests.widgets.conftest import FrontEnd

SIX_REDEALS = solve(Position.deal(3)).moves


@pytest.fixture
def won():
    front = FrontEnd(CruelWidget(deal=3))
    front.widget.play(SIX_REDEALS)
    return front


def test_par_is_found_after_the_win_and_is_no_help(won):
    assert "Par" not in won.snapshot["outcome"]
    assert won.snapshot["offer"] is None
    won.settle()
    assert "with 6 redeals" in won.snapshot["outcome"]
    assert won.snapshot["outcome"].endswith(
        "unaided! Par is 1. That is the fewest redeals that can win."
    )
    assert won.snapshot["isOverPar"]
    won.send("undo")
    assert (won.snapshot["outcome"], won.snapshot["isOverPar"]) == ("", False)
    won.send("try_par")
    assert "only after a win" in won.notice


def test_par_is_left_out_where_it_is_not_proved():
    front = FrontEnd(CruelWidget(deal=14, budget=300))
    front.widget.play(solve(Position.deal(14)).moves)
    front.settle()
    assert (front.snapshot["outcome"][-8:], front.snapshot["isOverPar"]) == ("unaided!", False)


def test_a_try_for_par_limits_only_that_game(won):
    won.settle()
    won.send("try_par")
    board = won.widget
    assert (board.deal, str(board.rules), board.game.moves) == (3, "cruel, 1 redeal", [])
    board.play(solve(Position.deal(3), fewest_redeals=True).moves)
    won.settle()
    assert ("Par is 1." in won.snapshot["outcome"], won.snapshot["isOverPar"]) == (True, False)
    won.send("new_game", deal=None)
    assert str(board.rules) == "cruel"


def test_par_can_be_watched_beside_ones_own_line(won):
    won.settle()
    won.send("watch_par")
    while playback := won.snapshot["playback"]:
        won.send("play_on", moveCount=playback["moveCount"])
    game = won.widget.game
    assert (game.position.status, game.redeal_count, game.lines[0]) == ("won", 1, SIX_REDEALS)
    assert won.snapshot["outcome"].startswith("The solver won it")
