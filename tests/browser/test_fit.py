"""What a class must see fits a 720p projector, and a fresh deal fits a phone."""

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from tests.browser.board import Board
from tests.browser.conftest import FONTS, use_font

pytestmark = pytest.mark.jupyterlab
in_each_font = pytest.mark.usefixtures("in_each_font")

PILE_OF_7 = "Position.deal(47).play('TH-JH 8C-9C 7C-8C 6C-7C')"
LAYERS = "show_preview show_what_if show_place show_verdict show_move_marks show_moves"
SMALLEST_TEXT = """widget => Math.min(...[...widget.querySelectorAll("*")]
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().width > 1)
    .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""
# Only lists and the graph are meant to scroll.
SCROLLING = """widget => [widget.closest(".jp-OutputArea-output"), ...widget.querySelectorAll("*")]
    .filter((each) => /auto|scroll/.test(getComputedStyle(each).overflowY))
    .filter((each) => !each.matches(".cruel-moves, .cruel-feedback, .cruel-analysis > div"))
    .filter((each) => each.scrollHeight > each.clientHeight).map((each) => each.className)"""
MEASURES = f"""widget => [
    widget.getBoundingClientRect().height,
    ({SCROLLING})(widget),
    widget.querySelector("[data-pile]").getBoundingClientRect().width,
    ({SMALLEST_TEXT})(widget),
]"""


@pytest.fixture
def viewport():
    return {"width": 1280, "height": 720}


def each_font(notebook):
    """For a test that only measures, and so need not show its widget again."""
    for name in FONTS:
        use_font(notebook.page, name)
        yield name


@pytest.mark.parametrize(
    ("code", "normal_limit"),
    [
        ("w = CruelWidget(deal=1)", 460),
        ("w = CruelWidget('KS QS JS / KH QH')", 400),
        ("w = CruelWidget(deal=1, rules='la-belle-lucie', show_preview=True)", 599),
        (f"w = CruelWidget({PILE_OF_7}, show_preview=True)", 599),
        (f"w = CruelWidget({PILE_OF_7}, **dict.fromkeys({LAYERS.split()}, True))", 599),
        (f"w = RedealWidget({PILE_OF_7}, selected_card='8C', step=5)", 599),
        ("w = RedealWidget(Position.endgame(12), selected_card='KH')", 599),
        (f"w = PuzzleWidget([Puzzle({PILE_OF_7}, 'home 2H')] * 30)", 500),
        ("w = CruelWidget('KC KS / QH KH QS', show_moves=True, show_analysis=True)", 599),
        ("w = RedealQuiz(student='Desk 4')", 599),
        ("w = RedealQuiz('hardest', positions=[Position.deal(47)], student='Desk 4')", 599),
        ("w = RedealQuiz(); w.answer('KD KC')", 599),
        ("w = RedealQuiz('hard'); w.answer(w.question.position.piles[0])", 599),
        ("w = RedealQuiz('hardest'); w.answer(w.question.choices[0])", 599),
    ],
)
def test_it_fits_a_720p_projector_and_large_has_no_small_text(notebook, code, normal_limit):
    widget = notebook.show(f"{code}; w").locator(".cruel-widget")
    widths = {}
    for size, limit in [("normal", normal_limit), ("large", 599)]:
        notebook.run(f"w.size = {size!r}")
        expect(widget).to_have_attribute("data-size", size)
        for font in each_font(notebook):
            height, scrolling, widths[size, font], text = widget.evaluate(MEASURES)
            assert (height <= limit, scrolling) == (True, []), (size, font, height)
            assert size == "normal" or text >= 14
    assert all(widths["large", font] > 0.9 * widths["normal", font] for font in FONTS)


@in_each_font
def test_the_board_grows_for_a_long_pile_moves_no_other_card_and_shrinks_for_a_new_game(
    notebook, show
):
    board = show("KH QH JH KS QS JS TS / 9S / 8S / 7S / 6S / KD QD")
    heights, places = [], []
    for moves in ["", "9S-TS", "8S-9S 7S-8S 6S-7S", "6S-F 7S-F 8S-F 9S-F"]:
        notebook.run(f"w.play({moves!r})")
        board.expect_position(Position(notebook.value("str(w.position)")))
        heights.append(round(board.root.bounding_box()["height"]))
        places.append(board.card("QD").bounding_box())
    assert heights[0] == heights[1] < heights[2] == heights[3]
    assert places == places[:1] * 4
    board.button("New game").click()
    expect(board.progress).to_contain_text("48 cards")
    assert round(board.root.bounding_box()["height"]) == heights[0]


@in_each_font
def test_a_fresh_deal_fits_a_phone_and_the_cursor_scrolls_into_view(notebook, show):
    notebook.page.set_viewport_size({"width": 390, "height": 720})
    board = show(deal=1)
    room = notebook.page.locator(".jp-Notebook").bounding_box()["height"]
    assert board.root.bounding_box()["height"] < room
    notebook.page.set_viewport_size({"width": 390, "height": 360})
    board.tableau.focus()
    for keys, card in [(["1", "2"], "6H"), (["End"], "AS")]:
        board.press(*keys)
        expect(board.card(card)).to_be_in_viewport(ratio=0.95)


def test_one_switch_makes_every_widget_large(notebook):
    output = notebook.show("display(CruelWidget(deal=1), RedealQuiz(), RedealWidget('KH / KS'))")
    board = Board(output.locator(".cruel-board"))
    board.button("Options").click()
    expect(board.root.get_by_role("heading")).to_have_text(["Look", "The redeal", "The solver"])
    board.root.get_by_label("Large cards").check()
    expect(output.locator("[data-size=large]")).to_have_count(3)
    switches = output.get_by_role("button", name="Large cards")
    for switch in (switches.first, switches.last):
        expect(switch).not_to_have_css("box-shadow", "none")
    output.locator(".cruel-quiz").get_by_role("button", name="Large cards").click()
    expect(output.locator("[data-size=normal]")).to_have_count(3)


@in_each_font
def test_la_belle_lucie_fits_a_phone_and_the_game_panel_opens_at_its_start(notebook, show):
    notebook.page.set_viewport_size({"width": 390, "height": 720})
    board = show(deal=1, rules="la-belle-lucie")
    assert board.root.bounding_box()["height"] <= 599
    board.button("Game").click()
    panel = board.root.locator(".cruel-game-panel").bounding_box()
    assert 0 < board.button("Edit position").bounding_box()["y"] - panel["y"] < 100


@in_each_font
def test_a_long_message_needs_no_scrollbar(notebook, show):
    board = show(deal=369)
    notebook.run("w.play(w.position.legal_moves()[0]); w.hint()")
    expect(board.message).to_contain_text("no redeal parts them")
    assert board.root.evaluate(SCROLLING) == []


@in_each_font
def test_a_card_dragged_over_the_edge_brings_no_scrollbar(show):
    board = show(deal=1)
    box, mouse = board.root.bounding_box(), board.page.mouse
    board.card("2H").hover()
    mouse.down()
    mouse.move(box["x"] + box["width"] - 5, box["y"] + box["height"] - 5, steps=4)
    expect(board.card("2H")).to_have_attribute("data-dragged", "")
    assert board.root.evaluate(SCROLLING) == []
    assert board.root.evaluate("widget => widget.scrollWidth - widget.clientWidth") == 0
    assert board.root.bounding_box() == box
    mouse.up()


@in_each_font
def test_the_list_of_moves_has_room_beside_the_table(show):
    board = show(deal=1, show_moves=True, show_analysis=True)
    assert board.root.locator(".cruel-moves").bounding_box()["height"] > 130


@in_each_font
def test_a_slow_motion_and_a_puzzles_hint_fit_a_phone(notebook):
    notebook.page.set_viewport_size({"width": 390, "height": 720})
    slow = notebook.show("RedealWidget(Position.deal(1).play('2H-F 9C-TC'), step=5)")
    assert slow.locator(".cruel-widget").bounding_box()["height"] <= 599
    puzzle = Board(notebook.show("PuzzleWidget(Puzzle.generate('hard'))").locator(".cruel-widget"))
    puzzle.button("Hint").click()
    expect(puzzle.message).to_contain_text("Hint 1")
    expect(puzzle.message).to_be_in_viewport(ratio=1)


def test_a_small_endgame_and_the_game_panel_fit_beside_the_panel_of_moves(notebook, show):
    board = show("KS QS / KH", show_moves=True)
    for width in (760, 1000, 1280):
        notebook.page.set_viewport_size({"width": width, "height": 720})
        board.settle()
        for _ in each_font(notebook):
            felt = board.root.locator(".cruel-felt").bounding_box()
            spades = board.foundation("S").bounding_box()
            assert felt["x"] + felt["width"] - spades["x"] - spades["width"] > 5
    board.button("Game").click()
    for _ in each_font(notebook):
        expect(board.button("Load text")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [1280, 700])
@pytest.mark.parametrize("code", ["RedealWidget('KH / KS')", "RedealQuiz(student='Desk 4')"])
def test_the_tip_on_the_keys_covers_nothing(notebook, code, width):
    notebook.page.set_viewport_size({"width": width, "height": 720})
    root = notebook.show(code).locator(".cruel-widget")
    notebook.page.evaluate("liveLab.panel().model.sharedModel.addCell({ cell_type: 'code' }) && 0")
    notebook.page.locator(".jp-InputPrompt").first.click()
    notebook.page.keyboard.press("Shift+Enter")
    expect(tip := root.get_by_text("Press Shift+Tab")).to_be_visible()
    for _ in each_font(notebook):
        others = root.evaluate("""root => [...root.children]
            .filter((each) => !each.matches(".cruel-tip"))
            .map((each) => each.getBoundingClientRect().bottom)""")
        assert max(others) <= tip.bounding_box()["y"]


@pytest.mark.usefixtures("in_each_font")
def test_game_and_options_have_their_words_beside_a_file_browser(show, notebook):
    board = show(deal=1, layout={"width": "775px"})
    for name in ("Game", "Options"):
        button = board.button(name)
        assert button.locator("span").bounding_box()["width"] > 25
        assert button.bounding_box()["y"] == pytest.approx(
            board.button("Undo").bounding_box()["y"], abs=2
        )
    assert board.root.locator(".cruel-toolbar").evaluate(
        "bar => bar.scrollWidth <= bar.clientWidth"
    )
