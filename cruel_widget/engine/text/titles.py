"""Reads a deal and rules from a title or a comment. Rules come as a set of their clean texts."""

import re

from cruel_widget.engine.deals import WRITTEN_DEAL
from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.rules import NAME, OPTION, Rules
from cruel_widget.engine.text.cleaning import GAP, quoted

_LONGEST = 1000
DEAL = re.compile(
    rf"(?:\b(?:deal|game(?= *(?:#|no|number|ms)))(?: *(?:no\.?|number))?[ :=,;\t]*"
    rf"|\b(?:{NAME}) *(?=#))({WRITTEN_DEAL})\b",
    re.I,
)
_NAME = re.compile(rf"\b(?:{NAME})\b", re.I)
_OPTION = re.compile(rf"\b(?:{OPTION})\b", re.I)
_WORDS = rf"(?:{NAME}|{OPTION})(?:[, ]+(?:{OPTION}))*"
_RULES_LINE = re.compile(rf"(?:(?:rules?|ruleset|variant|game)[-:= ]+|(?={NAME}))({_WORDS})", re.I)
_AFTER_A_LABEL = re.compile(r"(\w )?\brules: *(\w[^().#·]*)", re.I)

_ORDER = "the order of the cards: write each pile with its exposed card last, and remove the title"
_RULES = "the rules: remove it, or write them as in 'Rules: perseverance, when stuck'"
_NOT = r"\b(?:not|non|unlike|without|than|instead|or|vs|versus)\b|n't"
_REFUSED = {
    r"\b(?:exposed|top|playable|face[- ]up)(?: cards?\W+|[,;\t|()]+ *)(?:is |listed |written )?"
    r"(?:first|under|below|buried|second|next|middle|bottom|card \d|(?:on|at) the left)": _ORDER,
    r"\b(?:exposed|listed top|written top)[- ]first|\btop[- ](?:to[- ]bottom|down)": _ORDER,
    r"\bfirst card (?:is )?(?:the )?(?:exposed|top|on top)|\breversed? order": _ORDER,
    r"(?:\btop first|bottom first|when stuck|any suit|(?:\d|no) redeals?|redeals left)\b": _RULES,
    r"\bwith (?:runs|shuffl)|\bperse(?!verance)r?v[ea]r[ae]nce": _RULES,
    rf"^(?=.*(?:{_NOT})).*\b(?!cruel)(?:{NAME}|bottom-first|when-stuck|any-suit)": _RULES,
}
"""A title is refused for these phrases, unless they are read as rules. Each has its advice."""


def rules_line(line: str) -> set[str]:
    """The rules, if naming them is all that a line does: `Game: Perseverance`."""
    found = _RULES_LINE.fullmatch(_tidy(line[:_LONGEST]))
    return {_read(found[1])} if found else set()


def rules_after_a_label(remark: str) -> set[str]:
    """The rules after `rules:` in a comment or a title. A mere remark on rules gives none."""
    for before, said in _AFTER_A_LABEL.findall(remark):
        # A lone word after a plain "rules:" is meant as a name, even if it is none.
        if re.match(rf"{_WORDS} *(?:[,;]|$)", said, re.I) or not (before or " " in _tidy(said)):
            return {_read(_tidy(said))}
        if not before and (rules := rules_in(said)):
            return rules
    return set()


def rules_in(title: str) -> set[str]:
    """The rules that a title names. Cruel alone gives none, as it fits either gathering order."""
    title = unread = title[:_LONGEST]
    options = []
    for part in re.split(r"[,;:.()\t]| - |\bgathered\b", _NAME.sub(",", DEAL.sub(",", title))):
        # An option may be plain English too. It counts if it has a hyphen, or a part to itself.
        is_alone = not _OPTION.sub("", part).strip(' *!"')
        for option in _OPTION.findall(part):
            if "-" in option or (is_alone and (" " in option or _NAME.search(title))):
                options.append(option)
                unread = unread.replace(option, "", 1) if is_alone else unread
    for phrase, advice in _REFUSED.items():
        if re.search(phrase, unread, re.I):
            raise NotationError(f"the title {quoted(title.strip())} may be about {advice}")
    names = set(map(_read, _NAME.findall(title))) - {"cruel"} or ({"cruel"} if options else set())
    return {_read(", ".join([name, *options])) for name in names}


def is_wholly_read(title: str) -> bool:
    """Whether a title has no word but those of a deal and of rules."""
    rest = _NAME.sub("", DEAL.sub("", title))
    return not re.search(r"\w", _OPTION.sub("", rest) if rules_in(title) else rest)


def _tidy(words: str) -> str:
    return " ".join(re.sub(GAP, " ", words).split()).strip(" .:!*()")


def _read(words: str) -> str:
    return str(Rules.parse(f"cruel {words}" if re.match(OPTION, words, re.I) else words))
