import re
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from cruel_widget import Position, autoplay, review
from cruel_widget.course.players import greedy_player
from tests.browser.board import Board
from tests.browser.conftest import FONTS, use_font
from tests.reference import CIRCLING_LINE, HARD_DEAL


def arrows(board, kind):
    return board.root.locator(f'.cruel-arrows [data-mark="{kind}"]')


def test_following_the_drawn_hints_wins(show):
    board = show("KS QH / JS QS KH / KD QD")
    for made in range(12):
        if board.position().status == "won":
            break
        board.button("Hint").click()
        expect(board.message).to_contain_text("Hint: ")
        hint = board.root.locator('[data-mark="hint"]')
        board.click_through(hint.get_attribute("data-move") or "redeal")
        expect(board.progress).to_contain_text(f"{made + 1} move")
        expect(hint).to_have_count(0)
    expect(board.message).to_contain_text("You won")


def test_an_arrow_joins_its_cards_also_after_a_resize(show, notebook):
    board = show(deal=1)
    board.tableau.focus()
    board.press("h")
    for width in (1200, 900):
        notebook.page.set_viewport_size({"width": width, "height": 1000})
        board.page.wait_for_timeout(300)
        cards = arrows(board, "hint").get_attribute("data-move").split("-")
        left, right = sorted(
            (board.card(card).bounding_box() for card in cards), key=lambda b: b["x"]
        )
        arrow = arrows(board, "hint").bounding_box()
        assert left["x"] < arrow["x"] < left["x"] + left["width"]
        assert right["x"] < arrow["x"] + arrow["width"] < right["x"] + right["width"]


def test_a_lost_position_shows_its_whole_reason_and_its_cards(show):
    board = show(deal=369)
    board.button("Hint").click()
    expect(board.message).to_contain_text("K♠ covers Q♠ in pile 1")
    expect(board.root.locator("[data-concerned]")).to_have_count(2)
    assert board.message.evaluate("message => message.scrollHeight <= message.clientHeight + 1")


def test_the_verdict_the_marks_and_the_way_back(show, notebook):
    board = show(deal=633, rules="aisleriot")
    notebook.run("w.play('JD-QD 2S-F')")
    board.button("Options").click()
    board.root.get_by_label("Live verdict").check()
    board.root.get_by_label("Mark each move").check()
    board.press("Escape")
    verdict = board.root.locator(".cruel-verdict")
    expect(verdict).to_contain_text("Winnable")
    expect(board.button("Redeal")).to_have_attribute("data-mark", "winnable")
    expect(board.root.locator('[data-move="3D-4D"]')).to_have_attribute("data-mark", "lost")
    for move in CIRCLING_LINE.split()[2:]:
        board.click_through(move)
        board.settle()
    expect(verdict).to_contain_text("Lost")
    expect(board.message).to_contain_text("can only circle")
    board.button("Where did I go wrong?").click()
    expect(board.message).to_contain_text("Move 3, 3♦ onto 4♦, threw the win away")
    board.expect_position(Position.deal(633, "aisleriot").play("JD-QD 2S-F"))
    expect(board.root.get_by_role("status")).to_contain_text("one more card ahead of it")
    expect(board.card("2D")).to_have_attribute("data-highlight", "")
    board.button("Redeal").click()
    expect(board.message).to_contain_text("Yes, a redeal keeps the win.")


def test_pointing_at_a_row_of_the_table_rings_its_card(show, notebook):
    board = show("KC KS / QH KH QS")
    notebook.run("w.show_analysis = True")
    board.root.get_by_role("button").filter(has_text="one card fewer ahead").hover()
    expect(board.card("QH")).to_have_attribute("data-highlight", "")


def test_playing_out_stops_when_asked_and_otherwise_wins(show, notebook):
    board = show("KS QS JS TS 9S 8S")
    board.button("More from the solver").click()
    board.button("Play it out").click()
    expect(board.progress).to_contain_text(re.compile("^[1-5] move"))
    board.button("Stop").click()
    expect(board.message).to_have_text("Stopped.")
    made = notebook.value("w.game.move_count")
    board.page.wait_for_timeout(1200)
    assert notebook.value("w.game.move_count") == made < 6
    board.button("More from the solver").click()
    board.button("Play it out").dblclick()
    expect(board.message).to_contain_text("The solver won it in 6 moves")
    expect(board.root.get_by_text("Well played")).to_have_count(0)


def test_stop_stays_put_and_a_cleared_board_stops_playing(show, notebook):
    board = show(deal=1)
    board.button("Hint").click()
    board.button("Play it out").click()
    places = []
    for made in ("1 move", "2 moves", "3 moves"):
        expect(board.progress).to_contain_text(made)
        places.append(board.button("Stop").bounding_box()["x"])
    assert len(set(places)) == 1
    notebook.show("pass")
    board = Board(notebook.show("w").locator(".cruel-board"))
    expect(board.message).to_have_text("Stopped.")
    expect(board.button("Stop")).to_be_hidden()


def test_arrows_stay_on_a_board_of_exposed_cards_only(show):
    board = show(deal=369, exposed_only=True, show_move_marks=True)
    expect(arrows(board, "lost").first).to_be_visible()
    whole, drawn = (
        board.root.bounding_box(),
        [a.bounding_box() for a in arrows(board, "lost").all()],
    )
    assert max(box["y"] + box["height"] for box in drawn) <= whole["y"] + whole["height"]


@pytest.mark.jupyterlab
def test_a_long_search_shows_progress_takes_clicks_and_ends_with_the_widget(show, notebook):
    board = show(deal=HARD_DEAL, rules="aisleriot", budget=10**9)
    board.button("Hint").click()
    count = board.root.locator(".cruel-searching")
    expect(count).to_contain_text("positions searched")
    board.card("6D").click()
    expect(board.selected).to_have_attribute("data-card", "6D")
    expect(count).not_to_have_text(count.text_content())
    notebook.run("w.close()")
    expect(board.root).to_have_count(0)
    notebook.page.wait_for_function("liveLab.isReady()")


@pytest.mark.parametrize("way", ["AD-F", "5C-7D"])
def test_an_arrow_hides_no_index(show, notebook, way):
    board = show(deal=1, rules="bakers-dozen")
    indices = [each.bounding_box() for each in board.root.locator(".cruel-index").all()]

    def painted():
        page = Image.open(BytesIO(board.page.screenshot()))
        corners = [(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"] - 1) for b in indices]
        return [page.crop(each).tobytes() for each in corners]

    before = painted()
    notebook.run(f"w.annotate(arrows={{{way!r}: 'this one'}})")
    expect(arrows(board, "note")).to_be_visible()
    assert painted() == before


def test_after_a_win_the_board_tells_par_and_offers_a_try_for_it(show, notebook):
    board = show(deal=3)
    expect(board.button("Try for par")).to_be_hidden()
    notebook.run("w.play(solve(w).moves)")
    expect(board.message).to_contain_text("Par is 1.")
    board.button("Try for par").click()
    board.expect_position(Position.deal(3))
    expect(board.progress).to_contain_text("1 redeal left")
    expect(board.button("Watch par")).to_be_hidden()


@pytest.mark.parametrize("size", ["normal", "large"])
@pytest.mark.jupyterlab
def test_a_long_reason_is_whole_and_show_me_plays_the_trap_and_returns(notebook, size):
    notebook.page.set_viewport_size({"width": 1280, "height": 720})
    why = review(autoplay(greedy_player, 115)).why
    notebook.run("from cruel_widget.course.players import greedy_player")
    output = notebook.show(f"w = CruelWidget(autoplay(greedy_player, 115), size={size!r}); w")
    board = Board(output.locator(".cruel-board"))
    board.button("Where did I go wrong?").click()
    expect(board.message).to_contain_text(why.effect)
    for font in FONTS:
        use_font(notebook.page, font)
        assert board.message.evaluate("each => each.scrollHeight <= each.clientHeight + 1")
    board.card(why.card).click(position={"x": 10, "y": 8})
    expect(board.selected).to_have_count(1)
    expect(board.message).to_contain_text(why.effect)
    board.button("Show me").click()
    board.expect_position(why.position.play(why.move))
    expect(board.root.locator("[data-highlight]")).to_have_count(2)
    board.expect_position(why.position)
    expect(board.message).to_contain_text(why.effect)


def test_on_a_phone_show_me_brings_the_cards_into_view(notebook):
    notebook.page.set_viewport_size({"width": 320, "height": 320})
    notebook.run("from cruel_widget.course.players import greedy_player")
    shown = notebook.show("w = CruelWidget(autoplay(greedy_player, 120)); w.review(); w")
    board = Board(shown.locator(".cruel-board"))
    board.root.locator(".cruel-progress").evaluate("line => line.scrollIntoView({block: 'end'})")
    expect(board.card("QH")).not_to_be_in_viewport()
    board.root.get_by_role("button", name="Show me").click()
    expect(board.card("QH")).to_be_in_viewport()


@pytest.mark.parametrize("width", [390, 700, 1280])
def test_a_long_comment_is_shown_whole(show, notebook, width):
    notebook.page.set_viewport_size({"width": width, "height": 720})
    board = show(deal=1, show_moves=True)
    notebook.run("w.game.comment = 'A long comment on the game. ' * 15 + '\\nIts end.'")
    box = board.root.get_by_label("Comment", exact=True)
    expect(box).to_have_value(re.compile("Its end"))
    assert box.evaluate("box => box.scrollHeight - box.clientHeight") <= 1
    inner, outer = box.bounding_box(), board.root.bounding_box()
    assert inner["y"] + inner["height"] <= outer["y"] + outer["height"]
