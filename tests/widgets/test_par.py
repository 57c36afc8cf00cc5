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


def test_whoever_only_watched_made_no_move_and_can_go_back_or_try(won):
    won.settle()
    won.send("watch_par")
    won.play_back()
    moves = won.widget.game.move_count
    assert won.snapshot["outcome"] == (
        f"The solver won it in {moves} moves, with 1 redeal. Par is 1. This line meets it."
    )
    assert (won.snapshot["isOverPar"], won.snapshot["isWatchingPar"]) == (True, True)
    won.send("restart")
    assert "the solver's moves" in won.notice
    won.send("own_win")
    assert (won.widget.game.moves, won.snapshot["isWatchingPar"]) == (SIX_REDEALS, False)
    assert "unaided!" in won.snapshot["outcome"]
    won.send("watch_par")
    won.play_back()
    won.send("try_par")
    won.widget.play(solve(Position.deal(3), fewest_redeals=True).moves)
    won.settle()
    assert won.snapshot["outcome"].endswith("Par is 1. You have met it!")


def test_a_play_out_that_shows_nothing_is_no_help():
    front = FrontEnd(CruelWidget("QS KS", rules="la-belle-lucie"))
    front.ask("play_out")
    assert "no win to play out" in front.notice
    front.widget.play("redeal QS-F KS-F")
    assert "unaided" in front.snapshot["outcome"]
