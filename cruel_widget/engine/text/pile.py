"""Piles of words, as each reader gives them. `checks.py` checks that they make a position."""

import re
from typing import NamedTuple

from cruel_widget.engine.text.cleaning import CARD, GAP, words_of

LABEL = re.compile(
    rf"{GAP}*(?:pile *#?(\d{{1,9}})\b *(?:[:.)]|-(?= +\w))?|(\d{{1,9}}) *[:.)])", re.I
)
BARE_NUMBER = re.compile(rf"{GAP}*(?!{CARD})(\d{{1,9}})(?={GAP}|$)", re.I)


class PileText(NamedTuple):
    """A pile's words, the number that it was given, and its line."""

    words: list[str]
    label: int | None = None
    line: int | None = None


def pile_from(text: str, line: int, *, is_row: bool = False) -> PileText:
    """One pile, with its label if it has one. In a row of a table, a bare number is a label."""
    label = LABEL.match(text) or (BARE_NUMBER.match(text) if is_row else None)
    if label is None:
        return PileText(words_of(text), None, line)
    return PileText(words_of(text[label.end() :]), int(next(filter(None, label.groups()))), line)
