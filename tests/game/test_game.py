import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cruel_widget import CruelError, Game, IllegalMoveError, NotationError, Position, Rules
from tests.strategies import positions


def test_ways_to_start():
    bottom_first = Position.deal(7, "aisleriot")
    assert Game(deal=7, rules="aisleriot").position == bottom_first
    assert Game(bottom_first).position == bottom_first
    assert Game(str(bottom_first), rules="aisleriot").position == bottom_first
    assert Game(bottom_first, rules="cruel").rules == Rules()
    assert (Game(deal=7).deal, Game(bottom_first).deal) == (7, None)


def test_a_random_deal_has_a_number_and_leaves_the_users_seed_alone():
    state = random.getstate()
    game = Game()
    assert game.position == Position.deal(game.deal)
    assert random.getstate() == state


def test_bad_starts():
    with pytest.raises(CruelError, match="not both"):
        Game("KH", deal=1)
    with pytest.raises(CruelError, match=r"write Game\(deal=617\)"):
        Game(617)
    with pytest.raises(CruelError, match="no such deal"):
        Game(deal=0)


@pytest.mark.parametrize(
    ("moves", "error"), [("2H-F 9C-TC 2S-F", IllegalMoveError), ("2H-F oops", NotationError)]
)
def test_all_of_the_moves_or_none(moves, error):
    game = Game(deal=1)
    with pytest.raises(error):
        game.play(moves)
    assert (game.position, game.moves, game.branches) == (Position.deal(1), [], [])


def test_a_redeal_that_changes_nothing_is_not_recorded():
    game = Game(deal=1)
    game.play("redeal 2H-F redeal redeal")
    assert (game.moves, game.move_count, game.redeal_count) == (["2H-F", "redeal"], 2, 1)


def test_a_move_after_an_undo_keeps_the_old_line():
    game = Game(deal=1)
    game.play("2H-F 9C-TC redeal")
    game.restart()
    game.play("8C-9C")
    game.undo()
    assert game.branches == ["2H-F", "8C-9C"]
    game.redo()
    assert game.moves == ["8C-9C"]
    game.undo()
    game.play("2H-F")
    game.redo()
    game.redo()
    assert game.moves == ["2H-F", "9C-TC", "redeal"]


def test_undo_and_redo_stop_at_the_ends():
    game = Game(deal=1)
    game.undo()
    game.play(["2H-F"])
    game.redo()
    assert game.moves == ["2H-F"]


@given(positions, st.randoms(use_true_random=False))
def test_undo_redo_and_restart_restore_exactly(start, rng):
    game, line = Game(start), [start]
    while len(line) < 30 and game.position.legal_moves():
        game.play(rng.choice(game.position.legal_moves()))
        line.append(game.position)
    moves = game.moves
    for position in line[-2::-1]:
        game.undo()
        assert game.position == position
    for position in line[1:]:
        game.redo()
        assert game.position == position
    assert (game.moves, game.redeal_count) == (moves, moves.count("redeal"))
    game.restart()
    assert (game.position, game.moves, game.redeal_count) == (start, [], 0)
    for _ in moves:
        game.redo()
    assert game.position == line[-1]
