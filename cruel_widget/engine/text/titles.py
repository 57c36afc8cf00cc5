"""A title sets a deal or rules only if all of it is read."""

import re
from contextlib import suppress
from typing import NamedTuple

from cruel_widget.engine.deals import WRITTEN_DEAL, deal_number
from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.rules import NAME, OPTION, Rules
from cruel_widget.engine.text.cleaning import Line, quoted

RULES_LABEL = re.compile(r"\brules(?:et)?[ *]*[-:=]", re.I)
GAMES_NAME = re.compile(rf"\b(?:{NAME})\b", re.I)

_FILLERS = "a|an|the|my|at|of|and|with|under|gathered|game|puzzle|position|variant|rules?(?:et)?"
_OUR_ORDER = r"(?:exposed|top) card (?:is )?last|bottom\W{1,3}(?:\w+\W{1,3})?top"
_WORD = re.compile(
    rf"(?:deal(?: *(?:no\.?|number))?|game *(?:no\.?|number|(?=#|ms))|(?P<before>{NAME}) *(?=#))"
    rf"[ :=,;\t]{{0,9}}(?P<deal>{WRITTEN_DEAL})\b"
    rf"|(?:(?P<name>{NAME})|(?P<option>{OPTION})|(?P<result>lost|won|win)|{_OUR_ORDER}|{_FILLERS})\b"
    r"|(?P<unread>[^\W_]+)",
    re.I,
)
_COUNT = r"\d|no|one|two|three|four|five|six|seven|eight|nine|ten"
_ON_THE_RULES = re.compile(
    rf"{RULES_LABEL.pattern}|\b(?!cruel)(?:{NAME}|persev[ea]r[ae]nce|{OPTION})\b"
    rf"|(?:\d|\b(?:{_COUNT}))[- ]re-?deals?\b|\bre-?deals\W{{0,3}}(?:{_COUNT}|left|allowed)",
    re.I,
)
_ON_THE_ORDER = re.compile(
    r"\b(?:exposed|playable|face[- ]up|topmost|uppermost|reversed? order|top[- ]to[- ]bottom)\b"
    r"|^(?=.*\b(?:card|pile|column)s?\b).*\b(?:top|bottom)\b(?![- ](?:left|right))",
    re.I,
)
GATHER = re.compile(r"\b(?:top|bottom)[- ]+first\b", re.I)
_ANCHOR = rf"\b(?:rules?(?:et)?|gathered|{NAME})\b"
_BETWEEN = rf"(?:\W|\b(?:{OPTION})\b)*"
_GATHER_AS_A_RULE = re.compile(rf"{_ANCHOR}{_BETWEEN}|\b(?:{OPTION})\W+{_ANCHOR}", re.I)


class Title(NamedTuple):
    """What a title that is wholly read says."""

    deal: int | None
    rules: Rules | None


def read_title(text: str) -> Title | None:
    """None unless it names a deal or rules, and has nothing else but punctuation and fillers."""
    if _has_bare_gather_order(text):
        return None
    words = []
    for word in _WORD.finditer(text):
        if word["unread"]:
            return None
        words.append(word)
    deals, before, names, options, results = (
        [word[kind] for word in words if word[kind]]
        for kind in ("deal", "before", "name", "option", "result")
    )
    names += before
    # "Won with 2 redeals" tells how a game went, and sets no limit.
    if deals[1:] or (results and options) or not (deals or names or options):
        return None
    deal = deal_number(deals.pop()) if deals else None
    with suppress(NotationError):
        rules = ", ".join([*(names or ["cruel"]), *options])
        return Title(deal, Rules.parse(rules) if names or options else None)
    return None


def check_can_be_left_out(line: Line) -> None:
    """Refuse a title that is not wholly read, if it speaks of the order of a pile or the rules."""
    is_on_the_order = _ON_THE_ORDER.search(re.sub(_OUR_ORDER, "", line.text, flags=re.I))
    if is_on_the_order or _has_bare_gather_order(line.text):
        raise _unread_order(line)
    if _ON_THE_RULES.search(line.text):
        raise unread_rules(line)


def _has_bare_gather_order(text: str) -> bool:
    """Alone, "top first" may mean the order in which a pile's cards are written."""
    return bool(GATHER.search(text) and GATHER.search(_GATHER_AS_A_RULE.sub(" ", text)))


def _unread_order(line: Line) -> NotationError:
    advice = "write each pile with its exposed card last, and remove that line"
    if GATHER.search(line.text):
        advice += ". For the order of a redeal, write 'Rules: bottom-first'"
    said = quoted(line.text.strip())
    return NotationError(
        f"line {line.number}, {said}, may be about the order of the cards: {advice}"
    )


def unread_rules(line: Line) -> NotationError:
    """The error for a line that speaks of the rules, and is not wholly read."""
    return NotationError(
        f"line {line.number}, {quoted(line.text.strip())}, may be about the rules: "
        "remove it, or write the rules alone, as in 'Rules: perseverance, when stuck'"
    )
