"""What goes wrong in a classroom: reloads, reruns, and kernels that are busy or gone."""

import os
import signal
from random import Random

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from scripts.live_notebook import Notebook
from tests.browser.board import MODEL, Board, middle
from tests.reference import HARD_DEAL

pytestmark = pytest.mark.jupyterlab

DEAL = Position.deal(1)
KERNELS = "@jupyterlab/apputils-extension:kernels-settings"
# ipywidgets itself leaves a bound method behind for each view, whatever the widget.
LISTENERS = """model => Object.values(model._events).flat()
    .filter(({callback}) => !callback.name.startsWith("bound handle_message")).length"""
# Timers that the bundle, which is loaded from a blob, has set and that are still to fire.
COUNT_TIMERS = """() => {
    const [set, clear] = [setTimeout, clearTimeout];
    window.timers = new Set();
    window.setTimeout = (work, ...rest) => {
        if (!new Error().stack.split("\\n")[2].includes("blob:")) return set(work, ...rest);
        const id = set(() => { timers.delete(id); work(); }, ...rest);
        timers.add(id);
        return id;
    };
    window.clearTimeout = (id) => { timers.delete(id); clear(id); };
}"""
ADD_CELLS = """count => liveLab.panel().model.sharedModel.insertCells(1, Array.from(
    {length: count}, () => ({cell_type: "code", source: "# A long lesson\\n".repeat(12)})))"""
again_and_again = pytest.mark.parametrize("times", [5, pytest.param(50, marks=pytest.mark.soak)])


@pytest.fixture
def with_settings(lab):
    """Opens a notebook with other settings of one plugin."""
    opened = []

    def with_settings(plugin, **settings):
        opened.append(Notebook(lab, settings={plugin: settings}, reduced_motion="reduce"))
        opened[-1].run("import os, threading, time; from cruel_widget import *")
        return opened[-1]

    yield with_settings
    assert opened[0].errors == []
    opened[0].close()


def board_of(notebook, code):
    return Board(notebook.show(code).locator(".cruel-board"))


def test_a_reloaded_page_carries_on_with_the_game(notebook):
    board = board_of(notebook, "w = CruelWidget(deal=1, show_verdict=True); w")
    board.click_through("2H-F")
    board.card("9C").click()
    expect(board.selected).to_have_count(1)
    notebook.command("docmanager:save")
    notebook.reload_with_widgets()
    board.expect_position(DEAL.play("2H-F"))
    board.card("TC").click()
    board.expect_position(DEAL.play("2H-F 9C-TC"))
    expect(board.root.locator(".cruel-verdict")).to_contain_text("Winnable")
    assert notebook.value("w.game.moves") == ["2H-F", "9C-TC"]


def test_a_board_that_is_scrolled_away_and_back_is_current(with_settings):
    notebook = with_settings("@jupyterlab/notebook-extension:tracker", windowingMode="full")
    page = notebook.page
    board = board_of(notebook, "w = CruelWidget(deal=1); w")
    board.click_through("2H-F")
    board.expect_position(DEAL.play("2H-F"))
    model = page.evaluate_handle(MODEL, notebook.value("w.model_id"))
    listeners = model.evaluate(LISTENERS)
    page.evaluate(ADD_CELLS, 80)
    page.evaluate("liveLab.goToCell(80)")
    expect(board.root).not_to_be_in_viewport()
    notebook.run("w.play('9C-TC'); w.annotate(arrows='8C-9C')")
    page.evaluate("liveLab.goToCell(0)")
    board.expect_position(DEAL.play("2H-F 9C-TC"))
    expect(board.root.locator(".cruel-arrows [data-mark] path").first).to_be_visible()
    board.click_through("8C-9C")
    board.expect_position(DEAL.play("2H-F 9C-TC 8C-9C"))
    assert model.evaluate(LISTENERS) == listeners


def test_a_comment_that_is_being_typed_survives_its_output(notebook, show):
    board = show(deal=1, show_moves=True)
    board.root.get_by_label("Comment", exact=True).evaluate("""box => {
        box.value = "Half a thought";
        box.dispatchEvent(new Event("input"));
        liveLab.panel().content.activeCell.model.outputs.clear();
    }""")
    notebook.wait_for("w.game.comment == 'Half a thought'")


def test_a_cleared_output_leaves_no_search_and_no_timer(notebook, show):
    notebook.page.evaluate(COUNT_TIMERS)
    board = show(deal=HARD_DEAL, rules="aisleriot", budget=10**8)
    board.button("Hint").click()
    expect(board.root).to_contain_text("positions searched")
    notebook.command("notebook:clear-all-cell-outputs")
    board = board_of(notebook, "w")
    expect(board.message).to_have_text("Stopped.")
    expect(board.root).not_to_contain_text("positions searched")

    board = show(deal=1)
    board.button("Hint").click()
    board.button("Play it out").click()
    notebook.page.wait_for_function("timers.size > 0")
    notebook.wait_for("w.game.move_count > 0")
    notebook.command("notebook:clear-all-cell-outputs")
    assert notebook.page.evaluate("timers.size") == 0
    board = board_of(notebook, "w")
    expect(board.button("Stop")).to_be_hidden()
    board.expect_position(DEAL.play(notebook.value("w.game.moves")))


@again_and_again
def test_a_cell_that_shows_a_board_is_run_many_times(notebook, show, times):
    board = show(deal=1, show_verdict=True, show_moves=True)
    board.click_through("2H-F")
    board.expect_position(DEAL.play("2H-F"))
    model = notebook.page.evaluate_handle(MODEL, notebook.value("w.model_id"))
    listeners = model.evaluate(LISTENERS)
    for _ in range(times):
        notebook.show("w")
    board.click_through("9C-TC")
    board.expect_position(DEAL.play("2H-F 9C-TC"))
    assert model.evaluate(LISTENERS) == listeners
    assert notebook.value("w.game.moves") == ["2H-F", "9C-TC"]


@again_and_again
def test_a_cell_that_makes_widgets_for_one_game_is_run_many_times(notebook, times):
    notebook.run("game = Game(deal=1)")
    for _ in range(times):
        output = notebook.show("w = CruelWidget(game); display(w, RedealWidget(w))")
        output.locator(".cruel-slow-motion").wait_for()
    board = Board(output.locator(".cruel-board"))
    board.click_through("2H-F")
    board.expect_position(DEAL.play("2H-F"))
    expect(output.locator('.cruel-slow-motion [data-pile] [data-card="2H"]')).to_have_count(0)
    assert notebook.value("game.moves") == ["2H-F"]


def test_a_restart_is_announced_without_a_click_and_autosave_carries_on(notebook):
    cell = "from cruel_widget import *; CruelWidget(deal=1, autosave='auto.json')"
    board = board_of(notebook, cell)
    board.click_through("9C-TC")
    board.expect_position(DEAL.play("9C-TC"))
    notebook.page.evaluate("liveLab.panel().sessionContext.restartKernel()")
    expect(board.message).to_contain_text("Python has restarted or stopped")
    board.card("2H").dblclick()
    expect(board.message).to_contain_text("Run the cells again")
    assert board.position() == DEAL.play("9C-TC")
    notebook.page.wait_for_function("liveLab.isReady()")
    board = board_of(notebook, cell)
    expect(board.message).to_contain_text("Carrying on")
    board.expect_position(DEAL.play("9C-TC"))


@pytest.mark.usefixtures("spent_kernel")
@pytest.mark.parametrize("end", ["crash", "shutdown"])
def test_a_dead_kernel_is_announced_and_no_move_is_shown(notebook, end):
    board = board_of(notebook, "CruelWidget(deal=1)")
    if end == "crash":
        os.kill(notebook.value("os.getpid()"), signal.SIGTERM)
    else:
        notebook.shut_down()
    board.drag("9C", board.card("TC"))
    expect(board.message).to_contain_text("the cells again")
    board.settle()
    assert board.position() == DEAL
    assert board.face("9C").bounding_box()["x"] == board.card("9C").bounding_box()["x"]


def race(notebook, board, clicks, gate_name):
    """Click at random while a cell plays, and give each thread's number of changes."""
    gate, rng = notebook.lab.folder / gate_name, Random(1)
    spots = [middle(board.button(name)) for name in ("Undo", "Redo", "Redeal")] * 4
    spots += [middle(board.pile(index)) for index in range(12)]
    notebook.start(
        "threads.clear()\n"
        f"while not os.path.exists({str(gate)!r}):\n"
        "    with contextlib.suppress(IllegalMoveError):\n"
        "        moves = w.position.legal_moves()\n"
        "        w.play(random.choice(moves)) if moves and w.game.move_count < 9 else w.restart()\n"
        "    time.sleep(0.03)\n"
        "during = collections.Counter(threads)"
    )
    try:
        for _ in range(clicks):
            board.page.mouse.click(*rng.choice(spots), click_count=rng.choice([1, 2]))
    finally:
        gate.touch()
    changes = notebook.value("list(during.values())")
    # The selection is the last word, so once it shows, every click has been answered.
    board.button("Restart").click(force=True)
    board.button("Redo").click()
    board.card("JD").click()
    expect(board.card("JD")).to_have_attribute("aria-selected", "true")
    expect(board.progress).to_contain_text("1 move ")
    assert board.position() == Position(notebook.value("str(w.position)"))
    assert notebook.value("copy.copy(w.game).lines == w.game.lines"), "a copy replays every move"
    return changes


@pytest.mark.parametrize("clicks", [30, pytest.param(150, marks=pytest.mark.soak)])
def test_clicks_race_a_cell_that_plays_moves(with_settings, clicks):
    notebook = with_settings(KERNELS, commsOverSubshells="perCommTarget")
    board = board_of(notebook, "w = CruelWidget(deal=1); w")
    model = notebook.page.evaluate_handle(MODEL, notebook.value("w.model_id"))
    model.evaluate("model => model.comm.jsServicesComm.subshellStarted")
    notebook.run(
        "import collections, contextlib, copy, random; threads = []\n"
        "w.observe(lambda _: threads.append(threading.get_ident()), 'position')"
    )
    assert max(race(notebook, board, clicks, f"first of {clicks}")) > clicks / 30
    # ipykernel 7.4 hands a click to the thread that last wrote to the board, which is mostly the
    # cell's. Without that, every click runs beside the cell.
    notebook.run("w.comm._reply_subshell_for = None")
    of_one_thread, of_the_other = race(notebook, board, clicks, f"second of {clicks}")
    assert min(of_one_thread, of_the_other) > clicks / 30


def test_an_observer_that_raises_is_seen_and_stops_nothing(notebook, show):
    board = show(deal=1)
    notebook.run("w.observe(lambda change: 1 / 0, 'position')")
    for moves in (["2H-F"], ["2H-F", "9C-TC"]):
        board.click_through(moves[-1])
        board.expect_position(DEAL.play(moves))
        expect(board.message).to_contain_text("Python raised ZeroDivisionError")
        assert notebook.value("w.game.moves") == moves
    output = notebook.show("display(w); w.redeal()")
    expect(output).to_contain_text("ZeroDivisionError")
    board.expect_position(DEAL.play("2H-F 9C-TC redeal"))
