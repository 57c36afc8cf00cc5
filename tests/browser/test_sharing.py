"""Saved pages, slides and worksheets, each with no Python behind it."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from cruel_widget import (
    CruelWidget,
    Position,
    Puzzle,
    RedealQuiz,
    RedealWidget,
    explain_redeal,
    save_worksheet,
)
from scripts.environment import ROOT
from scripts.live_notebook import Tab, write_notebook
from tests.browser.board import Board
from tests.browser.deck import PAGE, open_deck
from tests.browser.test_accessibility import AUDIT

HOSTILE = "</script><!-- <img src=//x onerror=alert(1)> & {js}\n\u2028second line"
DEAL = Position.deal(1)
CUT_OFF_CODE = """(slide) => [...slide.querySelectorAll("pre span")]
    .filter((each) => each.getBoundingClientRect().right > slide.getBoundingClientRect().right)
    .map((each) => each.textContent)"""


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a widget's page from disk, and shows afterwards that it asked for nothing else."""
    tabs = []

    def opened(widget, **options):
        widget.save_html(file := tmp_path / f"{len(tabs)}.html")
        widget.close()
        tabs.append(Tab(browser, file.as_uri(), offline=True, reduced_motion="reduce", **options))
        return Board(tabs[-1].page.locator(".cruel-widget"))

    yield opened
    for tab in tabs:
        assert (tab.errors, len(tab.requests)) == ([], 1)
        tab.page.context.close()


def branched():
    w = CruelWidget(deal=1, show_preview=True)
    w.play("2H-F 9C-TC redeal")
    w.game.goto("2H-F")
    w.play("8C-9C")
    w.game.comment = HOSTILE
    w.play("redeal")
    w.undo()
    return w


def test_a_game_opens_at_its_cursor_and_goes_along_every_line(opened):
    board = opened(branched())
    board.expect_position(DEAL.play("2H-F 8C-9C"))
    assert board.root.locator(".cruel-comment-text").text_content() == HOSTILE
    buttons = board.root.get_by_role("button").all_text_contents()
    assert (buttons, board.root.locator("textarea, img").count()) == (
        ["Back", "Play", "Forward", "Large cards"],
        0,
    )
    previewed = board.root.locator("[data-preview-card]")
    cards = previewed.evaluate_all("all => all.map((each) => each.dataset.previewCard)")
    assert cards == list(sum(DEAL.play("2H-F 8C-9C redeal").piles, ()))
    board.press("PageDown")
    board.expect_position(DEAL.play("2H-F 8C-9C redeal"))
    board.root.get_by_role("option").filter(has_text="9♣→10♣").click()
    board.button("Back").dblclick()
    board.expect_position(DEAL)
    board.press("End")
    board.expect_position(DEAL.play("2H-F 9C-TC redeal"))
    board.press("Home", "r", "Space")
    board.expect_position(DEAL.play("2H-F"))
    board.page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    assert board.root.evaluate(AUDIT) == []


def test_a_slow_motion_steps_and_follows_any_card_on_a_phone(opened):
    position = DEAL.play("2H-F 9C-TC")
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    board = opened(RedealWidget(position), **phone)
    assert board.page.evaluate("document.documentElement.scrollWidth") <= 360
    for card in ("6D", "5C"):
        board.card(card).tap()
        trace = explain_redeal(position).trace(card)
        expect(board.root.locator(".cruel-formula")).to_contain_text(f"{trace.place} % 4")
    board.root.get_by_role("slider").fill("26")
    board.expect_position(position.redeal())
    board.button("Play").tap()
    expect(board.root.get_by_role("slider")).to_have_value("1")


def test_the_game_panel_downloads_the_page(show, notebook, tmp_path):
    board = show(deal=1)
    board.click_through("2H-F")
    board.button("Game").click()
    with notebook.page.expect_download() as saved:
        board.button("Download as a web page").click()
    notebook.run(f"w.save_html({str(tmp_path / 'own.html')!r})")
    assert saved.value.suggested_filename == "cruel-deal-1.html"
    assert saved.value.path().read_bytes() == (tmp_path / "own.html").read_bytes()


@pytest.mark.parametrize("number", [2, 3])
def test_every_slide_of_a_lesson_fits(browser, tmp_path, number):
    shutil.copy(lesson := next((ROOT / "notebooks").glob(f"0{number}-*")), tmp_path)
    page = open_deck(browser, tmp_path / lesson.name)
    page.locator("details").evaluate_all("all => all.forEach((each) => each.open = true)")
    slides = page.locator(".slides > section")
    assert slides.count() > 10
    for index, slide in enumerate(slides.all()):
        page.evaluate(f"location.hash = '#/{index}'")
        expect(slide).to_have_class(re.compile("present"))
        # The deck is 700 high, within a margin of 28.
        assert 0 < slide.locator("section").evaluate("each => each.scrollHeight") <= 710, index
        assert slide.evaluate(CUT_OFF_CODE) == [], index
    page.context.close()


def test_the_documented_page_works_inside_a_deck(browser, tmp_path):
    write_notebook(
        file := tmp_path / "talk.ipynb", re.search(r"```python\n(.*?)```", PAGE, re.S)[1]
    )
    notebook = json.loads(file.read_bytes())
    notebook["cells"][0]["metadata"] = {"slideshow": {"slide_type": "slide"}}
    file.write_text(json.dumps(notebook))
    page = open_deck(browser, file)
    frame = page.frame_locator("iframe")
    frame.locator('[data-pile="0"] [data-card]').last.click()
    expect(frame.locator(".cruel-formula")).to_contain_text("0 % 4 = 0")
    page.keyboard.press("PageDown")
    expect(frame.get_by_role("slider")).to_have_value("1")
    assert frame.locator("html").evaluate("each => each.scrollHeight <= innerHeight")
    assert page.locator("section.present > section").evaluate("each => each.scrollHeight") <= 710
    page.context.close()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_worksheet_and_its_key_print_on_few_pages(browser, tmp_path, paper):
    tasks = [*RedealQuiz(count=4).questions, *(Puzzle.generate("hard", seed) for seed in (1, 2))]
    page = browser.new_page()
    for file in save_worksheet(tasks, tmp_path / "sheet.html", title=HOSTILE[:24]):
        page.goto(file.as_uri())
        expect(page.get_by_role("heading")).to_contain_text(HOSTILE[:24])
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
    page.context.close()
