import json
import re

import pytest

from cruel_widget import CruelError, GraphWidget, Position, analyse, autoplay, position_graph, solve
from cruel_widget.course.players import reserve_player
from cruel_widget.engine.words import short_label
from cruel_widget.solver.cache import SolverCache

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


def searched(front):
    while front.snapshot["isSearching"]:
        front.send("search")
    return [(nodes(front)[step["node"]], step) for step in front.snapshot["steps"]]


@pytest.mark.parametrize("rules", ["cruel", "aisleriot, when-stuck", "perseverance"])
@pytest.mark.parametrize("limit", [1, 2_000])
def test_every_step_and_stub_is_as_an_exhaustive_search_has_it(board, make, rules, limit):
    for seed in range(12):
        w, _ = board(Position.endgame(7, seed, rules))
        truth = position_graph(w, limit=50_000)
        w.play(w.position.legal_moves()[-1:])
        _, front = make(GraphWidget, w, limit=limit)
        steps = searched(front)
        for node, step in steps:
            position = Position(node["position"], rules)
            stubs = {label: nodes(front)[index] for label, index in step["stubs"]}
            others = [move for move in position.legal_moves() if short_label(move) in stubs]
            is_end = not step["label"]
            assert is_end or len(others) == len(position.legal_moves()) - 1
            after = [(stubs[short_label(move)], position.play(move)) for move in others]
            for each, where in [(node, position), *after]:
                assert (each["position"], each["shape"]) == (str(where), truth.verdicts[where])
                assert each["number"] == str(truth.moves_to_win[where] or "")
        ahead = len(front.snapshot["wayOn"]) - 1
        if truth.moves_to_win[w.position] is None:
            assert steps[-1][1]["note"].startswith(("A dead end", "A loop"))
            assert solve(w).reason in front.notice
        else:
            assert (steps[-1][0]["shape"], ahead) == ("won", truth.moves_to_win[w.position])


def test_a_whole_deal_is_one_line_to_the_win_that_a_stub_redraws(board, make):
    w, _ = board(deal=3, budget=5_000)
    graph, front = make(GraphWidget, w)
    steps = searched(front)
    assert graph.graph.verdicts[w.position] == "winnable"
    assert any(re.fullmatch(r"(\w+[♣♦♥♠] ){2,}home", step["label"]) for _, step in steps)
    assert steps[-1][1]["note"].endswith(" moves from the board's position.")
    stub = nodes(front)[next(step for _, step in steps[3:] if step["stubs"])["stubs"][0][1]]
    front.send("visit", position=stub["position"])
    assert str(w.position) == stub["position"]
    assert [node["position"] for node, step in searched(front) if step["isHere"]] == [
        str(w.position)
    ]
    front.send("visit", position=str(Position.deal(2)))
    assert "no longer in the graph" in front.notice


def test_what_a_shuffle_brings_is_not_shown_before_it_is_played(board, make):
    w, _ = board("QS KS", rules="cruel, shuffled")
    _, front = make(GraphWidget, w)
    [(_, step)] = searched(front)
    assert (step["stubs"], len(nodes(front))) == ([["Redeal", None]], 1)
    assert "without a shuffle" in front.notice


def test_a_click_on_the_star_is_the_solvers_win(board, make):
    w, boards = board(TINY)
    _, front = make(GraphWidget, w)
    front.send("visit", position=str(Position("-")))
    assert boards.snapshot["outcome"].startswith("The solver won it in 7 moves")
    w.restart()
    w.play(solve(w, shortest=True).moves)
    assert "unaided" not in boards.snapshot["outcome"]


@pytest.mark.parametrize(("cards", "seed"), [(12, 1), (16, 3)])
def test_the_tables_top_row_wins_in_the_fewest_moves(board, cards, seed):
    w, front = board(Position.endgame(cards, seed), show_analysis=True)
    fewest = len(solve(w, shortest=True).moves)
    for _ in range(fewest):
        front.settle()
        top = front.snapshot["analysis"][0]
        front.send("play_row" if top["card"] else "redeal", card=top["card"], onto=top["onto"])
    assert w.position.status == "won"


def test_a_row_of_the_table_edits_nothing(board):
    w, front = board(TINY, editing=True)
    front.send("play_row", card="QS", onto="KS")
    assert (w.position, front.notice) == (Position(TINY), "Press Done or Cancel first.")


def test_it_follows_another_game_and_the_editor_until_it_is_closed(board, make):
    w, _ = board(TINY)
    graph, front = make(GraphWidget, w)
    w.position = "KS QS"
    assert len(graph.graph) == 3
    w.editing = True
    front.send("visit", position=str(w.position.play("QS-F")))
    assert "being edited" in front.notice
    w.position = "KS / QS"
    front.send("visit", position=str(w.position))
    w.editing = False
    assert "being edited" not in front.notice
    w.position = "KS QS"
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
    for shown, row in zip(front.snapshot["analysis"], analyse(w).rows, strict=True):
        assert (shown["card"], shown["distance"]) == (row.move.card, row.distance)
        assert row.verdict == "winnable" or shown["reason"] == row.reason
    w.play(analyse(w).rows[0].move)
    assert len(front.snapshot["analysis"]) == len(w.position.legal_moves())
    assert {row["kind"] for row in front.snapshot["analysis"]} == {"pending"}


def test_a_review_leaves_an_unaided_win_unaided(board):
    w, front = board("KS QS")
    w.play("QS-F KS-F")
    front.ask("review")
    assert "The shortest known line takes 2 moves, as yours does." in front.notice
    assert "unaided" in front.snapshot["outcome"]


@pytest.mark.parametrize("limit", [1, 500])
def test_a_click_plays_the_moves_that_are_drawn(board, make, limit):
    w, _ = board(Position.endgame(12, 2))
    _, front = make(GraphWidget, w, limit=limit)
    w.play("JS-QS")
    first = searched(front)[0][1]
    turning = nodes(front)[dict(first["stubs"])["J♠→F"]]
    front.send("follow", index=first["index"], position=turning["position"])
    assert (w.game.moves, len(w.game.lines)) == (["JS-F"], 2)
    front.send("follow", index=999, position=turning["position"])
    assert "no longer in the graph" in front.notice


@pytest.mark.parametrize("limit", [1, 500])
def test_no_losing_move_is_folded_away(board, make, limit):
    w, _ = board("KC KS / QH KH QS")
    _, front = make(GraphWidget, w, limit=limit)
    drawn = {node["position"] for node, _ in searched(front)}
    line = [Position(nodes(front)[index]["position"]) for index in front.snapshot["wayOn"]]
    risky = [p for p in line if any(solve(p.play(m)).verdict == "lost" for m in p.legal_moves())]
    assert {*map(str, risky)} <= drawn
    assert len(risky) > 1


def test_the_drawn_moves_are_decided_however_long_a_proof_takes(board, make, monkeypatch):
    seconds, shortening = [], SolverCache.shortening

    def with_endless_proofs(cache, position, effort):
        while effort == "proof":
            yield seconds.append(1)
        return (yield from shortening(cache, position, effort))

    monkeypatch.setattr(SolverCache, "shortening", with_endless_proofs)
    monkeypatch.setattr("cruel_widget.widgets.graph.widget.monotonic", seconds.__len__)
    before_the_mistake = Position.deal(1018).play(autoplay(reserve_player, 1018).moves[:24])
    _, front = make(GraphWidget, board(before_the_mistake)[0])
    for _ in range(3):
        front.send("search")
    shapes = [node["shape"] for node in nodes(front)]
    assert (len(shapes) > 50, shapes.count("unknown")) == (True, 0)
