"""A program that follows the docs of ad83ef0. What it does must not be changed."""

import csv
import subprocess
import sys

from cruel_widget import (
    Analysis,
    CruelWidget,
    Feedback,
    Game,
    GraphWidget,
    Marks,
    Position,
    PositionGraph,
    Puzzle,
    PuzzleWidget,
    RedealQuiz,
    RedealWidget,
    analyse,
    check_exercise,
    draw,
    draw_cycles,
    explain_redeal,
    mark_folder,
    position_graph,
    review,
    save_worksheet,
    solve,
)

SMALL = "KC KS / QH KH QS"


def test_the_shortest_win_and_every_move():
    found = solve(SMALL, shortest=True)
    assert (found.is_shortest, found.lower_bound) == (True, 7)
    table: Analysis = analyse(SMALL, "cruel", budget=10_000)
    assert table.rows[0] == ("QS-KS", "winnable", 7, True, "")
    assert list(table.records()[0]) == ["move", "verdict", "moves_to_win", "is_shortest", "reason"]
    game = Game.from_json(Game(SMALL).to_json())
    game.play(found.moves)
    game.restart()
    assert review(game, whole_line=True).shortest_known == 7


def test_the_graph():
    graph: PositionGraph = position_graph("KS QS / QH KH", limit=50)
    assert (len(graph), graph.is_complete, graph.unexplored) == (6, True, frozenset())
    assert (set(graph.verdicts.values()), graph.dead_loops) == ({"lost", "stuck"}, [])
    assert list(graph.edges[Position("KS QS / QH KH")]) == ["QS-F", "redeal"]
    assert callable(graph.to_networkx)
    board = CruelWidget("KS QS", show_analysis=True)
    shown = GraphWidget(board, limit=50, size="large")
    assert shown.graph == position_graph("KS QS")
    shown.close()
    board.close()


def test_puzzles_and_their_marks(tmp_path):
    puzzle = Puzzle(SMALL, "expose QH", within=2, rules="cruel", prompt="Go.", budget=1_000)
    assert (puzzle.goal, puzzle.task) == ("expose QH", "Go. Expose Q♥ in 2 moves.")
    result: Feedback = puzzle.check(puzzle.solution)
    assert (result.correct, result.reason[:6]) == (True, "Right:")
    tasks = [puzzle, Puzzle.generate("easy", seed="Desk 4", rules="cruel")]
    widget = PuzzleWidget(tasks, hints=False, autosave=tmp_path / "a.json", student="Desk 4")
    widget.play("redeal")
    widget.try_again()
    widget.index = 1
    attempt = widget.attempts[0]
    assert (attempt.puzzle, attempt.moves, attempt.hint) == (0, ("redeal",), False)
    assert (widget.solved, widget.puzzles) == ((True, False), tuple(tasks))
    marks: Marks = mark_folder(tmp_path, lambda name: tasks)
    assert marks.rows[0] == (
        "Desk 4",
        "a.json",
        1,
        "right",
        True,
        1,
        False,
        "redeal",
        result.reason,
    )
    assert marks.records()[0] == marks.rows[0]._asdict()
    marks.save(tmp_path / "marks.csv")
    command = [sys.executable, "-m", "cruel_widget", "mark", tmp_path, "--levels", "easy"]
    rows = csv.DictReader(subprocess.check_output(command, encoding="utf-8").splitlines())
    assert [(row["student"], row["status"]) for row in rows] == [("Desk 4", "not tried")]
    assert not check_exercise("two moves", "JC-F")
    widget.close()


def test_pages_and_paper(tmp_path):
    quiz = RedealQuiz(count=1, autosave=tmp_path / "quiz.json", student="Desk 4")
    quiz.save(tmp_path / "copy.json")
    save_worksheet(quiz, tmp_path / "sheet.html", title="Monday")
    CruelWidget(SMALL).save_html(tmp_path / "game.html")
    RedealWidget(SMALL).save_html(tmp_path / "redeal.html")
    assert len(list(tmp_path.iterdir())) == 6
    redeal = explain_redeal(SMALL)
    assert sum(map(len, redeal.cycles)) == 5
    assert draw(redeal, compact=True, blank=True).svg != draw_cycles(SMALL).svg
