"""The characters of text as people type it, and its spellings of a card."""

import re
import unicodedata
from typing import NamedTuple

from cruel_widget.engine.errors import NotationError

MAX_CHARACTERS = 2_000_000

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
"""A character that may stand between two words. Spreadsheets add the quotes."""
LIKE_A_CARD = re.compile(
    rf"\b(?:{_RANK}) ?[♣♦♥♠]|\b{_SPELT_RANK} +(?:of +)?(?:club|diamond|he?art|spade)"
    rf"|\b(?:(?:{_RANK})[CDHS])+\b(?<!\ba[dhs])|(?-i:\bA[CDHS]\b)",
    re.I,
)
"""A card, or cards run together or misspelt. The English words "as", "ad" and "ah" are none."""
REDEALS_LEFT = re.compile(
    r"\(?(?:(?<![\w.-])(\d{1,9}|no) re-?deals? left|\bre-?deals left: *(\d{1,9}))\b\)?\.?", re.I
)

_CARD = re.compile(CARD, re.I | re.A)
_WORD = re.compile(rf'{CARD}|[^\s,;"]+', re.I)
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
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


def words_of(text: str) -> list[str]:
    """The cards, however they are spelt, and any other words between them."""
    return _WORD.findall(text)


def cards_in(text: str) -> list[re.Match[str]]:
    """Where the cards are."""
    return list(_CARD.finditer(text))


def printable(text: str) -> str:
    """With an escape for what could steer a terminal, turn the text round or fail to encode."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def is_whole_text(text: str) -> bool:
    """Whether the text can be encoded. One with a lone surrogate cannot."""
    return text.encode(errors="ignore").decode() == text


def quoted(value: object) -> str:
    """A value as an error quotes it."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:60]}…"
