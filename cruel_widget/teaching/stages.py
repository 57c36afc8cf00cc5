"""A redeal in slow motion: a stage for each pile picked up, the cut, and each pack laid down."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cruel_widget.engine.cards import Pile
from cruel_widget.engine.words import counted, listed, sentence
from cruel_widget.teaching.arithmetic import first_card
from cruel_widget.teaching.explanation import Explanation
from cruel_widget.teaching.sentences import NO_CARDS, no_effect, places, prospect, supposing
from cruel_widget.teaching.traces import cards_before

Phase = Literal["start", "gather", "cut", "lay", "end"]


class Stage(NamedTuple):
    """The cards that lie in piles, and the places of those that lie in the line."""

    phase: Phase
    caption: str
    piles: tuple[Pile, ...]
    in_line: range


def stages(redeal: Explanation) -> list[Stage]:
    """Every stage, from the position before to the one after."""
    before, total = redeal.before, len(redeal.packet)
    if not total:
        return [Stage("start", NO_CARDS, before.piles, range(0))]
    start = "A redeal never shuffles. It picks up the piles one by one, from left to right."
    end = "last" if before.rules.gather == "bottom-first" else "first"
    nth = {3: "third", 4: "fourth"}[before.rules.pile_size]
    cut = f"Cut after every {nth} card. The {end} card of each pack will be exposed."
    result = no_effect(redeal) or f"The redeal has uncovered {listed(redeal.newly_exposed)}."
    if supposing(redeal) and redeal.after != before:
        result = sentence(prospect(redeal))
    return [
        Stage("start", supposing(redeal) + start, before.piles, range(0)),
        *_gathering(redeal),
        Stage("cut", cut, ((),) * len(before.piles), range(total)),
        *_laying(redeal),
        Stage("end", result, redeal.after.piles, range(total, total)),
    ]


def _gathering(redeal: Explanation) -> Iterator[Stage]:
    piles, first = redeal.before.piles, first_card(redeal.before.rules)
    for index, (pile, before) in enumerate(zip(piles, cards_before(piles), strict=True)):
        if pile:
            after = f"After {counted(before, 'card')}, it" if before else "It"
            caption = (
                f"Pick up pile {index + 1}, {first} card first. "
                f"{after} takes {places(before, len(pile))}."
            )
            left = ((),) * (index + 1) + piles[index + 1 :]
            yield Stage("gather", caption, left, range(before + len(pile)))


def _laying(redeal: Explanation) -> Iterator[Stage]:
    piles = redeal.after.piles
    for index, (pile, before) in enumerate(zip(piles, cards_before(piles), strict=True)):
        if pile:
            caption = (
                f"Lay down {places(before, len(pile))} as pile {index + 1}, "
                f"with {pile[-1].label} from place {redeal.trace(pile[-1]).place} exposed."
            )
            laid = piles[: index + 1] + ((),) * (len(piles) - index - 1)
            yield Stage("lay", caption, laid, range(before + len(pile), len(redeal.packet)))
