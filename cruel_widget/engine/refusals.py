"""Why a move is illegal, in a learner's words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cruel_widget.engine.cards import KING, Card, Pile, card_of, runs
from cruel_widget.engine.moves import Move, card_move
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted

if TYPE_CHECKING:
    from cruel_widget.engine.position import Position


def refusal(position: Position, move: Move) -> str | None:
    """The rule that the move breaks, or None if it breaks none."""
    card, onto = move.card, move.onto
    if card is None:
        return _redeal_refusal(position)
    if position.pile_of(card) is None:
        return f"{card.label} is on its foundation, and no card leaves a foundation"
    if onto:
        return lift_refusal(position, card) or _build_refusal(position, card, onto)
    return burial(position, card) or _foundation_refusal(position, card)


def liftable(pile: Pile, rules: Rules) -> Pile:
    """The cards of a pile that may be built elsewhere, each with all that lie on it."""
    return runs(pile)[-1] if rules.lift == "runs" else pile[-1:]


def lift_refusal(position: Position, card: Card) -> str | None:
    """Why the cards on this one keep it in its pile, or None if they do not."""
    index = position.pile_of(card)
    if index is None or card in liftable(position.piles[index], position.rules):
        return None
    unless = ", and only a run in suit moves as one" if position.rules.lift == "runs" else ""
    return f"{burial(position, card)}{unless}"


def burial(position: Position, card: Card) -> str | None:
    """Words on the cards that lie on this one. None if it is not buried."""
    index = position.pile_of(card)
    depth = 0 if index is None else position.piles[index][::-1].index(card)
    if index is None or depth == 0:
        return None
    return f"{card.label} is under {counted(depth, 'card')} in pile {index + 1}"


def _redeal_refusal(position: Position) -> str | None:
    if position.redeals_left == 0:
        limit = position.rules.redeals
        if limit:
            return f"No redeal is left: these rules allow {counted(limit, 'redeal')}"
        return "These rules allow no redeal"
    if position.rules.redeal == "when-stuck":
        for move in position.legal_moves():
            if move.card:
                return (
                    "These rules allow a redeal only when no card can move, "
                    f"and you can still play {move.label}"
                )
    return None


def _foundation_refusal(position: Position, card: Card) -> str | None:
    due = card_of(position.foundations[card.suit] + 1, card.suit)
    if card == due:
        return None
    return (
        f"{card.label} cannot go to its foundation yet: "
        f"foundations build up in suit, and {due.label} is next"
    )


def _build_refusal(position: Position, card: Card, onto: Card) -> str | None:
    if card == onto:
        return f"{card.label} cannot go on itself"
    reason: str | None
    in_suit = position.rules.build == "in-suit"
    if position.pile_of(onto) is None:
        reason = f"{onto.label} is on its foundation (write {card_move(card, None)} to play there)"
    elif in_suit and card.suit != onto.suit:
        reason = "piles build down in the same suit"
    elif card.rank == KING:
        reason = "piles build down, and no card ranks above a king"
    elif card.rank + 1 != onto.rank:
        higher = card_of(card.rank + 1, card.suit).label
        needed = higher if in_suit else f"any {higher[:-1]}"
        reason = f"piles build down one rank at a time, so it needs {needed}"
    else:
        reason = burial(position, onto)
    return reason and f"{card.label} cannot go on {onto.label}: {reason}"
