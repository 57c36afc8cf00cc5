"""Saved pages, slides and worksheets, each with no Python behind it."""

import json
import re
import shutil
from base64 import b64decode
from itertools import combinations

import pytest
from playwright.sync_api import expect

from cruel_widget import (
    CruelWidget,
    Position,
    Puzzle,
    RedealQuiz,
    RedealWidget,
    autoplay,
    explain_game,
    explain_redeal,
    review,
    save_worksheet,
    solve,
)
from cruel_widget.course.players import greedy_player
from cruel_widget.display.canvas import Box, width_of
from scripts.environment import ROOT
from scripts.live_notebook import Tab, write_notebook
from tests.browser.board import Board
from tests.browser.conftest import use_font
from tests.browser.deck import PAGE, open_deck
from tests.browser.test_accessibility import AUDIT

HOSTILE = "</script><!-- <img src=//x onerror=alert(1)> & {js}\n\u2028second line"
DEAL = Position.deal(1)
CUT_OFF_CODE = """(slide) => [...slide.querySelectorAll("pre span")]
    .filter((each) => each.getBoundingClientRect().right > slide.getBoundingClientRect().right)
    .map((each) => each.textContent)"""
TEXT_BOXES = """all => all.map((each) => {
    const range = new Range();
    range.selectNodeContents(each);
    const { x, y, width, height } = range.getBoundingClientRect();
    return [x, y, width, height];
})"""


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
    assert slides.count() > 8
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
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) in (2, 3)
    page.context.close()


def test_a_worksheets_boxes_have_8_mm_and_its_print_9_pt(browser, tmp_path):
    deals = [DEAL.play("2H-F"), Position.deal(1, "la-belle-lucie, top-first")]
    tasks = [
        q
        for each in ([Position.endgame(12)], *zip(deals))
        for q in RedealQuiz(positions=each).questions
    ]
    page = browser.new_page()
    for file in save_worksheet(tasks, tmp_path / "sheet.html"):
        page.goto(file.as_uri())
        for image in page.locator("img").all():
            svg = b64decode(image.get_attribute("src").partition(",")[2]).decode()
            inches = image.bounding_box()["width"] / 96 / width_of(svg)
            sides = re.findall(r'"blank" [^>]*width="(\d+)" height="(\d+)"', svg)
            assert bool(sides) == (file.name == "sheet.html")
            assert all(int(side) * inches * 25.4 >= 8 for side in sum(sides, ()))
            assert min(map(int, re.findall(r'font-size="(\d+)"', svg))) * inches * 72 >= 9
    page.context.close()


def solved_with_a_comment():
    w = CruelWidget(deal=1)
    w.play(solve(DEAL).moves)
    w.game.comment = HOSTILE + " and on" * 40
    return w


@pytest.mark.parametrize("kind", ["forbidden", "print"])
def test_with_no_script_and_in_print_a_page_has_a_picture_and_every_move(browser, tmp_path, kind):
    (w := solved_with_a_comment()).save_html(tmp_path / "game.html")
    page = browser.new_page(color_scheme="dark")
    policy = {"Content-Security-Policy": "script-src 'self'"} if kind == "forbidden" else {}
    page.route("**/*", lambda route: route.fulfill(path=tmp_path / "game.html", headers=policy))
    page.goto("http://127.0.0.1/game.html")
    if kind == "print":
        expect(page.locator(".cruel-still")).to_be_hidden()
        page.emulate_media(media="print")
        expect(page.locator(".cruel-still p").last).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.get_by_role("img")).to_be_visible()
    said = page.locator("body").inner_text()
    assert re.findall(r"^(\d+)\. ", said, re.M) == [str(n + 1) for n in range(w.game.move_count)]
    assert w.game.comment in said
    page.context.close()


@pytest.mark.parametrize(
    ("widget", "words"),
    [
        (solved_with_a_comment, ".cruel-comment-text"),
        (lambda: RedealWidget(DEAL.play("2H-F 9C-TC 8C-9C"), selected_card="7H"), ".cruel-formula"),
    ],
)
def test_on_a_phone_the_controls_the_cards_and_the_words_are_in_view(opened, widget, words):
    board = opened(widget(), viewport={"width": 390, "height": 720})
    for part in (".cruel-toolbar", ".cruel-felt", words):
        expect(board.root.locator(part)).to_be_in_viewport(ratio=1)


def test_a_page_has_the_marks_of_annotate_at_their_position_and_apart(opened, font):
    w = CruelWidget(deal=1)
    w.play("2H-F")
    w.annotate(highlight="7H", arrows={"8C-9C": "first: this frees the ten", "9C-TC": "not this"})
    board = opened(w)
    use_font(board.page, font)
    for name in ("Back", "Forward"):
        board.button(name).click()
    labels = board.root.locator(".cruel-arrow-label")
    expect(labels).to_have_text(["first: this frees the ten", "not this"])
    # In one step, as the labels are drawn anew once the font has changed the board's size.
    read = f"board => ({TEXT_BOXES})([...board.querySelectorAll('.cruel-arrow-label')])"
    one, other = (Box(*box) for box in board.root.evaluate(read))
    assert not one.overlaps(other)
    expect(board.card("7H")).to_have_attribute("data-highlight", "")
    board.button("Back").click()
    expect(board.root.locator("[data-highlight], [data-mark]")).to_have_count(0)


def test_the_place_numbers_of_eighteen_piles_keep_apart(opened):
    slow = RedealWidget(Position.deal(1, "la-belle-lucie, top-first"), step=19, size="large")
    board = opened(slow, viewport={"width": 1000, "height": 620})
    boxes = board.root.locator(".cruel-base, .cruel-place-number").evaluate_all(TEXT_BOXES)
    assert len(boxes) == 18 + 52
    assert not any(Box(*a).overlaps(Box(*b), 2) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize("window", [(1280, 720), (390, 720)])
def test_a_worked_solution_opens_at_its_start_and_shows_each_comment_whole(opened, window):
    game = autoplay(greedy_player, 115)
    found, viewport = review(game), dict(zip(("width", "height"), window, strict=True))
    board = opened(CruelWidget(explain_game(game)), viewport=viewport)
    board.expect_position(game.start)
    board.press(*["PageDown"] * (found.index + 1))
    expect(comment := board.root.locator(".cruel-comment-text")).to_contain_text(found.why.effect)
    assert comment.evaluate("each => each.scrollHeight <= each.clientHeight + 1")
    expect(comment).to_be_in_viewport(ratio=1)


def test_a_slow_motion_fits_a_phone_that_is_held_sideways(opened):
    slow = RedealWidget(DEAL.play("2H-F 9C-TC"), step=13)
    board = opened(slow, viewport={"width": 740, "height": 360})
    for part in (".cruel-toolbar", ".cruel-piles", ".cruel-line"):
        expect(board.root.locator(part)).to_be_in_viewport(ratio=1)
