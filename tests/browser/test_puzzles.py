import pytest
from playwright.sync_api import expect

from cruel_widget import Position, Puzzle, mark_folder
from tests.browser.board import Board

PUZZLES = "[Puzzle(Position.deal(1), 'expose TH', within=2, prompt='<b>Go</b>'), Puzzle('KH QH')]"


@pytest.fixture
def puzzles(notebook):
    return lambda more="": Board(
        notebook.show(f"w = PuzzleWidget({PUZZLES}, {more})\nw").locator(".cruel-puzzle")
    )


@pytest.mark.jupyterlab
def test_a_set_is_played_with_clicks_drags_and_keys_and_handed_in(puzzles, notebook):
    board = puzzles("student='Desk 4'")
    task = board.root.locator(".cruel-task")
    expect(task).to_contain_text("<b>Go</b> Expose 10♥ in 2 moves.")
    controls = board.root.locator(".cruel-tools > button").all_text_contents()
    assert controls == ["Redeal", "Undo", "Try again", "Hint", "Next", "Download", "Large cards"]
    board.click_through("2H-F")
    expect(task).to_contain_text("1 move left")
    board.click_through("redeal")
    expect(board.message).to_contain_text("29 % 4 = 1")
    board.button("Try again").click()
    board.expect_position(Position.deal(1))
    board.press("h", "h", "h")
    expect(board.root.locator("[data-mark=hint]")).to_have_attribute("data-move", "8C-9C")
    board.drag("8C", board.card("9C"))
    board.press("r")
    expect(task).to_contain_text("Solved")
    board.button("Next").click()
    board.expect_position(Position("KH QH"))
    board.press("1", "Enter")
    notebook.wait_for("w.selected_card == 'QH'")
    board.press("f")
    board.expect_position(Position("KH"))
    board.press("f")
    expect(board.button("Puzzle 2, solved")).to_be_visible()
    with notebook.page.expect_download() as saved:
        board.button("Download").click()
    tasks = eval(PUZZLES, {"Puzzle": Puzzle, "Position": Position})
    rows = mark_folder(saved.value.path(), tasks).rows
    assert [(r.student, r.correct, r.hint) for r in rows] == [
        ("Desk 4", True, True),
        ("Desk 4", True, False),
    ]


def test_without_hints_there_is_no_button_and_the_keys_are_still_listed(puzzles):
    board = puzzles("hints=False")
    expect(board.button("Hint")).to_have_count(0)
    board.tableau.focus()
    board.press("?")
    expect(board.root.get_by_text("look through a pile")).to_be_visible()
    expect(board.root.get_by_text("hint", exact=True)).to_be_hidden()


def test_the_keyboard_reaches_every_puzzle(puzzles):
    board = puzzles()
    board.button("Puzzle 1").focus()
    board.page.keyboard.press("Tab")
    board.page.keyboard.press("Enter")
    board.expect_position(Position("KH QH"))


@pytest.mark.parametrize(
    ("widget", "move"),
    [
        ("CruelWidget(deal=1, {})", "w.play('2H-F')"),
        (f"PuzzleWidget({PUZZLES}, {{}})", "w.play('2H-F')"),
        ("RedealQuiz('hard', {})", "w.answer(w.question.solution)"),
    ],
)
def test_a_failed_save_is_shown_above_the_cards(notebook, tmp_path, widget, move):
    file = tmp_path / "a.json"
    output = notebook.show(f"w = {widget.format(f'autosave={str(file)!r}')}\nw")
    file.write_text("changed")
    notebook.run(move)
    alert = output.get_by_role("alert")
    expect(alert).to_contain_text("so this work is now saved in")
    assert alert.bounding_box()["y"] < output.locator(".cruel-felt").bounding_box()["y"]
