import json

import pytest

from cruel_widget import CruelError, GraphWidget, Position, analyse

TINY = "KC KS / QH KH QS"


def nodes(front):
    return json.loads(front.state["_drawing"])["nodes"]


def line(front):
    return [Position(nodes(front)[index]["position"]) for index in front.snapshot["line"]]


def test_a_visit_branches_the_game_and_the_line_is_marked(board, make):
    w, _ = board(TINY)
    graph, front = make(GraphWidget, w)
    start = w.position
    w.play("QS-KS redeal")
    assert line(front) == [start, start.play("QS-KS"), w.position]
    front.send("visit", position=str(start.play("redeal QH-F")))
    assert w.game.lines == [["QS-KS", "redeal"], ["redeal", "QH-F"]]
    front.send("visit", position=str(start))
    assert (w.game.moves, line(front)) == ([], [start])
    for position in graph.graph.edges:
        front.send("visit", position=str(position))
        assert w.position == position == line(front)[-1]
    assert not any("_drawing" in update for update in front.updates)


def test_a_whole_deal_shows_the_neighbourhood_and_looks_for_wins(board, make):
    w, _ = board(deal=1)
    graph, front = make(GraphWidget, w)
    w.play("2H-F 9C-TC 8C-9C redeal")
    assert (len(nodes(front)), len(line(front)), line(front)[-1]) == (40, 3, w.position)
    assert graph.graph.verdicts[w.position] == "unknown"
    while front.snapshot["isSearching"]:
        front.send("search")
    assert graph.graph.verdicts[w.position] == "winnable"
    far = nodes(front)[-1]["position"]
    front.send("visit", position=far)
    assert str(w.position) == far
    front.send("visit", position=str(Position.deal(2)))
    assert "no longer in the graph" in front.notice


def test_it_follows_another_game_and_the_editor_until_it_is_closed(board, make):
    w, _ = board(TINY)
    graph, front = make(GraphWidget, w)
    w.position = "KS QS"
    assert len(graph.graph) == 3
    w.editing = True
    front.send("visit", position=str(w.position.play("QS-F")))
    assert "being edited" in front.notice
    w.editing = False
    graph.close()
    w.new_game(1)
    assert len(graph.graph) == 3


def test_bad_arguments_are_refused(board):
    with pytest.raises(CruelError, match="follows a CruelWidget"):
        GraphWidget(TINY)
    with pytest.raises(CruelError, match="limit must be"):
        GraphWidget(board(TINY)[0], limit=5_000)


def test_the_boards_table_fills_in_and_ends_as_analyse_does(board):
    w, front = board(Position.endgame(24, 4), show_moves=True)
    assert (front.snapshot["analysis"], front.solver["nextSlice"]) == (None, None)
    front.write(show_analysis=True)
    assert {row["kind"] for row in front.snapshot["analysis"]} == {"pending"}
    front.settle()
    assert [
        (row["card"], row["distance"], row["reason"]) for row in front.snapshot["analysis"]
    ] == [(row.move.card, row.distance, row.reason) for row in analyse(w).rows]
    w.play(analyse(w).rows[0].move)
    assert len(front.snapshot["analysis"]) == len(w.position.legal_moves())
    assert {row["kind"] for row in front.snapshot["analysis"]} == {"pending"}


def test_a_review_leaves_an_unaided_win_unaided(board):
    w, front = board("KS QS")
    w.play("QS-F KS-F")
    front.ask("review")
    assert "The shortest known line takes 2 moves, as yours does." in front.notice
    assert "unaided" in front.snapshot["outcome"]
