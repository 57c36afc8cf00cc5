import shutil
import sys

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from scripts.environment import ROOT
from scripts.live_lab import running_lab
from scripts.live_notebook import Notebook, Tab
from tests.browser.board import Board

OUTPUT_TYPES = """() => liveLab.panel().model.sharedModel.cells
    .flatMap((cell) => cell.outputs ?? []).map((output) => output.output_type)"""


def test_the_lesson_runs_and_its_board_plays(lab):
    shutil.copy(ROOT / "notebooks/01-play.ipynb", lab.folder)
    notebook = Notebook(lab, "01-play.ipynb")
    notebook.command("notebook:run-all-cells")
    assert notebook.value("len(article.lines[0])") == 23
    assert set(notebook.page.evaluate(OUTPUT_TYPES)) == {"execute_result", "stream"}
    notebook.page.evaluate("liveLab.panel().content.scrollToItem(0)")
    board = Board(notebook.page.locator(".cruel-board").first)
    expect(board.card("2H")).to_be_in_viewport()
    board.card("2H").dblclick()
    board.expect_position(Position.deal(1).play("2H-F"))
    assert notebook.value("board.game.moves") == ["2H-F"]
    assert notebook.errors == []
    notebook.close()


def test_the_redeal_lesson_runs_to_its_quiz(lab):
    shutil.copy(ROOT / "notebooks/02-deriving-the-redeal.ipynb", lab.folder)
    notebook = Notebook(lab, "02-deriving-the-redeal.ipynb")
    notebook.command("notebook:run-all-cells")
    assert notebook.value("quiz.score") == 0
    assert set(notebook.page.evaluate(OUTPUT_TYPES)) == {"execute_result", "stream"}
    expect(notebook.page.locator(".cruel-quiz")).to_contain_text("Question 1 of 5")
    assert notebook.errors == []
    notebook.close()


@pytest.mark.parametrize("width", [390, 1280])
def test_the_command_opens_on_the_lesson_and_keys_alone_lead_into_its_board(browser, width):
    with running_lab(browser, [sys.executable, "-m", "cruel_widget", "lab"]) as lab:
        lab.write_settings("@jupyterlab/apputils-extension:notification", {})
        tab = Tab(browser, f"{lab.url}?token={lab.token}", viewport={"width": width, "height": 720})
        page = tab.page
        page.wait_for_function("liveLab.isReady()", timeout=90_000)
        page.locator(".jp-CodeCell .cm-content").first.click()
        for _ in range(2):
            page.keyboard.press("Shift+Enter")
        board = Board(page.locator(".cruel-board"))
        expect(page.locator("#filebrowser")).to_be_hidden()
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        way_in = board.root.get_by_text("Press Shift+Tab")
        expect(way_in).to_be_visible()
        board.press("Shift+Tab", "1", "1", "f")
        board.expect_position(Position.deal(1).play("2H-F"))
        expect(way_in).to_be_hidden()
        settings = lab.folder.parent.rglob("*.jupyterlab-settings")
        assert [file.read_text() for file in settings] == ["{}"]
        page.context.close()
