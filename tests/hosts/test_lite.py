import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from scripts.environment import ROOT
from scripts.live_lab import Lab
from scripts.live_notebook import Notebook, Tab
from scripts.servers import free_port, running, wait_for_port
from tests.browser.board import Board
from tests.hosts.visit import BOARD_AND_WITNESS, play_select_and_ask

BUILD = [sys.executable, ROOT / "scripts/lite.py"]
ADD_A_CELL = "liveLab.panel().model.sharedModel.insertCell(0, {cell_type: 'code'})"
CELLS = """() => liveLab.panel().model.sharedModel.cells.filter((cell) => cell.cell_type === "code")
    .map((cell) => [cell.execution_count, ...cell.outputs
        .filter((output) => output.output_type === "error" || output.name === "stderr")])"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """Served from a subfolder, as a school's web space would."""
    root, port = tmp_path_factory.mktemp("web"), free_port()
    subprocess.run([*BUILD, root / "maths/cruel"], check=True)
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    with running(command, root, os.environ) as server:
        wait_for_port(server, port)
        url = f"http://127.0.0.1:{port}/maths/cruel/"
        yield Lab(url, "", root, browser, route="lab/index.html?path={name}")


def test_a_board_plays(site):
    notebook = Notebook(site, "01-play.ipynb")
    notebook.page.evaluate(ADD_A_CELL)
    notebook.show(BOARD_AND_WITNESS)
    play_select_and_ask(notebook)
    notebook.page.context.close()


@pytest.mark.parametrize("number", [1, 2, 3, 4, 6, 7, 8])
def test_a_lesson_runs_with_no_other_server(site, number):
    notebook = Notebook(site, next((ROOT / "notebooks").glob(f"0{number}-*.ipynb")).name)
    notebook.command("notebook:run-all-cells")
    cells = notebook.page.evaluate(CELLS)
    assert cells == [[count] for count in range(1, len(cells) + 1)] != []
    expect(notebook.page.locator(".cruel-widget, .jp-RenderedHTML img").first).to_be_attached()
    assert notebook.hosts() == {"127.0.0.1"}
    notebook.page.context.close()


def test_a_survey_needs_no_processes(site):
    notebook = Notebook(site, "01-play.ipynb")
    notebook.page.evaluate(ADD_A_CELL)
    output = notebook.show("import cruel_widget; cruel_widget.survey(range(1, 101))")
    expect(output).to_contain_text("98 winnable, 2 lost")
    assert notebook.page.evaluate(CELLS) == [[1]]
    notebook.page.context.close()


def test_the_link_opens_the_first_lesson(site):
    page = Tab(site.browser, f"{site.url}start.html").page
    page.get_by_role("heading", name="Can you clear the table?").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
    page.locator(".cruel-board").first.wait_for(state="attached", timeout=90_000)
    board = Board(page.locator(".cruel-board").first)
    board.click_through("2H-F")
    board.expect_position(Position.deal(1).play("2H-F"))
    page.context.close()
