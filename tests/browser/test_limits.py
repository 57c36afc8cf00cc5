"""Slow browsers, the server's limits, and pages that have lost Python or the bundle."""

import json

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from scripts.live_notebook import Notebook, write_notebook
from scripts.time_limit import OutOfTime, time_limit
from tests.browser.board import MODEL, Board

DEAL = Position.deal(1)
# anywidget times a module's loading with this. At 0, every browser is too slow for it.
NO_TIME_TO_LOAD = """() => {
    AbortSignal.timeout = () => {
        const limit = new AbortController();
        queueMicrotask(() => limit.abort());
        return limit.signal;
    };
}"""
LOAD_ERROR = "model => model._handle_comm_msg({ content: { data: {} } }).catch(String)"


@pytest.fixture
def boards(lab):
    """Opens a notebook that has so many boards, each in its own cell."""
    opened = []

    def boards(count, settings=None):
        cells = [f"boards.append(CruelWidget('KH QH JH')); boards[{n}]" for n in range(count)]
        first = "from cruel_widget import *; boards = []"
        write_notebook(lab.folder / "boards.ipynb", first, *cells)
        opened.append(Notebook(lab, "boards.ipynb", settings, reduced_motion="reduce"))
        return opened[-1]

    yield boards
    opened[0].close()


def play_on_each(notebook, count):
    for number in range(count):
        notebook.page.evaluate("index => liveLab.goToCell(index)", number + 1)
        board = Board(notebook.page.locator(".jp-Cell.jp-mod-active .cruel-board"))
        board.click_through("JH-F")
        board.expect_position(Position("KH QH"))
    notebook.run("for board in boards: board.size = 'large'")
    expect(board.root).to_have_attribute("data-size", "large")
    assert notebook.value("[board.game.moves for board in boards]") == [["JH-F"]] * count


@pytest.mark.soak
def test_twelve_boards_are_live_after_run_all_on_a_slow_laptop(boards):
    notebook = boards(12)
    devtools = notebook.page.context.new_cdp_session(notebook.page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 20})
    notebook.command("notebook:run-all-cells")
    notebook.page.locator(".jp-Cell.jp-mod-active .cruel-board").wait_for(timeout=120_000)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    play_on_each(notebook, 12)


@pytest.mark.parametrize("count", [2, pytest.param(12, marks=pytest.mark.soak)])
def test_boards_are_live_however_late_they_load(boards, count):
    notebook = boards(count)
    notebook.page.evaluate(NO_TIME_TO_LOAD)
    notebook.command("notebook:run-all-cells")
    play_on_each(notebook, count)
    for model_id in notebook.value("[board.model_id for board in boards]"):
        model = notebook.page.evaluate_handle(MODEL, model_id)
        assert "Failed to initialize model" in model.evaluate(LOAD_ERROR)


def test_twelve_boards_are_saved_in_less_than_twice_one_and_say_that_they_are_copies(boards):
    def saved_size():
        notebook.command("docmanager:save")
        saved = json.loads((notebook.lab.folder / "boards.ipynb").read_bytes())
        return len(json.dumps(saved["metadata"]["widgets"]))

    notebook = boards(12, {"@jupyter-widgets/jupyterlab-manager:plugin": {"saveState": True}})
    notebook.page.evaluate("liveLab.goToCell(2)")
    notebook.command("notebook:run-all-above")
    notebook.page.locator(".cruel-board").wait_for()
    one = saved_size()
    notebook.command("notebook:run-all-below")
    notebook.page.locator(".jp-Cell.jp-mod-active .cruel-board").wait_for()
    assert 80_000 < one < saved_size() < 2 * one
    notebook.shut_down()
    notebook.reload_with_widgets()
    board = Board(notebook.page.locator(".cruel-board").first)
    board.click_through("JH-F")
    board.page.wait_for_timeout(1500)
    expect(board.message).to_contain_text("This is a saved copy")


@pytest.mark.jupyterlab
def test_a_board_that_cannot_hear_python_says_so_and_sends_no_move(notebook):
    notebook.run("w = CruelWidget(deal=1)")
    model = notebook.page.evaluate_handle(MODEL, notebook.value("w.model_id"))
    model.evaluate("model => model.comm.on_msg(() => {})")
    board = Board(notebook.show("w").locator(".cruel-board"))
    board.click_through("2H-F")
    expect(board.message).to_contain_text("run the cells again")
    assert notebook.value("[w.game.moves, w.selected_card]") == [[], None]


@pytest.mark.jupyterlab
def test_a_page_that_lacks_the_bundle_gets_another(notebook, show):
    show(deal=2)
    [reference] = notebook.value("[v for v in w.get_state().values() if 'IPY_MODEL' in str(v)][:1]")
    bundle = notebook.page.evaluate_handle(MODEL, reference.removeprefix("IPY_MODEL_"))
    # The page forgets it, and Python is not told.
    bundle.evaluate("model => { if (model.get('js')) model.trigger('comm:close'); }")
    board = show(deal=1)
    board.click_through("2H-F")
    board.expect_position(DEAL.play("2H-F"))
    assert reference not in notebook.value("list(map(str, w.get_state().values()))")


@pytest.mark.parametrize("server_stalls", [False, True])
@pytest.mark.jupyterlab
def test_a_loop_past_the_servers_rate_limit_ends_on_the_true_position(notebook, server_stalls):
    output = notebook.show(
        "w, other, noise = CruelWidget(deal=1), RedealQuiz(), ipywidgets.IntText()\n"
        "display(w, other)"
    )
    board, quiz = (Board(output.locator(kind)) for kind in (".cruel-board", ".cruel-quiz"))
    board.click_through("2H-F")
    board.expect_position(DEAL.play("2H-F"))
    # When the server falls behind, the kernel's socket drops messages too. The one that says
    # "idle" may be among them, so the test must not wait for that.
    notebook.start(
        "import psutil, threading; time.sleep(1); server = psutil.Process().parent()\n"
        f"if {server_stalls}: server.suspend()\n"
        "for _ in range(300): w.undo(); w.redo()\n"
        # Cheaper than moves, so that a slow machine passes the limit too.
        "for _ in range(6000): noise.send(0)\n"
        "w.play('9C-TC'); other.answer(other.question.solution)\n"
        "threading.Timer(2, server.resume).start()"
    )
    expect(quiz.message).to_contain_text("Right: ", timeout=120_000)
    board.expect_position(DEAL.play("2H-F 9C-TC"))


def test_a_wait_in_the_page_is_ended_and_the_page_is_still_of_use(notebook):
    with pytest.raises(OutOfTime), time_limit("A promise", minutes=0.01):
        notebook.page.evaluate("new Promise((resolve) => setTimeout(resolve, 3000))")
    assert notebook.value("1 + 1") == 2


@pytest.mark.parametrize(
    ("field", "text", "said"),
    [
        ("A position or moves", "'♥'.repeat(4e6)", "and the limit is 2,000,000"),
        ("A position or moves", "'\\u0001'.repeat(1.9e6)", "too much text"),
        ("Deal number", "'1'.repeat(11e6)", "too much text"),
    ],
)
@pytest.mark.jupyterlab
def test_too_much_text_is_refused_in_the_page(notebook, show, field, text, said):
    board, closed = show(deal=1), []
    notebook.page.on("websocket", closed.append)
    # Through a getter, as laying out millions of characters would take most of a minute.
    board.root.get_by_label(field).evaluate(
        f"box => Object.defineProperty(box, 'value', {{get: () => {text}, set() {{}}}})"
    )
    if field == "Deal number":
        board.root.get_by_label(field).press("Enter")
    else:
        board.button("Game").click()
        board.button("Load text").click()
    expect(board.message).to_contain_text(said)
    board.click_through("2H-F")
    board.expect_position(DEAL.play("2H-F"))
    assert closed == []
