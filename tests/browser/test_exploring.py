import pytest
from playwright.sync_api import expect

from cruel_widget import Game, Position
from tests.browser.board import Board, middle
from tests.reference import DATA

DEAL = Position.deal(1)
HOSTILE = "<img src=x onerror=alert(1)>"


def from_menu(board, name):
    board.button("Game").click()
    board.button(name).click()


def drop_below(board, card, other, offset):
    """Drag a card until its top edge is `offset` pixels below another's."""
    board.settle()
    start, end = (each.bounding_box() for each in (board.card(card), other))
    board.page.mouse.move(start["x"] + 20, start["y"] + 8)
    board.page.mouse.down()
    board.page.mouse.move(end["x"] + 20, end["y"] + 8 + offset, steps=4)
    board.page.mouse.up()


def test_branching_commenting_promoting_and_deleting(show, notebook):
    board = show(deal=1, show_moves=True)
    moves = board.root.locator(".cruel-moves [data-node]")
    board.click_through("2H-F")
    board.click_through("redeal")
    moves.get_by_text("Start").click()
    board.expect_position(DEAL)
    board.click_through("8C-9C")
    expect(moves).to_have_text(["Start", "1. 2♥→F", "1. 8♣→9♣", "2. Redeal 1"])
    board.root.get_by_label("Comment", exact=True).click()
    board.page.keyboard.type(f"{HOSTILE} dd")
    board.press("Enter")
    expect(board.root.locator("q")).to_have_text(f"{HOSTILE} dd")
    expect(board.root.locator("img")).to_have_count(0)
    board.press("ArrowUp", "End")
    board.expect_position(DEAL.play("2H-F redeal"))
    board.press("ArrowLeft", "ArrowDown")
    board.expect_position(DEAL.play("8C-9C"))
    board.button("Make main line").click()
    expect(moves.nth(1)).to_have_text("1. 8♣→9♣")
    assert notebook.value("w.game.comment") == f"{HOSTILE} dd"
    moves.nth(2).click()
    board.expect_position(DEAL.play("2H-F"))
    board.button("Delete line from here").dblclick()
    assert notebook.value("len(w.game.lines)") == 2
    board.button("Really delete?").click()
    expect(moves).to_have_count(2)
    assert notebook.value("w.game.lines") == [["8C-9C"]]


def test_a_half_typed_comment_stays_with_its_move(show, notebook):
    board = show(deal=1, show_moves=True)
    board.root.get_by_label("Comment", exact=True).fill("at the start")
    notebook.run("w.play('2H-F')")
    expect(board.root.locator("q")).to_have_text("at the start")
    assert notebook.value("[w.game.comment, w.undo(), w.game.comment]") == [
        "",
        None,
        "at the start",
    ]


@pytest.mark.jupyterlab
def test_a_held_key_or_a_busy_kernel_deletes_nothing_unmeant(show, notebook):
    board = show(deal=1, show_moves=True)
    notebook.run("w.play('2H-F 9C-TC redeal'); w.game.goto('2H-F')")
    board.button("Delete line from here").focus()
    for _ in range(6):
        board.page.keyboard.down("Enter")
    board.page.keyboard.up("Enter")
    notebook.start("time.sleep(2)")
    board.root.get_by_text("Redeal 1").click()
    for _ in range(2):
        board.root.locator(".cruel-move-controls button").last.click()
    board.expect_position(DEAL.play("2H-F 9C-TC redeal"))
    assert notebook.value("w.game.lines") == [["2H-F", "9C-TC", "redeal"]]


@pytest.mark.parametrize("leaves_the_box", [True, False])
@pytest.mark.jupyterlab
def test_a_comment_and_make_main_line_wait_for_a_cell_as_clicks_do(
    lab, notebook, show, leaves_the_box
):
    board, gate = show(deal=1, show_moves=True), lab.folder / f"gate-{leaves_the_box}"
    notebook.run("w.play('2H-F'); w.undo(); w.play('9C-TC'); w.game.comment = 'Old'; w.undo()")
    notebook.start(f"import os\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.02)")
    try:
        board.click_through("9C-TC")
        board.button("Make main line").click(force=True)
        board.root.get_by_label("Comment", exact=True).press_sequentially("New")
        if leaves_the_box:
            board.press("Enter")
    finally:
        gate.touch()
    expect(board.root.locator("q")).to_have_text("Old New")
    assert notebook.value("[w.game.lines[0], w.game.comment]") == [["9C-TC"], "Old\nNew"]


def test_the_clipboard_is_written_within_the_gesture(notebook, show):
    board = show(deal=1)
    notebook.page.evaluate("""() => {
        const { clipboard } = navigator;
        clipboard.write = (items) => {
            window.gesture = window.event?.type;
            delete clipboard.write;
            return clipboard.write(items);
        };
    }""")
    from_menu(board, "Copy position")
    expect(board.root.get_by_text("Copied.")).to_be_visible()
    assert notebook.page.evaluate("gesture") == "click"
    board.button("Copy moves").click()
    expect(board.message).to_have_text("There is no move to copy.")
    assert Position(notebook.page.evaluate("navigator.clipboard.readText()")) == DEAL


def test_a_double_click_on_cancel_does_not_also_undo(show, notebook):
    board = show(deal=1)
    notebook.run("w.play('2H-F'); w.editing = True")
    board.page.mouse.click(*middle(board.button("Cancel")))
    expect(board.button("Redeal")).to_be_visible()
    board.page.mouse.down(click_count=2)
    board.page.mouse.up(click_count=2)
    assert notebook.value("w.game.moves") == ["2H-F"]


def test_editing_with_the_mouse(show, notebook):
    board = show("KH QH JH / KS QS")
    from_menu(board, "Edit position")
    expect(board.button("Done")).to_be_visible()
    drop_below(board, "KH", board.card("KS"), 14)
    board.expect_position(Position("QH JH / KS KH QS"))
    drop_below(board, "JH", board.card("KS"), -4)
    board.expect_position(Position("QH / JH KS KH QS"))
    drop_below(board, "KD", board.pile(2), 30)
    board.expect_position(Position("QH / JH KS KH QS / KD"))
    board.card("QH").click()
    board.card("KS").click()
    board.expect_position(Position("KS / JH QH KH QS / KD"))
    board.button("Raise hearts").click()
    board.expect_position(Position("KS / QH KH QS / KD"))
    board.button("Done").click()
    expect(board.button("Redeal")).to_be_visible()
    assert notebook.value("str(w.game.start)") == str(Position("KS / QH KH QS / KD"))
    from_menu(board, "Bring back")
    board.expect_position(Position("KH QH JH / KS QS"))


def test_editing_with_the_keys_and_cancelling(show, notebook):
    board = show("KH QH JH / KS QS", editing=True)
    board.tableau.focus()
    board.press("Shift+ArrowRight", "Shift+ArrowUp", "Shift+ArrowUp")
    board.expect_position(Position("KH QH / JH KS QS"))
    board.press("Enter", "1", "Enter")
    board.expect_position(Position("KH JH / QH KS QS"))
    board.press("End", "+")
    board.expect_position(Position("KH JH / QH KS"))
    board.press("-")
    board.expect_position(Position("KH JH / QH KS / QS"))
    board.button("Cancel").click()
    board.expect_position(Position("KH QH JH / KS QS"))
    assert notebook.value("w.editing") is False


@pytest.mark.jupyterlab
def test_copying_and_pasting(show):
    board = show(deal=1)
    board.button("Game").click()
    board.root.get_by_label("A position or moves").fill("1. 2♥ to foundation\n2. 9c->10c")
    board.button("Load text").click()
    board.expect_position(DEAL.play("2H-F 9C-TC"))
    from_menu(board, "Copy moves")
    expect(board.root.get_by_text("Copied.")).to_be_visible()
    assert board.page.evaluate("navigator.clipboard.readText()").split("\n") == [
        "Deal 1, rules: cruel",
        "2H-F 9C-TC",
    ]
    board.press("Control+c")
    expect(board.root.get_by_label("A position or moves")).to_have_value(
        f"{DEAL.play('2H-F 9C-TC')}  # rules: cruel"
    )
    board.press("Escape")
    board.button("New game").click()
    expect(board.progress).to_contain_text("0 moves")
    board.press("Control+v")
    board.expect_position(DEAL.play("2H-F 9C-TC"))
    expect(board.tableau).to_be_focused()


def test_download_and_open(show, tmp_path):
    board = show(deal=2)
    (tmp_path / "cut.json").write_bytes((DATA / "format_1.json").read_bytes()[:200])
    (tmp_path / "big.json").write_bytes(b" " * 9_000_000)
    for path, said in [
        (tmp_path / "cut.json", "cut short"),
        (tmp_path / "big.json", "larger than the limit"),
        (DATA / "format_1.json", "The game is open"),
    ]:
        board.expect_position(Position.deal(2))
        with board.page.expect_file_chooser() as chooser:
            from_menu(board, "Open…")
        chooser.value.set_files(path)
        expect(board.message).to_contain_text(said)
    board.expect_position(DEAL.play("8C-9C"))
    with board.page.expect_download() as download:
        from_menu(board, "Download")
    assert download.value.suggested_filename == "cruel-deal-1.json"
    assert Game.load(download.value.path()).lines == Game.load(DATA / "format_1.json").lines


def test_python_points_things_out_in_plain_text(show, notebook):
    board = show(deal=1)
    notebook.run(f"w.annotate('7H', {{'JD-QD': {HOSTILE!r}}})")
    expect(board.root.locator('[data-move="JD-QD"] text')).to_have_text(HOSTILE)
    expect(board.root.locator("[data-highlight]")).to_have_attribute("data-card", "7H")
    board.page.mouse.click(*middle(board.card("QD")))
    expect(board.selected).to_have_attribute("data-card", "QD")


def test_a_failed_autosave_is_said_once_and_stays_in_view_until_one_succeeds(show, tmp_path):
    board = show(deal=1, autosave=str(taken := tmp_path / "taken.json"))
    # Neither the file nor the folder beside it can be written.
    taken.unlink()
    taken.mkdir()
    taken.with_name("taken.json.games").touch()
    board.click_through("2H-F")
    board.expect_position(DEAL.play("2H-F"))
    expect(board.root.get_by_text("Not saved")).to_have_count(1)
    board.button("Undo").click()
    board.expect_position(DEAL)
    expect(board.root.get_by_role("alert")).to_contain_text("Not saved")
    taken.rmdir()
    board.button("Redo").click()
    expect(board.root.get_by_text("Not saved")).to_have_count(0)


def test_a_line_is_replayed_and_paused(notebook):
    cell = "from cruel_widget import *; w = CruelWidget(deal=1, show_moves=True); w"
    board = Board(notebook.show(cell).locator(".cruel-board"))
    notebook.run("w.play('2H-F 9C-TC 8C-9C redeal')")
    board.button("Replay").click()
    board.expect_position(DEAL.play("2H-F"))
    board.button("Pause").click()
    expect(board.button("Replay")).to_be_visible()
    assert notebook.value("w.game.move_count") < 4
    board.button("Replay").click()
    board.expect_position(DEAL.play("2H-F 9C-TC 8C-9C redeal"))
    expect(board.button("Replay")).to_be_visible()


def test_keys_act_on_the_buried_card_that_was_clicked(show):
    board = show("KS JS QS / KH", editing=True)
    board.card("JS").click()
    board.press("Shift+ArrowRight")
    board.expect_position(Position("KS QS / KH JS"))


def test_typing_a_comment_pauses_a_replay_and_keeps_its_line_breaks(notebook, show):
    board = show(deal=1, show_moves=True)
    notebook.run("w.play('2H-F 9C-TC 8C-9C redeal')")
    board.button("Replay").click()
    board.root.get_by_role("textbox", name="Comment").click()
    board.page.keyboard.type("slowly", delay=300)
    board.press("Shift+Enter", "x", "Enter")
    notebook.wait_for("w.game.comment == 'slowly\\nx'")
    assert notebook.value('w.game.to_json().count(\'"comment": "s\')') == 1
    assert board.root.locator(".cruel-moves q").inner_text() == "slowly\nx"


@pytest.mark.jupyterlab
def test_the_deal_box_keeps_shift_enter_and_starts_the_present_deal_again(notebook, show):
    board = show(deal=1)
    board.click_through("2H-F")
    board.expect_position(Position.deal(1).play("2H-F"))
    board.root.get_by_label("Deal number").click()
    board.press("Shift+Enter")
    board.expect_position(Position.deal(1))
    assert notebook.value("w.earlier_games[0].moves") == ["2H-F"]


def test_the_what_if_layer_follows_the_selected_card(show):
    board = show(deal=1, rules="cruel, any-suit", show_what_if=True)
    board.card("8C").click()
    expect(board.selected).to_have_count(1)
    board.card("9C").hover()
    expect(board.root.locator(".cruel-forecast-caption")).to_contain_text("After 8♣ onto 9♣")
