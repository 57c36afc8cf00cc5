"""The board as a standalone SVG picture."""

from cruel_widget.display import faces
from cruel_widget.display.annotations import NO_ANNOTATIONS, Annotations, check_annotations, ring
from cruel_widget.display.arrows import Span, draw_arrows
from cruel_widget.display.canvas import FELT, MARGIN, PAPER, Box, Ground, document, paragraph, text
from cruel_widget.display.piles import (
    COLUMN,
    NUMBER_HEIGHT,
    Drawn,
    columns_on_paper,
    foundation,
    pile_rows,
    row_width,
)
from cruel_widget.display.text import position_caption
from cruel_widget.engine.cards import SUITS, Card
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, foundation_top, piles_ever_used, piles_in_use

_FEWEST_COLUMNS = 6
_FEWEST_COMPACT_COLUMNS = 3
_COLUMNS_FOR_A_CAPTION_BESIDE = 10


def svg_board(
    position: Position,
    caption: str | None = None,
    marks: Annotations = NO_ANNOTATIONS,
    ground: Ground = FELT,
    *,
    exposed_only: bool = False,
) -> str:
    """A caption, the foundations, and the piles that can still hold a card."""
    check_annotations(position, marks)
    caption = position_caption(position) if caption is None else caption
    piles = position.piles[: piles_ever_used(position)]
    columns = max(len(piles), _FEWEST_COLUMNS)
    width = row_width(columns) + 2 * MARGIN
    is_beside = columns >= _COLUMNS_FOR_A_CAPTION_BESIDE
    above = paragraph(caption, MARGIN, MARGIN, row_width(columns - 4 if is_beside else columns))
    caption_height = above.height + 12 if above.height else 0
    homes_top = MARGIN + (0 if is_beside else caption_height)
    top = max(homes_top + faces.HEIGHT + 12, MARGIN + caption_height)
    row = pile_rows(piles, (width - row_width(len(piles))) / 2, top, exposed_only=exposed_only)
    first_home = MARGIN + (columns - 4) * COLUMN / (1 if is_beside else 2)
    homes = {
        suit: Box(first_home + column * COLUMN, homes_top, faces.WIDTH, faces.HEIGHT)
        for column, suit in enumerate(position.foundations)
    }
    drawn = _marked(position, row, homes, marks, Box(0, 0, width, MARGIN + caption_height))
    told = " / ".join(pile[-1] if pile else "-" for pile in piles) if exposed_only else position
    title = f"{caption.strip()}. Piles: {told}"
    return document(width, drawn.bottom + MARGIN, title, ground, [above.markup, drawn.markup])


def svg_compact(position: Position, caption: str, marks: Annotations) -> str:
    """The piles that hold cards. A foundation is drawn, beside them, only if a mark needs it."""
    check_annotations(position, marks)
    piles = position.piles[: piles_in_use(position.piles)]
    moves = [way for way, _ in marks.arrows if isinstance(way, Move)]
    ends = [*marks.highlight, *(card for move in moves for card in (move.card, move.onto) if card)]
    needed = {card.suit for card in ends if position.pile_of(card) is None}
    needed |= {move.card.suit for move in moves if move.card and not move.onto}
    columns = columns_on_paper(len(piles))
    room = row_width(max(columns + len(needed), _FEWEST_COMPACT_COLUMNS))
    above, width = paragraph(caption, MARGIN, MARGIN, room), room + 2 * MARGIN
    top = MARGIN / 2 + (above.height + 12 if above.height else 0)
    row = pile_rows(piles, MARGIN, top, columns=columns)
    homes = {
        suit: Box(MARGIN + column * COLUMN, top + NUMBER_HEIGHT, faces.WIDTH, faces.HEIGHT)
        for column, suit in enumerate(sorted(needed), columns)
    }
    drawn = _marked(position, row, homes, marks, Box(0, 0, width, top))
    tops = (foundation_top(position, suit) for suit in SUITS)
    at_home = f"Home: {' '.join(card.label for card in tops if card) or 'no card'}"
    parts = [above.markup, drawn.markup, text(MARGIN, drawn.bottom + 32, at_home)]
    title = f"{caption.strip()} Piles: {position}".strip()
    return document(width, drawn.bottom + 32 + MARGIN, title, PAPER, parts)


def _marked(
    position: Position, row: Drawn, homes: dict[str, Box], marks: Annotations, caption: Box
) -> Drawn:
    """The foundations and the piles, with their rings and arrows."""

    def box(card: Card) -> Box:
        return row.boxes.get(card) or homes[card.suit]

    spans = [
        Span(box(way.card), box(way.onto) if way.onto else homes[way.card.suit], label)
        for way, label in marks.arrows
        if isinstance(way, Move) and way.card
    ]
    numbers = (Box(x, y - NUMBER_HEIGHT, COLUMN, NUMBER_HEIGHT) for x, y in row.corners)
    taken = [*row.boxes.values(), *homes.values(), *numbers, caption]
    arrows, bottom = draw_arrows(spans, taken, caption.width)
    parts = [
        faces.suit_shapes(),
        *(foundation(position, suit, at.x, at.y) for suit, at in homes.items()),
        row.markup,
        *(ring(box(card)) for card in marks.highlight),
        arrows,
    ]
    return Drawn("".join(parts), row.boxes, max(row.bottom, bottom))
