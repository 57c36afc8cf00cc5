"""A redeal as a diagram: the piles, the numbered packet with its cuts, and the new piles."""

from collections.abc import Iterator
from itertools import pairwise

from cruel_widget.display import faces
from cruel_widget.display.annotations import NO_ANNOTATIONS, Annotations, ring
from cruel_widget.display.arrows import Span, draw_arrows
from cruel_widget.display.canvas import (
    HEADING,
    MARGIN,
    PAPER,
    Box,
    centred,
    document,
    text,
    text_width,
    wrapped,
)
from cruel_widget.display.piles import COLUMN, NUMBER_HEIGHT, Drawn, pile_row, row_width
from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import piles_in_use
from cruel_widget.teaching.arithmetic import pack_size
from cruel_widget.teaching.explanation import Explanation
from cruel_widget.teaching.traces import Trace, cards_before

_HEADING_HEIGHT = 40
_SECTION_GAP = 22
_PLACE_HEIGHT = 36
_CHIP_STEP = faces.CHIP_WIDTH + 2
_PACK_STEP = 2 * COLUMN
_FEWEST_COLUMNS = 6
_SLOT = 52
_BLANK_LEGEND = "Write each place above its card. In a new pile, the exposed card goes lowest."
_LEGEND = "A card's tab gives the pile that it came from. The dark places end up exposed."


def svg_derivation(
    redeal: Explanation,
    caption: str | None = None,
    marks: Annotations = NO_ANNOTATIONS,
    *,
    is_blank: bool = False,
    is_compact: bool = False,
) -> str:
    """Only as wide as the piles in use. Each card wears the colour and number of its old pile.

    A blank one has empty boxes for all that is to be worked out. A compact one has no legend.
    """
    if is_blank and any(isinstance(way, Card) for way, _ in marks.arrows):
        raise CruelError("a card's way cannot be drawn on a blank redeal, as it is the answer")
    before, after = redeal.before.piles, redeal.after.piles
    used = piles_in_use(before, after)
    columns, words_at = max(used, _FEWEST_COLUMNS), list[Box]()
    origins = {trace.card: trace.pile for trace in redeal.traces}
    parts = [faces.suit_shapes()]
    y: float = MARGIN

    def heading(words: str) -> None:
        nonlocal y
        parts.append(text(MARGIN, y + 26, words, HEADING))
        words_at.append(Box(MARGIN, y, text_width(words, 27), _HEADING_HEIGHT))
        y += _HEADING_HEIGHT

    def section(drawn: Drawn) -> dict[Card, Box]:
        nonlocal y
        parts.append(drawn.markup)
        y = drawn.bottom + _SECTION_GAP
        return drawn.boxes

    for line in wrapped(caption or "", row_width(columns), 27):
        heading(line)
    heading("Before: b cards lie in earlier piles")
    parts.extend(_counts(redeal, y + 22, is_blank))
    words_at.append(Box(MARGIN, y, row_width(used), 28 + NUMBER_HEIGHT))
    old = section(pile_row(before[:used], MARGIN, y + 28, origins))
    heading(f"The packet, gathered {redeal.before.rules.gather}")
    line_boxes = section(_packet(redeal, columns // 2, y, is_blank))
    heading(f"After: each pack of {pack_size(redeal.before.rules)} is a pile")
    words_at.append(Box(MARGIN, y, row_width(used), NUMBER_HEIGHT))
    new = section(
        _blank_piles(redeal, y) if is_blank else pile_row(after[:used], MARGIN, y, origins)
    )
    legend = "" if is_compact else _BLANK_LEGEND if is_blank else _LEGEND
    for line in wrapped(legend, row_width(columns), 21):
        words_at.append(Box(MARGIN, y - 6, row_width(columns), 28))
        parts.append(text(MARGIN, y + 14, line, 'font-size="21"'))
        y += 28
    width = row_width(columns) + 2 * MARGIN
    sections = [old, line_boxes, new]
    for card in marks.highlight:
        parts += [ring(boxes[redeal.trace(card).card]) for boxes in sections if boxes]
    taken = [*words_at, *(box for boxes in sections for box in boxes.values())]
    arrows, bottom = draw_arrows(list(_spans(redeal, marks, sections)), taken, width)
    title = f"A redeal turns {redeal.before} into {'what?' if is_blank else redeal.after}"
    return document(width, max(y, bottom) + 8, title, PAPER, [*parts, arrows])


def _counts(redeal: Explanation, y: float, is_blank: bool) -> Iterator[str]:
    piles = redeal.before.piles
    for index, count in enumerate(cards_before(piles)):
        if piles[index]:
            x = MARGIN + index * COLUMN + faces.WIDTH / 2
            yield centred(x, y, f"b = {'___' if is_blank else count}", 'font-style="italic"')


def _packet(redeal: Explanation, packs_per_row: int, top: float, is_blank: bool) -> Drawn:
    parts, boxes, bottom = [], {}, top
    size, height = redeal.before.rules.pile_size, _PLACE_HEIGHT + faces.CHIP_HEIGHT
    for trace in redeal.traces:
        pack, offset = divmod(trace.place, size)
        row, column = divmod(pack, packs_per_row)
        x, y = MARGIN + column * _PACK_STEP + offset * _CHIP_STEP, top + row * (height + 14)
        bottom = y + height
        if is_blank:
            parts.append(_blank(Box(x + 4, y + 2, faces.CHIP_WIDTH - 8, _PLACE_HEIGHT - 6)))
            parts.append(_blank(Box(x, y + _PLACE_HEIGHT, faces.CHIP_WIDTH, faces.CHIP_HEIGHT)))
        else:
            boxes[trace.card] = Box(x, y, faces.CHIP_WIDTH, height)
            parts.append(_place(x + faces.CHIP_WIDTH / 2, y, trace))
            parts.append(faces.chip(trace.card, x, y + _PLACE_HEIGHT, trace.pile))
        if offset == size - 1 and trace.card != redeal.packet[-1]:
            parts.append(
                f'<path data-mark="cut" d="M{x + faces.CHIP_WIDTH + 11} {y + 8:g}v{height - 4}" '
                f'stroke="{PAPER.ink}" stroke-width="3" stroke-dasharray="9 6"/>'
            )
    return Drawn("".join(parts), boxes, bottom)


def _blank_piles(redeal: Explanation, top: float) -> Drawn:
    parts, y = [], top + NUMBER_HEIGHT
    for index, pile in enumerate(filter(None, redeal.after.piles)):
        x = MARGIN + index * COLUMN
        parts.append(centred(x + faces.WIDTH / 2, y - 11, index + 1))
        parts += [_blank(Box(x, y + n * _SLOT, faces.WIDTH, _SLOT)) for n in range(len(pile))]
    return Drawn("".join(parts), {}, y + _SLOT * max(map(len, redeal.after.piles)))


def _blank(box: Box) -> str:
    shape = f'x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}" rx="6"'
    return f'<rect data-mark="blank" {shape} fill="none" stroke="#666" stroke-width="1.6"/>'


def _place(middle: float, top: float, trace: Trace) -> str:
    if trace.new_depth:
        return centred(middle, top + 27, trace.place)
    lozenge = f'<rect x="{middle - 20:g}" y="{top + 4:g}" width="40" height="29" rx="14"/>'
    return lozenge + centred(middle, top + 27, trace.place, 'fill="#fff" font-weight="600"')


def _spans(
    redeal: Explanation, marks: Annotations, sections: list[dict[Card, Box]]
) -> Iterator[Span]:
    def boxes(card: Card) -> list[Box]:
        return [section[redeal.trace(card).card] for section in sections]

    for way, label in marks.arrows:
        if isinstance(way, Card):
            for (start, end), words in zip(pairwise(boxes(way)), (label, ""), strict=True):
                yield Span(start, end, words)
        elif way.card and way.onto:
            yield Span(boxes(way.card)[0], boxes(way.onto)[0], label)
        else:
            raise CruelError(f"the arrow {way} cannot be drawn: a derivation shows no foundations")
