"""One pile on each line. It is the shape of any text that has no other."""

from itertools import pairwise

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.text.cleaning import Line, cards_in
from cruel_widget.engine.text.one_line import groups_of
from cruel_widget.engine.text.pile import PileText, pile_from

_FEWEST_PILES = 12
_HALF_OF_THEM = 6
_COLUMNS = "To read columns as piles, put a header row above them: Pile 1, Pile 2."


def read(lines: list[Line]) -> list[PileText]:
    """Refuses text that could also be read as several piles on a line, or as columns."""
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
