"""The board as a standalone SVG picture."""

from cruel_widget.display import faces
from cruel_widget.display.arrows import Span, draw_arrows
from cruel_widget.display.canvas import FELT, MARGIN, Box, Ground, document, text, wrapped
from cruel_widget.display.marks import NO_MARKS, Marks, check_marks, ring
from cruel_widget.display.piles import COLUMN, NUMBER_HEIGHT, foundation, pile_row, row_width
from cruel_widget.display.text import position_caption
from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, piles_ever_used

_LINE_HEIGHT = 36
_FONT = 27
_FEWEST_COLUMNS = 6
_COLUMNS_FOR_A_CAPTION_BESIDE = 10


def svg_board(
    position: Position, caption: str | None = None, marks: Marks = NO_MARKS, ground: Ground = FELT
) -> str:
    """A caption, the foundations, and the piles that can still hold a card."""
    check_marks(position, marks)
    caption = position_caption(position) if caption is None else caption
    piles = position.piles[: piles_ever_used(position)]
    columns = max(len(piles), _FEWEST_COLUMNS)
    width = row_width(columns) + 2 * MARGIN
    is_beside = columns >= _COLUMNS_FOR_A_CAPTION_BESIDE
    lines = wrapped(caption, row_width(columns - 4 * is_beside), _FONT)
    caption_height = len(lines) * _LINE_HEIGHT + 12 * bool(lines)
    homes_top = MARGIN + (0 if is_beside else caption_height)
    top = max(homes_top + faces.HEIGHT + 12, MARGIN + caption_height)
    row = pile_row(piles, (width - row_width(len(piles))) / 2, top)
    first_home = MARGIN + (columns - 4) * COLUMN / (1 if is_beside else 2)
    homes = {
        suit: Box(first_home + column * COLUMN, homes_top, faces.WIDTH, faces.HEIGHT)
        for column, suit in enumerate(position.foundations)
    }

    def box(card: Card) -> Box:
        return row.boxes.get(card, homes[card.suit])

    spans = [
        Span(box(way.card), box(way.onto) if way.onto else homes[way.card.suit], label)
        for way, label in marks.arrows
        if isinstance(way, Move) and way.card
    ]
    words = [Box(0, 0, width, MARGIN + caption_height), Box(0, top, width, NUMBER_HEIGHT)]
    arrows, bottom = draw_arrows(spans, [*row.boxes.values(), *homes.values(), *words], width)
    parts = [
        faces.suit_shapes(),
        *(
            text(MARGIN + 4, MARGIN + 30 + _LINE_HEIGHT * number, line, f'font-size="{_FONT}"')
            for number, line in enumerate(lines)
        ),
        *(foundation(position, suit, at.x, at.y) for suit, at in homes.items()),
        row.markup,
        *(ring(box(card)) for card in marks.highlight),
        arrows,
    ]
    height = max(row.bottom, bottom) + MARGIN
    return document(width, height, f"{caption.strip()}. Piles: {position}", ground, parts)
