"""The board as a standalone SVG picture."""

from textwrap import wrap

from cruel_widget.display import faces
from cruel_widget.display.canvas import FELT, MARGIN, Box, Ground, document, text
from cruel_widget.display.marks import NO_MARKS, Marks, arrow, check_marks, ring
from cruel_widget.display.piles import COLUMN, foundation, pile_row, row_width
from cruel_widget.display.text import position_caption
from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position

_LINE_HEIGHT = 36
_LINE_LENGTH = 54


def svg_board(
    position: Position, caption: str | None = None, marks: Marks = NO_MARKS, ground: Ground = FELT
) -> str:
    """The foundations, the fanned piles and a caption. It is as high as its longest pile."""
    check_marks(position, marks)
    caption = position_caption(position) if caption is None else caption
    lines = [line for paragraph in caption.splitlines() for line in wrap(paragraph, _LINE_LENGTH)]
    columns = len(position.piles)
    width = row_width(columns) + 2 * MARGIN
    top = MARGIN + max(faces.HEIGHT, len(lines) * _LINE_HEIGHT) + 12
    row = pile_row(position.piles, MARGIN, top)
    homes = {
        suit: Box(MARGIN + column * COLUMN, MARGIN, faces.WIDTH, faces.HEIGHT)
        for column, suit in enumerate(position.foundations, columns - len(position.foundations))
    }

    def box(card: Card) -> Box:
        return row.boxes.get(card, homes[card.suit])

    parts = [
        faces.suit_shapes(),
        *(
            text(MARGIN + 4, MARGIN + 30 + _LINE_HEIGHT * number, line, 'font-size="27"')
            for number, line in enumerate(lines)
        ),
        *(foundation(position, suit, at.x, at.y) for suit, at in homes.items()),
        row.markup,
        *(ring(box(card)) for card in marks.highlight),
    ]
    for way, label in marks.arrows:
        if isinstance(way, Move) and way.card:
            end = box(way.onto) if way.onto else homes[way.card.suit]
            parts.append(arrow(box(way.card), end, label, width))
    return document(
        width, row.bottom + MARGIN, f"{caption.strip()}. Piles: {position}", ground, parts
    )
