"""CSV in which a spreadsheet takes every text as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

from cruel_widget.engine.text.cleaning import printable

_MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    "sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_IN_A_NUMBER_OR_DATE = re.compile(
    rf"(?<![a-z])(?:{_MONTHS})(?![a-z])|(?<=[\d.]) ?(?:[ap]m?|[etz])(?![a-z])|[\d\s.,:/%()+-]"
)
_FORMULA_STARTS = tuple("=+-\u2212@")


def as_csv(fields: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    """A text that would pass for a formula, a number or a date gets an apostrophe in front.

    An id is joined to a gradebook, so it gets one only if it would pass for a formula.
    """
    text = io.StringIO()
    # Text is always quoted, since some spreadsheets also part cells at a semicolon.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows([fields, *(map(_cell, fields, row) for row in rows)])
    return text.getvalue()


def _cell(field: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    if field == "id" and re.fullmatch("[1-9][0-9]{0,14}", value):
        return int(value)
    text = unicodedata.normalize("NFKC", value).strip().lower()
    is_changed = text.startswith(_FORMULA_STARTS) or (field != "id" and _would_be_converted(text))
    return f"'{printable(value)}" if is_changed else printable(value)


def _would_be_converted(text: str) -> bool:
    if text.startswith("#") or text in ("true", "false"):
        return True
    rest = _IN_A_NUMBER_OR_DATE.sub("", text)
    is_currency = all(unicodedata.category(each) == "Sc" for each in rest)
    return is_currency and any(map(str.isdigit, text))
