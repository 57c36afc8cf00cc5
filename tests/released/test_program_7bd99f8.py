"""A program that follows the docs of 7bd99f8. It passes there, and must not be changed."""

import cruel_widget as cruel
from cruel_widget.course.players import greedy_player, reserve_player


def test_a_losing_move_has_a_cause_an_ending_and_advice():
    why = cruel.explain_move("JH / QS KS KH QH / KC", "JH-F")
    assert (why.verdict, why.cause) == ("lost", "dead end")
    assert why.position.play([why.move, *why.ending]).status == "stuck"
    assert "rule" in why.advice


def test_the_reserve_is_shown_and_mistakes_are_practised():
    board = cruel.CruelWidget(cruel.autoplay(greedy_player, 2), show_reserve=True)
    [puzzle] = cruel.practice_puzzles(board, count=1)
    assert puzzle.check(puzzle.solution)
    assert cruel.explain_redeal("KH QH JH TH / KS").kept_piles == 2
    assert cruel.autoplay(reserve_player, 1).move_count > 0


def test_a_picture_is_large_and_a_total_counts_hints(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cruel.draw("KH QH", size="large").svg != cruel.draw("KH QH").svg
    week = cruel.Homework("week 2", ["easy"])
    widget = week.widget("Desk 4")
    widget.hint()
    widget.play(widget.puzzles[0].solution)
    [total] = week.mark(".").totals()
    assert (total["right"], total["hints"], total["attempts"]) == (1, 1, 1)
    assert total["files"]


def test_a_board_carries_on_and_follows_a_game_with_the_same_start(tmp_path):
    file = tmp_path / "mine.json"
    first = cruel.CruelWidget(game := cruel.Game(deal=1), autosave=file)
    game.play("2H-F")
    first.close()
    again = cruel.CruelWidget(game := cruel.Game(deal=1), autosave=file)
    assert (again.game is game, game.moves) == (True, ["2H-F"])
    again.new_game(2)
    assert cruel.Game.load(file).deal == 2
    assert [each.deal for each in cruel.CruelWidget(autosave=file).earlier_games] == [1]
