"""The points on which programs and books differ, as data."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, get_args

from cruel_widget.engine.errors import CruelError, NotationError

Gather = Literal["top-first", "bottom-first"]
RedealTiming = Literal["any-time", "when-stuck"]

_CHOICES: dict[str, tuple[str, ...]] = {
    "gather": get_args(Gather),
    "redeal": get_args(RedealTiming),
}
_FIELD_OF = {choice: field for field, choices in _CHOICES.items() for choice in choices}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The order in which a redeal picks up each pile, and when a redeal is allowed."""

    gather: Gather = "top-first"
    redeal: RedealTiming = "any-time"

    pile_count: ClassVar[int] = 12
    pile_size: ClassVar[int] = 4

    def __post_init__(self) -> None:
        for field, choices in _CHOICES.items():
            value = getattr(self, field)
            if value not in choices:
                allowed = " or ".join(map(repr, choices))
                raise CruelError(f"{field} must be {allowed}, not {value!r}")

    @classmethod
    def parse(cls, text: Rules | str) -> Rules:
        """Read a name, then what differs from it: `"aisleriot, when-stuck"`."""
        if isinstance(text, Rules):
            return text
        words = text.lower().replace(",", " ").split() if isinstance(text, str) else []
        if not words or words[0] not in _NAMED:
            option = words[0] if words and words[0] in _FIELD_OF else "when-stuck"
            raise NotationError(
                f"{text!r} names no rules: start with {' or '.join(_NAMED)}, "
                f"as in 'cruel, {option}'"
            )
        options: dict[str, Any] = {}
        for word in words[1:]:
            if word not in _FIELD_OF:
                raise NotationError(f"{word!r} is no rule option: use {', '.join(_FIELD_OF)}")
            earlier = options.setdefault(_FIELD_OF[word], word)
            if earlier != word:
                raise NotationError(f"the rules cannot be both {earlier} and {word}")
        return replace(_NAMED[words[0]], **options)

    def __str__(self) -> str:
        name = next(name for name, rules in _NAMED.items() if rules.gather == self.gather)
        return name if self.redeal == _NAMED[name].redeal else f"{name}, {self.redeal}"


_NAMED = {"cruel": Rules(), "aisleriot": Rules(gather="bottom-first")}
