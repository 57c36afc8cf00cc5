"""Lists of moves as people type them, and the game that their titles name."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from cruel_widget.engine.cards import items
from cruel_widget.engine.deals import WRITTEN_DEAL, deal_number
from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.moves import MAX_MOVES, MOVE, ONE_MOVE, Move, split_moves
from cruel_widget.engine.notation import is_move_notation, read_notation
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import (
    CARD,
    MAX_CHARACTERS,
    REDEALS_LEFT,
    Line,
    cards_in,
    quoted,
)
from cruel_widget.engine.text.notes import doubts
from cruel_widget.engine.text.wrapping import Content, unwrap

_BETWEEN = r'\s,;"/|.'
_IN_A_LIST = re.compile(
    # The panel of moves numbers its redeals, as in "Redeal 2".
    rf"(?P<move>{MOVE})(?:(?<=deal) \d+ *$)?"
    rf"|(?:move +|step +|#)?(?!{CARD})(?P<number>\d{{1,9}})"
    # A spreadsheet may write 1 as 1.0.
    rf"(?:[.,]0+\b)?(?:[.):]|(?=[{_BETWEEN}]))"
    rf"|(?P<unknown>[^{_BETWEEN}]+)",
    re.I,
)
_DEAL_IN_FRONT = re.compile(rf"\W*deal +({WRITTEN_DEAL})\b(?!\W*of)[:.,; ]*", re.I)
_LIKE_A_REDEAL = re.compile(
    r"\b(?:(?:re-?)?shuffle\b|gather\b|new deal|dealt? (?:again|anew|over|once|the)"
    r"|(?<!\d )(?<!no )(?<!unlimited )re[ -]?deal)",
    re.I,
)


class MoveList(NamedTuple):
    """Moves, and what their text says of the game that they belong to."""

    moves: list[Move]
    deal: int | None = None
    rules: Rules | None = None
    doubt: str = ""
    start: str | None = None
    """A position in the clean notation, if the first line is one."""


def read_move_list(source: str | Iterable[str]) -> MoveList:
    """Read moves from the clean notation, from text as people type it, or from a list."""
    if isinstance(source, Move):
        return MoveList([source])
    if not isinstance(source, str):
        return MoveList(_read((word, None) for word in items(source, "move", split_moves)))
    if len(source) <= MAX_CHARACTERS and is_move_notation(source):
        return MoveList(_read((word, None) for word in source.split()))
    content = unwrap(source)
    if (
        content.lines[1:]
        and " / " in (first := content.lines[0].text.strip())
        and read_notation(first)
    ):
        return moves_of(content._replace(lines=content.lines[1:]))._replace(start=first)
    return moves_of(content)


def moves_of(content: Content) -> MoveList:
    """The same, for text that is unwrapped already."""
    for number, title in content.left_out:
        if _LIKE_A_REDEAL.search(title):
            raise NotationError(
                f"line {number}: {quoted(title.strip())} is not a move: "
                "write redeal for a redeal, or start a title with #"
            )
    lines, deal = list(content.lines), content.deal
    if lines and (found := _DEAL_IN_FRONT.match(lines[0].text) or _lone_deal(lines)):
        if content.deal not in (None, deal := deal_number(found[1])):
            raise NotationError(f"the text names two deals: {content.deal} and {deal}")
        lines[0] = Line(lines[0].number, lines[0].text[found.end() :])
    return MoveList(_read(_words(lines)), deal, content.rules, doubts(content.left_out))


def split_at_the_first_move(content: Content) -> tuple[Content, Content]:
    """A position's lines, and those of the moves after it. Either may have none."""
    for index, (number, text) in enumerate(content.lines):
        if found := ONE_MOVE.search(REDEALS_LEFT.sub(lambda left: " " * len(left[0]), text)):
            cut = found.start() if cards_in(text[: found.start()]) else 0
            before = [*content.lines[:index], *([Line(number, text[:cut])] if cut else [])]
            if not any(cards_in(line.text) for line in before):
                break
            after = [Line(number, text[cut:]), *content.lines[index + 1 :]]
            return content._replace(lines=before), content._replace(lines=after, left_out=[])
    else:
        first = content.lines[0].text if len(content.lines) == 1 else ""
        is_deal = re.fullmatch(rf"\s*{WRITTEN_DEAL}\s*", first) or (
            content.deal and not content.lines
        )
        if not is_deal:
            return content, content._replace(lines=[], left_out=[], deal=None)
    return content._replace(lines=[]), content


def _lone_deal(lines: list[Line]) -> re.Match[str] | None:
    """A number alone on the first line is the deal's, unless the moves are numbered that way."""
    lone = re.compile(rf"\s*({WRITTEN_DEAL})\s*", re.I)
    is_numbering = lines[0].text.strip() == "1" and lines[1:]
    if is_numbering or any(lone.fullmatch(line.text) for line in lines[1:]):
        return None
    return lone.fullmatch(lines[0].text)


def _read(words: Iterable[tuple[str, int | None]]) -> list[Move]:
    written = list(islice(words, MAX_MOVES + 1))
    if len(written) > MAX_MOVES:
        raise NotationError(f"there are more than {MAX_MOVES:,} moves, which is the limit")
    moves = []
    for number, (word, line) in enumerate(written, 1):
        try:
            moves.append(Move(word))
        except NotationError as error:
            on_line = f" (line {line})" if line else ""
            where = f"move {number}{on_line}: " if len(written) > 1 or line else ""
            raise NotationError(f"{where}{error}") from None
    return moves


def _words(lines: list[Line]) -> Iterator[tuple[str, int | None]]:
    has_lines = any(line.number > 1 for line in lines)
    last = None
    for line, text in lines:
        for found in _IN_A_LIST.finditer(text):
            if word := found["move"] or found["unknown"]:
                yield word, line if has_lines else None
                continue
            number = int(found["number"])
            if last is not None and number != last + 1:
                raise NotationError(
                    f"move {number} (line {line}) follows move {last}: one is missing or misplaced"
                )
            last = number
