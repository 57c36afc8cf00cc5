import re
from base64 import b64decode
from itertools import permutations
from xml.etree import ElementTree

import pytest
from hypothesis import given

from cruel_widget import (
    CruelError,
    Position,
    Puzzle,
    RedealQuiz,
    draw,
    draw_cycles,
    explain_redeal,
    save_worksheet,
)
from tests.reference import A_DOZEN
from tests.strategies import positions


def cards(svg):
    return re.findall('data-card="(..)"', svg)


def area(picture):
    *_, width, height = map(float, ElementTree.fromstring(picture.svg).get("viewBox").split())
    return width * height


@pytest.mark.parametrize("position", ["KH QH", A_DOZEN, Position.deal(1)])
def test_a_compact_picture_has_the_piles_in_less_room(position):
    compact = draw(position, compact=True)
    assert area(compact) < 0.8 * area(draw(position))
    assert cards(compact.svg) == list(sum(Position(str(position)).piles, ()))


def test_a_compact_picture_draws_just_the_foundations_that_its_marks_need():
    picture = draw("KH QH", compact=True, arrows="QH-F", highlight="KS")
    assert cards(picture.svg) == ["JH", "KS", "KH", "QH"]


def test_a_blank_derivation_gives_nothing_away():
    redeal = explain_redeal(A_DOZEN)
    picture = draw(redeal, blank=True, highlight="KD")
    assert cards(picture.svg) == list(sum(redeal.before.piles, ()))
    assert picture.svg.count('data-mark="blank"') == 3 * 12 + 4, (
        "three for each card, and one for each pile's count"
    )
    assert not re.search(r"b = \d", picture.svg)
    assert str(redeal.after)[:11] not in picture.svg
    assert picture.description == repr(redeal.before)
    for subject, arrows in [(redeal, "KD"), (A_DOZEN, ())]:
        with pytest.raises(CruelError, match="blank"):
            draw(subject, blank=True, arrows=arrows)


def test_the_cycles_picture_has_a_ring_for_each_cycle():
    for sizes in permutations([1, 2, 4, 5]):
        left = iter(sum(Position(A_DOZEN).piles, ()))
        position = Position([[next(left) for _ in range(size)] for size in sizes])
        rings = ElementTree.fromstring(draw_cycles(position).svg).iterfind(".//*[@data-cycle]")
        drawn = [
            tuple(e.get("data-card") for e in ring.iterfind("*[@data-card]")) for ring in rings
        ]
        assert sorted(drawn) == sorted(explain_redeal(position).cycles)


def test_only_the_key_has_the_answers(tmp_path):
    puzzle = Puzzle(Position.deal(1), "expose TH", within=2, prompt="<i>Count</i>")
    tasks = [*RedealQuiz(positions=[A_DOZEN]).questions, puzzle]
    tasks += RedealQuiz("hardest", positions=[Position.deal(1)]).questions
    sheet, key = (f.read_text("utf-8") for f in save_worksheet(tasks, tmp_path / "a.html"))
    for answer, times in [("Q♦, K♦ and K♣", 1), ("8♣→9♣", 2), ("28 % 4 = 0", 2)]:
        assert (sheet.count(answer), key.count(answer)) == (0, times)
    first = (b64decode(re.search('base64,(.*?)"', each)[1]).decode() for each in (sheet, key))
    assert [len(cards(svg)) for svg in first] == [12, 36]
    assert "&lt;i&gt;Count" in sheet
    blanks = re.findall('<span class="">(.*?)</span>', sheet)
    assert blanks == ["Name:", "Exposed:", "Move 1:", "Move 2:", "Your move:"]
    assert key.count("(2 moves)") == 1


def test_no_title_gives_the_usual_one(tmp_path):
    sheet, _ = save_worksheet(Puzzle("KH"), tmp_path / "a.html", title=None)
    assert "<h1>Cruel</h1>" in sheet.read_text("utf-8")


@given(positions)
def test_the_cycles_picture_fits_a_slide(position):
    *_, width, height = ElementTree.fromstring(draw_cycles(position).svg).get("viewBox").split()
    assert float(height) / 9 * 16 <= float(width) < 2500


@pytest.mark.parametrize(
    ("tasks", "name", "cause"),
    [([], "a.html", "from 1 to"), (["KH"], "a.html", "a task is"), (Puzzle("KH"), "a.pdf", "html")],
)
def test_a_refused_worksheet_writes_nothing(tmp_path, tasks, name, cause):
    with pytest.raises(CruelError, match=cause):
        save_worksheet(tasks, tmp_path / name)
    assert list(tmp_path.iterdir()) == []
