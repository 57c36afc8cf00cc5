"""Whose a win is, and what counts as help."""

import json

import pytest

from cruel_widget import Game, review, solve
from cruel_widget.game import cursor

TINY = "KC KS / QH KH QS"


def test_a_win_says_whose_it_is_and_the_tally_counts_it(board, monkeypatch):
    clock = [0]
    monkeypatch.setattr(cursor, "time", lambda: clock[0])
    w, front = board("KS / QS")

    def win(suit, *, after=lambda: None):
        w.game = Game(f"Q{suit} / K{suit}")
        after()
        w.play("redeal")
        clock[0] += 250
        w.play(f"Q{suit}-F K{suit}-F")
        return front.snapshot["outcome"]

    assert win("S") == "You won in 3 moves, with 1 redeal, in 4 min 10 s, unaided!"
    assert win("H", after=lambda: (w.hint(), w.hint())).endswith("10 s, helped by 1 hint.")
    assert win("D", after=w.review).endswith("10 s, helped by the solver.")
    w.game = Game("KS QS")
    front.ask("play_out")
    front.play_back()
    assert front.snapshot["outcome"] == "The solver won it in 2 moves, with 0 redeals."
    assert not front.snapshot["isPlayersWin"]
    w.new_game(1)
    w.play("2H-F")
    w.show_verdict = True
    assert win("C").endswith("helped by the solver.")
    assert front.snapshot["tally"] == "On this board: 6 played, 4 won, 1 won unaided."
    _, its_front = board(w.game)
    assert its_front.snapshot["outcome"] == front.snapshot["outcome"]
    _, its_front = board(Game.from_json(w.game.to_json()))
    assert its_front.snapshot["outcome"] == "This game was won in 3 moves, with 1 redeal."


def play_on(w, front, count):
    for _ in range(count):
        front.settle()
        front.send("play_on", moveCount=w.game.move_count)
    front.send("stop")


@pytest.mark.parametrize("played_out", [2, 7])
def test_finish_does_not_make_the_solvers_win_the_players(board, played_out):
    w, front = board(TINY)
    front.ask("play_out")
    play_on(w, front, played_out)
    if w.position.status == "won":
        w.undo()
    front.send("finish")
    front.play_back()
    assert front.snapshot["outcome"].startswith("The solver won it in 7 moves")
    assert not front.snapshot["isPlayersWin"]
    assert front.snapshot["tally"] == "On this board: 1 played, 0 won, 0 won unaided."
    assert "yours" not in w.review().reason + review(w).reason


def test_later_help_leaves_a_win_unaided(board):
    w, front = board(TINY)
    w.play(solve(w, short=True).moves)
    said = front.snapshot["outcome"]
    w.undo()
    w.hint()
    w.redo()
    assert (front.snapshot["outcome"], said.endswith("unaided!")) == (said, True)
    w.restart()
    front.ask("play_out")
    play_on(w, front, 1)
    front.send("replay")
    front.play_back()
    assert (front.snapshot["outcome"], front.snapshot["isPlayersWin"]) == (said, True)


def test_a_shared_win_says_who_made_how_many_moves(board):
    w, front = board(TINY)
    front.ask("play_out")
    play_on(w, front, 2)
    w.play(solve(w, short=True).moves)
    assert front.snapshot["outcome"].endswith("helped by the solver, which made 2 of the moves.")
    game = Game("KS QS")
    game.play("QS-F")
    w.game = game
    w.play("KS-F")
    assert front.snapshot["outcome"].endswith("carrying on after move 1.")


@pytest.mark.parametrize("action", ["redeal", "redo"])
def test_a_key_that_does_nothing_leaves_the_wins_message(board, action):
    w, front = board("KS")
    w.play("KS-F")
    front.send(action)
    assert front.snapshot["notice"]["tone"] == "plain"


def test_help_stays_with_the_cards_when_their_deal_is_started_again(board):
    w, front = board(deal=1)
    w.hint()
    w.new_game(2)
    front.send("new_game", deal="1")
    w.play(solve(w).moves)
    assert "helped by 1 hint." in front.snapshot["outcome"]


@pytest.mark.parametrize(("played_out", "winner"), [(2, "You won"), (3, "The solver won")])
def test_the_solver_wins_only_with_more_than_half_of_the_moves(board, played_out, winner):
    w, front = board("KS QS JS TS")
    front.ask("play_out")
    play_on(w, front, played_out)
    w.play(solve(w, shortest=True).moves)
    assert (w.game.move_count, front.snapshot["outcome"].startswith(winner)) == (4, True)


def test_the_tally_the_last_ten_games_and_the_help_outlast_a_restart(board, tmp_path):
    def restarted():
        w.close()
        return board(autosave=tmp_path / "mine.json")

    w, front = board(deal=1, autosave=tmp_path / "mine.json")
    w.hint()
    for number in range(12):
        w.game = Game("KS QS" if number % 3 else TINY)
        w.play("QS-F KS-F" if number % 3 else "QS-F")
    said = "On this board: 12 played, 8 won, 8 won unaided. Last 10: 7 won, ✓✕✓✓✕✓✓✕✓✓"
    assert front.snapshot["tally"] == said
    w, front = restarted()
    assert front.snapshot["tally"] == said
    for deal, end in [(1, "helped by 1 hint."), (2, "unaided!")]:
        w.new_game(deal)
        first, *rest = solve(w).moves
        w.play(first)
        w, front = restarted()
        w.play(rest)
        assert end in front.snapshot["outcome"]
    w, front = restarted()
    assert front.snapshot["tally"].startswith("On this board: 14 played, 10 won, 9 won unaided.")


def test_help_on_one_of_two_boards_of_a_game_makes_no_copy(board, tmp_path):
    game = Game(deal=1)
    _, (new, _) = (board(game, autosave=tmp_path / "a.json") for _ in "ab")
    for _ in range(2):
        game.play(new.hint())
    assert [file.name for file in tmp_path.iterdir()] == ["a.json"]
    assert len(json.loads((tmp_path / "a.json").read_bytes())["record"]["hints"]) == 2


NO_GAME = "On this board: 0 played, 0 won, 0 won unaided."


def test_a_game_counts_once_it_is_over_or_left(board):
    w, front = board(deal=1)
    w.play("2H-F")
    assert front.snapshot["tally"] == NO_GAME
    w.game = Game(TINY)
    assert "1 played, 0 won" in front.snapshot["tally"]
    w.play("QS-F")
    while w.position.status == "playing":
        w.play(w.position.legal_moves()[0])
    assert "2 played, 0 won" in front.snapshot["tally"]


@pytest.mark.parametrize("finishing", [0, 1])
def test_a_game_that_is_left_with_finish_on_offer_counts_as_it_would_after_that(board, finishing):
    w, front = board("KS QS JS TS")
    w.play("TS-F")
    for _ in range(finishing):
        front.send("finish")
        front.send("play_on", moveCount=1)
    w.new_game(1)
    assert front.snapshot["tally"] == "On this board: 1 played, 1 won, 1 won unaided."


@pytest.mark.parametrize("count", [2, 7])
def test_redo_through_a_given_game_is_not_playing(board, count):
    (game := Game(TINY)).play(solve(TINY, shortest=True).moves)
    game.restart()
    w, front = board(game)
    for _ in range(count):
        front.send("redo")
    w.new_game(1)
    assert front.snapshot["tally"] == NO_GAME


def test_to_watch_par_is_not_playing(board):
    (game := Game("KH / KS")).play("redeal KH-F KS-F")
    w, front = board(game)
    front.settle()
    front.send("watch_par")
    front.play_back()
    assert (game.position.status, game.redeal_count) == ("won", 0)
    w.new_game(1)
    assert front.snapshot["tally"] == NO_GAME


def test_the_hints_on_one_lost_position_count_as_one(board):
    w, front = board(TINY)
    line = solve(w).moves
    w.play("QS-F")
    for _ in range(3):
        front.ask("hint")
    w.undo()
    w.play(line)
    assert front.snapshot["outcome"].endswith("helped by 1 hint.")
