"""Freecell Solver's board text, which has `:` before each pile."""

import re

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.text.cleaning import Line, words_of
from cruel_widget.engine.text.pile import PileText

_FREECELLS = re.compile(r"\s*(?:freecells?|fc) *:(.*)", re.I)
_TOP = re.compile(r"([CDHS])-(10|[0-9ATJQK])", re.I)


def without_freecells(lines: list[Line]) -> list[Line]:
    """The line of free cells says nothing, unless it holds a card."""
    for number, text in lines:
        if (cells := _FREECELLS.match(text)) and cells[1].strip(" \t-"):
            raise NotationError(f"line {number} has a card in a free cell, but this game has none")
    return [line for line in lines if not _FREECELLS.match(line.text)]


def read(lines: list[Line]) -> list[PileText] | None:
    """None if the text has another shape."""
    if not lines or not all(text.lstrip().startswith(":") for _, text in lines):
        return None
    return [PileText(words_of(text.lstrip()[1:]) or ["-"], None, number) for number, text in lines]


def foundation_words(words: list[str]) -> list[str] | None:
    """`H-Q` as `QH`. A suit that is left out or has 0 is `0H`. None if no word has that form."""
    if not any(map(_TOP.fullmatch, words)):
        return None
    tops = [f"{top[2]}{top[1]}" if (top := _TOP.fullmatch(word)) else word for word in words]
    left_out = sorted(set("CDHS") - {top[-1].upper() for top in tops})
    return tops + [f"0{suit}" for suit in left_out]
