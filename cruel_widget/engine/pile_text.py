"""Parting typed text into piles of words. `notation.py` checks that they make a position."""

import re
from typing import NamedTuple

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.typed import CARD, GAP, Line, content_lines, plain

_WORD = re.compile(rf'{CARD}|[^\s,;"]+', re.I)
_LABEL = re.compile(rf"{GAP}*(?:pile *(\d{{1,9}})\b *[:.)]?|(\d{{1,9}}) *[:.)])", re.I)
_BARE_NUMBER = re.compile(rf"{GAP}*(?!{CARD})(\d{{1,9}})(?={GAP}|$)", re.I)
_NEXT_LABEL = re.compile(r"(?=\bpile *\d)", re.I)
_FOUNDATIONS = re.compile(rf"{GAP}*foundations?\b *:?(.*)", re.I)
_RULES = re.compile(rf"{GAP}*rules\b *:?(.*)", re.I)
_RULES_IN_A_COMMENT = re.compile(r"\brules: *((?:cruel|aisleriot)(?:, *[a-z]+-[a-z]+)*)")


class TypedPile(NamedTuple):
    """A pile's words, the number that it was given, and its line if the text has several."""

    words: list[str]
    label: int | None
    line: int | None


class TypedPosition(NamedTuple):
    """`foundations` holds the words of a line that gives their top cards."""

    piles: list[TypedPile]
    foundations: TypedPile | None
    rules: Rules | None


def part(text: str) -> TypedPosition:
    """Find the piles. Text that could be parted in two ways is refused."""
    has_lines = len(plain(text).strip().splitlines()) > 1
    comments = "\n".join(line.partition("#")[2] for line in plain(text).splitlines())
    commented = _RULES_IN_A_COMMENT.search(comments)
    rules = Rules.parse(commented[1]) if commented else None
    foundations: TypedPile | None = None
    lines = []
    for line in content_lines(text):
        if tops := _FOUNDATIONS.match(line.text):
            earlier = foundations.words if foundations else []
            foundations = TypedPile(earlier + _WORD.findall(tops[1]), None, line.number)
        elif named := _RULES.match(line.text):
            rules = Rules.parse(re.sub(GAP, " ", named[1]))
        else:
            lines.append(line)
    piles = [
        _pile(cell, number if has_lines else None, is_row=len(lines) > 1)
        for number, cell in _cells(lines)
    ]
    return TypedPosition(piles, foundations, rules)


def _cells(lines: list[Line]) -> list[Line]:
    if any("/" in text or "|" in text for _, text in lines):
        return _between_bars(lines)
    if any(_NEXT_LABEL.search(text) for _, text in lines):
        cells = [Line(n, cell) for n, text in lines for cell in _NEXT_LABEL.split(text)]
        return [cell for cell in cells if _WORD.search(cell.text)]
    rows = [(number, _groups(text)) for number, text in lines]
    if len(rows) == 1:
        return [Line(number, cell or "-") for number, groups in rows for cell in groups]
    for number, groups in rows:
        if sum(len(_WORD.findall(group)) > 1 for group in groups) > 1:
            raise NotationError(
                f"line {number} may be one pile or several: "
                "give each pile a line, or part them with /"
            )
    return lines or [Line(1, "")]


def _between_bars(lines: list[Line]) -> list[Line]:
    cells: list[Line] = []
    for number, text in lines:
        first, *others = (Line(number, cell) for cell in re.split("[/|]", text))
        if not cells:
            cells = [first]
        elif not _WORD.search(cells[-1].text):
            cells[-1] = first
        elif _LABEL.match(first.text):
            cells.append(first)
        elif _WORD.search(first.text):
            raise NotationError(
                f"line {number} may start a pile or go on with the one before it: "
                "end the line before with /, or join the two"
            )
        cells += others
    return cells if _WORD.search(cells[-1].text) else cells[:-1]


def _groups(text: str) -> list[str]:
    """Cards that keep together between commas or the like, as in a spreadsheet's row, are piles."""
    text = text.strip().rstrip(',;" \t')
    for mark in ";\t,":
        groups = [group.strip(' "') for group in text.split(mark)]
        if len(groups) > 1 and any(len(_WORD.findall(group)) > 1 for group in groups):
            return groups
    return [text]


def _pile(cell: str, line: int | None, *, is_row: bool) -> TypedPile:
    label = _LABEL.match(cell) or (_BARE_NUMBER.match(cell) if is_row else None)
    if label is None:
        return TypedPile(_WORD.findall(cell), None, line)
    number = int(next(filter(None, label.groups())))
    return TypedPile(_WORD.findall(cell[label.end() :]) or ["-"], number, line)
