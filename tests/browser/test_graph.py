import re
from base64 import b64decode
from itertools import combinations
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from scripts.environment import ROOT
from tests.browser.board import READ_PILES, Board

TINY = Position("KC KS / QH KH QS")

# One call finds and measures them, as the graph is drawn anew whenever a verdict comes.
BOXES = """(root, selector) =>
    [...root.querySelectorAll(selector)].map((each) => each.getBoundingClientRect().toJSON())"""


def together(notebook, board, more=""):
    output = notebook.show(
        f"w = CruelWidget({board}); ipywidgets.HBox([GraphWidget(w, {more}), w])"
    )
    return output.locator(".cruel-graph"), Board(output.locator(".cruel-board"))


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return across > 0 and min(one["bottom"], other["bottom"]) > max(one["top"], other["top"])


@pytest.mark.jupyterlab
def test_pointing_clicking_and_keys_on_a_line_beside_its_board(notebook):
    graph, board = together(notebook, f"'{TINY}'")
    expect(graph.locator(".cruel-felt")).to_be_hidden()
    stub = graph.locator("[data-node]", has_text="Redeal").first
    stub.hover()
    expect(graph.locator(".cruel-felt")).to_contain_text("Lost, with 5 cards left.")
    assert (Position(graph.evaluate(READ_PILES)), board.position()) == (TINY.redeal(), TINY)
    stub.click()
    board.expect_position(TINY.redeal())
    expect(graph).to_contain_text("A dead end")
    graph.page.mouse.move(0, 0)
    board.press("ArrowUp", "ArrowRight", "ArrowRight", "Enter")
    board.expect_position(TINY.play("QS-KS"))
    assert notebook.value("w.game.lines") == [["redeal"], ["QS-KS"]]


def test_a_graph_that_fits_is_drawn_whole(notebook):
    graph, board = together(notebook, "'KS QS / QH KH'")
    expect(graph.locator("svg [data-node]")).to_have_count(6)
    stuck = graph.locator("[data-node]:has([data-shape=stuck])")
    stuck.click()
    board.expect_position(Position("QH KH"))
    expect(stuck).to_have_attribute("aria-selected", "true")
    expect(graph.locator("[data-node][data-on-line]")).to_have_count(4)


@pytest.mark.parametrize(("width", "size"), [(1280, "normal"), (1280, "large"), (390, "normal")])
@pytest.mark.jupyterlab
def test_the_board_and_the_win_are_in_view_and_no_labels_touch(notebook, width, size):
    notebook.page.set_viewport_size({"width": width, "height": 720})
    for start in ("'KS QS / KH'", *(f"Position.endgame{n}" for n in [(10, 3), (12, 1), (30, 2)])):
        graph, _ = together(notebook, start, f"size={size!r}")
        expect(graph.locator("[data-node] [data-shape=won]").last).to_be_visible()
        [box] = graph.evaluate(BOXES, ".cruel-canvas")
        for each in graph.evaluate(BOXES, "[data-here], [data-node]:has([data-shape=won])"):
            assert box["top"] <= each["top"] < each["bottom"] <= box["bottom"]
            assert box["left"] <= each["left"] < each["right"] <= box["right"]
        labels = graph.evaluate(BOXES, ".cruel-edge-label, [data-edge] text")
        assert not any(overlap(*pair) for pair in combinations(labels, 2))
        assert min(label["height"] for label in labels) >= (16 if size == "large" else 13)


@pytest.mark.parametrize("start", ["Position.endgame(12, 1)", "deal=1"])
@pytest.mark.jupyterlab
def test_beside_the_graph_the_cards_come_first_and_all_fits(notebook, start):
    notebook.page.set_viewport_size({"width": 1280, "height": 720})
    _, board = together(notebook, f"{start}, show_analysis=True, show_moves=True, budget=999")
    expect(board.root.locator(".cruel-analysis [data-mark=pending]")).to_have_count(0)
    assert board.root.bounding_box()["height"] <= 599
    assert board.pile(0).bounding_box()["y"] < board.root.locator(".cruel-side").bounding_box()["y"]


def test_the_top_row_stays_the_best_under_the_pointer(notebook, show):
    board = show(str(Position.endgame(12, 1)), show_analysis=True)
    for count in range(1, 15):
        expect(board.root.locator(".cruel-analysis [data-mark=pending]")).to_have_count(0)
        top = board.root.locator(".cruel-analysis [data-mark]").first
        expect(top).to_contain_text(f"wins in {15 - count}")
        top.click()
        expect(board.progress).to_contain_text(f"{count} move")
    expect(board.message).to_contain_text("You won in 14 moves")


def test_a_row_that_has_just_moved_takes_no_click(notebook, show):
    board = show(str(TINY), show_analysis=True)
    board.root.locator(".cruel-analysis [data-mark=winnable]").hover()
    board.root.locator(".cruel-analysis").evaluate(
        """table => new MutationObserver((_, observer) => {
            observer.disconnect();
            const click = new MouseEvent("click", {detail: 1});
            table.querySelector("[data-mark]").dispatchEvent(click);
        }).observe(table, {childList: true, subtree: true})"""
    )
    notebook.run("w.play('QS-KS')")
    expect(board.root.locator(".cruel-analysis [data-mark]").first).to_be_enabled()
    assert notebook.value("w.game.moves") == ["QS-KS"]


def test_the_table_draws_a_move_that_is_pointed_at_and_plays_one_that_is_clicked(show):
    board = show(str(TINY), show_moves=True)
    board.button("Analyse every move").click()
    rows = board.root.locator(".cruel-analysis [data-mark]")
    expect(rows).to_contain_text(["wins in 7", "loses", "The redeal buries Q♠"])
    rows.first.hover()
    expect(board.root.locator(".cruel-arrows [data-move]")).to_have_attribute("data-move", "QS-KS")
    rows.first.dblclick()
    board.expect_position(TINY.play("QS-KS"))
    expect(board.root.get_by_role("button", name="Redeal: wins in 6")).to_be_visible()


@pytest.mark.parametrize("width", [1280, 390])
@pytest.mark.jupyterlab
def test_a_graphs_picture_opens_with_its_start_in_view(notebook, width):
    notebook.page.set_viewport_size({"width": width, "height": 720})
    for position in ("endgame(8, 1)", "endgame(8, 19)", "deal(1)"):
        image = notebook.show(f"position_graph(Position.{position})").locator("img").last
        svg = ElementTree.fromstring(b64decode(image.get_attribute("src").partition(",")[2]))
        start = svg.find(".//*[@data-node='0']/*").get("transform").removeprefix("translate(")
        share = (float(start.split()[0]) + 20) / float(svg.get("width"))
        image.evaluate("image => image.decode()")
        assert share * image.bounding_box()["width"] < image.locator("..").bounding_box()["width"]


@pytest.mark.jupyterlab
def test_a_graph_and_its_board_both_fit_a_phone(notebook):
    notebook.page.set_viewport_size({"width": 390, "height": 720})
    page = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    together = re.search(r"`(ipywidgets.HBox.*?)`", page)[1]
    output = notebook.show(f"board = CruelWidget('{TINY}'); {together}")
    graph, board = (output.locator(f".cruel-{name}").bounding_box() for name in ("graph", "board"))
    assert max(box["x"] + box["width"] for box in (graph, board)) <= 390
    assert board["y"] < graph["y"]
