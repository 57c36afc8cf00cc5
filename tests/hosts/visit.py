"""What every host must let a class do."""

from playwright.sync_api import expect

from cruel_widget import Position
from tests.browser.board import Board

BOARD_AND_WITNESS = """
import ipywidgets
from cruel_widget import CruelWidget

w, seen = CruelWidget(deal=1), ipywidgets.Label()
said = lambda: f"Python sees {w.selected_card} after {len(w.game.moves)}"
w.observe(lambda _: seen.set_trait("value", said()))
display(w, seen)
"""


def play_select_and_ask(tab):
    """A move, a redeal, a selection that Python sees, and a hint."""
    tab.page.locator(".cruel-board").wait_for(timeout=90_000)
    # Some hosts start with errors of their own, or ask a server elsewhere for their fonts.
    tab.errors.clear()
    tab.requests.clear()
    board, deal = Board(tab.page.locator(".cruel-board")), Position.deal(1)
    board.drag("9C", board.card("TC"))
    board.expect_position(deal.play("9C-TC"))
    board.button("Redeal").click()
    board.expect_position(deal.play("9C-TC redeal"))
    board.card("2H").click()
    expect(tab.page.get_by_text("Python sees 2H after 2")).to_be_visible()
    board.press("h")
    expect(board.message).to_contain_text("Hint: ")
    assert 60 < board.face("2H").bounding_box()["width"] < 90, "the style sheet has arrived"
    assert (tab.errors, tab.hosts() - {"127.0.0.1"}) == ([], set())
