"""What a move is for, read from the line that follows it."""

from itertools import takewhile
from typing import Literal, NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, as_if_redealt
from cruel_widget.explaining.terms import exposed_in, has_places, place_of, way_of

_NEAR = 3
"""A student can see this many moves ahead."""


class Purpose(NamedTuple):
    """The card that a move is for, and what the move does to it."""

    kind: Literal["uncovers", "shifts", "keeps", "exposes"]
    card: Card
    deed: str
    """What the move does, as a clause without its subject."""


def purpose_of(position: Position, line: list[Move], goal: Card | None = None) -> Purpose | None:
    """The purpose of the line's first move. A `goal` is a card that is wanted for its own sake."""
    if line[0] == REDEAL:
        return _of_a_redeal(position, line, goal)
    after, soon = position.play(line[0]), _before_a_redeal(line[1:])
    uncovered = None
    for card in exposed_in(after) - exposed_in(position):
        if card == goal or card in _used(soon):
            uncovered = Purpose("uncovers", card, f"uncovers {card.label}{_use(soon, card)}")
    if uncovered and not goal and any(move.card == uncovered.card for move in soon):
        return uncovered
    return _shift(position, line, goal) or uncovered or _wait(position, line, goal)


def cards_redealt_for(position: Position, line: list[Move], goal: Card | None) -> list[Card]:
    """The cards that the line's next redeal uncovers, and that are then used, in that order."""
    if REDEAL not in line:
        return []
    cut = line.index(REDEAL)
    before = position.play(line[:cut])
    uncovered = exposed_in(before.redeal()) - exposed_in(before)
    used = [*_used(_before_a_redeal(line[cut + 1 :])), goal]
    return [card for card in dict.fromkeys(used) if card and card in uncovered]


def _of_a_redeal(position: Position, line: list[Move], goal: Card | None) -> Purpose | None:
    for card in cards_redealt_for(position, line, goal):
        place = f" (place {place_of(position, card)})" if has_places(position) else ""
        use = _use(_before_a_redeal(line[1:]), card)
        return Purpose("exposes", card, f"exposes {card.label}{place}{use}")
    return None


def _shift(position: Position, line: list[Move], goal: Card | None) -> Purpose | None:
    soon = _before_a_redeal(line)
    if not has_places(position) or len(soon) == len(line):
        return None
    exposed_anyway = exposed_in(as_if_redealt(position))
    stages = position, position.play(line[0]), position.play(soon)
    for card in cards_redealt_for(position, line, goal):
        now, shifted, last = (place_of(each, card) for each in stages)
        is_towards = now < shifted <= last or last <= shifted < now
        if is_towards and card not in exposed_anyway and (shifted == last or len(soon) <= _NEAR):
            further = "" if shifted == last else f", on its way to place {last}"
            deed = f"shifts {card.label} from place {now} to {shifted}{further}"
            return Purpose("shifts", card, f"{deed}, where a redeal exposes it")
    return None


def _wait(position: Position, line: list[Move], goal: Card | None) -> Purpose | None:
    """A last move before a redeal, which leaves the redeal's card where it is."""
    is_last = line[1:2] == [REDEAL] and has_places(position)
    for card in cards_redealt_for(position, line, goal) if is_last else ():
        if (place := place_of(position, card)) == place_of(position.play(line[0]), card):
            deed = f"keeps {card.label} at place {place}, where a redeal exposes it"
            return Purpose("keeps", card, deed)
    return None


def _before_a_redeal(line: list[Move]) -> list[Move]:
    return list(takewhile(lambda move: move != REDEAL, line))


def _used(moves: list[Move]) -> list[Card | None]:
    """The cards that move, and then those that are built on."""
    return [*(move.card for move in moves), *(move.onto for move in moves)]


def _use(moves: list[Move], card: Card) -> str:
    """How the card is first used. Unless that is the very next move, it comes later."""
    for index, move in enumerate(moves):
        if move.card and card in (move.card, move.onto):
            use = way_of(move) if move.card == card else f"take {move.card.label}"
            return f", which can {'later ' if index else ''}{use}"
    return ""
