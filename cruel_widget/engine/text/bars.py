"""Piles with `/` or `|` between them, on one line or wrapped over several."""

import re

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.text.cleaning import Line, cards_in, quoted, words_of
from cruel_widget.engine.text.pile import LABEL, PileText, pile_from


def read(lines: list[Line]) -> list[PileText] | None:
    """None if the text has another shape."""
    if not any("/" in text or "|" in text for _, text in lines):
        return None
    for number, text in lines:
        if lines[1:] and text.strip(" ,.!").replace(" ", "").isalpha() and not _is_pile(text):
            raise NotationError(
                f"line {number}, {quoted(text.strip())}, is no pile: remove it, or start it with #"
            )
    cells: list[Line] = []
    for number, text in lines:
        inner = text[1:] if text.startswith("|") and text.endswith("|") else text
        first, *others = (Line(number, cell) for cell in re.split("[/|]", inner))
        if cells and not words_of(cells[-1].text):
            cells[-1] = first
        elif not cells or LABEL.match(first.text):
            cells.append(first)
        elif words_of(first.text):
            raise NotationError(
                f"line {number} may start a pile or go on with the one before it: "
                "end the line before with /, or join the two, or start a title with #"
            )
        cells += others
    if not words_of(cells[-1].text):
        cells.pop()
    return [pile_from(text, number, is_row=len(lines) > 1) for number, text in cells]


def _is_pile(text: str) -> bool:
    return bool(cards_in(text)) or "empty" in text.lower()
