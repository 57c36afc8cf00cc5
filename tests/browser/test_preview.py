import pytest
from playwright.sync_api import expect

from cruel_widget import Position, explain_redeal
from tests.reference import LONGEST_PILE, WORKED

READ_FORECAST = """board => [...board.querySelectorAll(".cruel-forecast > div")].map((pile) =>
    [...pile.querySelectorAll("[data-preview-card]")].map((card) => card.dataset.previewCard))"""


def caption(board):
    return board.root.locator(".cruel-forecast-caption")


def cards_with(board, mark):
    marked = board.root.locator(f"[data-card][{mark}]")
    return set(marked.evaluate_all("cards => cards.map((card) => card.dataset.card)"))


def test_each_layer_is_off_until_its_box_is_ticked(show, notebook):
    board = show(deal=1)
    expect(caption(board)).to_be_hidden()
    board.button("Options").click()
    for label in ("Preview the redeal", "What if I move there?", "Selected card's place"):
        board.root.get_by_label(label).check()
    expect(caption(board)).to_be_visible()
    assert notebook.value("[w.show_preview, w.show_what_if, w.show_place]") == [True] * 3
    notebook.run("w.show_preview = w.show_what_if = w.show_place = False")
    expect(caption(board)).to_be_hidden()
    expect(board.root.get_by_label("Preview the redeal")).not_to_be_checked()


def test_the_preview_is_what_the_redeal_then_does(show):
    board = show(deal=1, show_preview=True)
    board.click_through("9C-TC")
    expect(caption(board)).to_contain_text("Now a redeal would uncover 5♥ and K♦. Then 3 cards")
    assert cards_with(board, "data-badge") == {"5H", "KD"}
    forecast = Position(board.root.evaluate(READ_FORECAST))
    board.button("Redeal").click()
    board.expect_position(forecast)
    assert cards_with(board, "data-badge") == set()


def test_what_if_answers_to_the_pointer_a_drag_and_the_keys(show):
    board = show(deal=1, show_what_if=True)
    board.card("TC").hover()
    expect(caption(board)).to_contain_text("After 9♣ onto 10♣")
    assert Position(board.root.evaluate(READ_FORECAST)) == Position.deal(1).play("9C-TC redeal")
    assert cards_with(board, "data-shifts") == {*sum(Position.deal(1).piles[7:9], ())}
    assert cards_with(board, "data-uncovered") == {"5H", "KD"}
    board.button("Undo").hover()
    expect(caption(board)).to_contain_text("Point at")
    assert cards_with(board, "data-shifts") == set()
    board.carry("2H", board.foundation("H"))
    expect(caption(board)).to_contain_text("After 2♥ to its foundation")
    board.press("Escape")
    board.page.mouse.up()
    board.press("8")
    expect(caption(board)).to_contain_text("After 9♣ onto 10♣")
    board.press("ArrowLeft")
    expect(caption(board)).to_contain_text("Point at")
    assert board.position() == Position.deal(1)


def test_the_selected_card_shows_its_place_and_where_it_lands(show):
    board = show(WORKED["before_redeal"], show_place=True)
    board.card("7H").click()
    expect(board.card("7H")).to_have_attribute("data-badge", "20")
    expect(caption(board)).to_contain_text("16 + 4 = 20")
    assert board.root.evaluate(READ_FORECAST) == [[]] * 5 + [["7H"]] + [[]] * 6
    board.card("6H").click()
    expect(board.card("6H")).to_have_attribute("data-badge", "0")


@pytest.mark.parametrize("width", [400, 1200])
def test_the_band_never_covers_a_pile(show, notebook, width):
    notebook.page.set_viewport_size({"width": width, "height": 1000})
    for position in (WORKED["start"], LONGEST_PILE):
        board = show(position, show_preview=True)
        whole, band, pile = (
            part.bounding_box()
            for part in (board.root, board.root.locator(".cruel-preview"), board.pile(0))
        )
        assert pile["y"] + pile["height"] < band["y"]
        assert band["y"] + band["height"] < whole["y"] + whole["height"]


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1366, 768)])
@pytest.mark.jupyterlab
def test_a_projector_shows_the_foundations_and_the_band_together(show, notebook, width, height):
    notebook.page.set_viewport_size({"width": width, "height": height})
    board = show(deal=1, show_preview=True, size="large")
    band = board.root.locator(".cruel-preview").bounding_box()
    needed = band["y"] + band["height"] - board.root.bounding_box()["y"]
    assert needed < notebook.page.locator(".jp-Notebook").bounding_box()["height"]


def test_a_hidden_cards_mark_is_hidden_with_it(show):
    board = show(WORKED["before_redeal"], show_preview=True, exposed_only=True)
    assert board.card("7H").evaluate("c => getComputedStyle(c, '::before').display") == "none"


def test_a_clicked_cards_place_is_not_that_after_a_move_onto_its_pile(show):
    board = show(deal=24, show_what_if=True, show_place=True)
    board.click_through("8D-9D")
    board.expect_position(position := Position.deal(24).play("8D-9D"))
    board.card("5D").click(position={"x": 10, "y": 8})
    assert explain_redeal(position).trace("5D").place == 15
    expect(board.card("5D")).to_have_attribute("data-badge", "15")


def test_the_reserve_is_switched_on_by_keyboard_marked_and_spoken(show):
    board = show("KH JH KD QH / QS KC JC 8H / TH 9H / KS JS QC TC / 7H")
    expect(line := board.root.locator(".cruel-reserve")).to_be_hidden()
    board.button("Options").press("Enter")
    board.root.get_by_label("Kept piles and reserve").press("Space")
    expect(board.root.locator("[data-kept]")).to_have_count(3)
    expect(board.root.get_by_role("group", name="Pile 3, kept")).to_have_count(1)
    expect(line.locator("[aria-live]")).to_contain_text("redeal: 8 of hearts onto 9 of hearts.")
