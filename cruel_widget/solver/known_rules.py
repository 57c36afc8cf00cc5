"""The rules that the solver's moves and proofs are written for.

The values are listed here, and not taken from `Rules`, so that a new rule is refused until someone
has checked the moves and the proofs against it.
"""

from collections.abc import Container
from dataclasses import fields

from cruel_widget.engine.rules import MOST_REDEALS, Rules

_CRUELS: dict[str, Container[object]] = {
    "gather": ("top-first", "bottom-first"),
    "redeal": ("any-time", "when-stuck"),
    "redeals": (None,),
    "build": ("in-suit",),
    "lift": ("one-card",),
    "layout": ("cruel", "la-belle-lucie", "bakers-dozen"),
}
_RELATIVES: dict[str, Container[object]] = {
    "gather": ("shuffled",),
    "redeals": range(MOST_REDEALS + 1),
    "build": ("any-suit",),
    "lift": ("runs",),
}


def has_cruels_moves(rules: Rules) -> bool:
    """Whether the moves are Cruel's own, so that the first-piles argument holds."""
    return not _beyond_cruel(rules)


def unknown_rules(rules: Rules) -> list[str]:
    """Each field that the solver is not written for, as `name=value`."""
    beyond = _beyond_cruel(rules).items()
    return [f"{name}={value!r}" for name, value in beyond if value not in _RELATIVES.get(name, ())]


def _beyond_cruel(rules: Rules) -> dict[str, object]:
    values = {field.name: getattr(rules, field.name) for field in fields(rules)}
    return {name: value for name, value in values.items() if value not in _CRUELS.get(name, ())}
