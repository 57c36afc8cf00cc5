"""Sentences on a redeal's effect."""

from cruel_widget.engine.moves import REDEAL
from cruel_widget.engine.refusals import refusal
from cruel_widget.engine.words import counted, listed
from cruel_widget.teaching.arithmetic import pack_size
from cruel_widget.teaching.explanation import Explanation

NO_CARDS = "Every card is on its foundation, so there is nothing to redeal."


def places(first: int, count: int) -> str:
    """`"places 8 to 11"`, or `"place 8"`."""
    return f"place {first}" if count == 1 else f"places {first} to {first + count - 1}"


def no_effect(redeal: Explanation) -> str | None:
    """Why the redeal does nothing, or None if it does something."""
    if redeal.after != redeal.before:
        return None
    packs = f"{pack_size(redeal.before.rules)}s"
    idle = f"The piles already lie in {packs}, so a redeal changes nothing."
    return idle if redeal.packet else NO_CARDS


def prospect(redeal: Explanation) -> str:
    """A clause on the cards that the redeal would uncover. It says if the rules forbid it."""
    if_allowed = ", if it were allowed," if refusal(redeal.before, REDEAL) else ""
    return f"a redeal{if_allowed} would uncover {listed(redeal.newly_exposed)}"


def moves_after(redeal: Explanation) -> str:
    """A sentence on the cards that could move after the redeal, which is what rule 5 counts."""
    if not redeal.packet:
        return "The game is then won."
    ways: dict[str, list[str]] = {}
    for move in redeal.after.legal_moves():
        if move.card:
            way = f"onto {move.onto.label}" if move.onto else "home"
            ways.setdefault(move.card.label, []).append(way)
    said = ", ".join(f"{card} {' or '.join(each)}" for card, each in ways.items())
    return (
        f"Then {counted(len(ways), 'card')} could move: {said}."
        if ways
        else "Then no card could move."
    )


def supposing(redeal: Explanation) -> str:
    """Words to put before an account of a redeal that the rules forbid just now."""
    if not refusal(redeal.before, REDEAL):
        return ""
    why = "No redeal is left" if redeal.before.redeals_left == 0 else "No redeal is allowed yet"
    return f"{why}, but suppose one were. "


def findings(redeal: Explanation) -> list[str]:
    """The cards that the redeal uncovers and buries, and the runs that it splits."""
    if reason := no_effect(redeal):
        return [reason]
    runs = [" ".join(card.label for card in run) for run in redeal.split_runs]
    return [
        f"{supposing(redeal)}The redeal uncovers {listed(redeal.newly_exposed)}.",
        f"It buries {listed(redeal.newly_buried)}.",
        *(f"It splits the run {run}." for run in runs),
    ]
