import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from tests.browser.board import middle

DEAL = Position.deal(1)


@pytest.fixture(scope="module")
def browser_options():
    return {"has_touch": True}


@pytest.fixture
def viewport():
    return {"width": 360, "height": 900}


def test_tap_then_tap(show):
    board = show(deal=1)
    board.card("9C").tap()
    expect(board.selected).to_have_attribute("data-card", "9C")
    board.card("TC").tap()
    board.expect_position(DEAL.play("9C-TC"))
    expect(board.selected).to_have_count(0)


def touch(board, events):
    """Touch events with their own times, so that a slow machine cannot stretch a double tap."""
    session = board.page.context.new_cdp_session(board.page)
    now = board.page.evaluate("Date.now()") / 1000
    for number, (kind, point) in enumerate(events):
        points = [{"x": point[0], "y": point[1]}] if point else []
        event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": now + number * 0.04}
        session.send("Input.dispatchTouchEvent", event)


def test_double_tap(show):
    board = show(deal=1)
    touch(board, [("Start", middle(board.card("2H"))), ("End", None)] * 2)
    board.expect_position(DEAL.play("2H-F"))


def test_a_finger_drags(show):
    board = show(deal=1)
    (x, y), end = middle(board.card("9C")), middle(board.card("TC"))
    touch(board, [("Start", (x, y)), ("Move", (x - 20, y - 30)), ("Move", end), ("End", None)])
    board.expect_position(DEAL.play("9C-TC"))


def test_a_tap_shows_the_redeal_after_each_of_the_cards_moves(show):
    board = show("KC KS / QH KH QS", show_what_if=True)
    caption = board.root.locator(".cruel-forecast-caption")
    board.card("QS").tap()
    expect(caption).to_contain_text("Q♠ to its foundation")
    caption.tap()
    expect(caption).to_contain_text("Q♠ onto K♠")
