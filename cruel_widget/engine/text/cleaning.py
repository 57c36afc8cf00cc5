"""Text as people type, paste and save it: its characters, its lines and its spellings of a card."""

import re
import unicodedata
from difflib import get_close_matches
from typing import NamedTuple

from cruel_widget.engine.errors import NotationError

MAX_CHARACTERS = 2_000_000
_MOST_TITLE_LINES = 20

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANK_OF = {"10": "T", **dict(zip(_RANK_WORDS.split(), "A23456789TJQK", strict=True))}
_SUIT_OF = dict(zip("♣♦♥♠", "CDHS", strict=True))
_RANK = "10|[2-9AJQKT]"
_SPELT_RANK = f"(?:{_RANK}|{'|'.join(_RANK_WORDS.split())})"

CARD = (
    rf"(?<![^\W_])(?:(?:{_RANK}) ?[♣♦♥♠]|(?:{_RANK})[CDHS](?![^\W_])"
    rf"|{_SPELT_RANK} +of +(?:club|diamond|heart|spade)s?\b)"
)
GAP = r'[\s,;"]'
"""What may part two words. Spreadsheets add the quotes."""
REDEALS_LEFT = re.compile(
    r"\(?(?:(?<![\w.-])(\d{1,9}|no) re-?deals? left|\bre-?deals left: *(\d{1,9}))\b\)?\.?", re.I
)

_CARD = re.compile(CARD, re.I | re.A)
_LIKE_PLAY = re.compile(
    rf"[♣♦♥♠]|\b{_SPELT_RANK} +(?:of|club|diamond|heart|spade)|\b(?:\d\d?[A-Z]|[JQK]X)\b"
    rf"|\b(?:(?:{_RANK})[CDHS])+\b(?<!\ba[dhs])|\bto +(?:its |the )?foundation"
    r"|^\W*(?:empty|undo|redo|restart|deal)\W*$",
    re.I,
)
# Not "#3", which numbers something, nor a spreadsheet's "#REF!", which stands for a lost cell.
_COMMENT = re.compile(r"#(?!\d|N/A|[A-Z/0]+[!?])")
_PLAIN = str.maketrans(
    "❤♧♢♡♤\u2010\u2011\u2012\u2013\u2014\u2212\u2192\u201c\u201d",
    '♥♣♦♥♠------>""',
    # The byte-order mark, the marks that choose a symbol's emoji form, and others without width.
    "\ufeff\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060",
)


class Line(NamedTuple):
    """A line without its comment, and its number from 1."""

    number: int
    text: str


def plain(text: str, limit: int = MAX_CHARACTERS) -> str:
    """The text with ordinary spaces, dashes and suit symbols."""
    if len(text) > limit:
        raise NotationError(f"the text has {len(text):,} characters, and the limit is {limit:,}")
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def card_text(word: str) -> str | None:
    """`"TH"` for any spelling of the ten of hearts. None if the word is no card."""
    word = word.strip()
    if not _CARD.fullmatch(word):
        return None
    rank, spelt, suit = word.lower().partition(" of ")
    rank, suit = (rank.strip(), suit.strip()[0]) if spelt else (rank[:-1].strip(), rank[-1])
    return (_RANK_OF.get(rank, rank) + _SUIT_OF.get(suit, suit)).upper()


def content_lines(text: str) -> list[Line]:
    """The lines that say something: no comments, no blank lines, and no title at the top."""
    lines = [
        Line(number, _COMMENT.split(line, 1)[0])
        for number, line in enumerate(plain(text).splitlines(), 1)
    ]
    lines = [line for line in lines if not re.fullmatch(f"{GAP}*", line.text)]
    opening = enumerate(lines[: _MOST_TITLE_LINES + 1])
    first = next((index for index, line in opening if not _is_title(line.text)), 0)
    return lines[first:]


def quoted(value: object) -> str:
    """A value as an error quotes it."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:60]}…"


def _is_title(line: str) -> bool:
    # Whatever might be a mistyped card or move is no title, so that it is refused and not dropped.
    words = re.findall(r"[^\W\d_]{3,}", line[:500].lower())
    is_label = re.match(rf"{GAP}*(?:pile *#?\d|(?:foundations?|rules) *[:,;\t])", line, re.I)
    is_redeal = get_close_matches("redeal", [word for word in words if word != "deal"], 1, 0.8)
    has_card = _LIKE_PLAY.search(line) or re.search(r"\bA[CDHS]\b|\bre-deal", line)
    return bool(words) and not (is_label or is_redeal or has_card)
