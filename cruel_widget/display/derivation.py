"""A redeal as a diagram: the piles, the numbered packet with its cuts, and the new piles."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from cruel_widget.display import faces
from cruel_widget.display.annotations import NO_ANNOTATIONS, Annotations, ring
from cruel_widget.display.arrows import Span, draw_arrows
from cruel_widget.display.canvas import BOLD, MARGIN, PAPER, Box, centred, document, paragraph
from cruel_widget.display.piles import (
    COLUMN,
    MOST_ON_PAPER,
    NUMBER_HEIGHT,
    Drawn,
    columns_on_paper,
    pile_rows,
    row_width,
)
from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import piles_in_use
from cruel_widget.teaching.arithmetic import pack_size
from cruel_widget.teaching.explanation import Explanation
from cruel_widget.teaching.traces import Trace, cards_before

_SECTION_GAP, _GAP_FOR_AN_ARROW = 22, 52
_HEADING_WIDTH = 210
_PLACE_HEIGHT = 36
_CHIP_STEP = faces.CHIP_WIDTH + 2
_CUT_WIDTH = 20
_BOX_SIDE = 60
"""The least side of a box to write in, which is 8 mm on a worksheet."""
_BLANK_LEGEND = "Write each place above its card. In a new pile, the exposed card goes lowest."
_LEGEND = "A card's tab gives the pile that it came from. The dark places end up exposed."


def svg_derivation(
    redeal: Explanation,
    caption: str | None = None,
    marks: Annotations = NO_ANNOTATIONS,
    *,
    is_blank: bool = False,
    is_compact: bool = False,
    is_wide: bool = False,
    fewest_columns: int = 6,
) -> str:
    """Only as wide as the piles in use. Each card wears the colour and number of its old pile.

    A blank one has empty boxes for all that is to be worked out. A compact one has no legend.
    A wide one has the packet and the new piles beside the old piles, if those are few.
    """
    has_ways = any(isinstance(way, Card) for way, _ in marks.arrows)
    if is_blank and has_ways:
        raise CruelError("a card's way cannot be drawn on a blank redeal, as it is the answer")
    before, after = redeal.before.piles, redeal.after.piles
    used = piles_in_use(before, after)
    in_a_row = columns_on_paper(used) if is_compact else used
    columns = min(used, MOST_ON_PAPER) if is_compact else used
    room = row_width(max(columns, fewest_columns))
    origins = {trace.card: trace.pile for trace in redeal.traces}
    parts, words_at = [faces.suit_shapes()], list[Box]()
    x: float = MARGIN
    y: float = MARGIN

    # A card's way runs from section to section, so the headings then stand aside, on the right.
    def heading(words: str) -> None:
        if not has_ways:
            return say(words, 24)
        markup, height = paragraph(words, MARGIN + room + 24, y, _HEADING_WIDTH, 24, BOLD)
        words_at.append(Box(MARGIN + room + 24, y, _HEADING_WIDTH, height))
        return parts.append(markup)

    def say(words: str, size: int = 27, style: str = BOLD) -> None:
        nonlocal y
        markup, height = paragraph(words, x, y, room, size, style)
        parts.append(markup)
        words_at.append(Box(x, y, room, height))
        y += height

    def section(drawn: Drawn, headroom: float = 0) -> dict[Card, Box]:
        nonlocal y
        parts.append(drawn.markup)
        above = NUMBER_HEIGHT + headroom
        words_at.extend(Box(left, top - above, COLUMN, above) for left, top in drawn.corners)
        y = drawn.bottom + (_GAP_FOR_AN_ARROW if has_ways else _SECTION_GAP)
        return drawn.boxes

    say(caption or "")
    start = y
    heading("Before: b cards lie in earlier piles")
    headroom = _BOX_SIDE + 4 if is_blank else 30
    piles = pile_rows(before[:used], MARGIN, y, origins, in_a_row, headroom)
    parts.extend(_counts(redeal, piles, is_blank))
    old, below_old = section(piles, headroom), y
    if is_wide and used <= fewest_columns and not has_ways:
        x, y = x + room + _SECTION_GAP, start
    heading(f"The packet, gathered {redeal.before.rules.gather}")
    line = section(_packet(redeal, room, x, y + 4, is_blank, _GAP_FOR_AN_ARROW if has_ways else 14))
    heading(f"After: each pack of {pack_size(redeal.before.rules)} is a pile")
    new = section(
        _blank_piles(redeal, x, y, in_a_row)
        if is_blank
        else pile_rows(after[:used], x, y, origins, in_a_row)
    )
    if not is_compact:
        say(_BLANK_LEGEND if is_blank else _LEGEND, 21, "")
    width = x + room + MARGIN + (_HEADING_WIDTH + 24 if has_ways else 0)
    sections = [old] if is_blank else [old, line, new]
    for card in marks.highlight:
        parts += map(ring, _boxes(redeal, card, sections))
    taken = [*words_at, *(box for boxes in (old, line, new) for box in boxes.values())]
    arrows, bottom = draw_arrows(list(_spans(redeal, marks, sections)), taken, width)
    title = f"A redeal turns {redeal.before} into {'what?' if is_blank else redeal.after}"
    return document(width, max(y, below_old, bottom) + 8, title, PAPER, [*parts, arrows])


def _counts(redeal: Explanation, drawn: Drawn, is_blank: bool) -> Iterator[str]:
    piles, italic = redeal.before.piles, 'font-style="italic"'
    for pile, count, (x, top) in zip(piles, cards_before(piles), drawn.corners, strict=False):
        y = top - NUMBER_HEIGHT
        if pile and is_blank:
            yield centred(x + 20, y - 20, "b=", italic)
            yield _blank(Box(x + faces.WIDTH - _BOX_SIDE, y - _BOX_SIDE, _BOX_SIDE, _BOX_SIDE))
        elif pile:
            yield centred(x + faces.WIDTH / 2, y - 6, f"b = {count}", italic)


def _packet(
    redeal: Explanation, room: float, left: float, top: float, is_blank: bool, gap: int
) -> Drawn:
    parts, boxes, bottom, size = [], {}, top, redeal.before.rules.pile_size
    step = _BOX_SIDE if is_blank else _CHIP_STEP
    height = 2 * _BOX_SIDE if is_blank else _PLACE_HEIGHT + faces.CHIP_HEIGHT
    pack_step = size * step + _CUT_WIDTH
    for trace in redeal.traces:
        pack, offset = divmod(trace.place, size)
        row, column = divmod(pack, int(room + _CUT_WIDTH + 10) // pack_step)
        x, y = left + column * pack_step + offset * step, top + row * (height + gap)
        bottom, boxes[trace.card] = y + height, Box(x, y, faces.CHIP_WIDTH, height)
        if is_blank:
            parts += [_blank(Box(x, y + n * _BOX_SIDE, _BOX_SIDE, _BOX_SIDE)) for n in (0, 1)]
        else:
            parts.append(_place(x + faces.CHIP_WIDTH / 2, y, trace))
            parts.append(faces.chip(trace.card, x, y + _PLACE_HEIGHT, trace.pile))
        if offset == size - 1 and trace.card != redeal.packet[-1]:
            parts.append(
                f'<path data-mark="cut" d="M{x + step + 9} {y + 8:g}v{height - 4}" '
                f'stroke="{PAPER.ink}" stroke-width="3" stroke-dasharray="9 6"/>'
            )
    return Drawn("".join(parts), boxes, bottom)


def _blank_piles(redeal: Explanation, left: float, top: float, in_a_row: int) -> Drawn:
    parts, boxes, bottom = [], {}, top
    row_height = NUMBER_HEIGHT + _BOX_SIDE * redeal.before.rules.pile_size
    for index, pile in enumerate(filter(None, redeal.after.piles)):
        row, column = divmod(index, in_a_row)
        x, y = left + column * COLUMN, top + row * row_height + NUMBER_HEIGHT
        parts.append(centred(x + faces.WIDTH / 2, y - 11, index + 1))
        for depth, card in enumerate(pile):
            boxes[card] = Box(x, y + depth * _BOX_SIDE, faces.WIDTH, _BOX_SIDE)
            parts.append(_blank(boxes[card]))
        bottom = max(bottom, y + len(pile) * _BOX_SIDE)
    return Drawn("".join(parts), boxes, bottom)


def _blank(box: Box) -> str:
    shape = f'x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}" rx="6"'
    return f'<rect data-mark="blank" {shape} fill="none" stroke="#666" stroke-width="1.6"/>'


def _place(middle: float, top: float, trace: Trace) -> str:
    if trace.new_depth:
        return centred(middle, top + 27, trace.place)
    lozenge = f'<rect x="{middle - 20:g}" y="{top + 4:g}" width="40" height="29" rx="14"/>'
    return lozenge + centred(middle, top + 27, trace.place, 'fill="#fff" font-weight="600"')


def _boxes(redeal: Explanation, card: Card, sections: list[dict[Card, Box]]) -> list[Box]:
    # The trace refuses a card that is on its foundation.
    return [section[redeal.trace(card).card] for section in sections]


def _spans(
    redeal: Explanation, marks: Annotations, sections: list[dict[Card, Box]]
) -> Iterator[Span]:
    boxes = partial(_boxes, redeal, sections=sections)
    for way, label in marks.arrows:
        if isinstance(way, Card):
            for (start, end), words in zip(pairwise(boxes(way)), (label, ""), strict=True):
                yield Span(start, end, words)
        elif way.card and way.onto:
            yield Span(boxes(way.card)[0], boxes(way.onto)[0], label)
        else:
            raise CruelError(f"the arrow {way} cannot be drawn: a derivation shows no foundations")
