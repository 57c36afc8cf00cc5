"""A sleeping laptop loses messages, in either direction."""

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from tests.browser.board import ENDGAME, Board
from tests.reference import A_DOZEN, HARD_DEAL

DEAL = Position.deal(1)
SORTED = "KC QC JC TC 9C 8C / KD QD JD TD 9D 8D / KH QH JH TH 9H 8H / KS QS JS TS 9S 8S"
SLEEP = """async () => {
    const { send } = WebSocket.prototype;
    const sockets = new Set();
    WebSocket.prototype.send = function () { sockets.add(this); };
    await new Promise((wake) => setTimeout(wake, 1500));
    WebSocket.prototype.send = send;
    for (const socket of sockets) socket.close(4000);
    return sockets.size;
}"""


@pytest.fixture
def lose(notebook):
    """Drops the next message that has this text, on its way to Python or to the page."""

    def lose(text, to="Python"):
        notebook.page.evaluate("loss => barePage.losses.push(loss)", [to, text])

    yield lose
    assert notebook.page.evaluate("barePage.losses.splice(0)") == []


@pytest.mark.jupyterlab
@pytest.mark.usefixtures("spent_kernel")
def test_finish_carries_on_after_a_reconnect(notebook, show):
    board = show(SORTED)
    board.button("Finish").click()
    assert notebook.page.evaluate(SLEEP) > 0
    expect(board.message).to_contain_text("won in 24 moves")
    assert notebook.value("len(w.game.lines)") == 1


def test_a_lost_click_is_announced_and_never_played(notebook, show, lose):
    board = show(ENDGAME)
    lose("redeal")
    board.button("Redeal").click()
    expect(board.message).to_contain_text("a click was lost")
    assert notebook.value("w.game.moves") == []
    board.button("Redeal").click()
    board.expect_position(Position(ENDGAME).redeal())
    expect(board.message).not_to_contain_text("lost")


def test_a_lost_click_is_announced_though_the_next_one_arrives(show, lose):
    board = show(ENDGAME)
    lose("redeal")
    board.button("Redeal").click()
    board.card("QD").click()
    expect(board.selected).to_have_count(1)
    expect(board.message).to_contain_text("a click was lost")


def test_a_click_whose_answer_is_lost_is_played_once(notebook, show, lose):
    board = show(deal=1)
    notebook.run("w.play('2H-F 9C-TC')")
    lose("_snapshot", to="page")
    board.button("Undo").click()
    board.expect_position(DEAL.play("2H-F"))
    assert notebook.value("w.game.moves") == ["2H-F"]
    expect(board.message).not_to_contain_text("lost")


@pytest.mark.parametrize(("text", "to"), [('"search"', "Python"), ('"nextSlice"', "page")])
def test_a_search_carries_on(show, lose, text, to):
    board = show(deal=HARD_DEAL, rules="aisleriot", budget=30_000)
    lose(text, to)
    board.button("Hint").click()
    expect(board.message).to_contain_text("it gave up after")


def test_a_slow_motion_carries_on(notebook, lose):
    lose("tick")
    slow = Board(notebook.show(f"RedealWidget({A_DOZEN!r}, playing=True)").locator(".cruel-widget"))
    expect(slow.root).to_have_attribute("data-phase", "gather")
    expect(slow.message).not_to_contain_text("lost")
