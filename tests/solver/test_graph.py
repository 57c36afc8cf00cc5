import json
from itertools import pairwise
from xml.etree import ElementTree

import networkx as nx
import pytest

from cruel_widget import CruelError, Position, position_graph, solve
from cruel_widget.display.graph import svg_graph
from cruel_widget.display.graph_layout import laid_out
from tests.solver.exhaustive import game_graph, small_positions, winnable_from


@pytest.mark.parametrize(
    ("rules", "has_loops"),
    [
        ("cruel", False),
        ("cruel, any-suit", True),
        ("aisleriot", True),
        ("bakers-dozen", True),
        ("perseverance", False),
    ],
)
def test_a_whole_graph_is_the_game(rules, has_loops):
    """Top-first and in suit, no game has a loop.

    A build that changes the packet puts its card next to the one above it in rank, and can part
    only a lower pair. One that does not empties a pile of one card, which no redeal makes again.
    """
    loops = 0
    for start in small_positions(rules, 20, cards=7):
        graph = position_graph(start, limit=100_000)
        theirs = nx.DiGraph(game_graph(start))
        ours = graph.to_networkx()
        assert (graph.is_complete, ours.edges == theirs.edges) == (True, True)
        assert all(before.play(move) == after for before, after, move in ours.edges(data="move"))
        for position, verdict in ours.nodes(data="verdict"):
            playing = "winnable" if position in winnable_from(start) else "lost"
            assert verdict == position.status.replace("playing", playing)
        lost = theirs.subgraph(theirs.nodes - winnable_from(start))
        groups = {
            frozenset(each) for each in nx.strongly_connected_components(lost) if len(each) > 1
        }
        assert set(map(frozenset, graph.dead_loops)) == groups
        loops += len(groups)
    assert (loops > 0) == has_loops


def test_a_cut_graph_says_so_and_calls_nothing_lost_that_it_has_not_explored():
    lost = 0
    for start in small_positions("cruel", 25, cards=8):
        whole = game_graph(start)
        for limit in (1, 5, 20, len(whole) - 1 or 1, len(whole)):
            graph = position_graph(start, limit=limit)
            assert len(graph) == min(limit, len(whole))
            assert graph.is_complete == (limit >= len(whole)) == ("cut" not in repr(graph))
            for position in (each for each in graph.edges if graph.verdicts[each] == "lost"):
                assert nx.descendants(nx.DiGraph(whole), position) <= graph.edges.keys()
                assert position not in winnable_from(start)
                lost += not graph.is_complete
    assert lost


def test_no_shuffle_is_followed():
    graph = position_graph("QS KS", "cruel, shuffled")
    assert list(graph.verdicts.values()) == ["unknown"]
    assert "a shuffle" in repr(graph)


@pytest.mark.parametrize("limit", [0, 2.5, True, "9", 1_000_001])
def test_a_bad_limit_is_refused(limit):
    with pytest.raises(CruelError, match="limit must be"):
        position_graph("KS", limit=limit)


@pytest.mark.parametrize(("cards", "seed"), [(1, 1), (8, 19), (10, 21)])
def test_the_picture_keeps_its_nodes_apart_and_names_each_move(cards, seed):
    graph = position_graph(Position.endgame(cards, seed), limit=600)
    layout = laid_out(graph.edges)
    places = list(layout.values())
    for (x, row), (next_x, next_row) in pairwise(places):
        assert next_row > row or next_x - x > 0.999
    picture = ElementTree.fromstring(svg_graph(graph, layout))
    shapes = [each.get("data-shape") for each in picture.iterfind(".//*[@data-shape]")]
    assert shapes == [graph.verdicts[position] for position in layout]
    named = [each.get("data-move") for each in picture.iterfind(".//*[@data-move]") if each[0].text]
    assert sorted(named) == sorted(m for moves in graph.edges.values() for m in moves if m.card)


def test_moves_to_win_are_the_shortest_paths():
    for start in small_positions("cruel", 15, cards=7):
        graph = position_graph(start, limit=100_000)
        theirs, won = graph.to_networkx(), Position("-")
        lengths = nx.shortest_path_length(theirs, target=won) if won in theirs else {}
        assert graph.moves_to_win == {each: lengths.get(each) for each in graph.edges}


@pytest.mark.parametrize("form", ["graphml", "gexf", "gml"])
def test_a_plain_graph_can_be_written_and_read(form, tmp_path):
    graph = position_graph("KC KS / QH KH QS", "perseverance")
    plain = graph.to_networkx(plain=True)
    getattr(nx, f"write_{form}")(plain, tmp_path / "graph")
    read = getattr(nx, f"read_{form}")(tmp_path / "graph")
    assert (len(read), set(read.edges)) == (len(graph), set(plain.edges))
    assert dict(read.nodes(data="moves_to_win")) == {
        str(p): n for p, n in graph.moves_to_win.items()
    }
    assert json.loads(json.dumps(nx.node_link_data(plain)))["directed"]


def test_a_reason_counts_the_positions_that_the_graph_shows():
    counted = 0
    for seed in range(200):
        position = Position.endgame(6, seed)
        if "Only" in (reason := solve(position).reason):
            assert f"Only {len(position_graph(position))} positions" in reason
            counted += 1
    assert counted > 5
