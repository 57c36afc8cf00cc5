"""The clean notation of a position and of moves, which `str()` writes and game files hold."""

import re
from collections.abc import Iterable

from cruel_widget.engine.cards import RANKS, SUITS, Pile
from cruel_widget.engine.words import counted

EMPTY_PILE = "-"
_PILE = rf"(?:{EMPTY_PILE}|[{RANKS}][{SUITS}](?: [{RANKS}][{SUITS}])*)"
_POSITION = re.compile(rf"({_PILE}(?: / {_PILE})*)(?:; (\d{{1,2}}) redeals? left)?", re.A)
_MOVE = re.compile(rf"[{RANKS}][{SUITS}]-(?:[{RANKS}][{SUITS}]|F)|redeal")


def write_notation(piles: Iterable[Pile], redeals_left: int | None) -> str:
    """Piles from left to right, exposed card last, and then any redeals that are counted."""
    text = " / ".join(" ".join(pile) or EMPTY_PILE for pile in piles)
    return text if redeals_left is None else f"{text}; {counted(redeals_left, 'redeal')} left"


def read_notation(text: str) -> tuple[list[list[str]], int | None] | None:
    """Each pile's words, and the redeals left. None if the text is not exactly in this form."""
    found = _POSITION.fullmatch(text)
    if not found:
        return None
    return [pile.split() for pile in found[1].split(" / ")], int(found[2]) if found[2] else None


def is_move_notation(text: str) -> bool:
    """Whether the text is moves in exactly the clean form, with a space between them."""
    return all(map(_MOVE.fullmatch, text.split(" ")))
