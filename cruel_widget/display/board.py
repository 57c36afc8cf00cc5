"""The board as a standalone SVG picture."""

from collections.abc import Iterator

from cruel_widget.display import faces
from cruel_widget.display.annotations import NO_ANNOTATIONS, Annotations, check_annotations, ring
from cruel_widget.display.arrows import Span, draw_arrows
from cruel_widget.display.canvas import FELT, MARGIN, PAPER, Box, Ground, document, text, wrapped
from cruel_widget.display.piles import COLUMN, NUMBER_HEIGHT, Drawn, foundation, pile_row, row_width
from cruel_widget.display.text import position_caption
from cruel_widget.engine.cards import SUITS, Card
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, foundation_top, piles_ever_used, piles_in_use

_LINE_HEIGHT = 36
_FONT = 27
_FEWEST_COLUMNS = 6
_FEWEST_COMPACT_COLUMNS = 3
_COLUMNS_FOR_A_CAPTION_BESIDE = 10


def svg_board(
    position: Position,
    caption: str | None = None,
    marks: Annotations = NO_ANNOTATIONS,
    ground: Ground = FELT,
) -> str:
    """A caption, the foundations, and the piles that can still hold a card."""
    check_annotations(position, marks)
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
    parts = [*_lines(lines), *(foundation(position, s, at.x, at.y) for s, at in homes.items())]
    words = [Box(0, 0, width, MARGIN + caption_height), Box(0, top, width, NUMBER_HEIGHT)]
    drawn = _marked(row, homes, marks, words, width)
    title = f"{caption.strip()}. Piles: {position}"
    return document(width, drawn.bottom + MARGIN, title, ground, [*parts, drawn.markup])


def svg_compact(position: Position, caption: str, marks: Annotations) -> str:
    """The piles that hold cards. A foundation is drawn, beside them, only if a mark needs it."""
    check_annotations(position, marks)
    piles = position.piles[: piles_in_use(position.piles)]
    moves = [way for way, _ in marks.arrows if isinstance(way, Move)]
    ends = [*marks.highlight, *(card for move in moves for card in (move.card, move.onto) if card)]
    needed = {card.suit for card in ends if position.pile_of(card) is None}
    needed |= {move.card.suit for move in moves if move.card and not move.onto}
    room = row_width(max(len(piles) + len(needed), _FEWEST_COMPACT_COLUMNS))
    lines, tops = wrapped(caption, room, _FONT), [foundation_top(position, s) for s in SUITS]
    top = MARGIN / 2 + len(lines) * _LINE_HEIGHT + 12 * bool(lines)
    row = pile_row(piles, MARGIN, top)
    homes = {
        suit: Box(MARGIN + column * COLUMN, top + NUMBER_HEIGHT, faces.WIDTH, faces.HEIGHT)
        for column, suit in enumerate(sorted(needed), len(piles))
    }
    parts = [*_lines(lines), *(foundation(position, s, at.x, at.y) for s, at in homes.items())]
    width = room + 2 * MARGIN
    drawn = _marked(row, homes, marks, [Box(0, 0, width, top + NUMBER_HEIGHT)], width)
    at_home = f"Home: {' '.join(card.label for card in tops if card) or 'no card'}"
    parts += [drawn.markup, text(MARGIN, drawn.bottom + 32, at_home)]
    title = f"{caption.strip()} Piles: {position}".strip()
    return document(width, drawn.bottom + 32 + MARGIN, title, PAPER, parts)


def _lines(lines: list[str]) -> Iterator[str]:
    yield faces.suit_shapes()
    for number, line in enumerate(lines):
        yield text(MARGIN + 4, MARGIN + 30 + _LINE_HEIGHT * number, line, f'font-size="{_FONT}"')


def _marked(
    row: Drawn, homes: dict[str, Box], marks: Annotations, words: list[Box], width: float
) -> Drawn:
    """The piles with their rings and arrows. No label is put on a card or on `words`."""

    def box(card: Card) -> Box:
        return row.boxes.get(card) or homes[card.suit]

    spans = [
        Span(box(way.card), box(way.onto) if way.onto else homes[way.card.suit], label)
        for way, label in marks.arrows
        if isinstance(way, Move) and way.card
    ]
    arrows, bottom = draw_arrows(spans, [*row.boxes.values(), *homes.values(), *words], width)
    rings = "".join(ring(box(card)) for card in marks.highlight)
    return Drawn(row.markup + rings + arrows, row.boxes, max(row.bottom, bottom))
