import pytest
from playwright.sync_api import expect

from cruel_widget import Position


def test_each_relative_is_chosen_and_played_on_one_board(show):
    board = show(deal=1)
    for title, rules, moves in [
        ("La Belle Lucie", "la-belle-lucie", "9C-TC redeal"),
        ("Baker's Dozen", "bakers-dozen", "AD-F"),
        ("Perseverance", "perseverance", "8C-9C"),
    ]:
        board.button("Game").click()
        board.root.get_by_role("button", name=title).click()
        start = Position.deal(1, rules)
        board.expect_position(start)
        for move in moves.split():
            board.click_through(move)
        board.expect_position(start.play(moves))
    board.settle()
    box = board.card("9C").bounding_box()
    assert box["height"] < box["width"]
    board.drag("9C", board.card("TC"))
    board.expect_position(start.play("8C-9C 9C-TC"))
    expect(board.progress).to_contain_text("2 redeals left")


def test_a_run_can_be_moved_while_buried_cards_are_hidden(show):
    board = show("KS QH JH TH / KH", rules="perseverance", exposed_only=True)
    expect(board.face("QH").locator("svg")).to_be_visible()
    expect(board.face("KS").locator("svg")).to_be_hidden()
    board.click_through("QH-KH")
    board.expect_position(Position("KS / KH QH JH TH"))


@pytest.mark.parametrize("width", [460, 760, 960, 1400])
@pytest.mark.jupyterlab
def test_eighteen_piles_fit_the_board(show, width):
    board = show(deal=1, rules="la-belle-lucie")
    board.page.set_viewport_size({"width": width, "height": 1000})
    board.page.wait_for_function(
        """board => {
            const frame = board.querySelector(".cruel-felt").getBoundingClientRect();
            return frame.right <= innerWidth && [...board.querySelectorAll("[data-card]")]
                .map((card) => card.getBoundingClientRect())
                .every((box) => box.width > 34 && box.left > frame.left && box.right < frame.right);
        }""",
        arg=board.root.element_handle(),
    )
    expect(board.root.locator("[data-pile]")).to_have_count(18)
