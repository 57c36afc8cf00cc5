"""Card faces as SVG, 100 wide and 140 high, and the narrow chips that stand for them in a line.

The art is in deck.json, which the front end's bundle is built from too. Suits are paths
centred on the origin, and ranks are stroked paths, so no font is involved. A court card is a list
of [paint, path] layers, in which the paint "ink" is the suit's colour. `origins` has a colour for
each pile, and `chip` places the index on the narrow cards.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from cruel_widget.display.canvas import PAPER, centred
from cruel_widget.engine.cards import Card

WIDTH, HEIGHT = 100, 140
CHIP_WIDTH, CHIP_HEIGHT = 48, 92
_CHIP_SCALE = CHIP_WIDTH / 36
_EDGE = "#78817c"
_ORIGIN_NUMBER = f'font-size="24" font-weight="600" fill="{PAPER.ink}"'


@cache
def _deck() -> Any:
    return json.loads(files(__package__).joinpath("deck.json").read_bytes())


def suit_shapes() -> str:
    """The definitions that faces refer to. A picture needs them once."""
    paths = (f'<path id="cruel-{suit}" d="{path}"/>' for suit, path in _deck()["suits"].items())
    return f"<defs>{''.join(paths)}</defs>"


def face(card: Card, x: float, y: float, *, buried: bool = False, origin: int | None = None) -> str:
    """A card with its top left corner at (x, y). A buried one needs only its index.

    Given the index of the pile that it came from, it wears that pile's colour and number.
    """
    deck = _deck()
    index = _rank(card, deck["rankPlace"]) + _pip(card, _by_rank(deck["indexSuitPlace"], card))
    tab = "" if origin is None else _origin_tab(origin, 64, 4, 33, 28)
    return _card(card, x, y, WIDTH, HEIGHT, index + tab + ("" if buried else _body(card)))


def back(x: float, y: float) -> str:
    """A buried card whose index is hidden."""
    shape = f'x="{x:g}" y="{y:g}" width="{WIDTH}" height="{HEIGHT}" rx="8"'
    return f'<rect {shape} fill="#fff" stroke="{_EDGE}" stroke-width="1.5"/>'


def chip(card: Card, x: float, y: float, origin: int) -> str:
    """Rank above suit above the number of the pile that the card came from."""
    places = _deck()["chip"]
    index = _rank(card, _by_rank(places["rankPlace"], card)) + _pip(card, places["suitPlace"])
    tab = _origin_tab(origin, 2, CHIP_HEIGHT - 25, CHIP_WIDTH - 4, 23)
    art = f'<g transform="scale({_CHIP_SCALE:.3f})">{index}</g>{tab}'
    return _card(card, x, y, CHIP_WIDTH, CHIP_HEIGHT, art)


def watermark(suit: str, x: float, y: float) -> str:
    """A faint suit in the middle of a card's place."""
    place = f"translate({x + WIDTH / 2:g} {y + HEIGHT / 2:g})scale(2.4)"
    return f'<use xlink:href="#cruel-{suit}" transform="{place}" fill-opacity=".3"/>'


def _card(card: Card, x: float, y: float, width: int, height: int, art: str) -> str:
    deck = _deck()
    return (
        f'<g data-card="{card}" transform="translate({x:g} {y:g})" '
        f'fill="{deck["inks"][card.suit]}"><rect width="{width}" height="{height}" rx="8" '
        f'fill="{deck["paints"]["paper"]}" stroke="{_EDGE}" stroke-width="1.4"/>{art}</g>'
    )


def _origin_tab(origin: int, x: int, y: int, width: int, height: int) -> str:
    colours = _deck()["origins"]
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" '
        f'fill="{colours[origin % len(colours)]}"/>'
        + centred(x + width / 2, y + height / 2 + 8.5, origin + 1, _ORIGIN_NUMBER)
    )


def _by_rank(places: dict[str, str], card: Card) -> str:
    return places.get(card[0], places["other"])


def _rank(card: Card, place: str) -> str:
    deck = _deck()
    return (
        f'<path d="{deck["ranks"][card[0]]}" transform="{place}" fill="none" '
        f'stroke="{deck["inks"][card.suit]}" stroke-width="{deck["rankStroke"]}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _body(card: Card) -> str:
    deck, rank = _deck(), card[0]
    if rank in deck["courts"]:
        paints = {**deck["paints"], "ink": deck["inks"][card.suit]}
        layers = (f'<path fill="{paints[paint]}" d="{d}"/>' for paint, d in deck["courts"][rank])
        emblem = f'<g fill="{paints["paper"]}">{_pip(card, deck["courtSuitPlace"])}</g>'
        return "".join(layers) + emblem
    size = deck["pips"][rank]["size"]
    return "".join(
        _pip(card, f"translate({x} {y})scale({-size if y > deck['pipsInvertBelow'] else size})")
        for x, y in deck["pips"][rank]["at"]
    )


def _pip(card: Card, place: str) -> str:
    # Slide programs read the older xlink form more widely than a bare href.
    return f'<use xlink:href="#cruel-{card.suit}" transform="{place}"/>'
