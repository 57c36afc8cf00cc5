import pytest
from playwright.sync_api import expect

from scripts.environment import ROOT

pytestmark = pytest.mark.jupyterlab

AUDIT = """async (widget) => (await axe.run(widget, {resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`))"""
LAYERS = "show_preview=True, show_moves=True, show_verdict=True, show_move_marks=True"
LAYERS += ", show_analysis=True, budget=2000"
WIDGETS = [
    f"w = CruelWidget(deal=1, {LAYERS}); w.play('2H-F'); w.game.comment = 'Home'; w.hint()",
    "w = CruelWidget(deal=1, rules='la-belle-lucie', editing=True, four_colour=True)",
    "w = CruelWidget(deal=369, exposed_only=True, selected_pile=2); w.hint()",
    "w = CruelWidget('KH'); w.play('KH-F')",
    "w = RedealWidget(Position.endgame(14), step=3, selected_card='KH')",
    "w = RedealWidget(Position.endgame(14), step=7)",
    "w = RedealQuiz('hardest')",
    "w = PuzzleWidget([Puzzle('KH'), Puzzle.generate()]); w.play('KH-F'); w.index = 1",
    "w = RedealQuiz(); w.answer('KH')",
    # Last, as it is as high as the window.
    "w = GraphWidget(CruelWidget('KC KS / QH KH QS'))",
]


@pytest.fixture(scope="module", params=["Dark", "Light"])
def themed(modules_notebook, request):
    modules_notebook.set_theme(request.param)
    modules_notebook.page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")


def test_axe_finds_nothing_serious_in_any_widget(themed, notebook):
    # Each audit reads JupyterLab's whole page first, so one audit takes in all of the widgets.
    notebook.page.set_viewport_size({"width": 1200, "height": 5200})
    cell = "\n".join(f"{code}; display(w)" for code in WIDGETS)
    output = notebook.show(cell)
    expect(widgets := output.locator(".cruel-widget")).to_have_count(len(WIDGETS))
    expect(widgets.last).to_be_in_viewport()
    assert output.evaluate(AUDIT) == []


def test_axe_finds_nothing_serious_in_the_panels(themed, show):
    board, found = show(deal=1), []
    for panel in ("More from the solver", "Game", "Options", "Help"):
        board.button(panel).click()
        found += board.root.evaluate(AUDIT)
    assert found == []
    board.button("Hint").evaluate("button => { button.title = button.textContent = ''; }")
    assert [each.partition(":")[0] for each in board.root.evaluate(AUDIT)] == ["button-name"]
