"""Why a move loses: a card that a better line moves, and that can never be exposed after it."""

from itertools import takewhile
from typing import NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, as_if_redealt, steps
from cruel_widget.engine.words import counted, named, sentence
from cruel_widget.explaining.terms import exposed_in, has_places, place_of, way_of
from cruel_widget.solver.budget import Sliced
from cruel_widget.solver.never_exposed import never_exposed
from cruel_widget.solver.way_to_a_card import way_to_a_card

_MOST_MOVES_TOLD = 5


class Loss(NamedTuple):
    """The card, and the better line that ends by moving it."""

    card: Card
    line: list[Move]
    chance: str
    """A sentence on what that line does for the card."""
    deed: str
    """What the losing move does, as a clause without its subject."""


def loss_of(position: Position, move: Move, win: list[Move], budget: int) -> Sliced[Loss | None]:
    """`win` wins from the position, and the move loses. None if no card can be named."""
    buried = yield from never_exposed(position.play(move), budget)
    if not buried:
        return None
    line = yield from way_to_a_card(position, buried, win, budget)
    card = Card(line[-1][:2])
    positions = [position, *(after for _, after in steps(position, line[:-1]))]
    # After so many of the line's moves the card is exposed, and stays so.
    count = max((n for n, p in enumerate(positions, 1) if card not in exposed_in(p)), default=0)
    # Where runs move, a card can move without being exposed.
    count = 0 if count == len(line) else count
    harm = _harm(position, move, card, line[:count] or line)
    deed = f"{harm}, and {card.label} can never be exposed again"
    deed = deed if harm else f"leaves no way to expose {card.label}"
    return Loss(card, line, sentence(_chance(positions, line, card, count)), deed)


def _chance(positions: list[Position], line: list[Move], card: Card, count: int) -> str:
    name, way, between = card.label, way_of(line[-1]), line[count:-1]
    if len(line) > _MOST_MOVES_TOLD:
        return f"after {named(line[0])}, {name} can {way} {counted(len(line) - 1, 'move')} later"
    if not count:
        return f"{_after(between)}{name} can {way}" if between else f"{name} can {way} now"
    lead, exposing = _after(line[: count - 1]), line[count - 1]
    then = f"can {'later ' if between else ''}{way}"
    if exposing != REDEAL:
        return f"{lead}{exposing.label} uncovers {name}, which {then}"
    place = f"{name} has place {place_of(positions[count - 1], card)}"
    return f"{lead}{place}, so a redeal {'' if lead else 'now '}exposes it, and it {then}"


def _after(moves: list[Move]) -> str:
    if not moves:
        return ""
    *others, last = map(named, moves)
    return f"after {', '.join(others)} and {last}, " if others else f"after {last}, "


def _harm(position: Position, move: Move, card: Card, way: list[Move]) -> str:
    """What the move does to the card, or to the `way` that exposes it. Empty if nothing plain."""
    after, name = position.play(move), card.label
    pile = next(pile for pile in after.piles if card in pile)
    hidden = exposed_in(position) - exposed_in(after) - {move.card}
    before, now = place_of(position, card), place_of(after, card)
    is_first = pile == next(filter(None, after.piles)) and now < position.rules.pile_size
    if is_first and has_places(after):
        verb = "buries" if card in hidden else "leaves"
        first = "the first pile" if after.piles[0] else "the first pile that holds cards"
        return f"{verb} {name} under {pile[pile.index(card) + 1].label} in {first}"
    # Where a redeal must wait, it might expose the card if only it could be made.
    is_bad_place = has_places(position) and card not in exposed_in(as_if_redealt(after))
    if move == REDEAL and card in hidden:
        return f"buries {name} at place {now}" if is_bad_place else f"buries {name}"
    if card in hidden or (move.card in pile and REDEAL not in way):
        return f"covers {name}"
    if is_bad_place and REDEAL in way and before != now:
        return f"shifts {name} from place {before} to {now}"
    soon = takewhile(lambda each: each != REDEAL, way)
    if needed := [c for step in soon for c in (step.card, step.onto) if c and c in hidden]:
        return f"{'buries' if move == REDEAL else 'covers'} {needed[0].label}"
    if is_bad_place and way[-1] == REDEAL:
        return f"leaves {name} at place {now}"
    return f"covers {name}" if move.card in pile else ""
