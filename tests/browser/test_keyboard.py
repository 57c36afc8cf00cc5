import string

import pytest
from playwright.sync_api import expect

from cruel_widget import Move, Position
from tests.browser.board import Board, each_game

NOTEBOOK_STATE = """() => {
    const { content, sessionContext } = liveLab.panel();
    const cells = content.model.sharedModel.cells;
    const dialogs = document.querySelectorAll(".jp-Dialog").length;
    return [cells.map((cell) => [cell.id, cell.cell_type, cell.source]), content.mode, dialogs];
}"""


def tab_to(board, locator):
    for _ in range(40):
        if locator.evaluate("element => element.matches(':focus')"):
            return
        board.press("Tab")
    raise AssertionError("Tab never reached the element")


@each_game
@pytest.mark.jupyterlab
def test_a_game_is_won_with_keys_alone(notebook, show, start, line):
    board, position = show(start), Position(start)
    tab_to(board, board.tableau)
    for move in map(Move, line):
        if move.card is None:
            board.press("r")
        else:
            source = position.pile_of(move.card)
            board.press("Home", *["ArrowRight"] * source)
            if move.onto:
                steps = position.pile_of(move.onto) - source
                board.press(
                    "Enter", *["ArrowRight" if steps > 0 else "ArrowLeft"] * abs(steps), " "
                )
            else:
                board.press("f")
        position = position.play(move)
        board.expect_position(position)
    assert notebook.value("[w.game.moves, w.position.status]") == [line, "won"]


@pytest.mark.jupyterlab
def test_the_other_keys(show):
    board, deal = show(deal=1), Position.deal(1)
    board.tableau.focus()
    board.press("4", "ArrowUp", "ArrowUp", "Enter")
    expect(board.selected).to_have_attribute("data-card", "2S")
    board.press("Escape")
    expect(board.selected).to_have_count(0)
    board.press("1", "1", "Enter", "End", "ArrowLeft", "Enter")
    for undo, redo in [("u", "y"), ("Control+z", "Control+Shift+z")]:
        board.expect_position(deal.play("2H-F"))
        board.press(undo)
        board.expect_position(deal)
        board.press(redo)
    board.press("?")
    expect(board.root.get_by_role("group", name="Help")).to_be_visible()
    board.press("Escape")
    expect(board.root.get_by_role("group", name="Help")).to_be_hidden()


@pytest.mark.jupyterlab
def test_card_keys_work_after_a_button(show):
    board, deal = show(deal=1), Position.deal(1)
    board.click_through("9C-TC")
    board.button("Undo").click()
    expect(board.tableau).to_be_focused()
    board.button("Redo").focus()
    board.press("Enter", "1", "1", "f")
    board.expect_position(deal.play("9C-TC 2H-F"))


@pytest.mark.jupyterlab
def test_no_key_acts_on_the_notebook(notebook, show):
    board = show(deal=1)
    before = notebook.page.evaluate(NOTEBOOK_STATE)
    keys = ["d", "d", "0", "0", *string.ascii_lowercase, "1", "ArrowUp", "Enter", "Shift+M"]
    for take_focus in [
        board.card("9C").click,
        lambda: board.button("Undo").click(force=True),
        board.button("Redo").focus,
        lambda: (board.button("Options").click(), board.root.get_by_label("Four colours").click()),
        board.message.click,
        board.root.get_by_label("Deal number").click,
    ]:
        take_focus()
        board.press(*keys)
        expect(board.root.locator(":focus")).to_have_count(1)
        assert notebook.page.evaluate(NOTEBOOK_STATE) == before


PRESS_EACH = """async (element, strokes) => {
    const [ran, kept] = [[], []];
    const note = (_, { id }) => ran.push(id);
    jupyterapp.commands.commandExecuted.connect(note);
    for (const init of strokes) {
        element.focus();
        const event = new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true });
        if (element.dispatchEvent(event)) kept.push(init.name);
    }
    // JupyterLab holds a command back for a moment, in case the key types something.
    await new Promise((resolve) => setTimeout(resolve, 300));
    jupyterapp.commands.commandExecuted.disconnect(note);
    return { ran, kept };
}"""
KEY_CODES = {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Enter": 13}
KEY_CODES |= {"Escape": 27, "Tab": 9, "Backspace": 8, "Delete": 46, "Space": 32, "Home": 36}
KEY_CODES |= {"End": 35, "PageUp": 33, "PageDown": 34, "Insert": 45, "-": 189, "=": 187, ",": 188}
KEY_CODES |= {".": 190, "/": 191, "[": 219, "]": 221, "\\": 220, ";": 186, "'": 222, "`": 192}
KEY_CODES |= {f"F{number}": 111 + number for number in range(1, 13)}


def stroke(name):
    *held, key = name.split()
    modifiers = {f"{each.lower()}Key": True for each in held}
    return {"name": name, "key": key, "keyCode": KEY_CODES.get(key) or ord(key), **modifiers}


@pytest.mark.parametrize(
    ("code", "target"),
    [
        ("CruelWidget(deal=1)", ".cruel-tableau"),
        ("CruelWidget(deal=1)", "[aria-label='Deal number']"),
        ("RedealWidget('KH / KS')", ".cruel-tableau"),
        ("RedealQuiz()", ".cruel-tableau"),
        ("PuzzleWidget(Puzzle('KH QH'))", ".cruel-tableau"),
        ("GraphWidget(CruelWidget('KH QH'))", ".cruel-widget [tabindex='0']"),
    ],
)
@pytest.mark.jupyterlab
def test_none_of_jupyterlabs_shortcuts_acts_but_to_save_or_run(notebook, code, target):
    element = notebook.show(code).locator(target).first
    listed = notebook.page.evaluate("jupyterapp.commands.keyBindings.flatMap(({ keys }) => keys)")
    names = set(listed) - {
        "Ctrl S",
        "Ctrl Shift S",
        "Shift Enter",
        "Ctrl Enter",
        "Tab",
        "Shift Tab",
    }
    assert {"Ctrl Shift ArrowUp", "Ctrl Shift M", "Alt Enter", "D"} <= names
    before = notebook.page.evaluate(NOTEBOOK_STATE)
    # Twice each, for chords such as "D D".
    pressed = element.evaluate(PRESS_EACH, [stroke(name) for name in sorted([*names, *names])])
    assert (pressed["ran"], notebook.page.evaluate(NOTEBOOK_STATE)) == ([], before)
    assert "Ctrl F" in pressed["kept"], "the browser still gets its own keys"
    assert "docmanager:save" in element.evaluate(PRESS_EACH, [stroke("Ctrl S")])["ran"]


@pytest.mark.jupyterlab
def test_the_same_keys_do_act_outside_the_board(notebook, show):
    show(deal=1)
    before = notebook.page.evaluate(NOTEBOOK_STATE)
    notebook.page.locator(".jp-InputPrompt").click()
    notebook.page.keyboard.type("dd")
    notebook.page.wait_for_function(
        f"was => ({NOTEBOOK_STATE})()[0][0][0] !== was", arg=before[0][0][0]
    )
    expect(notebook.page.locator(".cruel-board")).to_have_count(0)


@pytest.mark.usefixtures("in_each_font")
@pytest.mark.jupyterlab
def test_tab_saving_and_running_get_through(notebook, show):
    board = show(deal=1)
    board.card("9C").click()
    board.press("Control+s")
    notebook.page.wait_for_function("!liveLab.panel().model.dirty")
    board.press("Shift+Tab")
    expect(board.button("Help")).to_be_focused()
    board.press("Tab", "Shift+Enter")
    expect(notebook.page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)


def press_on_a_layout(board, key, code, *, ctrl=False):
    devtools = board.page.context.new_cdp_session(board.page)
    event = {
        "key": key,
        "code": code,
        "windowsVirtualKeyCode": ord(code[-1]),
        "modifiers": 2 * ctrl,
    }
    for kind in ("rawKeyDown", "keyUp"):
        devtools.send("Input.dispatchKeyEvent", {"type": kind, **event})


@pytest.mark.jupyterlab
def test_a_letter_of_another_script_counts_by_its_place_and_a_latin_one_by_itself(notebook, show):
    board, deal = show(deal=1), Position.deal(1)
    board.card("2H").click()
    for key, code, ctrl, moves in [
        ("\N{CYRILLIC SMALL LETTER A}", "KeyF", False, "2H-F"),
        ("\N{GREEK SMALL LETTER RHO}", "KeyR", False, "2H-F redeal"),
        ("я", "KeyZ", True, "2H-F"),
        # On a German keyboard, Y lies where Z does on an English one.
        ("y", "KeyZ", True, "2H-F redeal"),
    ]:
        press_on_a_layout(board, key, code, ctrl=ctrl)
        board.expect_position(deal.play(moves))
    assert notebook.page.evaluate("liveLab.panel().model.dirty")
    press_on_a_layout(board, "ы", "KeyS", ctrl=True)
    notebook.page.wait_for_function("!liveLab.panel().model.dirty")


def test_the_host_gets_only_the_shortcut_that_saves(show):
    board = show(deal=1)
    heard = board.root.evaluate_handle("""board => {
        const heard = [];
        board.parentNode.addEventListener("keydown", (event) => {
            if (event.key.length === 1) heard.push(event.key);
            event.stopPropagation();
        });
        return heard;
    }""")
    board.tableau.focus()
    board.press("Control+j", "Meta+k", "Control+z", "Control+c", "j", "Control+s")
    board.root.get_by_label("Deal number").focus()
    board.press("Control+a", "Control+z", "Control+b")
    assert heard.json_value() == ["s"]


def test_a_screen_reader_gets_names_and_hears_each_move(show):
    board = show("KH JH / - / QH")
    pile = board.root.get_by_role("group", name="Pile 1", exact=True)
    expect(pile.get_by_role("option")).to_have_count(2)
    for name in [
        "king of hearts, under 1 card in pile 1",
        "Pile 2, empty",
        "Foundation of hearts, up to the 10 of hearts",
    ]:
        expect(board.root.get_by_role("option", name=name, exact=True)).to_have_count(1)
    jack = board.root.get_by_role("option", name="jack of hearts, exposed in pile 1")
    expect(board.tableau).to_have_attribute("aria-activedescendant", jack.get_attribute("id"))
    heard = board.root.get_by_role("status")
    jack.dispatch_event("click")
    expect(heard).to_have_text("jack of hearts can go to its foundation or onto queen of hearts.")
    board.card("QH").dispatch_event("click")
    expect(heard).to_have_text("jack of hearts onto queen of hearts.")


@pytest.mark.usefixtures("in_each_font")
@pytest.mark.jupyterlab
def test_the_card_keys_work_after_a_click_on_the_status_line(show):
    board = show(deal=1)
    board.message.click()
    board.press("1", "1", "f")
    board.expect_position(Position.deal(1).play("2H-F"))


@pytest.mark.parametrize(
    ("code", "work"),
    [
        ("w = CruelWidget(deal=1); w", "w.play('2H-F')"),
        ("w = RedealQuiz(); w", "w.answer(w.question.solution)"),
        ("w = PuzzleWidget(Puzzle('KH QH')); w", "w.play('QH-F')"),
        ("w = CruelWidget(deal=1); ipywidgets.VBox([RedealWidget(w), w])", "w.play('2H-F')"),
    ],
)
@pytest.mark.jupyterlab
def test_one_press_of_shift_enter_loses_no_work(notebook, code, work):
    output = notebook.show(code)
    board = Board(output.locator(".cruel-widget").first)
    notebook.run(f"{work}; before = w")
    expect(output.locator("[data-unsaved]")).to_have_count(1)
    board.tableau.focus()
    board.press("Shift+Enter")
    expect(board.root.get_by_text("Press it again")).to_be_visible()
    assert notebook.value("w is before")
    board.press("Shift+Enter")
    notebook.wait_for("w is not before")


def test_a_right_to_left_page_changes_nothing_in_a_widget(notebook, show):
    notebook.page.evaluate("document.dir = 'rtl'")
    try:
        board = show(deal=1)
        lefts = [board.pile(index).bounding_box()["x"] for index in range(12)]
        assert lefts == sorted(lefts)
        board.tableau.focus()
        board.press("Home", "ArrowRight", "ArrowRight", "ArrowLeft", "Enter")
        expect(board.selected).to_have_attribute("data-card", Position.deal(1).piles[1][-1])
    finally:
        notebook.page.evaluate("document.dir = ''")
