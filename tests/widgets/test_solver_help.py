import gc
import json
import weakref
from random import Random

import pytest
from traitlets import TraitError

from cruel_widget import Position, review, solve
from cruel_widget.solver import solving
from cruel_widget.widgets.board import solver_help
from tests.reference import CIRCLING_LINE, HARD_DEAL, RULE_SETS


@pytest.fixture(autouse=True)
def thinnest_slices(monkeypatch):
    """One step of the search a slice, so that no test depends on the machine's speed."""
    monkeypatch.setattr(solver_help, "SLICE_SECONDS", 0)


def test_the_default_board_does_not_search(board):
    _, front = board(deal=1)
    assert not any(front.solver.values())
    assert front.solver["nextSlice"] is None


def test_following_hints_wins(board):
    widget, front = board(deal=14)
    seen = set()
    while widget.position.status != "won":
        assert widget.position not in seen
        seen.add(widget.position)
        front.ask("hint")
        [(move, kind)] = front.marks.items()
        assert kind == "hint"
        widget.play(move)
        assert front.marks == {}
    assert "redeal" in widget.game.moves
    assert widget.hint() is None


@pytest.mark.parametrize("rules", RULE_SETS)
def test_hints_lead_to_a_win_after_any_detours(board, rules):
    widget, _ = board(deal=2, rules=rules)
    rng = Random(rules)
    for _ in range(12):
        widget.play(rng.choice([widget.hint(), *widget.position.legal_moves()]))
        if widget.hint() is None or rng.random() < 0.3:
            widget.undo()
    for _ in range(200):
        widget.play(widget.hint() or [])
    assert widget.position.status == "won"


def test_a_hint_says_why_a_position_is_lost(board):
    widget, front = board(deal=369)
    assert widget.hint() is None
    assert front.notice.startswith("This cannot be won. K♠ covers Q♠ in pile 1.")
    assert (front.solver["cards"], front.marks) == (["KS", "QS"], {})


def test_a_hint_that_cannot_tell_says_so_until_the_budget_is_raised(board):
    widget, front = board(deal=1, budget=20, show_verdict=True)
    front.ask("hint")
    assert "cannot tell" in front.notice
    assert front.solver["verdict"] == "unknown"
    with pytest.raises(TraitError, match="budget must be"):
        widget.budget = 0
    widget.budget = 1e5
    front.settle()
    assert front.solver["verdict"] == "winnable"
    assert "cannot tell" not in front.notice
    widget.budget = 20
    assert review(widget, budget=20).finding == "unsure"
    assert widget.review().finding == "still winnable"


def test_asking_again_carries_the_search_on(board):
    _, front = board(deal=HARD_DEAL, rules="aisleriot", show_verdict=True)
    for _ in range(5):
        front.search()
        front.send("hint")
    counts = [each["positions"] for each in front.progress]
    assert counts == sorted(set(counts))
    assert front.notice == "Looking for a win…"


def test_each_mark_is_the_verdict_after_its_move(board):
    widget, front = board(deal=633, rules="aisleriot", show_move_marks=True)
    widget.play("JD-QD 2S-F")
    assert set(front.marks.values()) == {"pending"}
    front.settle()
    moves = widget.position.legal_moves()
    assert front.marks == {move: solve(widget.position.play(move)).verdict for move in moves}
    assert (front.marks["redeal"], front.marks["3D-4D"]) == ("winnable", "lost")


def test_a_verdict_is_never_shown_for_a_later_position(board):
    widget, front = board(deal=633, rules="aisleriot", show_verdict=True)
    widget.play("JD-QD 2S-F")
    front.send("hint")
    assert front.snapshot["offer"] == "stop"
    front.updates.clear()
    widget.play("3D-4D")
    front.settle()
    sent = [json.loads(update["_snapshot"])["solver"] for update in front.updates]
    assert [(each["verdict"], each["marks"]) for each in sent] == [("pending", []), ("lost", [])]


def test_the_board_plays_during_a_search_and_reports_progress(board):
    widget, front = board(deal=HARD_DEAL, rules="aisleriot", show_verdict=True)
    for _ in range(5):
        front.search()
        front.tap("6D")
    counts = [each["positions"] for each in front.progress]
    assert counts == sorted(set(counts))
    assert (len(counts), widget.selected_card, front.solver["verdict"]) == (5, "6D", "pending")


def test_a_second_views_request_buys_no_second_slice(board):
    _, front = board(deal=HARD_DEAL, rules="aisleriot", show_verdict=True)
    for _ in range(2):
        front.post({"do": "search", "slice": 0})
    assert front.progress[0] == front.progress[1]


@pytest.mark.parametrize("end", ["stop", "close", "new_game"])
def test_an_ended_search_frees_its_memory(board, monkeypatch, end):
    searches, search = weakref.WeakSet(), solving.Search
    monkeypatch.setattr(solving, "Search", lambda *a: searches.add(s := search(*a)) or s)
    widget, front = board(deal=HARD_DEAL, rules="aisleriot")
    front.send("hint")
    assert len(searches) == 1
    front.send(end) if end == "stop" else getattr(widget, end)()
    gc.collect()
    assert len(searches) == 0


def test_playing_out_goes_a_move_a_tick_and_can_be_stopped(board):
    widget, front = board(deal=1)
    front.ask("play_out")
    for count in (0, 0, 1):
        front.send("play_on", moveCount=count)
    assert (widget.game.move_count, front.snapshot["playback"]["moveCount"]) == (2, 2)
    for interruption in (lambda: front.send("stop"), widget.undo):
        interruption()
        assert not front.notice.startswith("Next")
        made = widget.game.move_count
        front.send("play_on", moveCount=made)
        assert (widget.game.move_count, front.snapshot["playback"]) == (made, None)
        front.ask("play_out")
    front.play_back()
    assert (widget.position.status, front.snapshot["offer"]) == ("won", None)


def test_a_circling_game_is_announced_and_reviewed(board):
    widget, front = board(deal=633, rules="aisleriot")
    *earlier, last = CIRCLING_LINE.split()
    widget.play(earlier[:-1])
    assert front.snapshot["outcome"] == ""
    widget.play([earlier[-1], last])
    assert "can only circle" in front.snapshot["outcome"]
    assert (widget.position.status, front.snapshot["offer"]) == ("playing", "review")
    front.ask("review")
    assert widget.game.moves == ["JD-QD", "2S-F"]
    assert front.marks == {"3D-4D": "lost"}
    assert widget.hint() == "redeal"
    for _ in range(5):
        widget.redo()
    assert widget.game.moves == CIRCLING_LINE.split()
    assert (widget.review().played, widget.game.move_count) == ("3D-4D", 2)


def test_new_games_can_be_kept_winnable(board, monkeypatch):
    draws = iter([369, 52, 1, 369, 2])
    monkeypatch.setattr(solving, "random_deal_number", lambda: next(draws))
    widget, front = board(winnable_only=True)
    assert widget.game.deal == 1
    front.send("new_game", deal=None)
    assert widget.game.deal == 2
    widget.new_game(369)
    assert widget.position == Position.deal(369)


def test_a_review_covers_the_whole_line_wherever_the_cursor_is(board):
    widget, front = board(deal=633, rules="aisleriot")
    widget.play(CIRCLING_LINE)
    widget.game.goto("JD-QD")
    assert review(widget).finding == "still winnable"
    assert "leaves out 6 moves after the cursor" in review(widget).reason
    assert review(widget, whole_line=True).played == "3D-4D"
    assert "leaves out" not in review(widget, whole_line=True).reason
    assert front.snapshot["offer"] == "review"
    front.ask("review")
    assert (widget.game.moves, front.marks["3D-4D"]) == (["JD-QD", "2S-F"], "lost")


def test_what_the_solver_says_is_not_replaced_by_the_outcome(board):
    widget, front = board(deal=633, rules="aisleriot")
    widget.play(CIRCLING_LINE)
    front.send("review")
    assert front.snapshot["notice"] == {
        "text": "Looking for where the win was lost…",
        "tone": "answer",
    }
