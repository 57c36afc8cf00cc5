import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from scripts.environment import ROOT
from tests.browser.board import READ_PILES, Board

TINY = Position("KC KS / QH KH QS")


def test_pointing_clicking_and_keys_on_a_graph_beside_its_board(notebook):
    output = notebook.show(f"w = CruelWidget('{TINY}'); ipywidgets.HBox([GraphWidget(w), w])")
    board, graph = Board(output.locator(".cruel-board")), output.locator(".cruel-graph")
    stuck = graph.locator("[data-node]:has([data-shape=stuck])").first
    stuck.hover()
    expect(graph).to_contain_text("Stuck, with 4 cards left.")
    pointed_at = Position(graph.evaluate(READ_PILES))
    assert (pointed_at.status, board.position()) == ("stuck", TINY)
    stuck.click()
    board.expect_position(pointed_at)
    expect(stuck).to_have_attribute("aria-selected", "true")
    expect(graph.locator("[data-node][data-on-line]")).to_have_count(3)
    board.press("ArrowUp", "ArrowUp", "ArrowDown", "Enter")
    board.expect_position(TINY.play("QS-F"))
    assert notebook.value("w.game.lines") == [["redeal", "QH-F"], ["QS-F"]]


def test_the_table_draws_a_move_that_is_pointed_at_and_plays_one_that_is_clicked(show):
    board = show(str(TINY), show_moves=True)
    board.button("Analyse every move").click()
    rows = board.root.locator(".cruel-analysis [data-mark]")
    expect(rows).to_contain_text(["wins in 7", "loses", "K♠ covers Q♠"])
    rows.first.hover()
    expect(board.root.locator(".cruel-arrows [data-move]")).to_have_attribute("data-move", "QS-KS")
    rows.first.dblclick()
    board.expect_position(TINY.play("QS-KS"))
    expect(rows.filter(has_text="Redeal")).to_contain_text("wins in 6")


@pytest.mark.parametrize("width", [1280, 390])
def test_a_graphs_picture_opens_with_its_start_in_view(notebook, width):
    notebook.page.set_viewport_size({"width": width, "height": 720})
    for position in ("endgame(8, 1)", "endgame(8, 19)", "deal(1)"):
        image = notebook.show(f"position_graph(Position.{position})").locator("img").last
        svg = ElementTree.fromstring(b64decode(image.get_attribute("src").partition(",")[2]))
        start = svg.find(".//*[@data-node='0']/*").get("transform").removeprefix("translate(")
        share = (float(start.split()[0]) + 20) / float(svg.get("width"))
        image.evaluate("image => image.decode()")
        assert share * image.bounding_box()["width"] < image.locator("..").bounding_box()["width"]


def test_a_graph_and_its_board_both_fit_a_phone(notebook):
    notebook.page.set_viewport_size({"width": 390, "height": 720})
    page = (ROOT / "docs/exploring.md").read_text(encoding="utf-8")
    together = re.search(r"`(ipywidgets.HBox.*?)`", page)[1]
    output = notebook.show(f"board = CruelWidget('{TINY}'); {together}")
    for name in ("graph", "board"):
        expect(output.locator(f".cruel-{name} .cruel-felt")).to_be_visible()
        box = output.locator(f".cruel-{name}").bounding_box()
        assert box["x"] + box["width"] <= 390
