from collections import Counter

import pytest

from cruel_widget import (
    CruelError,
    Game,
    Position,
    Puzzle,
    PuzzleWidget,
    autoplay,
    explain_move,
    mark_folder,
    review,
    save_worksheet,
)
from cruel_widget.course.players import greedy_player, reserve_player
from cruel_widget.widgets.board import solver_help
from tests.explaining.claims import check, way_claims

TINY = "KC KS / QH KH QS"
SHIFT = explain_move(TINY, "QS-F").effect
REASON = f"Move 1, Q♠ to its foundation, threw the win away. {SHIFT} Find a better move."


@pytest.fixture(params=[0, 60], ids=["later", "at once"])
def either_speed(request, monkeypatch):
    monkeypatch.setattr(solver_help, "SLICE_SECONDS", request.param)


@pytest.fixture
def reviewed(board):
    def reviewed(game):
        w, front = board(game)
        front.ask("review")
        return w, front

    return reviewed


def lost_tiny():
    (game := Game(TINY)).play("QS-F")
    return game


def test_a_review_says_why_and_judges_each_try(reviewed, either_speed):
    w, front = reviewed(lost_tiny())
    assert (front.notice, "place" in SHIFT) == (REASON, False)
    assert (front.marks, front.snapshot["highlight"]) == ({"QS-F": "lost"}, ["QH"])
    front.ask("redeal")
    assert front.notice.startswith("No, a redeal loses. The redeal buries Q♠")
    front.ask("undo")
    assert (front.notice, front.snapshot["offer"]) == (REASON, "show_me")
    w.play("QS-KS")
    front.settle()
    assert front.notice == (
        "Yes, Q♠ onto K♠ keeps the win. Now a redeal exposes Q♥, which can go home."
    )
    front.ask("redeal")
    assert front.notice == "Redealt."


def test_a_right_try_is_praised_for_the_card_in_the_reason(reviewed):
    game = autoplay(greedy_player, 1)
    w, front = reviewed(game)
    found = review(game, whole_line=True)
    front.ask("redeal")
    assert (found.why.card, front.snapshot["highlight"]) == ("3H", ["3H"])
    lead = {"lead": ("It keeps a way open for 3♥", lambda: True)}
    check(front.notice, lead | way_claims(w.position, found.why.line[1:]), seen := Counter())
    assert seen == {"lead": 1, "way": 1}


def test_the_reason_stays_through_clicks_and_comes_after_an_early_one(board, monkeypatch):
    monkeypatch.setattr(solver_help, "SLICE_SECONDS", 0)
    _, front = board(lost_tiny())
    front.send("review")
    front.tap("QS")
    front.settle()
    assert front.notice == REASON
    front.tap("QH")
    assert (front.notice, front.snapshot["selected"]) == (REASON, "QH")
    assert front.snapshot["notice"]["spoken"].startswith("Q♥ is under")
    front.send("undo")
    assert front.notice == f"There is no move to take back. {REASON}"
    front.send("deselect")
    assert (front.notice, front.snapshot["highlight"]) == (REASON, ["QH"])


@pytest.mark.parametrize(("deal", "cause", "rings"), [(1, "dead end", 1), (38, "trap", 2)])
def test_show_me_plays_the_ending_and_leaves_the_game_as_it_was(reviewed, deal, cause, rings):
    game = autoplay(greedy_player, deal)
    why = review(game).why
    w, front = reviewed(game)
    before, saved, shown = front.snapshot, game.to_json(), []
    assert (why.cause, before["offer"], len(before["highlight"])) == (cause, "show_me", rings)
    front.send("show_me")
    while playback := front.snapshot["playback"]:
        shown.append(Position(front.snapshot["piles"]))
        assert (w.position, front.snapshot["highlight"]) == (why.position, before["highlight"])
        front.send("play_on", moveCount=playback["moveCount"])
    line = [why.move, *why.ending]
    assert list(dict.fromkeys(shown)) == [
        why.position.play(line[: n + 1]) for n in range(len(line))
    ]
    assert (game.to_json(), front.notice) == (saved, before["notice"]["text"])
    front.send("show_me")
    front.send("redeal")
    assert (game.to_json(), front.snapshot["piles"]) == (saved, before["piles"])


def test_a_hint_gives_the_purpose_and_then_whether_it_is_the_only_move(board, either_speed):
    _, front = board("KC TS / KD QH JS KS / KH QS")
    front.send("hint")
    while not front.marks:
        front.search()
    assert (front.marks, front.snapshot["offer"]) == ({"QS-KS": "hint"}, "play_out")
    front.settle()
    assert front.notice == (
        "Hint: Q♠ onto K♠. It puts one more card ahead of J♠, so that a redeal exposes it. "
        "It is the only move that keeps the win."
    )
    assert front.snapshot["highlight"] == ["JS"]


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
    hints = [w.hint() for _ in range(3)]
    assert (hints[-1], "place" in str(hints)) == ("Hint 3 of 3: Play Q♠ onto K♠.", False)
    w.play("QS-KS")
    assert mark_folder(tmp_path, puzzle).rows[0][3:6] == ("right", True, 2)
    assert make(PuzzleWidget, puzzle, autosave=tmp_path / "a.json")[0].solved == (True,)
    _, key = save_worksheet(puzzle, tmp_path / "sheet.html")
    assert "Q♠→K♠" in key.read_text(encoding="utf-8")


def test_a_failed_win_names_the_move_that_lost_it():
    said = Puzzle(TINY).check("QS-F KS-F").reason
    assert said.endswith(f"Move 1, Q♠ to its foundation, threw the win away. {SHIFT}")


def test_the_broken_rule_comes_only_with_a_wrong_try_or_a_hint(reviewed):
    game = autoplay(greedy_player, 721)
    why = review(game).why
    _, front = reviewed(game)
    assert (why.advice.startswith("Reserve rule 4"), "rule" in front.notice) == (True, False)
    front.ask("redo")
    assert (front.notice.startswith("No, "), why.advice in front.notice) == (True, True)
    front.ask("undo")
    front.ask("hint")
    own = reserve_player(why.position, why.position.legal_moves())
    assert (front.marks, why.advice in front.notice) == ({own: "hint"}, True)


def test_after_a_hint_show_me_plays_the_short_line_with_the_redeal_that_works(reviewed):
    w, front = reviewed(autoplay(reserve_player, 151))
    saved, shown = w.game.to_json(), []
    front.ask("hint")
    assert (front.marks, "rule 5" in front.notice) == ({"redeal": "hint"}, True)
    assert front.snapshot["offer"] == "show_me"
    front.send("show_me")
    while playback := front.snapshot["playback"]:
        shown.append(Position(front.snapshot["piles"]))
        front.send("play_on", moveCount=playback["moveCount"])
    assert list(dict.fromkeys(shown)) == [w.position.redeal(), w.position.play("redeal 8D-F")]
    assert w.game.to_json() == saved
