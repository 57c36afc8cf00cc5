import pytest
from playwright.sync_api import expect

from cruel_widget import Move, Position
from tests.browser.board import MODEL, Board, middle
from tests.reference import WINNING_LINE, WORKED

DEAL = Position.deal(1)
# In one task of the page, so that no answer can arrive between two clicks.
BURST = "(board, selectors) => selectors.forEach((each) => board.querySelector(each).click())"


@pytest.mark.jupyterlab
def test_the_selection_syncs_both_ways(notebook, show):
    board = show(deal=1)
    board.card("9C").click()
    expect(board.selected).to_have_attribute("data-card", "9C")
    assert notebook.value("[w.selected_card, w.selected_pile]") == ["9C", 9]
    notebook.run("w.selected_pile = 0")
    expect(board.selected).to_have_attribute("data-card", "6D")
    notebook.run("w.selected_card = '2H'")
    expect(board.selected).to_have_attribute("data-card", "2H")
    board.foundation("H").click()
    board.expect_position(DEAL.play("2H-F"))
    assert notebook.value("[w.selected_card, w.selected_pile]") == [None, None]


@pytest.mark.jupyterlab
def test_trait_writes_from_the_front_end_are_taken_or_repaired(notebook, show):
    board = show(deal=1)
    model = notebook.page.evaluate_handle(MODEL, notebook.value("w.model_id"))
    write = "(model, card) => { model.set('selected_card', card); model.save_changes(); }"
    holds = "model => model.get('selected_card') === '9C' && model.get('selected_pile') === 9"
    model.evaluate(write, "9C")
    expect(board.selected).to_have_attribute("data-card", "9C")
    model.evaluate(write, "AH")
    expect(board.message).to_contain_text("A♥ cannot be selected")
    notebook.page.wait_for_function(holds, arg=model)
    assert notebook.value("w.selected_card") == "9C"


def test_moves_from_python_show(notebook, show):
    board = show(deal=1)
    notebook.run("w.play('2H-F')")
    board.expect_position(DEAL.play("2H-F"))
    notebook.run("w.game.play('9C-TC redeal')")
    board.expect_position(DEAL.play("2H-F 9C-TC redeal"))


@pytest.mark.jupyterlab
def test_two_views_stay_equal_and_two_widgets_apart(notebook):
    output = notebook.show(
        "w, other = CruelWidget(deal=1), CruelWidget(deal=1)\n"
        "slider = ipywidgets.IntSlider(max=11)\n"
        "link = ipywidgets.link((slider, 'value'), (other, 'selected_pile'))\n"
        "ipywidgets.VBox([ipywidgets.HBox([w, w]), slider, other])"
    )
    first, second, other = (Board(output.locator(".cruel-board").nth(n)) for n in range(3))
    first.card("9C").click()
    expect(second.selected).to_have_attribute("data-card", "9C")
    second.card("TC").click()
    for view in (first, second):
        view.expect_position(DEAL.play("9C-TC"))
    assert other.position() == DEAL
    other.card("2H").click()
    expect(output.locator(".widget-readout")).to_have_text("10")
    expect(first.selected).to_have_count(0)


def test_twenty_clicks_in_a_burst_are_played_in_order(notebook, show):
    board, moves = show(WORKED["start"]), [Move(move) for move in WINNING_LINE[:10]]
    notebook.run("seen = []; w.observe(lambda change: seen.append(change.new), 'selected_card')")
    clicks = []
    for move in moves:
        place = f'[data-card="{move.onto}"]' if move.onto else f'[data-foundation="{move.card[1]}"]'
        clicks += [f'[data-card="{move.card}"]', place]
    board.root.evaluate(BURST, clicks)
    board.expect_position(Position(WORKED["start"]).play(moves))
    assert notebook.value("w.game.moves") == moves
    assert notebook.value("seen") == [each for move in moves for each in (move.card, None)]


@pytest.mark.jupyterlab
def test_clicks_made_while_a_cell_runs_are_played_in_order(lab, notebook, show):
    board, gate = show(deal=1), lab.folder / "gate"
    notebook.start(f"import os\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.02)")
    try:
        board.click_through("9C-TC")
        board.click_through("8C-9C")
        board.card("2H").dblclick()
        for button in ("Redeal", "Undo", "Redo"):
            board.page.mouse.click(*middle(board.button(button)))
        expect(board.message).to_contain_text("Waiting for Python")
        assert board.position() == DEAL
    finally:
        gate.touch()
    expect(board.message).to_contain_text("Redealt")
    board.expect_position(DEAL.play("9C-TC 8C-9C 2H-F redeal"))
    assert notebook.value("w.game.moves") == ["9C-TC", "8C-9C", "2H-F", "redeal"]


@pytest.mark.jupyterlab
def test_the_options_sync_both_ways(notebook, show):
    board = show(deal=1, four_colour=True)
    board.button("Options").click()
    expect(board.root.get_by_label("Four colours")).to_be_checked()
    board.root.get_by_label("Four colours").uncheck()
    board.root.get_by_label("Large cards").check()
    board.root.get_by_label("Exposed cards only").check()
    # The front end holds a trait write back until Python has dealt with the one before it.
    notebook.wait_for("w.exposed_only")
    assert notebook.value("[w.size, w.four_colour, w.exposed_only]") == ["large", False, True]
    notebook.run("w.size = 'normal'")
    expect(board.root).to_have_attribute("data-size", "normal")


@pytest.mark.jupyterlab
def test_a_box_stays_ticked_when_pythons_older_state_crosses_the_click(lab, notebook, show):
    board, (clicked, seen) = show(deal=1), (lab.folder / name for name in ("clicked", "seen"))
    board.button("Options").click()
    wait = "while not os.path.exists({!r}): time.sleep(0.02)".format
    notebook.start(f"{wait(str(clicked))}\nw.send_state(); w.play('2H-F')\n{wait(str(seen))}")
    try:
        (box := board.root.get_by_label("Live verdict")).check()
        clicked.touch()
        board.expect_position(DEAL.play("2H-F"))
        assert box.is_checked()
    finally:
        clicked.touch()
        seen.touch()
    expect(board.root.locator(".cruel-verdict")).to_contain_text("Winnable")
    assert box.is_checked()
