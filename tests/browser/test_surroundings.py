"""Boxes, slides, high contrast and dark pages."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from cruel_widget import Position
from scripts.environment import ROOT
from tests.browser.board import Board, middle
from tests.browser.test_accessibility import AUDIT
from tests.browser.test_looks import FREEZE

WIDGETS = ["CruelWidget(deal=1)", "RedealWidget('KH QH JH / KS QS')", "RedealQuiz()"]
BOXES = [
    "HBox([VBox([w]), Label('x')])",
    "VBox([HBox([VBox([HBox([w])])])])",
    "VBox([w], layout={'align_items': 'center'})",
    "HBox([Tab([w]), Label('x')])",
    "HBox([Accordion([VBox([w])], selected_index=0)])",
    "GridBox([VBox([w]), Label('x')], layout={'grid_template_columns': 'auto auto'})",
    "HBox([GridBox([w])])",
]
# How wide a widget is, and how much of that the boxes around it cut off.
MEASURE = """widget => {
    const { left, right, width } = widget.getBoundingClientRect();
    let cut = 0;
    for (let box = widget; !box.matches(".jp-Cell"); box = box.parentElement) {
        const around = box.getBoundingClientRect();
        cut = Math.max(cut, around.left - left, right - around.right);
    }
    return [Math.round(width), Math.round(cut)];
}"""


def measure(output):
    return [each.evaluate(MEASURE) for each in output.locator(".cruel-widget").all()]


@pytest.mark.parametrize("widget", WIDGETS)
@pytest.mark.jupyterlab
def test_a_widget_has_room_in_any_nesting_of_boxes_and_fits_a_phone(notebook, widget):
    output = notebook.show(f"from ipywidgets import *; w = {widget}; display({', '.join(BOXES)})")
    expect(output.locator(".cruel-widget")).to_have_count(len(BOXES))
    assert [(width > 700, cut) for width, cut in measure(output)] == [(True, 0)] * len(BOXES)
    output = notebook.show("display(HBox([w] * 6), HBox([VBox([w])] * 6))")
    expect(output.locator(".cruel-widget")).to_have_count(12)
    assert min(width for width, _ in measure(output)) == 280
    # A phone of 320 px, and the scrollbar that a phone does not have.
    notebook.page.set_viewport_size({"width": 320 + 15, "height": 700})
    output = notebook.show(f"display(w, {BOXES[1]})")
    expect(output.locator(".cruel-widget")).to_have_count(2)
    assert [(width > 200, cut) for width, cut in measure(output)] == [(True, 0)] * 2


@pytest.mark.jupyterlab
def test_layout_width_is_honoured(notebook):
    notebook.page.set_viewport_size({"width": 1500, "height": 900})
    output = notebook.show(
        "from ipywidgets import *\n"
        "sized = [CruelWidget(deal=1, layout={'width': f'{px}px'}) for px in (250, 500, 1200)]\n"
        f"display(*({BOXES[0]} for w in sized))"
    )
    expect(output.locator(".cruel-widget")).to_have_count(3)
    assert [width for width, _ in measure(output)] == [250, 500, 1200]


@pytest.mark.usefixtures("with_motion")
def test_arrows_drags_and_animations_are_true_on_a_scaled_slide(notebook, show):
    board = show(deal=1)
    board.root.evaluate("board => { board.parentNode.style.transform = 'scale(0.7)'; }")
    notebook.run("w.annotate(arrows='6D-7D')")
    arrow = board.root.locator("[data-move]").bounding_box()
    for card, x in [("6D", arrow["x"]), ("7D", arrow["x"] + arrow["width"])]:
        box = board.card(card).bounding_box()
        assert box["x"] < x < box["x"] + box["width"] + 2
    board.carry("9C", board.card("6D"))
    assert middle(board.face("9C")) == pytest.approx(middle(board.card("6D")), abs=1)
    board.page.mouse.move(*middle(board.card("TC")))
    board.page.mouse.up()
    board.expect_position(Position.deal(1).play("9C-TC"))
    board.settle()
    origin, thaw = board.face("9C").bounding_box(), notebook.page.evaluate_handle(FREEZE)
    try:
        board.button("Undo").click()
        board.expect_position(Position.deal(1))
        notebook.page.evaluate("new Promise(requestAnimationFrame)")
        assert board.face("9C").bounding_box() == pytest.approx(origin, abs=1)
    finally:
        thaw.evaluate("thaw => thaw()")


def pixels(locator):
    return Image.open(BytesIO(locator.screenshot())).convert("RGB")


def contrast(locator):
    """Between the two commonest colours that it is painted in."""

    def luminance(colour):
        linear = [((each / 255 + 0.055) / 1.055) ** 2.4 for each in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    common = sorted(pixels(locator).getcolors(10**6), reverse=True)[:2]
    darker, lighter = sorted(luminance(colour) for _, colour in common)
    return lighter / darker


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_cards_and_marks_show_in_forced_colours(notebook, scheme):
    notebook.page.emulate_media(forced_colors="active", color_scheme=scheme)
    output = notebook.show(f"w = CruelWidget(deal=1, show_moves=True); display(w, {WIDGETS[1]})")
    board, slow = (Board(output.locator(kind)) for kind in (".cruel-board", ".cruel-slow-motion"))
    for card in (board.card("9C"), board.card("8D"), slow.card("JH").locator(".cruel-index")):
        assert contrast(card) >= 4.5
    start = board.root.locator("[data-node]").first
    for code, marked in [
        ("w.selected_card = '9C'", [board.card("9C"), board.card("TC")]),
        ("w.annotate('7H')", [board.card("7H")]),
        ("w.play('2H-F')", [start]),
        ("w.show_move_marks = True", [board.button("Redeal")]),
    ]:
        before = [pixels(each).tobytes() for each in marked]
        notebook.run(code)
        board.settle()
        assert [pixels(each).tobytes() in before for each in marked] == [False] * len(marked), code


@pytest.mark.jupyterlab
def test_text_can_be_read_on_a_dark_page_without_jupyters_variables(notebook):
    notebook.page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    output = notebook.show(f"display(CruelWidget(deal=1, show_moves=True), {', '.join(WIDGETS)})")
    expect(output.locator(".cruel-widget")).to_have_count(4)
    unset = ";".join(f"--jp-{name}:initial" for name in ("layout-color0", "ui-font-color0"))
    output.evaluate(f"area => {{ area.style = 'background:#222;color:#ddd;{unset}'; }}")
    try:
        assert [each.evaluate(AUDIT) for each in output.locator(".cruel-widget").all()] == [[]] * 4
        assert contrast(output.get_by_text("Question 1 of 5")) > 4.5
    finally:
        output.evaluate("area => { area.style = ''; }")
