import os
import re
import subprocess
import sys
from base64 import b64decode
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from cruel_widget import Game, Position
from scripts.environment import ROOT
from scripts.live_lab import Lab
from scripts.live_notebook import Notebook, Tab, write_notebook
from scripts.servers import free_port, running, wait_for_port
from tests.browser.board import Board
from tests.hosts.visit import BOARD_AND_WITNESS, play_select_and_ask
from tests.lessons import OTHERS, path_of

BUILD = [sys.executable, ROOT / "scripts/lite.py"]
ADD_A_CELL = "liveLab.panel().model.sharedModel.insertCell(0, {cell_type: 'code'})"
CELLS = """() => liveLab.panel().model.sharedModel.cells.filter((cell) => cell.cell_type === "code")
    .map((cell) => [cell.execution_count, ...cell.outputs
        .filter((output) => output.output_type === "error" || output.name === "stderr")])"""


@contextmanager
def served(browser, root, *options):
    """From a subfolder, as a school's web space would."""
    subprocess.run([*BUILD, root / "maths/cruel", *options], check=True)
    port = free_port()
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    with running(command, root, os.environ) as server:
        wait_for_port(server, port)
        url = f"http://127.0.0.1:{port}/maths/cruel/"
        yield Lab(url, "", root, browser, route="lab/index.html?path={name}")


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with served(browser, tmp_path_factory.mktemp("web")) as site:
        yield site


def test_a_teachers_own_notebook_opens_and_reads_the_files_beside_it(browser, tmp_path):
    (own := tmp_path / "own/lib").mkdir(parents=True)
    Game(deal=617).save(own / "game.json")
    cell = "import cruel_widget as cruel; cruel.CruelWidget(cruel.Game.load('lib/game.json'))"
    write_notebook(own.parent / "Séance 1.ipynb", cell)
    with served(browser, tmp_path, "--notebooks", own.parent) as site:
        page = Tab(browser, f"{site.url}start.html").page
        page.wait_for_function("liveLab.isReady()", timeout=90_000)
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
        Board(page.locator(".cruel-board")).expect_position(Position.deal(617))
        assert not list(tmp_path.rglob("01-play.ipynb"))
        page.context.close()


def test_a_board_plays(site):
    notebook = Notebook(site, "01-play.ipynb")
    notebook.page.evaluate(ADD_A_CELL)
    notebook.show(BOARD_AND_WITNESS)
    play_select_and_ask(notebook)
    notebook.page.context.close()


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 7, 8, 9, *OTHERS])
def test_a_lesson_runs_with_no_other_server(site, number):
    notebook = Notebook(site, path_of(number).name)
    notebook.command("notebook:run-all-cells")
    cells = notebook.page.evaluate(CELLS)
    assert cells == [[count] for count in range(1, len(cells) + 1)] != []
    expect(notebook.page.locator(".cruel-widget, .jp-RenderedHTML img").first).to_be_attached()
    assert notebook.hosts() == {"127.0.0.1"}
    notebook.page.context.close()


def test_deleting_the_autosave_file_in_the_file_browser_does_no_harm(site):
    notebook = Notebook(site, "01-play.ipynb")
    notebook.page.evaluate(ADD_A_CELL)
    cell = "from cruel_widget import *; w = CruelWidget(deal=1, autosave='mine.json'); w"
    board = Board(notebook.show(cell).locator(".cruel-board"))
    board.click_through("2H-F")
    board.expect_position(Position.deal(1).play("2H-F"))
    notebook.page.evaluate("jupyterapp.serviceManager.contents.delete('mine.json')")
    board.click_through("9C-TC")
    board.expect_position(Position.deal(1).play("2H-F 9C-TC"))
    get = "jupyterapp.serviceManager.contents.get('mine.json', {content: true})"
    saved = notebook.page.evaluate(get)
    assert "9C-TC" in b64decode(saved["content"]).decode()
    notebook.page.evaluate("jupyterapp.serviceManager.contents.delete('mine.json')")
    Board(notebook.show(cell).locator(".cruel-board")).expect_position(Position.deal(1))
    notebook.page.evaluate("jupyterapp.serviceManager.contents.delete('mine.json')")
    expect(notebook.show("Game.load('mine.json')")).to_contain_text("FileNotFoundError")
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


def test_a_save_without_service_workers_names_that_cause(site):
    notebook = Notebook(site, "01-play.ipynb", service_workers="block")
    notebook.page.evaluate(ADD_A_CELL)
    for call in ("CruelWidget(autosave='mine.json')", "Game().save('mine.json')"):
        output = notebook.show(f"from cruel_widget import *; {call}")
        expect(output).to_contain_text(re.compile("OSError: .* blocks service workers"))
    notebook.page.context.close()
