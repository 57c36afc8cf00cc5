"""A program that follows the docs of a8ec4e1. It passes there, and must not be changed."""

import zipfile

import pytest

import cruel_widget as cruel
from cruel_widget.course.players import greedy_player

SMALL = "KC KS / QH KH QS"


def test_a_move_and_a_game_are_explained(tmp_path):
    why = cruel.explain_move(SMALL, "QS-F", "cruel", budget=1000)
    assert isinstance(why, cruel.MoveExplanation)
    assert (why.position, why.move, why.verdict) == (cruel.Position(SMALL), "QS-F", "lost")
    assert (why.card, why.line[-1].card) == ("QH", "QH")
    assert ("Q♥" in why.effect, "Q♥" in why.reason) == (True, True)
    game = cruel.Game(SMALL)
    game.play("QS-F")
    assert cruel.review(game).why == why
    solution = cruel.explain_game(game, budget=1000)
    assert [line[0] for line in solution.lines] == ["QS-F", "QS-KS"]
    cruel.CruelWidget(solution).save_html(tmp_path / "solution.html")


def test_a_players_mistakes_make_puzzles():
    mistakes = [cruel.review(cruel.autoplay(greedy_player, deal)).why for deal in (2, 3)]
    puzzles = [cruel.Puzzle(why.position, "keep the win") for why in mistakes if why]
    widget = cruel.PuzzleWidget(puzzles)
    assert widget.hint().startswith("Hint 1")
    widget.play(puzzles[0].solution)
    assert widget.solved[0]


def test_a_platforms_zip_is_marked_in_its_layout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    week = cruel.Homework("week 2", ["easy"])
    week.widget("Desk 4").save("a.json")
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.write("a.json", "Week 2_desk4_attempt_2026-12-01-10-15-00_a.json")
    marks = week.mark("a.zip")
    assert (marks.layout, marks.totals()[0]["id"]) == ("blackboard", "desk4")
    assert week.mark("a.zip", layout="plain").layout == "plain"


def test_a_race_is_drawn_and_a_title_is_warned_of():
    race = cruel.compare_players({"greedy": greedy_player}, range(1, 5), progress=False)
    assert "greedy" in cruel.draw(race).svg
    with pytest.warns(cruel.ReadingWarning):
        cruel.Position("HW 2\nKS")


def test_each_option_is_a_trait():
    w = cruel.CruelWidget(deal=1, exposed_only=True, four_colour=True, show_moves=True)
    w.show_preview = w.show_what_if = w.show_place = w.show_verdict = w.show_move_marks = True
    assert (w.exposed_only, w.show_place, w.show_analysis) == (True, True, False)
