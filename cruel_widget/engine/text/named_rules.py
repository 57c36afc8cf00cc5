"""Rules that are named in a title or a comment."""

import re
from difflib import get_close_matches

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.rules import NAME, OPTION, Rules
from cruel_widget.engine.text.cleaning import GAP, quoted

_ONLY_RULES = re.compile(rf"(?:{NAME})(?:[, ]+(?:{OPTION}))*", re.I)
_LABELLED = re.compile(rf"{GAP}*(rules?\b *[-:=]?|(?:variant|game|ruleset) *[-:=,;\t])(.*)", re.I)
_IN_PASSING = re.compile(r"(\w )?\brules: *(\w[^().#·]*)", re.I)
_NAME = re.compile(rf"\b(?:{NAME})\b", re.I)
_OPTION = re.compile(rf"\b(?:{OPTION})\b", re.I)
_DOUBT = re.compile(r"\b(?:not?|non|unlike|like|without|but|than|instead|vs|versus|or)\b|n't", re.I)
_LONG_NAMES = ["aisleriot", "perseverance"]
_VOCABULARY = re.findall("[a-z]{2,}", f"{NAME} {OPTION} redeal left")


def only_rules(line: str) -> Rules | None:
    """The rules, if a line holds a game's name, its options and nothing else."""
    words = _tidy(line) if len(line) < 1000 else ""
    return _read(words) if _ONLY_RULES.fullmatch(words) else None


def declared_rules(line: str) -> Rules | None:
    """The rules, if naming them is all that a line does: `Game: Perseverance`."""
    labelled = _LABELLED.match(line)
    if not (labelled and (words := _tidy(labelled[2]))):
        return only_rules(line)
    # "Game: my first try" and "Rules of thumb" are only titles.
    label = labelled[1].lower()
    is_title = (label.startswith("game") and not words.isalpha()) or label.strip().isalpha()
    return None if is_title and not _is_meant_as_rules(words) else _read(words)


def rules_in_passing(remark: str) -> Rules | None:
    """The rules after `rules:` in a comment or a title. A mere remark on rules gives None."""
    for found in _IN_PASSING.finditer(remark):
        words = _tidy(found[2])
        # A lone word after a plain "rules:" is meant as a name, even if it is none.
        if _is_meant_as_rules(words) or (not found[1] and " " not in words):
            return _read(words)
    return None


def mentioned_rules(title: str) -> Rules | None:
    """The game that a sentence names: `A lost Perseverance game`. A doubtful one is refused."""
    names = {Rules.parse(name) for name in _NAME.findall(title)}
    # "Runs" and "shuffled" are plain English too, unless a game is named with them.
    options = [each for each in _OPTION.findall(title) if names or not each.isalpha()]
    others = set(re.findall(r"[a-z]{7,}", _NAME.sub("", title).lower()))
    is_misspelt = any(get_close_matches(word, _LONG_NAMES, 1, 0.85) for word in others)
    is_plain = names <= {Rules()} and not options
    if len(names) > 1:
        names.discard(Rules())
    is_unclear = len(names) > 1 or any(map(str.isalpha, options)) or _DOUBT.search(title)
    if is_misspelt or (is_unclear and not is_plain):
        raise NotationError(
            f"the title {quoted(title.strip())} may name the rules: write them on a line of their "
            "own, as in 'Rules: perseverance', or start the title with #"
        )
    if not (names or options):
        return None
    return Rules.parse(", ".join([str(names.pop() if names else "cruel"), *options]))


def _tidy(words: str) -> str:
    return " ".join(re.sub(GAP, " ", words).split()).strip(" .:!*()")


def _is_meant_as_rules(words: str) -> bool:
    parts = re.findall("[a-z]{2,}", words.lower()[:200])
    # A short word is close to too many others.
    return bool(parts) and all(
        get_close_matches(part, _VOCABULARY, 1, 0.8 if part[4:] else 1) for part in parts
    )


def _read(words: str) -> Rules:
    return Rules.parse(f"cruel {words}" if re.match(OPTION, words, re.I) else words)
