import pytest
from playwright.sync_api import expect

from cruel_widget import Position, explain_redeal
from tests.browser.board import READ_PILES, Board
from tests.reference import A_DOZEN, WORKED

READ_LINE = """root => [...root.querySelectorAll("[data-place] [data-card]")].map(
    (card) => [Number(card.parentElement.dataset.place), card.dataset.card])"""
# What lies under the middle of each card's rank, and how high that rank is drawn.
READ_RANKS = """root => [...root.querySelectorAll("[data-card]")].map((card) => {
    const boxes = [...card.querySelectorAll(".cruel-rank")].map((r) => r.getBoundingClientRect());
    const { x, y, width, height } = boxes.find((box) => box.height);
    const onTop = document.elementFromPoint(x + width / 2, y + height / 2).closest("[data-card]");
    const rank = [...card.querySelectorAll(".cruel-rank")][boxes.findIndex((box) => box.height)];
    const stroke = rank.getAttribute("stroke-width") * rank.getScreenCTM().d;
    return { isSeen: onTop === card, height, withStroke: height + stroke };
})"""
# A window this wide leaves a widget the room that it has at 1280 px beside the file browser.
BESIDE_THE_FILE_BROWSER = 1280 - 252


class SlowMotion(Board):
    def expect_step(self, step):
        expect(self.root.locator(".cruel-slider")).to_contain_text(f"{step} /")
        expect(self.root.get_by_role("slider")).to_have_value(str(step))

    def line(self):
        return dict(self.root.evaluate(READ_LINE))

    def piles(self):
        return [pile for pile in self.root.evaluate(READ_PILES) if pile]


@pytest.fixture
def slow(notebook):
    def slow(*args, **kwargs):
        output = notebook.show(f"w = RedealWidget(*{args!r}, **{kwargs!r})\nw")
        return SlowMotion(output.locator(".cruel-slow-motion"))

    return slow


def test_stepping_through_the_worked_example(slow, notebook):
    widget = slow(WORKED["before_redeal"], selected_card="7H")
    before, after = (
        [list(pile) for pile in Position(WORKED[key]).piles if pile]
        for key in ("before_redeal", "after_redeal")
    )
    packet = [card for pile in before for card in pile[::-1]]
    height = widget.root.bounding_box()["height"]
    for step in range(1, 25):
        widget.button("Forward").click()
        widget.expect_step(step)
        piles = before[step:] if step <= 12 else after[: step - 12]
        in_piles = {card for pile in piles for card in pile}
        assert widget.piles() == piles
        assert widget.line() == {k: card for k, card in enumerate(packet) if card not in in_piles}
        assert widget.root.locator(".cruel-line[data-cut]").count() == (step >= 12)
        assert widget.selected.get_attribute("data-card") == "7H"
        assert widget.card("7H").locator(".cruel-tab").inner_text() == "7"
        assert widget.root.bounding_box()["height"] == height
    expect(widget.root.locator(".cruel-formula")).to_contain_text("16 + 4 = 20")
    assert notebook.value("w.step") == 24


@pytest.mark.jupyterlab
def test_a_clicker_the_slider_and_python_all_step(slow, notebook):
    widget = slow(A_DOZEN)
    widget.message.click()
    widget.press("PageDown", "PageDown", "ArrowRight", "ArrowDown", "PageUp", "d", "d")
    widget.expect_step(3)
    widget.press("ArrowLeft", "ArrowUp")
    widget.expect_step(1)
    widget.root.get_by_role("slider").click(position={"x": 2, "y": 8})
    widget.expect_step(0)
    widget.press("End")
    widget.expect_step(9)
    widget.button("Back").click()
    widget.expect_step(8)
    notebook.run("w.step = 5")
    widget.expect_step(5)
    expect(widget.message).to_contain_text("Cut after every fourth card")


def test_play_runs_to_the_end_and_pause_stops_it(slow, notebook):
    widget = slow(A_DOZEN, step=7)
    widget.button("Play").click()
    widget.expect_step(9)
    widget.button("Play").click()
    widget.button("Pause").click()
    expect(widget.button("Play")).to_be_visible()
    step = notebook.value("w.step")
    widget.page.wait_for_timeout(2000)
    assert notebook.value("[w.step, w.playing]") == [step, False]
    assert step < 9


def test_the_selection_goes_both_ways(slow, notebook):
    widget = slow(A_DOZEN, step=2)
    widget.card("KD").click()
    expect(widget.root.locator(".cruel-formula")).to_contain_text("3 + 1 = 4")
    assert notebook.value("w.selected_card") == "KD"
    notebook.run("w.selected_card = 'QS'")
    expect(widget.selected).to_have_attribute("data-card", "QS")
    widget.root.get_by_label("Follow").select_option("JD")
    expect(widget.selected).to_have_attribute("data-card", "JD")


@pytest.mark.jupyterlab
def test_a_clicker_steps_from_the_follow_menu_too(slow, notebook):
    widget = slow(A_DOZEN, selected_card="KD")
    widget.root.get_by_label("Follow").focus()
    widget.press("ArrowRight", "ArrowDown")
    widget.expect_step(2)
    assert notebook.value("w.selected_card") == "KD"


def test_following_a_card_arms_no_move_and_colours_go_with_the_derivation(notebook):
    output = notebook.show("b = CruelWidget(deal=1); display(b, RedealWidget(b))")
    board, widget = (Board(output.locator(kind)) for kind in (".cruel-board", ".cruel-slow-motion"))
    widget.card("9C").click()
    expect(board.selected).to_have_attribute("data-card", "9C")
    expect(board.root.locator("[data-destination]")).to_have_count(0)
    board.card("TC").click()
    expect(board.selected).to_have_attribute("data-card", "TC")
    notebook.run("b.rules = 'la-belle-lucie'")
    expect(widget.message).to_contain_text("is a shuffle")
    expect(widget.root.locator("[data-origin], .cruel-tab")).to_have_count(0)


def test_it_follows_a_live_board(notebook):
    output = notebook.show(
        "b = CruelWidget(deal=1)\nipywidgets.VBox([b, RedealWidget(b, step=13)])"
    )
    board = Board(output.locator(".cruel-board"))
    widget = SlowMotion(output.locator(".cruel-slow-motion"))
    board.card("2H").click()
    expect(widget.selected).to_have_attribute("data-card", "2H")
    board.foundation("H").click()
    expect(widget.card("2H")).to_have_count(0)
    assert tuple(widget.line().values()) == explain_redeal(Position.deal(1).play("2H-F")).packet


@pytest.mark.parametrize("step", [0, 6, 13, 20, 26])
@pytest.mark.jupyterlab
def test_all_48_cards_are_legible_in_a_900_px_window(slow, notebook, step):
    notebook.page.set_viewport_size({"width": 900, "height": 1000})
    widget = slow(str(Position.deal(1).play("9C-TC 8C-9C")), step=step)
    ranks = widget.root.evaluate(READ_RANKS)
    assert len(ranks) == 48
    assert all(rank["isSeen"] and rank["height"] >= 12 for rank in ranks)
    assert widget.message.bounding_box()["height"] < 25


@pytest.mark.jupyterlab
def test_a_large_widget_fits_a_projectors_window(slow, notebook):
    notebook.page.set_viewport_size({"width": 1600, "height": 900})
    widget = slow(WORKED["before_redeal"], size="large")
    room = notebook.page.locator(".jp-Notebook").bounding_box()["height"]
    assert 0.85 * room < widget.root.bounding_box()["height"] < room


def test_a_followed_cards_ring_ends_above_the_next_card(notebook):
    output = notebook.show("RedealWidget('KH QH JH', selected_card='QH')")
    ring = output.locator('[data-pile] [data-card="QH"]').evaluate("""card => {
        const { bottom, boxShadow } = getComputedStyle(card, "::after");
        return [bottom, boxShadow];
    }""")
    assert ring == ["0px", "none"]


@pytest.mark.parametrize("step", [0, 5])
@pytest.mark.parametrize("width", [1280, BESIDE_THE_FILE_BROWSER])
@pytest.mark.jupyterlab
def test_a_large_slow_motion_of_twelve_cards_is_legible_from_the_back(slow, notebook, step, width):
    notebook.page.set_viewport_size({"width": width, "height": 720})
    widget = slow(A_DOZEN, step=step, selected_card="KD", size="large", layout={"height": "450px"})
    ranks = widget.root.evaluate(READ_RANKS)
    assert [rank["isSeen"] and rank["withStroke"] >= 24 for rank in ranks] == [True] * 12
    place = widget.root.locator(".cruel-place-number").first
    assert place.evaluate("each => parseFloat(getComputedStyle(each).fontSize)") >= 24
    whole, line = widget.root.bounding_box(), widget.root.locator(".cruel-line").bounding_box()
    assert (line["width"] > 0.85 * whole["width"], whole["height"] <= 450) == (True, True)


@pytest.mark.parametrize(
    "position", ["KH QH / KS QS JS", "KH JS / QD JC / KS QH / KD JH / QS KC / JD QC"]
)
def test_a_short_line_is_centred_and_clear_of_the_formula(slow, notebook, position):
    notebook.page.set_viewport_size({"width": 1120, "height": 720})
    widget = slow(position, selected_card="QS", size="large")
    whole, formula = (
        each.bounding_box() for each in (widget.root, widget.root.locator(".cruel-formula"))
    )
    first, *_, last = (each.bounding_box() for each in widget.root.locator(".cruel-place").all())
    assert formula["y"] + formula["height"] <= first["y"]
    middle = (first["x"] + last["x"] + last["width"]) / 2
    assert middle == pytest.approx(whole["x"] + whole["width"] / 2, abs=2)
