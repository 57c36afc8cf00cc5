"""Piles that are written in rows. A reader gives None if the text has another shape."""

import re
from itertools import pairwise

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.text.cleaning import Line, cards_in, quoted, words_of
from cruel_widget.engine.text.pile import LABEL, PileText, pile_from

_WIDE_GAP = 3
_NEXT_LABEL = re.compile(r"(?=\bpile *#?\d)", re.I)
_FEWEST_PILES = 12
_HALF_OF_THEM = 6
_COLUMNS = "To read columns as piles, put a header row above them: Pile 1, Pile 2."


def between_bars(lines: list[Line]) -> list[PileText] | None:
    """Piles with `/` or `|` between them, on one line or wrapped over several."""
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


def after_labels(lines: list[Line]) -> list[PileText] | None:
    """Piles that each follow a label such as `Pile 3:`."""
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


def on_one_line(lines: list[Line]) -> list[PileText] | None:
    """Piles on one line with no bars, as in a spreadsheet's row."""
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


def one_on_each_line(lines: list[Line]) -> list[PileText]:
    """Any other text. It is refused if it could be several piles on a line, or columns."""
    piles = [pile_from(text, number, is_row=True) for number, text in lines]
    if all(pile.label is not None for pile in piles):
        lines = [line for line in lines if max(map(_size, groups_of(line))) > 1]
    for line in lines:
        if sum(_size(group) > 0 for group in groups_of(line)) > 1:
            raise NotationError(
                f"line {line.number} may be one pile or several: "
                "give each pile a line, or part them with /"
            )
    if _may_be_rows_across([_size(text) for _, text in lines]) and piles[0].label is None:
        raise NotationError(
            f"line {lines[0].number} may be one pile or a row across several: write the piles "
            "with / between them, or as columns under a header row such as Pile 1, Pile 2"
        )
    for above, below in pairwise(lines):
        starts, own = ([card.start() for card in cards_in(each.text)] for each in (above, below))
        is_indented = own and not below.text[: own[0]].strip() and not set(above.text) & set(",;")
        if is_indented and set(own) <= set(starts[1:]):
            raise NotationError(
                f"line {below.number} is indented as if the piles were columns: "
                "put a header row such as 1 2 3 above them, or give each pile a line"
            )
    return piles or [PileText([])]


def _may_be_rows_across(sizes: list[int]) -> bool:
    """Across all the piles, or across half of them, as when a screen shows them in two rows."""
    if len(sizes) >= _HALF_OF_THEM and sizes[0] == sizes[1] == max(sizes) >= _HALF_OF_THEM:
        return True
    return len(sizes) > 1 and min(sizes[:2]) >= _FEWEST_PILES


def note_on(piles: list[PileText]) -> str:
    """A note if these rows could be columns: none is longer than the one just above it."""
    rows = [(pile.line or 0, len(pile.words)) for pile in piles if pile.label is None]
    pairs = [(up, down) for (line, up), (below, down) in pairwise(rows) if below == line + 1]
    is_grid = pairs and rows[0][1] > 1 and all(up >= down for up, down in pairs)
    return f"Each row was read as a pile. {_COLUMNS}" if is_grid else ""


def _size(text: str) -> int:
    return len(cards_in(text))
