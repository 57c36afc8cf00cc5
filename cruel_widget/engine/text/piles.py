"""Parting a text into piles of words. `notation.py` checks that they make a position."""

import re
from typing import NamedTuple

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.rules import NAME, OPTION, Rules
from cruel_widget.engine.text.cleaning import CARD, GAP, REDEALS_LEFT, Line, content_lines, plain

_MAX_CHARACTERS = 100_000
_CARD = re.compile(CARD, re.I)
_WORD = re.compile(rf'{CARD}|[^\s,;"]+', re.I)
_LABEL = re.compile(
    rf"{GAP}*(?:pile *#?(\d{{1,9}})\b *(?:[:.)]|-(?= +\w))?|(\d{{1,9}}) *[:.)])", re.I
)
_BARE_NUMBER = re.compile(rf"{GAP}*(?!{CARD})(\d{{1,9}})(?={GAP}|$)", re.I)
_NEXT_LABEL = re.compile(r"(?=\bpile *#?\d)", re.I)
_FOUNDATIONS = re.compile(rf"{GAP}*foundations?\b *:?(.*)", re.I)
_RULES = re.compile(rf"{GAP}*rules\b *:?(.*)", re.I)
_RULES_IN_PASSING = re.compile(r"(\w )?\brules: *(\w[^\r\n().#·]*)", re.I)
_RULES_AS_TITLE = re.compile(rf"[\s#]*((?:{NAME})(?:[, ]+(?:{OPTION}))*){GAP}*?$", re.I | re.M)
_FEWEST_PILES = 12


class PileText(NamedTuple):
    """A pile's words, the number that it was given, and its line if the text has several."""

    words: list[str]
    label: int | None
    line: int | None


class PositionText(NamedTuple):
    """`foundations` holds the words of a line that gives their top cards."""

    piles: list[PileText]
    foundations: PileText | None
    rules: Rules | None
    redeals_left: int | None


def part_into_piles(text: str) -> PositionText:
    """Find the piles. Text that could be parted in two ways is refused."""
    text = plain(text, _MAX_CHARACTERS)
    has_lines = len(text.strip().splitlines()) > 1
    rules = _rules_in_passing(text)
    foundations: PileText | None = None
    lines = []
    content, redeals_left = _without_redeals_left(content_lines(text))
    for line in content:
        if tops := _FOUNDATIONS.match(line.text):
            earlier = foundations.words if foundations else []
            foundations = PileText(earlier + _WORD.findall(tops[1]), None, line.number)
        elif named := _RULES.match(line.text):
            rules = _read_rules(named[1])
        else:
            lines.append(Line(line.number, _trimmed(line.text)))
    piles = [
        _pile(cell, number if has_lines else None, is_row=len(lines) > 1)
        for number, cell in _cells(lines)
    ]
    # A label alone is an empty pile, but a text of labels alone is no position.
    if any(pile.words for pile in piles):
        piles = [pile._replace(words=pile.words or ["-"]) if pile.label else pile for pile in piles]
    return PositionText(piles, foundations, rules, redeals_left)


def _rules_in_passing(text: str) -> Rules | None:
    """The text board gives them in a comment, and a title may too."""
    for found in _RULES_IN_PASSING.finditer(text):
        # "House rules: none" is only a remark, but a slip after a plain "rules:" is refused.
        if not found[1] or re.match(f"{NAME}|{OPTION}", found[2], re.I):
            return _read_rules(found[2])
    title = _RULES_AS_TITLE.match(text)
    return _read_rules(title[1]) if title else None


def _read_rules(text: str) -> Rules:
    words = " ".join(re.sub(GAP, " ", text).split())
    return Rules.parse(f"cruel {words}" if re.match(OPTION, words, re.I) else words)


def _without_redeals_left(lines: list[Line]) -> tuple[list[Line], int | None]:
    said = [(number, each) for number, text in lines for each in REDEALS_LEFT.findall(text)]
    if len(said) > 1:
        raise NotationError(f"line {said[1][0]} gives the redeals left a second time")
    if not said:
        return lines, None
    rest = [Line(number, REDEALS_LEFT.sub("", text).rstrip(',;" \t')) for number, text in lines]
    count = "".join(said[0][1])
    return [line for line in rest if line.text], int(count) if count.isdigit() else 0


def _trimmed(text: str) -> str:
    """Without a sentence's full stop, or the outer bars of a table's row."""
    text = re.sub(r"(?<=[CDHS♣♦♥♠])\.$", "", text.rstrip(), flags=re.I)
    return text[1:] if text.startswith("|") and text.endswith("|") else text


def _cells(lines: list[Line]) -> list[Line]:
    if any("/" in text or "|" in text for _, text in lines):
        return _between_bars(lines)
    if any(_NEXT_LABEL.search(text) for _, text in lines):
        return _after_labels(lines)
    rows = [(number, _groups(text)) for number, text in lines]
    if len(rows) == 1:
        return [Line(number, cell or "-") for number, groups in rows for cell in groups]
    for number, groups in rows:
        sizes = [size for group in groups if (size := len(_CARD.findall(group)))]
        if len(sizes) > 1 and max(sizes) > 1:
            raise NotationError(
                f"line {number} may be one pile or several: "
                "give each pile a line, or part them with /"
            )
    if lines[1:] and all(len(_CARD.findall(text)) >= _FEWEST_PILES for _, text in lines[:2]):
        raise NotationError(
            f"line {lines[0].number} may be one pile or a row across all of them: "
            "write the piles with / between them, or each after a label such as Pile 1:"
        )
    return lines or [Line(1, "")]


def _after_labels(lines: list[Line]) -> list[Line]:
    cells: list[Line] = []
    is_heading = False
    for number, text in lines:
        if is_heading and not _NEXT_LABEL.search(text):
            cells[-1] = Line(number, f"{cells[-1].text} {text}")
        else:
            cells += [Line(number, cell) for cell in _NEXT_LABEL.split(text) if _WORD.search(cell)]
        is_heading = bool(_LABEL.fullmatch(text))
    return cells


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
                "end the line before with /, or join the two, or start a title with #"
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


def _pile(cell: str, line: int | None, *, is_row: bool) -> PileText:
    label = _LABEL.match(cell) or (_BARE_NUMBER.match(cell) if is_row else None)
    if label is None:
        return PileText(_WORD.findall(cell), None, line)
    number = int(next(filter(None, label.groups())))
    return PileText(_WORD.findall(cell[label.end() :]), number, line)
