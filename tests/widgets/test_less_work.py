"""Quick moves, Finish, Replay, and who is said to have won."""

from random import Random
from unittest.mock import Mock

import pytest
from ipykernel.kernelbase import Kernel

from cruel_widget import Game, Position, RedealQuiz, RedealWidget, review, solve
from cruel_widget.widgets.board import results


@pytest.mark.parametrize(
    ("piles", "rules", "card", "moves", "notice"),
    [
        ("KH JH / QH", "cruel", "JH", ["JH-F"], "J♥ to its foundation."),
        ("JH QH / KH", "cruel", "QH", ["QH-KH"], "Q♥ onto K♥."),
        ("TH QH JH / KH", "perseverance", "QH", ["QH-KH"], "Q♥ onto K♥."),
        ("JH QH / KH / KS", "cruel, any-suit", "QH", [], "Q♥ can go onto K♥ or onto K♠."),
        ("QH KH", "cruel", "KH", [], "K♥ has no move yet."),
        ("QH KH", "cruel", "QH", [], "Q♥ is under 1 card in pile 1."),
        ("KH", "cruel", "QH", [], "Q♥ is on its foundation already."),
    ],
)
def test_a_quick_move_goes_home_or_makes_the_only_build(board, piles, rules, card, moves, notice):
    w, front = board(piles, rules=rules)
    front.send("quick_move", card=card)
    assert (w.game.moves, front.notice) == (moves, notice)


def test_finish_is_offered_only_when_nothing_else_is_needed_and_plays_ordinary_moves(board):
    w, front = board("JH QH / KH / KS QS")
    front.send("finish")
    assert (front.snapshot["offer"], front.notice) == (None, "The cards cannot all go home yet.")
    w.play("QH-KH")
    assert (front.snapshot["offer"], w.game.move_count) == ("finish", 1)
    front.send("finish")
    front.send("play_on", moveCount=1)
    w.undo()
    assert front.snapshot["playback"] is None
    front.send("finish")
    front.play_back()
    assert (w.position.status, w.game.move_count) == ("won", 6)
    assert front.snapshot["outcome"].endswith("unaided!")


def test_any_line_is_replayed_and_can_be_paused(board):
    w, front = board(deal=1)
    front.send("replay")
    assert front.notice == "There is no move to replay."
    w.play("2H-F")
    w.restart()
    w.play("9C-TC 8C-9C redeal")
    front.send("replay")
    for _ in range(2):
        front.send("play_on", moveCount=0)
    front.send("stop")
    front.send("play_on", moveCount=1)
    assert w.game.moves == ["9C-TC"]
    front.send("replay")
    assert w.game.moves == ["9C-TC"]
    front.play_back()
    assert w.game.moves == ["9C-TC", "8C-9C", "redeal"]


def test_a_win_says_whose_it_is_and_the_tally_counts_it(board, monkeypatch):
    clock = [0]
    monkeypatch.setattr(results, "monotonic", lambda: clock[0])
    w, front = board("KS / QS")

    def win(*, after=lambda: None):
        w.game = Game("QS / KS")
        after()
        w.play("redeal")
        clock[0] += 250
        w.play("QS-F KS-F")
        return front.snapshot["outcome"]

    assert win() == "You won in 3 moves, with 1 redeal, in 4 min 10 s, unaided!"
    assert win(after=lambda: (w.hint(), w.hint())).endswith("10 s, helped by 1 hint.")
    assert win(after=w.review).endswith("10 s, helped by the solver.")
    w.game = Game("KS QS")
    front.ask("play_out")
    front.play_back()
    assert front.snapshot["outcome"] == "The solver won it in 2 moves, with 0 redeals."
    assert not front.snapshot["isPlayersWin"]
    w.new_game(1)
    w.play("2H-F")
    w.show_verdict = True
    assert win().endswith("helped by the solver.")
    assert front.snapshot["tally"] == "On this board: 6 played, 4 won, 1 won unaided."
    _, its_front = board(w.game)
    assert its_front.snapshot["outcome"] == "This game was won in 3 moves, with 1 redeal."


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
    front.write(size="large")
    later, own = board(deal=1)[0], board(deal=1, size="normal")[0]
    assert [each.size for each in (quiz, later, own)] == ["large", "large", "normal"]


def test_the_panel_of_moves_says_what_it_did(board):
    w, front = board(deal=1, show_moves=True)
    w.play("2H-F 9C-TC redeal")
    front.send("promote", node=None)
    assert front.notice == "That line is the main one already."
    w.game.goto("2H-F")
    w.play("8C-9C")
    assert not front.snapshot["moveList"]["isOnMainLine"]
    w.game.delete("2H-F 9C-TC")
    assert front.notice == "Deleted 9♣ onto 10♣, and 1 move after it."
    assert front.snapshot["moveList"]["isOnMainLine"]


TINY = "KC KS / QH KH QS"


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


def test_play_it_out_says_when_a_win_needs_a_shuffle(board):
    w, front = board(deal=1, rules="la-belle-lucie")
    front.ask("play_out")
    assert ("no win to play out" in front.notice, w.game.moves) == (True, [])


def test_after_restart_the_listed_moves_are_copied(board):
    w, front = board(deal=1)
    w.play("2H-F 9C-TC redeal")
    w.restart()
    front.send("export", what="moves")
    assert front.progress[-1]["text"] == "Deal 1, rules: cruel\n2H-F 9C-TC redeal"


def test_no_layer_speaks_of_a_redeal_that_is_not_left(board, make):
    position = Position("KH QH JH / KS QS", "perseverance", redeals_left=0)
    _, front = board(position, show_place=True, selected_card="KS")
    assert front.snapshot["preview"]["now"]["caption"].startswith("No redeal is left")
    slow, front = make(RedealWidget, position)
    assert front.notice.startswith("No redeal is left")
    slow.step = slow.last_step
    assert "if it were allowed" in front.notice


def test_one_users_switch_for_size_leaves_anothers_widgets_alone(board, monkeypatch):
    def boards_of(kernel):
        monkeypatch.setattr(type(board(deal=1)[0].comm), "kernel", kernel, raising=False)
        return board(deal=1)

    one, other = Mock(Kernel, comm_manager=Mock()), Mock(Kernel, comm_manager=Mock())
    (_, front), (theirs, _) = boards_of(one), boards_of(other)
    front.write(size="large")
    sizes = [each.size for each in (theirs, boards_of(other)[0], boards_of(one)[0])]
    assert sizes == ["normal", "normal", "large"]


def test_a_reopened_autosave_keeps_the_order_of_bring_back(board, tmp_path):
    w, _ = board(deal=1, autosave=tmp_path / "a.json")
    rng = Random(1)
    for deal in range(2, 20):
        w.play(w.position.legal_moves()[0] if not w.game.moves else [])
        w.bring_back() if w.earlier_games and rng.random() < 0.6 else w.new_game(deal)
        again, _ = board(autosave=tmp_path / "a.json")
        assert [game.deal for game in again.earlier_games] == [
            game.deal for game in w.earlier_games
        ]
