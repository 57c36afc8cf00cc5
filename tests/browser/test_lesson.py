import shutil

from playwright.sync_api import expect

from cruel_widget import Position
from scripts.environment import ROOT
from scripts.live_notebook import Notebook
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
