import re

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from tests.browser.board import Board, middle
from tests.reference import LONGEST_PILE, STUCK_AFTER_2H

DEAL = Position.deal(1)
TWO_LONGEST = (
    "KC KD QD KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S / - / - / - / - / - / "
    "QC JC JD KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"
)
COVERED_INDICES = """board => [...board.querySelectorAll("[data-pile] [data-card]")]
    .filter((card) => card.nextElementSibling?.getBoundingClientRect().top
        < card.querySelector(".cruel-index").getBoundingClientRect().bottom)
    .map((card) => card.dataset.card)"""
OUTSIDE = """board => {
    const frame = board.closest(".jp-OutputArea-output").getBoundingClientRect();
    return [...board.querySelectorAll(".cruel-face, button:not([hidden])")].filter((each) => {
        if (!each.checkVisibility()) return false;
        const box = each.getBoundingClientRect();
        return box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
    }).length;
}"""
AT_WIDTH = """(board, width) => {
    board.parentNode.style.width = `${width}px`;
    const [message, tableau, felt] = ["message", "tableau", "felt"]
        .map((name) => board.querySelector(`.cruel-${name}`));
    const gap = tableau.getBoundingClientRect().y - felt.getBoundingClientRect().y;
    return [message.scrollHeight - message.clientHeight, board.scrollWidth, gap];
}"""
STYLE = "(element, name) => getComputedStyle(element)[name]"
# Holds each animation at its start, so that a slow machine cannot miss it.
FREEZE = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        const animation = animate.apply(this, given);
        animation.pause();
        return animation;
    };
    return () => { Element.prototype.animate = animate; };
}"""


@pytest.mark.parametrize("size", ["normal", "large"])
@pytest.mark.jupyterlab
def test_every_pile_fits_with_its_indices_whole(notebook, size):
    starts = [str(DEAL), TWO_LONGEST, str(DEAL).replace(" /", "")]
    output = notebook.show(f"display(*(CruelWidget(each, size={size!r}) for each in {starts}))")
    expect(boards := output.locator(".cruel-board")).to_have_count(3)
    for width in (360, 700, 900, 1900):
        notebook.page.set_viewport_size({"width": width, "height": 1000})
        for board in map(Board, boards.all()):
            board.root.scroll_into_view_if_needed()
            assert board.root.evaluate(OUTSIDE) == 0
            assert board.root.evaluate(COVERED_INDICES) == []


@pytest.mark.parametrize("size", ["normal", "large"])
def test_the_longest_words_fit_at_every_width(notebook, size):
    rules = "aisleriot, when-stuck"
    output = notebook.show(
        f"stuck = CruelWidget({STUCK_AFTER_2H!r}, rules={rules!r}, size={size!r})\n"
        f"refused = CruelWidget(deal=10**20 - 1, rules={rules!r}, size={size!r})\n"
        "stuck.play('2H-F'); display(stuck, refused)"
    )
    stuck, refused = (Board(output.locator(".cruel-board").nth(n)) for n in range(2))
    refused.button("Redeal").click(force=True)
    expect(refused.message).to_contain_text("you can still play")
    for width in [230, 280, 400, 579, 580, 720, 759, 760, 840, 1020]:
        for board in (stuck, refused):
            overflow, whole, gap = board.root.evaluate(AT_WIDTH, width)
            # However long the words are, they push no card down.
            assert (overflow <= 1, whole <= width, gap) == (True, True, 0), width


@pytest.mark.parametrize("width", [1000, 1900])
def test_large_has_larger_indices(notebook, show, width):
    notebook.page.set_viewport_size({"width": width, "height": 1000})
    normal, large = (
        show(deal=1, size=size).card("9C").locator(".cruel-index").bounding_box()["height"]
        for size in ("normal", "large")
    )
    assert large > 1.25 * normal


@pytest.mark.parametrize(("four_colour", "colours"), [(False, 2), (True, 4)])
def test_suit_colours(show, four_colour, colours):
    board = show(deal=1, four_colour=four_colour)
    inks = {board.card(f"9{suit}").locator("svg").evaluate(STYLE, "color") for suit in "CDHS"}
    assert len(inks) == colours
    assert board.card("9C").inner_text() == ""


def test_exposed_only_hides_the_buried_cards_from_everyone(show):
    board = show(LONGEST_PILE, exposed_only=True)
    expect(board.pile(0).locator("svg:visible")).to_have_count(1)
    expect(board.pile(0).get_by_role("option")).to_have_count(1)
    board.page.mouse.click(*middle(board.card("KS")))
    expect(board.selected).to_have_attribute("data-card", "2S")
    board.press("Escape", "ArrowUp")
    expect(board.card("2S")).to_have_attribute("data-cursor", "")


def test_the_editors_felt_is_blue(show):
    felt = show(deal=1, editing=True).root.locator(".cruel-main")
    red, green, blue = map(float, re.findall(r"[\d.]+", felt.evaluate(STYLE, "backgroundColor")))
    assert blue > green > red


@pytest.mark.jupyterlab
def test_the_board_follows_the_theme(notebook, show):
    board = show(deal=1)
    parts = [board.button("New game"), board.root.locator(".cruel-main"), board.face("9C")]
    light = [part.evaluate(STYLE, "backgroundColor") for part in parts]
    notebook.set_theme("Dark")
    dark = [part.evaluate(STYLE, "backgroundColor") for part in parts]
    notebook.set_theme("Light")
    assert all(a != b for a, b in zip(light, dark, strict=True))


@pytest.mark.usefixtures("with_motion")
def test_cards_are_animated_in_a_redeal_and_take_clicks_meanwhile(notebook, show):
    board, before = show(deal=1), DEAL.play("2H-F 9C-TC")
    notebook.run("w.play('2H-F 9C-TC')")
    board.expect_position(before)
    board.settle()
    origin = board.face("5H").bounding_box()
    thaw = notebook.page.evaluate_handle(FREEZE)
    try:
        board.button("Redeal").click()
        board.expect_position(before.redeal())
        notebook.page.evaluate("new Promise(requestAnimationFrame)")
        assert board.face("5H").bounding_box() == pytest.approx(origin, abs=0.5)
        assert board.card("5H").bounding_box()["x"] > origin["x"] + 50
        board.page.mouse.click(*middle(board.card("5H")))
        expect(board.selected).to_have_attribute("data-card", "5H")
    finally:
        thaw.evaluate("thaw => thaw()")


def test_reduced_motion(notebook, show):
    notebook.page.emulate_media(reduced_motion="reduce")
    board = show("KH")
    thaw = notebook.page.evaluate_handle(FREEZE)
    try:
        board.click_through("KH-F")
        expect(board.root.get_by_text("Well played")).to_be_visible()
        notebook.page.evaluate("new Promise(requestAnimationFrame)")
        assert board.flights() == 0
    finally:
        thaw.evaluate("thaw => thaw()")
