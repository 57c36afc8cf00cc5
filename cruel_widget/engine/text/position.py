"""Reads a position as people type it: takes off its wrapping, and then recognises its shape."""

import re
from typing import NamedTuple

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text import freecell_solver, grid, rows
from cruel_widget.engine.text.cleaning import GAP, REDEALS_LEFT, Line, plain, words_of
from cruel_widget.engine.text.notes import doubts
from cruel_widget.engine.text.pile import PileText
from cruel_widget.engine.text.wrapping import Content, unwrap

MAX_CHARACTERS = 100_000
_FOUNDATIONS = re.compile(rf"{GAP}*found(?:ation)?s?\b *:?(.*)", re.I)
# The first that knows the shape reads it.
_SHAPES = [freecell_solver.read, grid.read, rows.between_bars, rows.after_labels, rows.on_one_line]


class PositionText(NamedTuple):
    """A position's parts, not yet checked."""

    piles: list[PileText]
    redeals_left: int | None = None
    rules: Rules | None = None
    foundations: PileText | None = None
    """The words of a line that gives their top cards."""
    doubt: str = ""
    """Sentences on what was left out, or could have been meant in another way."""


def part_into_piles(text: str) -> PositionText:
    """Find the piles. Text that could be parted in two ways is refused."""
    return piles_of(unwrap(plain(text, MAX_CHARACTERS)))


def piles_of(content: Content) -> PositionText:
    """The same, for text that is unwrapped already."""
    has_lines = any(line.number > 1 for line in content.lines)
    if sum(len(line.text) for line in content.lines) > MAX_CHARACTERS:
        raise NotationError(f"a position has at most {MAX_CHARACTERS:,} characters")
    lines, redeals_left = _without_redeals_left(freecell_solver.without_freecells(content.lines))
    lines, foundations = _without_foundations(lines)
    # A sentence's full stop is no part of its last card.
    lines = [Line(n, re.sub(r"(?<=[CDHS♣♦♥♠])\.$", "", t.rstrip(), flags=re.I)) for n, t in lines]
    piles, note = next((found for read in _SHAPES if (found := read(lines)) is not None), None), ""
    if piles is None:
        piles = rows.one_on_each_line(lines)
        note = rows.note_on(piles)
    # A label alone is an empty pile, but a text of labels alone is no position.
    if any(pile.words for pile in piles):
        piles = [pile._replace(words=pile.words or ["-"]) if pile.label else pile for pile in piles]
    piles = piles if has_lines else [pile._replace(line=None) for pile in piles]
    said = doubts(content.left_out), doubts(content.comments, "comment"), note
    doubt = " ".join(filter(None, said))
    return PositionText(piles, redeals_left, content.rules, foundations, doubt)


def _without_redeals_left(lines: list[Line]) -> tuple[list[Line], int | None]:
    said = [(number, each) for number, text in lines for each in REDEALS_LEFT.findall(text)]
    if len(said) > 1:
        raise NotationError(f"line {said[1][0]} gives the redeals left a second time")
    if not said:
        return lines, None
    rest = [Line(number, REDEALS_LEFT.sub("", text).rstrip(',;" \t')) for number, text in lines]
    count = "".join(said[0][1])
    return [line for line in rest if line.text], int(count) if count.isdigit() else 0


def _without_foundations(lines: list[Line]) -> tuple[list[Line], PileText | None]:
    found = {number: tops[1] for number, text in lines if (tops := _FOUNDATIONS.match(text))}
    if not found:
        return lines, None
    words = words_of(" ".join(found.values()))
    foundations = PileText(freecell_solver.foundation_words(words) or words, None, max(found))
    return [line for line in lines if line.number not in found], foundations
