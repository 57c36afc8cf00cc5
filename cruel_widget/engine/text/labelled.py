"""Piles that each follow a label such as `Pile 3:`."""

import re

from cruel_widget.engine.text.cleaning import Line, words_of
from cruel_widget.engine.text.pile import LABEL, PileText, pile_from

_NEXT_LABEL = re.compile(r"(?=\bpile *#?\d)", re.I)


def read(lines: list[Line]) -> list[PileText] | None:
    """None if the text has another shape."""
    if not any(_NEXT_LABEL.search(text) for _, text in lines):
        return None
    cells: list[Line] = []
    is_heading = False
    for number, text in lines:
        if is_heading and not _NEXT_LABEL.search(text):
            cells[-1] = Line(number, f"{cells[-1].text} {text}")
        else:
            cells += [Line(number, cell) for cell in _NEXT_LABEL.split(text) if words_of(cell)]
        is_heading = bool(LABEL.fullmatch(text))
    return [pile_from(text, number, is_row=len(lines) > 1) for number, text in cells]
