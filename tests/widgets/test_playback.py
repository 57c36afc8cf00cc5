"""Quick moves, Finish, Replay and Play it out."""

import pytest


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


def test_play_it_out_says_when_a_win_needs_a_shuffle(board):
    w, front = board(deal=1, rules="la-belle-lucie")
    front.ask("play_out")
    assert ("no win to play out" in front.notice, w.game.moves) == (True, [])
