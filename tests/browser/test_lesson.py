"""Each test does what a lesson's text says, and no more."""

import shutil
import sys
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from scripts.live_lab import running_lab
from scripts.live_notebook import Notebook, Tab
from tests.browser.board import Board
from tests.lessons import notebook, path_of, sources

OUTPUT_TYPES = """() => liveLab.panel().model.sharedModel.cells
    .flatMap((cell) => cell.outputs ?? []).map((output) => output.output_type)"""
CELL_COUNT = "liveLab.panel().model.cells.length"


class Lesson(Notebook):
    def __init__(self, lab, number):
        shutil.copy(path_of(number), lab.folder)
        super().__init__(lab, path_of(number).name, reduced_motion="reduce")
        self.sources = ["".join(cell["source"]) for cell in notebook(number)["cells"]]

    def go_to(self, code):
        """The last code cell that starts so."""
        index = max(i for i, source in enumerate(self.sources) if source.startswith(code))
        self.page.evaluate("index => liveLab.goToCell(index)", index)
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def run_cell(self, code):
        cell = self.go_to(code)
        self.command("notebook:run-cell")
        return cell.locator(".jp-OutputArea")


@pytest.fixture
def lesson(lab):
    opened = []
    yield lambda number: opened.append(Lesson(lab, number)) or opened[-1]
    assert opened[0].errors == []
    opened[0].close()


def cell(number, start):
    """A lesson's last code cell that starts so."""
    return [source for source in sources(number, "code") if source.startswith(start)][-1]


def shown_by(notebook, number, start):
    """Run a lesson on a bare page, only as far as one cell, and give that cell's last widget."""
    cells = sources(number, "code")
    notebook.run("\n".join(cells[: cells.index(cell(number, start))]))
    return Board(notebook.show(cell(number, start)).locator(".cruel-widget").last)


def test_lesson_1_replays_python_sees_a_click_and_the_board_comes_back_after_a_reload(lesson):
    one = lesson(1)
    one.command("notebook:run-all-cells")
    assert set(one.page.evaluate(OUTPUT_TYPES)) == {"execute_result"}
    article = Board(one.go_to("cruel.CruelWidget(article").locator(".cruel-board"))
    article.button("Replay").click()
    one.wait_for("article.move_count > 1")
    article.button("Pause").click()
    one.page.evaluate("liveLab.goToCell(2)")
    board = Board(one.page.locator(".cruel-board").first)
    board.card("2H").click()
    expect(board.selected).to_have_count(1)
    expect(one.run_cell("board.selected_card")).to_contain_text("('2H', 10)")
    one.page.evaluate("liveLab.goToCell(2)")
    board.foundation("H").click()
    one.wait_for("board.game.moves == ['2H-F']")
    one.reload()
    one.page.evaluate("liveLab.goToCell(2)")
    one.command("notebook:run-cell")
    Board(one.page.locator(".cruel-board").first).expect_position(Position.deal(1).play("2H-F"))


def test_lesson_2_steps_forward_and_scores_its_quiz(notebook):
    slow = shown_by(notebook, 2, "cruel.RedealWidget")
    slow.button("Forward").click()
    expect(slow.message).to_contain_text("Pick up pile 1")
    notebook.run(cell(2, "quiz = "))
    quiz = Board(notebook.show("quiz").locator(".cruel-quiz"))
    for card in notebook.value("quiz.question.solution"):
        quiz.card(card).click()
    quiz.button("Check").click()
    expect(quiz.message).to_contain_text("Right")
    assert notebook.value(cell(2, "quiz.score")) == 1


def test_lesson_3_shows_the_stretch_while_a_destination_is_pointed_at(notebook):
    board = shown_by(notebook, 3, "cruel.CruelWidget(deal=24")
    for destination in (board.card("9D"), board.card("QD"), board.foundation("H")):
        board.button("Redeal").hover()
        expect(board.root.locator("[data-shifts]")).to_have_count(0)
        destination.hover()
        expect(board.root.locator("[data-shifts]").first).to_be_visible()


def test_lesson_4_explains_a_solved_puzzle_and_shows_a_solution_on_a_board(notebook):
    board = shown_by(notebook, 4, "board = ")
    for move in notebook.value("puzzles[0].solution"):
        board.click_through(move)
    expect(board.root.locator(".cruel-explanation")).to_contain_text("Redeal first.")
    cells = sources(4, "code")
    notebook.run("\n".join(cells[cells.index(cell(4, "board = ")) + 1 :]))
    shown = Board(notebook.show("solution(2)").locator(".cruel-board"))
    shown.button("Redo").click()
    shown.expect_position(Position("KC KS QS / QH KH"))


def test_lesson_5s_button_and_its_next_cell_blame_the_same_move_after_a_better_one_too(notebook):
    board = shown_by(notebook, 5, "cruel.CruelWidget(copy(game)")
    board.root.get_by_role("option").filter(has_text="3♦→4♦").click()
    board.root.get_by_role("button", name="Where did I go wrong?").click()
    expect(board.message).to_contain_text("Move 2, 10♠ onto J♠, threw the win away")
    board.click_through("redeal")
    board.expect_position(Position.deal(21).play("3D-4D redeal"))
    notebook.run(cell(5, "found = cruel.review"))
    assert notebook.value("found.reason").startswith("Move 2, 10♠ onto J♠, threw the win away")


def test_lesson_7_replays_the_players_game_and_reviews_all_of_it(notebook):
    board = shown_by(notebook, 7, "board = ")
    board.button("Replay").click()
    notebook.wait_for("0 < board.game.move_count < 7")
    notebook.run(cell(7, "found = cruel.review"))
    assert notebook.value("found.reason").startswith("Move 7, 3♣ to its foundation")


def test_each_step_of_the_first_class_is_one_screen_with_no_answer_in_sight(lesson):
    first = lesson("first-class")
    first.page.set_viewport_size({"width": 1280, "height": 720})
    first.command("notebook:run-all-cells")
    starts = [index for index, source in enumerate(first.sources) if source.startswith("## ")]
    screen = first.page.locator(".jp-Notebook .jp-WindowedPanel-outer").bounding_box()["height"]
    for start, end in pairwise([*starts, len(first.sources)]):
        first.page.evaluate("index => liveLab.goToCell(index)", start + 1)
        cells = [first.page.locator(f'[data-windowed-list-index="{n}"]') for n in range(start, end)]
        expect(cells[1].locator(".cruel-card, svg[role=img], pre").last).to_be_visible()
        assert sum(cell.evaluate("each => each.scrollHeight") for cell in cells) <= screen, start
    expect(first.page.locator(".cruel-widget[data-size=large]")).to_have_count(3)
    assert first.page.locator(".cruel-quiz .cruel-card").first.bounding_box()["width"] > 100
    expect(first.page.locator("details[open], [data-state=filled]")).to_have_count(0)
    expect(first.page.locator(".jp-OutputArea details").first).to_have_css("font-size", "26px")
    assert "error" not in first.page.evaluate(OUTPUT_TYPES)


@pytest.fixture(scope="module")
def own_lab(browser):
    with running_lab(browser, [sys.executable, "-m", "cruel_widget", "lab"]) as lab:
        lab.write_settings("@jupyterlab/apputils-extension:notification", {})
        yield lab


@pytest.mark.parametrize(("width", "way"), [(1280, "keys"), (390, "taps")])
def test_the_command_opens_on_lesson_1_whose_first_words_lead_to_a_board(own_lab, width, way):
    screen = {"viewport": {"width": width, "height": 720}, "has_touch": way == "taps"}
    page = Tab(own_lab.browser, f"{own_lab.url}?token={own_lab.token}", **screen).page
    page.wait_for_function("liveLab.isReady()", timeout=90_000)
    cells = page.evaluate(CELL_COUNT)
    for _ in range(3):
        if way == "keys":
            page.keyboard.press("Shift+Enter")
        else:
            page.locator('[data-command="notebook:run-cell-and-select-next"]:visible').tap()
    board = Board(page.locator(".cruel-board"))
    expect(page.locator("#filebrowser")).to_be_hidden()
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    if way == "keys":
        expect(way_in := board.root.get_by_text("Press Shift+Tab")).to_be_visible()
        board.press("Shift+Tab", "1", "1", "f")
        expect(way_in).to_be_hidden()
    else:
        expect(board.root.get_by_text("Press Shift+Tab")).to_have_count(0)
        board.card("2H").tap()
        board.foundation("H").tap()
    board.expect_position(Position.deal(1).play("2H-F"))
    assert page.evaluate(CELL_COUNT) == cells
    settings = own_lab.folder.parent.rglob("*.jupyterlab-settings")
    assert [file.read_text() for file in settings] == ["{}"]
    # The next visit, from a phone, must not get this file browser back.
    with page.expect_response(
        lambda response: (
            "api/workspaces" in response.url and "filebrowser" in (response.request.post_data or "")
        )
    ):
        page.evaluate("jupyterapp.commands.execute('filebrowser:toggle-main').then(() => {})")
    page.context.close()
