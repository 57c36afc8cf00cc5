"""The points on which programs, books and Cruel's relatives differ, as data."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Literal, get_args

from cruel_widget.engine.errors import CruelError, NotationError
from cruel_widget.engine.whole_numbers import is_whole

Gather = Literal["top-first", "bottom-first", "shuffled"]
RedealTiming = Literal["any-time", "when-stuck"]
Build = Literal["in-suit", "any-suit"]
Lift = Literal["one-card", "runs"]
Layout = Literal["cruel", "la-belle-lucie", "bakers-dozen"]

MOST_REDEALS = 50

_CHOICES: dict[str, tuple[str, ...]] = {
    "layout": get_args(Layout),
    "lift": get_args(Lift),
    "gather": get_args(Gather),
    "build": get_args(Build),
    "redeal": get_args(RedealTiming),
}
# A layout is no option in text: it comes with the name.
_FIELD_OF = {word: field for field in _CHOICES if field != "layout" for word in _CHOICES[field]}
_PILES = {"cruel": (12, 4), "la-belle-lucie": (18, 3), "bakers-dozen": (13, 4)}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How the cards are dealt, built and redealt. The defaults are Cruel's.

    Args:
        gather: A redeal reads each pile `"top-first"` or `"bottom-first"`, or it is `"shuffled"`.
        redeal: A redeal is allowed `"any-time"`, or only `"when-stuck"`.
        redeals: How many redeals a game has, from 0 to 50. None sets no limit.
        build: Piles build down `"in-suit"`, or in `"any-suit"`.
        lift: A move takes `"one-card"`, or whole `"runs"` in suit.
        layout: The deal is that of `"cruel"`, `"la-belle-lucie"` or `"bakers-dozen"`.

    Raises:
        CruelError: A value is none of these.

    >>> print(Rules(gather="bottom-first", redeals=2))
    aisleriot, 2 redeals
    """

    gather: Gather = "top-first"
    redeal: RedealTiming = "any-time"
    redeals: int | None = None
    build: Build = "in-suit"
    lift: Lift = "one-card"
    layout: Layout = "cruel"

    def __post_init__(self) -> None:
        for field, choices in _CHOICES.items():
            value = getattr(self, field)
            if value not in choices:
                allowed = " or ".join(map(repr, choices))
                raise CruelError(f"{field} must be {allowed}, not {value!r}")
        limit = self.redeals
        if is_whole(limit, 0, MOST_REDEALS):
            object.__setattr__(self, "redeals", int(limit))
        elif limit is not None:
            raise CruelError(
                f"redeals must be from 0 to {MOST_REDEALS}, or None for no limit, not {limit!r}"
            )

    @property
    def pile_count(self) -> int:
        """How many piles there are."""
        return _PILES[self.layout][0]

    @property
    def pile_size(self) -> int:
        """How many cards a deal or a redeal gives each pile."""
        return _PILES[self.layout][1]

    @property
    def lowest_rank(self) -> int:
        """The lowest rank in the piles: 2 where the aces start on the foundations, or else 1."""
        return 2 if self.layout == "cruel" else 1

    @classmethod
    def parse(cls, text: Rules | str) -> Rules:
        """Read rules from text. This is the inverse of `str()`.

        Args:
            text: A game's name, and then whatever differs from that game.

        Returns:
            The rules.

        Raises:
            NotationError: The name or an option is unknown.

        >>> Rules.parse("aisleriot, when-stuck, 2 redeals").redeals
        2
        """
        if isinstance(text, Rules):
            return text
        name, *words = (isinstance(text, str) and _WORD.findall(text.lower())) or [""]
        named = _BY_LETTERS.get(re.sub(f"[- ]|{_APOSTROPHE}", "", name))
        if named is None:
            option = name if re.fullmatch(OPTION, name) else "when-stuck"
            *names, last = NAMED
            raise NotationError(
                f"{text!r} names no rules: start with {', '.join(names)} or {last}, "
                f"as in 'cruel, {option}'"
            )
        options: dict[str, Any] = {}
        for word in words:
            field, value = _read_option(word)
            if (earlier := options.setdefault(field, value)) != value:
                raise NotationError(f"the rules cannot be both {_written(earlier)} and {word}")
        return replace(named, **options)

    def __str__(self) -> str:
        def differences(name: str) -> list[bool]:
            return [getattr(self, field) != getattr(NAMED[name], field) for field in fields]

        fields = [*_CHOICES, "redeals"]
        name = min(NAMED, key=differences)
        changed = (
            field for field, differs in zip(fields, differences(name), strict=True) if differs
        )
        return ", ".join([name, *(_written(getattr(self, field)) for field in changed)])

    def __repr__(self) -> str:
        return f"Rules.parse('{self}')"


def _pointing_to_parse(init: Callable[..., None]) -> Callable[..., None]:
    @wraps(init)
    def checked(self: Rules, *text: object, **fields: object) -> None:
        if text:
            raise TypeError(f"Rules takes only keywords: for text, write Rules.parse({text[0]!r})")
        init(self, **fields)

    return checked


# The dataclass's own error would only count the arguments.
Rules.__init__ = _pointing_to_parse(Rules.__init__)  # type: ignore[method-assign]

NAMED = {
    "cruel": Rules(),
    "aisleriot": Rules(gather="bottom-first"),
    "perseverance": Rules(lift="runs", redeals=2),
    "la-belle-lucie": Rules(layout="la-belle-lucie", gather="shuffled", redeals=2),
    "bakers-dozen": Rules(layout="bakers-dozen", build="any-suit", redeals=0),
}

_APOSTROPHE = "['\u2019]"
_BY_LETTERS = {name.replace("-", ""): rules for name, rules in NAMED.items()}
# Spaces and hyphens are alike.
NAME = "|".join(NAMED).replace("s-", f"{_APOSTROPHE}?s-").replace("aisle", "aisle-?")
NAME = NAME.replace("-", "[- ]")
OPTION = "|".join([*_FIELD_OF, r"(?:\d{1,9}|no|unlimited)-redeals?"]).replace("-", "[- ]")
_WORD = re.compile(rf"(?:{NAME}|{OPTION})(?![^\s,])|[^\s,]+")


def _read_option(word: str) -> tuple[str, str | int | None]:
    if (joined := word.replace(" ", "-")) in _FIELD_OF:
        return _FIELD_OF[joined], joined
    if not re.fullmatch(OPTION, word):
        raise NotationError(
            f"{word!r} is no rule option: use {', '.join(_FIELD_OF)}, "
            "or a limit such as '2 redeals'"
        )
    limit = joined.partition("-")[0]
    return "redeals", None if limit == "unlimited" else 0 if limit == "no" else int(limit)


def _written(value: str | int | None) -> str:
    if isinstance(value, str):
        return value
    limit = "unlimited" if value is None else value or "no"
    return f"{limit} redeal{'' if value == 1 else 's'}"
