import pytest
from playwright.sync_api import expect

from cruel_widget import Position, RedealQuiz, mark_folder
from tests.browser.board import Board
from tests.reference import A_DOZEN


@pytest.fixture
def quiz(notebook):
    return lambda arguments: Board(
        notebook.show(f"q = RedealQuiz({arguments})\nq").locator(".cruel-quiz")
    )


@pytest.mark.jupyterlab
def test_answering_rightly_and_then_wrongly(quiz, notebook):
    board = quiz("seed=3, count=2")
    expect(board.root.locator("[data-place], [data-verdict], [data-preview-card]")).to_have_count(0)
    for pile in board.position().redeal().piles[:3]:
        board.card(pile[-1]).click()
    board.button("Check").dblclick()
    expect(board.message).to_contain_text("Right: ")
    assert notebook.value("q.score") == 1

    board.button("Next question").click()
    expect(board.root).to_contain_text("Question 2 of 2")
    expect(board.root.locator("[data-place], [data-verdict], [aria-selected=true]")).to_have_count(
        0
    )
    first, missed, third = board.position().redeal().piles[:3]
    for card in (first[-1], missed[0], third[-1]):
        board.card(card).click()
    board.button("Check").click()
    expect(board.card(missed[0])).to_have_attribute("data-verdict", "wrong")
    expect(board.card(missed[-1])).to_have_attribute("data-verdict", "missed")
    expect(board.root.get_by_role("listitem")).to_contain_text(["4 % 4 = 0", "7 % 4 = 3"])
    expect(board.root).to_contain_text("Final score: 1 of 2")
    assert notebook.value("[answer.correct for answer in q.answers]") == [True, False]
    with notebook.page.expect_download() as saved:
        board.button("Download").click()
    rows = mark_folder(saved.value.path(), RedealQuiz(seed=3, count=2)).rows
    assert [row.correct for row in rows] == [True, False]


@pytest.mark.usefixtures("in_each_font")
@pytest.mark.jupyterlab
def test_the_keyboard_answers_too(quiz, notebook):
    board = quiz(f"positions=[{A_DOZEN!r}]")
    board.tableau.focus()
    board.press("Enter", "ArrowRight", "ArrowUp", "Space", "ArrowRight", "ArrowRight", "Enter")
    board.press(*["Shift+Tab"] * 4, "Enter")
    expect(board.message).to_contain_text("Right: ")
    assert notebook.value("q.answers[0].given") == ["QD", "KD", "KC"]


def test_choosing_a_move_by_its_button_or_its_cards(quiz, notebook):
    board = quiz("'hardest', positions=[Position.deal(1)] * 2")
    expect(board.card("TH")).to_have_attribute("data-verdict", "target")
    board.button("9♣ onto 10♣").click()
    board.button("Check").click()
    expect(board.root.get_by_role("listitem")).to_contain_text(["30 % 4 = 2", "28 % 4 = 0"])
    board.expect_position(Position.deal(1).play("9C-TC"))
    board.button("Next question").click()
    board.expect_position(Position.deal(1))
    board.card("8C").click()
    expect(board.button("8♣ onto 9♣")).to_have_attribute("aria-pressed", "true")
    board.card("9C").click()
    board.button("Check").click()
    expect(board.message).to_contain_text("Right: 8♣ onto 9♣")
    assert notebook.value("q.score") == 1


def test_a_warning_leaves_the_question_in_view(quiz):
    board = quiz("")
    board.button("Check").click(force=True)
    expect(board.message).to_contain_text("Mark at least one card")
    expect(board.root.get_by_text("Which cards will be exposed")).to_be_visible()
