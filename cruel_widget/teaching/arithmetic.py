"""The count that puts a card in its new place, in numbers and in words."""

from typing import NamedTuple

from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted
from cruel_widget.teaching.traces import Trace


class Sum(NamedTuple):
    """One step of the count: what it finds, the working, and what the numbers mean."""

    name: str
    working: str
    meaning: str


def first_card(rules: Rules) -> str:
    """The end from which a pile is read."""
    return "exposed" if rules.gather == "top-first" else "deepest"


def pack_size(rules: Rules) -> str:
    """How many cards lie between two cuts, as a word."""
    return {3: "three", 4: "four"}[rules.pile_size]


def side(rules: Rules) -> str:
    """Where the cards lie that are gathered ahead of a card of their own pile."""
    return "on it" if rules.gather == "top-first" else "beneath it"


def formula(trace: Trace, rules: Rules) -> tuple[Sum, Sum, Sum]:
    """The place, the new pile as the screen numbers it, and the height in that pile."""
    before, place, size = trace.cards_before, trace.place, rules.pile_size
    ahead, rest = trace.cards_ahead, place % size
    return (
        Sum(
            "Place",
            f"{before} + {ahead} = {place}",
            f"{before} in earlier piles, {ahead} {side(rules)}",
        ),
        Sum(
            "New pile",
            f"{place} // {size} + 1 = {trace.new_pile + 1}",
            f"{counted(trace.new_pile, 'full pack')} before it",
        ),
        Sum(
            f"Cards {side(rules)} afterwards",
            f"{place} % {size} = {rest}",
            _fate(trace, rules),
        ),
    )


def sentence(trace: Trace, rules: Rules) -> str:
    """Why the card lands where it does."""
    place, pile, height = formula(trace, rules)
    rest = counted(trace.place % rules.pile_size, "card")
    return (
        f"{trace.card.label} has {counted(trace.cards_before, 'card')} in earlier piles and "
        f"{trace.cards_ahead} {side(rules)}, so its place is {place.working}, and it lands in "
        f"pile {trace.new_pile + 1} ({pile.working}) with {rest} {side(rules)} "
        f"({height.working}): {height.meaning}."
    )


def short_count(trace: Trace, rules: Rules) -> str:
    """Only as much of the count as decides whether the card is exposed."""
    place, _, height = formula(trace, rules)
    link = "but" if _ends_short_pack(trace, rules) else "so"
    return (
        f"{trace.card.label} has place {place.working} ({place.meaning}), "
        f"and {height.working}, {link} it is {height.meaning}"
    )


def _fate(trace: Trace, rules: Rules) -> str:
    if _ends_short_pack(trace, rules):
        return "exposed, as the last card of all"
    return "buried" if trace.new_depth else "exposed"


def _ends_short_pack(trace: Trace, rules: Rules) -> bool:
    fills_pack = (trace.place + 1) % rules.pile_size == 0
    return rules.gather == "bottom-first" and not trace.new_depth and not fills_pack
