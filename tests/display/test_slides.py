import os
import re
from base64 import b64decode
from contextlib import suppress
from itertools import product
from math import dist
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter

from cruel_widget import (
    CruelError,
    Game,
    Position,
    compare_positions,
    compare_redeals,
    draw,
    explain_redeal,
)
from cruel_widget.display.canvas import Box, text_width
from tests.reference import A_DOZEN, WORKED
from tests.strategies import any_rules, positions, scattered

HOSTILE = '</text><script>alert("1")</script> & \x00'


def tree(picture):
    return ElementTree.fromstring(picture.svg)


def piles(parent):
    groups = parent.findall("*[@data-pile]")
    return [tuple(c.get("data-card") for c in pile.findall("*[@data-card]")) for pile in groups]


def corner(card):
    return tuple(map(float, re.findall(r"[\d.]+", card.get("transform"))))


def rings(parent):
    shapes = parent.findall(".//*[@data-mark='ring']/{*}rect")
    return [(float(shape.get("x")), float(shape.get("y"))) for shape in shapes]


@given(positions)
def test_a_derivation_shows_the_piles_the_packet_and_the_new_piles(position):
    redeal = explain_redeal(position)
    picture = tree(draw(redeal))
    shown = piles(picture)
    half = len(shown) // 2
    assert (Position(shown[:half]).piles, Position(shown[half:]).piles) == (
        position.piles,
        redeal.after.piles,
    )
    assert (
        tuple(chip.get("data-card") for chip in picture.findall("*[@data-card]")) == redeal.packet
    )
    assert len(picture.findall("*[@data-mark='cut']")) == max(0, len(redeal.exposed) - 1)
    *_, width, height = map(float, picture.get("viewBox").split())
    for x, y in map(corner, picture.findall(".//*[@data-card]")):
        assert x + 48 < width
        assert y + 92 < height


@given(positions)
def test_a_comparison_shows_both_orders_and_marks_what_differs(position):
    panels = tree(compare_redeals(position)).findall("*[@data-gather]")
    results = [Position(position.piles, rules).redeal().piles for rules in ("cruel", "aisleriot")]
    assert [panel.get("data-gather") for panel in panels] == ["top-first", "bottom-first"]
    for panel, own, other in zip(panels, results, results[::-1], strict=True):
        assert Position(piles(panel)).piles == own
        only_here = [a[-1] for a in own if a and a[-1:] not in [b[-1:] for b in other]]
        assert rings(panel) == [corner(panel.find(f".//*[@data-card='{c}']")) for c in only_here]
        signs = panel.findall(".//*[@data-mark='unequal']")
        assert len(signs) == sum(a != b for a, b in zip(own, other, strict=True))


def test_a_comparison_in_words():
    said = repr(compare_redeals(WORKED["before_redeal"])).splitlines()
    assert said[:2] == [
        "The orders differ in 8 piles. Each exposes 7 cards that the other buries.",
        f"top-first:    {WORKED['after_redeal']}",
    ]
    assert repr(compare_redeals(Position.deal(1))).startswith("Both orders give the same piles.")


def test_marks_land_on_their_cards():
    picture = tree(draw(Game(deal=1), highlight="7H, AS", arrows={"9C-TC": "first", "2H-F": ""}))
    cards = [picture.find(f".//*[@data-card='{card}']") for card in ("7H", "AS", "9C", "TC")]
    assert rings(picture) == [corner(card) for card in cards[:2]]
    arrow, _ = picture.findall("*[@data-mark='arrow']")
    assert list(arrow.itertext()) == ["first"]
    for card, path in zip(cards[2:], arrow[:2], strict=True):
        x, y = map(float, re.findall(r"\d+", path.get("d"))[:2])
        assert 0 < x - corner(card)[0] < 100
        assert 0 < y - corner(card)[1] < 140


def box(shape):
    return Box(*(float(shape.get(name)) for name in ("x", "y", "width", "height")))


@pytest.mark.parametrize("label", ["a label longer than its arrow", "W" * 200, "1"])
@pytest.mark.parametrize("subject", [Position.deal(1), explain_redeal(Position.deal(1))], ids=type)
def test_labels_stay_in_the_picture_and_off_the_cards_and_each_other(subject, label):
    ways = ["6D-8S", "2H-6H", "9C-TC", "8C-9C", "JD-QD", "QC-JD"]
    picture = tree(draw(subject, arrows=dict.fromkeys(ways, label)))
    labels = [box(shape) for shape in picture.findall("*[@data-mark='arrow']/{*}rect")]
    cards = [
        Box(*corner(card), *(float(card[0].get(name)) for name in ("width", "height")))
        for card in picture.findall(".//*[@data-card]")
    ]
    *_, width, height = map(float, picture.get("viewBox").split())
    assert len(labels) == len(ways)
    for number, each in enumerate(labels):
        assert (0 < each.x < width - each.width, each.y + each.height < height) == (True, True)
        assert not any(map(each.overlaps, cards + labels[:number]))


def points(path):
    """Along a path's curve or line."""
    numbers = list(map(float, re.findall(r"-?\d+", path.get("d"))))
    a, *bend, c = zip(numbers[::2], numbers[1::2], strict=True)
    [b] = bend or [((a[0] + c[0]) / 2, (a[1] + c[1]) / 2)]
    return [
        tuple(
            (1 - t) ** 2 * p + 2 * t * (1 - t) * q + t * t * r
            for p, q, r in zip(a, b, c, strict=True)
        )
        for t in (step / 40 for step in range(41))
    ]


def test_two_arrows_keep_apart_and_no_line_runs_through_the_others_label():
    labels = {"8C-9C": "first: this frees the ten", "9C-TC": "not this"}
    one, other = tree(draw(Position.deal(1), arrows=labels)).findall("*[@data-mark='arrow']")
    shared = [p for p in points(other[0]) if min(dist(p, q) for q in points(one[0])) < 12]
    assert len(shared) < 10
    for line, label in [(one[3], other[4]), (other[3], one[4])]:
        assert not any(box(label).overlaps(Box(x, y, 0, 0)) for x, y in points(line))


@pytest.mark.parametrize(
    "caption", ["ten words " * 9 + "end", "WAVE " * 20 + "X", "長い日本語" * 12]
)
def test_every_caption_is_whole_and_within_its_picture(caption):
    for picture, share in [
        (draw(A_DOZEN, caption=caption), 1),
        (draw(A_DOZEN, caption=caption, compact=True), 1),
        (draw(explain_redeal(A_DOZEN), caption=caption), 1),
        (compare_positions(A_DOZEN, "KS", captions=(caption, None)), 0.5),
    ]:
        texts = [each.text for each in tree(picture).findall("{*}text")]
        lines = [text for text in texts if (len(text) > 1 and text in caption) or text == "X"]
        assert "".join(lines).replace(" ", "") == caption.replace(" ", "")
        width = share * float(tree(picture).get("viewBox").split()[2])
        assert max(text_width(line, 27) for line in lines) < width
        assert "None" not in texts


@given(scattered(any_rules), st.data())
def test_any_mix_of_arguments_gives_a_picture_or_a_cruel_error(position, data):
    cards = st.sampled_from([*sum(position.piles, ()), "AS", "2H"])
    ways = cards | st.builds("{}-{}".format, cards, cards | st.just("F"))
    words = st.none() | st.text(max_size=30)
    arguments = {
        "highlight": st.lists(cards, max_size=2),
        "arrows": st.lists(ways, max_size=2) | st.dictionaries(ways, words, max_size=3),
        "caption": words,
    }
    chosen = data.draw(st.fixed_dictionaries({}, optional=arguments))
    for subject, compact, blank in product((Position, explain_redeal), *[(False, True)] * 2):
        with suppress(CruelError):
            drawn = position if subject is Position else subject(position)
            assert tree(draw(drawn, compact=compact, blank=blank, **chosen)).tag.endswith("svg")


def test_an_arrow_joins_two_cards_of_a_blank_redeal():
    picture = tree(draw(explain_redeal(A_DOZEN), blank=True, arrows="QC-KC"))
    assert len(picture.findall("*[@data-mark='arrow']")) == 1


def test_a_card_is_followed_through_a_derivation():
    picture = tree(draw(explain_redeal(A_DOZEN), highlight=["KD"], arrows=["KD"]))
    assert [x for x, _ in rings(picture)] == [
        corner(card)[0] for card in picture.findall(".//*[@data-card='KD']")
    ]
    assert len(picture.findall("*[@data-mark='arrow']")) == 2


@pytest.mark.parametrize("subject", [Position(A_DOZEN), explain_redeal(A_DOZEN)], ids=type)
def test_a_teachers_words_stay_text(subject):
    picture = tree(draw(subject, caption=HOSTILE, arrows={"JH-QD": HOSTILE}))
    assert picture.find(".//{*}script") is None
    assert "".join(picture.itertext()).count("<script>") >= 2


@pytest.mark.parametrize(
    ("subject", "marks", "cause"),
    [
        (A_DOZEN, {"highlight": "KD ZZ"}, "'ZZ' is not a card"),
        (A_DOZEN, {"highlight": 3}, "neither a card nor a list"),
        (A_DOZEN, {"arrows": "KD"}, "needs two ends"),
        (A_DOZEN, {"arrows": "redeal"}, "is no arrow"),
        (A_DOZEN, {"arrows": [("KD", "QD")]}, "is no arrow"),
        (A_DOZEN, {"arrows": "KD-KD"}, "to itself"),
        (A_DOZEN, {"arrows": "TD-F"}, "same foundation"),
        (A_DOZEN, {"highlight": "2H"}, "2♥ cannot be marked"),
        (explain_redeal(A_DOZEN), {"arrows": "JH-F"}, "shows no foundations"),
        (explain_redeal(A_DOZEN), {"highlight": "2H"}, "2♥ is on its foundation"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mark_that_cannot_be_drawn_says_why(subject, marks, cause):
    with pytest.raises(CruelError, match=cause):
        draw(subject, **marks)


def test_a_saved_picture_stands_alone(tmp_path):
    picture = draw(explain_redeal(A_DOZEN), caption="Où va K♦?")
    picture.save(tmp_path / "slide.svg")
    assert [file.name for file in tmp_path.iterdir()] == ["slide.svg"]
    saved = ElementTree.parse(tmp_path / "slide.svg").getroot()
    assert saved.find("{*}text").text == "Où va K♦?"
    ids = {f"#{element.get('id')}" for element in saved.iter()}
    assert set(re.findall(r'href="([^"]*)"', picture.svg)) <= ids


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def fill_the_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "slide.svg").write_text("old")
    monkeypatch.setattr(os, "fsync", fill_the_disk)
    with pytest.raises(OSError, match=r"No space left on device: .*slide\.svg"):
        draw(A_DOZEN).save(tmp_path / "slide.svg")
    with pytest.raises(CruelError, match=r"must end in \.svg"):
        draw(A_DOZEN).save(tmp_path / "slide.png")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"slide.svg": "old"}


def test_an_explanation_shows_as_a_diagram_and_a_table():
    redeal = explain_redeal(A_DOZEN)
    shown, _ = DisplayFormatter().format(redeal)
    lines = shown["text/plain"].splitlines()
    assert lines[:2] == ["The redeal uncovers K♦.", "It buries J♥ and Q♣."]
    row = ["K♦", "2", "3 + 1", "4", "2", "0", "newly exposed"]
    assert re.split(r"\s\s+", lines[7].strip()) == row
    assert "".join(f"<td>{cell}</td>" for cell in row) in shown["text/html"]
    assert (
        b64decode(re.search('base64,([^"]*)', shown["text/html"])[1]).decode() == draw(redeal).svg
    )
    assert "nothing to redeal" in explain_redeal("-")._repr_html_()


def test_two_positions_differ_in_the_card_that_moved():
    start = Position.deal(1)
    picture = compare_positions(start, start.play("9C-TC 2H-F"), captions=(HOSTILE, "After"))
    assert repr(picture) == "They differ in where 9♣ and 2♥ lie."
    panels = tree(picture).findall("*[@data-gather]")
    for panel, position in zip(panels, [start, start.play("9C-TC 2H-F")], strict=True):
        assert tuple(piles(panel)) == position.piles
        assert rings(panel) == [corner(panel.find(f".//*[@data-card='{c}']")) for c in ("9C", "2H")]
    assert tree(picture).find(".//{*}script") is None
    assert "rules differ" in repr(compare_positions(start, Position.deal(1, "aisleriot")))


def test_a_games_comment_is_drawn_as_text():
    game = Game(deal=1)
    game.comment = "<img src=x onerror=alert(1)>"
    for svg in (game._repr_svg_(), draw(game).svg):
        assert game.comment in [
            text.text for text in ElementTree.fromstring(svg).findall("{*}text")
        ]
