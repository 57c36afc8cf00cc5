import json

import pytest
from playwright.sync_api import expect

from cruel_widget import Position
from tests.browser.board import each_game, middle
from tests.reference import STUCK_AFTER_2H

DEAL = Position.deal(1)


@each_game
@pytest.mark.jupyterlab
@pytest.mark.usefixtures("with_motion")
def test_a_game_is_won_with_the_mouse(notebook, show, start, line):
    board, position = show(start), Position(start)
    heights = [round(board.root.bounding_box()["height"])]
    for number, move in enumerate(line):
        if move == "redeal" or number % 3 == 0:
            board.click_through(move)
        elif number % 3 == 1 and move.endswith("F"):
            board.card(move[:2]).dblclick()
        else:
            board.drag(move[:2], board.destination(move))
        position = position.play(move)
        board.expect_position(position)
        heights.append(round(board.root.bounding_box()["height"]))
    assert notebook.value("w.game.moves") == line
    expect(board.message).to_contain_text(f"You won in {len(line)} moves, with ")
    expect(board.message).to_contain_text("unaided!")
    expect(board.root.get_by_text("Well played")).to_be_visible()
    assert heights == sorted(heights)
    expect(board.button("Play another")).to_be_hidden()
    notebook.run("w.new_game(1); w.play(solve(w).moves)")
    board.button("Play another").click()
    expect(board.progress).to_contain_text("48 cards left")
    expect(board.root.get_by_text("Well played")).to_be_hidden()


def test_selecting_marks_where_a_card_may_go(show):
    board = show("KH JH / QH / KS")
    marked = board.root.locator("[data-destination]")
    board.card("JH").click()
    expect(marked).to_have_count(2)
    expect(board.pile(1).and_(marked)).to_be_visible()
    expect(board.foundation("H").and_(marked)).to_be_visible()
    board.card("KH").click()
    expect(board.message).to_have_text("K♥ is under 1 card in pile 1.")
    expect(board.selected).to_have_attribute("data-card", "KH")
    expect(marked).to_have_count(0)
    board.card("KH").click()
    expect(board.selected).to_have_count(0)
    assert board.position() == Position("KH JH / QH / KS")


@pytest.mark.usefixtures("with_motion")
def test_a_refused_drop_gives_its_reason_and_the_card_goes_home(show):
    board = show(deal=1)
    home = board.face("6D").bounding_box()
    board.drag("6D", board.card("6C"))
    expect(board.message).to_have_text("6♦ cannot go on 6♣: piles build down in the same suit.")
    board.settle()
    assert board.face("6D").bounding_box() == home
    board.drag("2C", board.foundation("C"))
    expect(board.message).to_have_text("2♣ is under 1 card in pile 10.")


def test_a_drop_anywhere_on_a_pile_counts(show):
    board = show(deal=1)
    board.carry("9C", board.card("5H"))
    expect(board.pile(7)).to_have_attribute("data-destination", "")
    board.page.mouse.up()
    board.expect_position(DEAL.play("9C-TC"))


def test_an_unsteady_click_is_a_click(show):
    board = show(deal=1)
    board.card("9C").click()
    x, y = middle(board.card("TC"))
    board.page.mouse.move(x, y)
    board.page.mouse.down()
    board.page.mouse.move(x + 9, y + 3)
    board.page.mouse.up()
    board.expect_position(DEAL.play("9C-TC"))


def test_a_click_on_the_felt_only_drops_the_selection(notebook, show):
    board = show(deal=1)
    board.card("9C").click()
    expect(board.selected).to_have_count(1)
    x, y = middle(board.card("TC"))
    board.page.mouse.click(x, y + 110)
    expect(board.selected).to_have_count(0)
    board.page.mouse.dblclick(middle(board.card("2H"))[0], y + 110)
    board.carry("8C", board.card("9C"))
    board.page.mouse.move(middle(board.card("9C"))[0], y + 110)
    board.page.mouse.up()
    board.expect_position(DEAL.play("8C-9C"))
    assert notebook.value("w.game.moves") == ["8C-9C"]


def test_an_abandoned_drag_is_no_click(show):
    board = show(deal=1)
    board.card("8C").click()
    board.carry("9C", board.card("6D"))
    board.page.mouse.move(*middle(board.card("9C")))
    board.page.mouse.up()
    board.card("2H").dblclick()
    board.expect_position(DEAL.play("2H-F"))


def test_a_double_click_on_a_destination_is_one_move(notebook, show):
    board = show(deal=1)
    board.card("8C").click()
    expect(board.selected).to_have_count(1)
    notebook.run("heard = []; w.on_msg(lambda _, text, __: heard.append(text))")
    board.card("9C").dblclick(position={"x": 20, "y": 8})
    board.button("Undo").click()
    expect(board.message).to_have_text("Took back 8♣ onto 9♣.")
    assert [json.loads(text)["do"] for text in notebook.value("heard")] == ["tap", "undo"]


def test_a_drag_ends_with_escape_or_with_its_game(notebook, show):
    board = show(deal=1)
    board.carry("9C", board.card("TC"))
    board.press("Escape")
    board.page.mouse.up()
    board.carry("9C", board.card("TC"))
    notebook.run("first = w.game; w.new_game(1)")
    expect(board.message).to_contain_text("Deal 1.")
    board.page.mouse.up()
    board.card("6D").click()
    expect(board.message).to_have_text("6♦ has no move yet.")
    assert notebook.value("[first.moves, w.game.moves]") == [[], []]


def test_the_toolbar(show):
    board = show(deal=1, rules="aisleriot")
    start = Position.deal(1, "aisleriot")
    expect(board.button("Redeal")).to_have_attribute("aria-disabled", "true")
    board.button("Redeal").click(force=True)
    expect(board.message).to_contain_text("A redeal would change nothing")
    board.click_through("2H-F")
    for button, moves in [
        ("Redeal", "2H-F redeal"),
        ("Undo", "2H-F"),
        ("Restart", ""),
        ("Redo", "2H-F"),
        ("Redo", "2H-F redeal"),
    ]:
        board.button(button).click()
        board.expect_position(start.play(moves))
    expect(board.progress).to_have_text(
        "2 moves · 1 redeal · 47 cards left · Cruel as in AisleRiot"
    )
    board.button("Help").click()
    expect(board.root.get_by_role("group", name="Help")).to_contain_text("from its deepest card")


def test_going_to_a_deal(notebook, show):
    board = show(deal=1)
    field = board.root.get_by_label("Deal number")
    field.fill("<b>7</b>")
    field.press("Enter")
    expect(board.message).to_contain_text("'<b>7</b>' is not a deal number")
    expect(field).to_have_value("1")
    field.fill("12345678901234567890")
    field.press("Enter")
    board.expect_position(Position.deal(12345678901234567890))
    board.button("New game").click()
    expect(field).not_to_have_value("12345678901234567890")
    board.expect_position(Position.deal(int(field.input_value())))
    assert notebook.value("w.game.deal") == int(field.input_value())


def test_the_deal_field_keeps_the_game_until_a_number_is_entered_even_its_own(show):
    board = show(deal=1)
    board.click_through("2H-F")
    field = board.root.get_by_label("Deal number")
    for typed, key in [("", "Enter"), ("2", "Escape")]:
        field.fill(typed)
        field.press(key)
        expect(field).to_have_value("1")
    board.click_through("9C-TC")
    board.expect_position(DEAL.play("2H-F 9C-TC"))
    field.press("Enter")
    board.expect_position(DEAL)


def test_stuck_offers_undo(show):
    board = show(STUCK_AFTER_2H)
    offer = board.button("Undo last move")
    expect(offer).to_be_hidden()
    board.click_through("2H-F")
    expect(board.message).to_contain_text("Stuck")
    offer.click()
    board.expect_position(Position(STUCK_AFTER_2H))
    expect(offer).to_be_hidden()
    expect(board.tableau).to_be_focused()


@pytest.mark.jupyterlab
def test_a_panel_stays_open_until_a_click_elsewhere(notebook, show):
    board = show(deal=1)
    panel = board.root.get_by_role("group", name="Options")
    board.button("Options").click()
    panel.get_by_label("Four colours").check()
    notebook.wait_for("w.four_colour")
    expect(panel).to_be_visible()
    notebook.page.locator(".jp-Notebook .cm-content").click()
    expect(panel).to_be_hidden()
    expect(notebook.page.locator(".jp-Notebook .cm-content")).to_be_focused()


def test_a_double_click_or_its_key_builds_and_finish_does_the_rest(notebook, show):
    board = show("JH QH / KH / JS QS / KS")
    board.card("QH").dblclick()
    board.expect_position(Position("JH / KH QH / JS QS / KS"))
    expect(board.button("Finish")).to_be_hidden()
    board.press("3", "m")
    board.button("Finish").dblclick()
    expect(board.message).to_contain_text("You won in 8 moves")
    board.button("Game").click()
    expect(board.root).to_contain_text("1 played, 1 won, 1 won unaided")


def test_one_gesture_is_one_action(notebook, show):
    board = show(deal=1, rules="la-belle-lucie")
    board.button("Redeal").dblclick()
    board.button("Undo").click()
    for target, key in [(board.tableau, "r"), (board.button("Redeal"), "Enter")]:
        target.focus()
        for _ in range(3):
            board.page.keyboard.down(key)
        board.page.keyboard.up(key)
        board.press("u")
    board.click_through("9C-TC")
    board.button("Redeal").click()
    board.button("Undo").dblclick()
    board.button("New game").dblclick()
    board.button("Restart").click(force=True)
    expect(board.message).to_contain_text("at its start")
    assert notebook.value("[[game.moves, game.lines] for game in w.earlier_games]") == [
        [[], [["redeal"], ["9C-TC", "redeal"]]]
    ]
