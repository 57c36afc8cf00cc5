"""Piles on one line with no bars, as in a spreadsheet's row."""

import re
from itertools import pairwise

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.text.cleaning import Line, cards_in, words_of
from cruel_widget.engine.text.pile import PileText, pile_from

_WIDE_GAP = 3


def read(lines: list[Line]) -> list[PileText] | None:
    """None if the text has another shape."""
    if len(lines) != 1:
        return None
    [line] = lines
    return [pile_from(group or "-", line.number) for group in groups_of(line)]


def groups_of(line: Line) -> list[str]:
    """The line's piles. Cards that are all parted alike are one pile."""
    text = line.text.strip().rstrip(',;" \t')
    for mark in ";\t,":
        cells = [cell.strip(' "') for cell in text.split(mark)]
        sizes = [len(words_of(cell)) for cell in cells]
        has_empty_cell = not all(sizes[sizes.index(1) :]) if 1 in sizes else False
        if len(cells) > 1 and (max(sizes) > 1 or has_empty_cell):
            return [part for cell in cells for part in _between_wide_gaps(cell, line.number)]
    return _between_wide_gaps(text, line.number)


def _between_wide_gaps(text: str, number: int) -> list[str]:
    gaps = [(a.end(), text[a.end() : b.start()]) for a, b in pairwise(cards_in(text))]
    widths = [gap.count(" ") for _, gap in gaps if re.fullmatch(",? *", gap)]
    if not widths or max(widths) < max(_WIDE_GAP, min(widths) + 2):
        return [text]
    if min(widths) > 1:
        raise NotationError(f"the gaps in line {number} are uneven: part the piles with /")
    cuts = [start for start, gap in gaps if gap.count(" ") >= _WIDE_GAP]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
