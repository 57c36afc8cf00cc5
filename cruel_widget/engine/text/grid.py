"""Piles as the columns of a grid, with the exposed card lowest, as the board shows them."""

import csv
import re
from itertools import pairwise, zip_longest

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.text.cleaning import CARD, Line, cards_in, quoted, words_of
from cruel_widget.engine.text.pile import BARE_NUMBER, LABEL, PileText

_LONGEST_HEADER = 1000
_MOST_ROWS = 100
_HEADING = re.compile(
    r"(?:(?:pile|stack|col(?:umn)?|tableau) *#?(\d{1,9}|[a-r])|[p#]?(\d{1,2}))\b[.:)]?", re.I
)
_WORD = re.compile(rf"{CARD}|\S+", re.I)
_RULE_ROW = re.compile(r"[\s|:+]*[-=]{2}[-=\s|:+]*")
_CORNER = re.compile(r"[^\W\d_]*")


def read(lines: list[Line]) -> list[PileText] | None:
    """None if the text has another shape."""
    if not 2 <= len(lines) <= _MOST_ROWS:
        return None
    if is_header(lines[0], lines[1:2]):
        return _under_a_header(lines[0], [each for each in lines[1:] if not _is_rule(each)])
    return _by_its_gaps(lines)


def is_header(line: Line, following: list[Line]) -> bool:
    """Whether a line names two or more piles, and does nothing else."""
    if len(line.text) > _LONGEST_HEADER:
        return False
    if not (mark := _delimiter(line.text)):
        return (
            len(_HEADING.findall(line.text)) > 1
            and " " in line.text.strip()
            and not _HEADING.sub("", line.text).strip()
        )
    corner, *cells = _cells(line.text, mark)
    headings = [cell for cell in [corner, *cells] if _HEADING.fullmatch(cell)]
    if len(headings) < 2 or any(cell and cell not in headings for cell in cells):
        return False
    # Under "Pile,1,2,3", rows that are numbered are the piles.
    has_numbered_rows = any(_is_numbered(each) for each in following)
    is_rows = has_numbered_rows and corner not in headings and headings[0].isdecimal()
    return not is_rows and (corner in headings or bool(_CORNER.fullmatch(corner)))


def _under_a_header(header: Line, lines: list[Line]) -> list[PileText]:
    if mark := _delimiter(header.text):
        rows = [_cells(text, mark) for _, text in [header, *lines]]
    else:
        rows = _aligned(header, lines)
    piles = []
    for index, (heading, *cells) in enumerate(zip_longest(*rows, fillvalue=""), 1):
        if found := _HEADING.fullmatch(heading):
            name = (found[1] or found[2]).lower()
            label = int(name) if name.isdecimal() else ord(name) - ord("a") + 1
            piles.append(_column(cells, lines, label))
        elif any(cell and not (index == 1 and cell.isdecimal()) for cell in cells):
            raise NotationError(f"column {index} has no header: give it one, such as Pile {index}")
    return piles


def _aligned(header: Line, lines: list[Line]) -> list[list[str]]:
    """Columns that are lined up with spaces. In a short row, a word goes by what it lies under."""
    above = list(_HEADING.finditer(header.text))
    rows = [[heading[0] for heading in above]]
    for number, text in lines:
        words = list(_WORD.finditer(text))
        if len(words) == len(above):
            above = words
            rows.append([word[0] for word in words])
            continue
        # Headings that are closer together than cards can be say nothing of where those lie.
        has_room = all(right.start() - left.start() > 2 for left, right in pairwise(above))
        rows.append([""] * len(above))
        for word in words:
            start, end = word.span()
            under = [i for i, each in enumerate(above) if each.start() < end and start < each.end()]
            if not has_room or len(under) != 1 or rows[-1][under[0]]:
                raise NotationError(
                    f"in line {number}, it is not clear which of the columns {quoted(word[0])} is "
                    "in: line it up under its heading, or part the columns with commas"
                )
            rows[-1][under[0]] = word[0]
    return rows


def _by_its_gaps(lines: list[Line]) -> list[PileText] | None:
    """With no header, only an empty cell before a card shows that the columns are the piles."""
    mark = _delimiter("".join(text for _, text in lines))
    if not mark or any(_is_numbered(line) or "/" in line.text for line in lines):
        return None
    if mark == "|" and not all(text.strip().startswith("|") for _, text in lines):
        return None
    rows = [_cells(text, mark) for _, text in lines]
    if any(len(words_of(cell)) > 1 for row in rows for cell in row):
        return None
    margin = min(next((i for i, cell in enumerate(row) if cell), len(row)) for row in rows)
    rows = [row[margin:] for row in rows]
    has_gap = any(not left and right for row in rows for left, right in pairwise(row))
    if not has_gap and mark != "|":
        return None
    columns = list(zip_longest(*rows, fillvalue=""))
    if not has_gap or any(not up and down for each in columns for up, down in pairwise(each)):
        raise NotationError(
            "the grid's piles may be its rows or its columns: put a header row such as "
            "Pile 1, Pile 2 above the columns, or give each pile a line with no empty cell"
        )
    while not any(columns[-1]):
        columns.pop()
    return [_column(list(cells), lines, label) for label, cells in enumerate(columns, 1)]


def _column(cells: list[str], lines: list[Line], label: int) -> PileText:
    filled = [row for row, cell in enumerate(cells) if cards_in(cell) or cell.strip("-")]
    for above, below in pairwise(filled):
        if below > above + 1:
            line = lines[above + 1].number
            raise NotationError(f"pile {label} has an empty cell in line {line}, between two cards")
    return PileText([word for row in filled for word in words_of(cells[row])], label)


def _delimiter(text: str) -> str | None:
    return next((mark for mark in "\t|;," if mark in text), None)


def _cells(text: str, mark: str) -> list[str]:
    inner = text.strip().removeprefix("|") if mark == "|" else text
    cells = next(csv.reader([inner], delimiter=mark, skipinitialspace=True))
    return [cell.strip() for cell in cells] or [""]


def _is_numbered(line: Line) -> bool:
    text = line.text.lstrip("| ")
    return bool(LABEL.match(text) or BARE_NUMBER.match(text))


def _is_rule(line: Line) -> bool:
    return bool(_RULE_ROW.fullmatch(line.text))
