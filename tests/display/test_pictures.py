import re
from functools import partial
from xml.etree import ElementTree

import pytest
from hypothesis import given
from IPython.core.formatters import DisplayFormatter

from cruel_widget import (
    CruelError,
    Game,
    Position,
    compare_positions,
    compare_redeals,
    draw,
    draw_cycles,
    explain_redeal,
)
from cruel_widget.display.board import svg_board
from tests.reference import A_DOZEN
from tests.strategies import positions


def test_the_text_board():
    game = Game("KH QH JH / - / TS JS QS KS")
    game.play("JH-F")
    assert repr(game).splitlines()[:6] == [
        "# 1 move · 0 redeals · 6 cards left · rules: cruel",
        "Foundations: K♣ K♦ J♥ 9♠",
        "Pile  1:  K♥  Q♥",
        "Pile  2:   -",
        "Pile  3: 10♠  J♠  Q♠  K♠",
        "Pile  4:   -",
    ]


def test_positions_and_games_draw_themselves():
    for value, caption in [(Position.deal(1), "48 cards left"), (Game(deal=617), "Deal 617")]:
        shown, _ = DisplayFormatter().format(value)
        assert caption in shown["image/svg+xml"]
        assert caption in shown["text/plain"]


@given(positions)
def test_the_picture_holds_every_pile_whole(position):
    picture = ElementTree.fromstring(svg_board(position))
    height = float(picture.get("viewBox").split()[3])
    drawn = [pile.findall("*[@data-card]") for pile in picture.findall("*[@data-pile]")]
    piles = [[card.get("data-card") for card in pile] for pile in drawn]
    assert Position(piles).piles == position.piles
    # The last pile that is drawn holds a card, now or after a redeal.
    assert piles[-1] or explain_redeal(position).after.piles[len(piles) - 1] or len(piles) == 1
    for card in picture.findall(".//*[@data-card]"):
        assert float(card.get("transform").split()[1].rstrip(")")) + 140 < height


def test_a_caption_stays_text():
    caption = "<script>alert(1)</script> & co"
    picture = ElementTree.fromstring(svg_board(Position.deal(1), caption))
    assert picture.find("{*}text").text == caption
    assert picture.find(".//{*}script") is None


@pytest.mark.parametrize(
    "picture",
    [
        partial(draw, "KH JS QD / JC KS QH KD JH / - / QS KC / JD QC", compact=True),
        partial(draw, Position.deal(1)),
        partial(draw_cycles, "KH QH / KS QS"),
        partial(compare_redeals, "KH QH / KS QS"),
        partial(compare_positions, "KH QH", "KH / QH"),
    ],
)
def test_a_large_picture_is_the_same_but_wider_and_fits_a_projector(picture):
    size = re.compile(r' width="(\d+)" height="\d+"')
    normal, large = picture().svg, picture(size="large").svg
    assert size.sub("", normal, 1) == size.sub("", large, 1)
    assert 1.2 * int(size.search(normal)[1]) < int(size.search(large)[1]) <= 1080
    with pytest.raises(CruelError, match='size must be "normal" or "large"'):
        picture(size="big")


@pytest.mark.parametrize("options", [{}, {"blank": True}, {"arrows": "KD"}, {"caption": "Why?"}])
@pytest.mark.parametrize("position", [A_DOZEN, Position.deal(1).play("2H-F")])
def test_a_large_redeal_fits_a_projectors_screen(position, options):
    root = ElementTree.fromstring(draw(explain_redeal(position), size="large", **options).svg)
    assert (int(root.get("width")) <= 1080, int(root.get("height")) <= 599) == (True, True)


def test_a_large_redeal_of_twelve_cards_has_larger_cards():
    def scale(size):
        root = ElementTree.fromstring(draw(explain_redeal(A_DOZEN), size=size).svg)
        return int(root.get("width")) / float(root.get("viewBox").split()[2])

    assert scale("large") > 1.2 * scale("normal")
