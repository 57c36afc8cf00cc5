"""The board as a standalone SVG picture."""

from html import escape

from cruel_widget.display import faces
from cruel_widget.display.text import position_caption
from cruel_widget.engine.cards import Pile, card_of
from cruel_widget.engine.position import Position

_MARGIN = 20
_COLUMN = faces.WIDTH + 10
_FAN_STEP = 38
_PILES_TOP = _MARGIN + faces.HEIGHT + 48
_PIXELS_PER_UNIT = 0.56
_FELT, _CHALK = "#276b52", "#e9f3ee"


def svg_board(position: Position, caption: str | None = None) -> str:
    """The foundations, the fanned piles and a caption. It is as high as its longest pile."""
    caption = caption or position_caption(position)
    columns = len(position.piles)
    longest = max(1, *map(len, position.piles))
    width = _left(columns - 1) + faces.WIDTH + _MARGIN
    height = _PILES_TOP + (longest - 1) * _FAN_STEP + faces.HEIGHT + _MARGIN
    tops = [card_of(rank, suit) for suit, rank in position.foundations.items()]
    parts = [
        f"<title>{escape(f'{caption}. Piles: {position}')}</title>",
        faces.suit_shapes(),
        f'<rect width="{width}" height="{height}" rx="18" fill="{_FELT}"/>',
        _caption(caption),
        *(faces.face(top, _left(i), _MARGIN) for i, top in enumerate(tops, columns - len(tops))),
        *(_pile(index, pile) for index, pile in enumerate(position.piles)),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" '
        f'width="{width * _PIXELS_PER_UNIT:.0f}" style="max-width:100%;height:auto" '
        f'font-family="system-ui,sans-serif" font-size="24" fill="{_CHALK}">{"".join(parts)}</svg>'
    )


def _left(column: int) -> int:
    return _MARGIN + column * _COLUMN


def _caption(caption: str) -> str:
    # Three items a line fit beside the foundations, even with a 20-digit deal number.
    items = caption.split(" · ")
    return "".join(
        f'<text x="{_MARGIN + 4}" y="{_MARGIN + 30 + 36 * line}" font-size="27">'
        f"{escape(' · '.join(items[first : first + 3]))}</text>"
        for line, first in enumerate(range(0, len(items), 3))
    )


def _pile(index: int, pile: Pile) -> str:
    x = _left(index)
    number = (
        f'<text x="{x + faces.WIDTH // 2}" y="{_PILES_TOP - 11}" text-anchor="middle">'
        f"{index + 1}</text>"
    )
    cards = "".join(
        faces.face(card, x, _PILES_TOP + row * _FAN_STEP, buried=card != pile[-1])
        for row, card in enumerate(pile)
    )
    empty = (
        f'<rect x="{x}" y="{_PILES_TOP}" width="{faces.WIDTH}" height="{faces.HEIGHT}" rx="8" '
        'fill="#000" fill-opacity=".14"/>'
    )
    return f'<g data-pile="{index}">{number}{cards or empty}</g>'
