import pytest

from cruel_widget import (
    CruelError,
    Position,
    Puzzle,
    PuzzleWidget,
    explain_move,
    mark_folder,
    save_worksheet,
)
from cruel_widget.widgets.board import reasons

TINY = "KC KS / QH KH QS"
SHIFT = "It shifts Q♥ from place 4 to 3, and Q♥ can never be exposed again."


@pytest.fixture(params=[0, 60], ids=["later", "at once"])
def either_speed(request, monkeypatch):
    monkeypatch.setattr(reasons, "_AT_ONCE_SECONDS", request.param)


def test_a_review_says_why_and_judges_each_try(board, either_speed):
    w, front = board(TINY)
    w.play("QS-F")
    front.ask("review")
    lead = "Move 1, Q♠ to its foundation, threw the win away."
    assert front.notice == f"{lead} {SHIFT} Find a better move."
    assert (front.marks, front.snapshot["highlight"]) == ({"QS-F": "lost"}, ["QH"])
    front.ask("redeal")
    assert front.notice.startswith("No, a redeal loses. It buries Q♠")
    front.ask("undo")
    assert front.snapshot["highlight"] == []
    w.play("QS-KS")
    front.settle()
    assert front.notice.startswith("Yes, Q♠ onto K♠ keeps the win.")
    front.ask("redeal")
    assert front.notice == "Redealt."


def test_a_hint_gives_the_purpose_and_then_whether_it_is_the_only_move(board, either_speed):
    _, front = board("KC TS / KD QH JS KS / KH QS")
    front.send("hint")
    assert (front.marks, front.snapshot["offer"]) == ({"QS-KS": "hint"}, "play_out")
    front.settle()
    assert front.notice == (
        "Hint: Q♠ onto K♠. It shifts J♠ from place 3 to 4, where a redeal exposes it. "
        "It is the only move that keeps the win."
    )
    assert front.snapshot["highlight"] == ["JS"]


def test_a_late_reason_does_not_replace_newer_news(board, monkeypatch):
    monkeypatch.setattr(reasons, "_AT_ONCE_SECONDS", 0)
    _, front = board(TINY)
    front.send("hint")
    front.tap("QS")
    front.settle()
    assert front.notice.startswith("Q♠ can go")


def test_the_table_gives_each_reason_and_its_card(board):
    _, front = board(TINY, show_analysis=True)
    front.settle()
    rows = {row["name"]: (row["reason"], row["about"]) for row in front.snapshot["analysis"]}
    assert rows["Q♠→F"] == (SHIFT, "QH")


def test_every_move_that_keeps_the_win_is_right():
    position = Position("9D KC TD / QD / JD KH QH / 8D KD QC").play("QC-F")
    puzzle = Puzzle(position, "Keep  the win")
    assert (puzzle.task, puzzle.within) == ("Find a move that keeps the win.", 1)
    whys = [explain_move(position, move) for move in position.legal_moves()]
    assert {why.verdict for why in whys} == {"winnable", "lost"}
    for why in whys:
        result = puzzle.check(why.move)
        assert result.correct == (why.verdict == "winnable")
        assert result.correct or why.reason in result.reason
    assert [bool(puzzle.check(moves)) for moves in (puzzle.solution, "", "KS-F")] == [1, 0, 0]


@pytest.mark.parametrize(
    ("position", "options", "cause"),
    [
        ("KS QS / QH KH", {}, "no move keeps the win"),
        ("KS / KH", {}, "every move keeps the win"),
        (Position.deal(1), {"budget": 5}, "cannot tell"),
        (TINY, {"rules": "la-belle-lucie"}, "cannot tell"),
        (TINY, {"within": 2}, "one move"),
    ],
)
def test_an_unfair_puzzle_is_refused(position, options, cause):
    with pytest.raises(CruelError, match=cause):
        Puzzle(position, "keep the win", **options)


def test_it_is_hinted_handed_in_and_marked(make, tmp_path):
    puzzle = Puzzle(TINY, "keep the win")
    w, front = make(PuzzleWidget, puzzle, autosave=tmp_path / "a.json", student="Desk 4")
    w.play("QS-F")
    assert front.snapshot["outcome"] == f"Q♠ to its foundation loses. {SHIFT}"
    assert mark_folder(tmp_path, puzzle).rows[0].status == "wrong"
    w.try_again()
    assert [w.hint() for _ in range(3)][-1] == "Hint 3 of 3: Play Q♠ onto K♠."
    w.play("QS-KS")
    assert mark_folder(tmp_path, puzzle).rows[0][3:6] == ("right", True, 2)
    assert make(PuzzleWidget, puzzle, autosave=tmp_path / "a.json")[0].solved == (True,)
    _, key = save_worksheet(puzzle, tmp_path / "sheet.html")
    assert "Q♠→K♠" in key.read_text(encoding="utf-8")


def test_a_failed_win_names_the_move_that_lost_it():
    said = Puzzle(TINY).check("QS-F KS-F").reason
    assert said.endswith(f"Move 1, Q♠ to its foundation, threw the win away. {SHIFT}")
