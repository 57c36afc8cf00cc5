import pytest
from playwright.sync_api import expect

from scripts.environment import ROOT

AUDIT = """async (widget) => (await axe.run(widget, {resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`))"""
LAYERS = "show_preview=True, show_moves=True, show_verdict=True, show_move_marks=True"
LAYERS += ", show_analysis=True, budget=2000"
WIDGETS = [
    f"w = CruelWidget(deal=1, {LAYERS}); w.play('2H-F'); w.game.comment = 'Home'; w.hint(); w",
    "CruelWidget(deal=1, rules='la-belle-lucie', editing=True, four_colour=True)",
    "w = CruelWidget(deal=369, exposed_only=True, selected_pile=2); w.hint(); w",
    "w = CruelWidget('KH'); w.play('KH-F'); w",
    "RedealWidget(Position.endgame(14), step=3, selected_card='KH')",
    "RedealWidget(Position.endgame(14), step=7)",
    "RedealQuiz('hardest')",
    "GraphWidget(CruelWidget('KC KS / QH KH QS'))",
    "w = PuzzleWidget([Puzzle('KH'), Puzzle.generate()]); w.play('KH-F'); w.index = 1; w",
    "w = RedealQuiz(); w.answer('KH'); w",
]


@pytest.fixture(scope="module", params=["Dark", "Light"])
def themed(open_notebook, request):
    open_notebook.set_theme(request.param)
    open_notebook.page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    return open_notebook


def test_axe_finds_nothing_serious_in_any_widget(themed, notebook):
    found = []
    for code in WIDGETS:
        widget = notebook.show(code).locator(".cruel-widget")
        expect(widget).to_be_visible()
        found += widget.evaluate(AUDIT)
    assert found == []


def test_axe_finds_nothing_serious_in_the_panels(themed, show):
    board, found = show(deal=1), []
    for panel in ("More from the solver", "Game", "Options", "Help"):
        board.button(panel).click()
        found += board.root.evaluate(AUDIT)
    assert found == []
    board.button("Hint").evaluate("button => { button.title = button.textContent = ''; }")
    assert [each.partition(":")[0] for each in board.root.evaluate(AUDIT)] == ["button-name"]
