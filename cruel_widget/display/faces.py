"""Card faces as SVG, 100 wide and 140 high.

The art is in deck.json, which the front end's bundle is built from too.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from cruel_widget.engine.cards import Card

WIDTH, HEIGHT = 100, 140


@cache
def _deck() -> Any:
    return json.loads(files(__package__).joinpath("deck.json").read_bytes())


def suit_shapes() -> str:
    """The definitions that faces refer to. A picture needs them once."""
    paths = (f'<path id="cruel-{suit}" d="{path}"/>' for suit, path in _deck()["suits"].items())
    return f"<defs>{''.join(paths)}</defs>"


def face(card: Card, x: float, y: float, *, buried: bool = False) -> str:
    """A card with its top left corner at (x, y). A buried one needs only its index."""
    deck = _deck()
    rank, ink = card[0], deck["inks"][card.suit]
    paper, suit_places = deck["paints"]["paper"], deck["indexSuitPlace"]
    return (
        f'<g data-card="{card}" transform="translate({x:g} {y:g})" fill="{ink}">'
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="8" fill="{paper}" stroke="#8b948f"/>'
        f'<path d="{deck["ranks"][rank]}" transform="{deck["rankPlace"]}" fill="none" '
        f'stroke="{ink}" stroke-width="{deck["rankStroke"]}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
        f"{_pip(card, suit_places.get(rank, suit_places['other']))}"
        f"{'' if buried else _body(card, ink)}</g>"
    )


def _body(card: Card, ink: str) -> str:
    deck, rank = _deck(), card[0]
    if rank in deck["courts"]:
        paints = {**deck["paints"], "ink": ink}
        layers = (f'<path fill="{paints[paint]}" d="{d}"/>' for paint, d in deck["courts"][rank])
        emblem = f'<g fill="{paints["paper"]}">{_pip(card, deck["courtSuitPlace"])}</g>'
        return "".join(layers) + emblem
    size = deck["pips"][rank]["size"]
    return "".join(
        _pip(card, f"translate({x} {y})scale({-size if y > deck['pipsInvertBelow'] else size})")
        for x, y in deck["pips"][rank]["at"]
    )


def _pip(card: Card, place: str) -> str:
    return f'<use href="#cruel-{card.suit}" transform="{place}"/>'
