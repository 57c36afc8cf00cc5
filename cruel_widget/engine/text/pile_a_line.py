"""One pile on each line. It is the shape of any text that has no other."""

from itertools import pairwise

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.text.cleaning import Line, cards_in
from cruel_widget.engine.text.one_line import groups_of
from cruel_widget.engine.text.pile import PileText, pile_from

_FEWEST_PILES = 12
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
    is_wide = lines[1:] and all(_size(text) >= _FEWEST_PILES for _, text in lines[:2])
    if is_wide and piles[0].label is None:
        raise NotationError(
            f"line {lines[0].number} may be one pile or a row across all of them: write the piles "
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


def note_on(piles: list[PileText]) -> str:
    """A note for the user if these rows could have been meant as columns."""
    sizes = [len(pile.words) for pile in piles if pile.label is None]
    is_grid = len(sizes) > 1 and sizes[0] > 1 and sizes == sorted(sizes, reverse=True)
    return f"Each row was read as a pile. {_COLUMNS}" if is_grid else ""


def _size(text: str) -> int:
    return len(cards_in(text))
