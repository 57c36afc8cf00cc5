"""The shortest win. Each card goes home once, so lines differ only in their builds and redeals.

Those are called extra moves here. The search takes every state that needs no extra move, then
every state that needs one, and so on. It starts from a known line, so it has only shorter ones to
rule out, and it leaves out three kinds of state:

1. The first pile is locked, so there is no win at all.
2. No extra move is left, and foundation moves alone do not win.
3. One extra move is left, and no single build or redeal wins. Before a redeal it tries every choice
   of foundation moves. Before a build it makes them all, which is harmless once no redeal follows.
   This test is used only with Cruel's own moves.

The last two are tested without being stored, and cost no budget, so a proof can take longer than
another search with that budget.
"""

from heapq import nsmallest
from typing import NamedTuple

from cruel_widget.solver.breadth_first import line_to
from cruel_widget.solver.budget import Budget, Sliced
from cruel_widget.solver.first_piles import FirstPiles
from cruel_widget.solver.packed import MoveGenerator, due, exposed, lay, lift, unflagged
from cruel_widget.solver.shortening import promise

BEAM_WIDTH = 1_000


class Bounds(NamedTuple):
    """A search's bounds on the extra moves of a win."""

    fewest: int
    """No win has fewer."""
    line: list[bytes] | None = None
    """The states of a win that has fewer than the known one."""


def fewer_extras(
    start: bytes, known: int, generator: MoveGenerator, budget: Budget, width: int | None = None
) -> Sliced[Bounds]:
    """Look for a win with fewer than `known` extra moves. `generator` must make every move.

    Given a `width`, only so many states of each layer are followed. That finds good lines fast,
    but proves nothing beyond the first layer that it cuts.
    """
    is_locked = FirstPiles(start, 1, generator, budget).is_locked
    parents, layer = {start: start}, [start]
    fewest, is_whole = 0, True
    for extras in range(known):
        # The layer grows as it is read, until it has all that foundation moves lead to.
        for state in layer:
            for card in due(state, exposed(state)):
                if (after := lift(state, card)) not in parents:
                    parents[after] = state
                    budget.spent += 1
                    if len(after) < 2 and not unflagged(after):
                        return Bounds(fewest, [*line_to(state, parents), b""])
                    layer.append(after)
            if budget.left <= 0:
                return Bounds(fewest)
            yield
        fewest += is_whole
        if width and len(layer) > width:
            layer, is_whole = nsmallest(width, layer, key=promise), False
        layer, states, spare = [], layer, known - extras - 2
        for state in states if spare >= 0 else ():
            if is_locked(state):
                continue
            fresh = [after for after in generator.successors(state) if after not in parents]
            for after in fresh if spare > 1 else _worth_keeping(state, fresh, spare, generator):
                parents[after] = state
                budget.spent += 1
                layer.append(after)
            if budget.left <= 0:
                return Bounds(fewest)
            yield
    return Bounds(fewest)


def _worth_keeping(
    state: bytes, successors: list[bytes], spare: int, generator: MoveGenerator
) -> list[bytes]:
    """Those from which a win may need at most `spare` extra moves, which is 0 or 1."""
    if not spare:
        return [after for after in successors if not unflagged(_all_sent_home(after))]
    if not generator.has_first_piles_argument:
        return successors
    # A card that could go home before a build is tried that way, from another state of the layer.
    redealt, tried = generator.redeal(state), due(state, exposed(state))
    return [
        after
        for after in successors
        if _wins_with_one_more(after, b"" if after == redealt else tried, generator)
    ]


def _wins_with_one_more(state: bytes, staying: bytes, generator: MoveGenerator) -> bool:
    """Whether one build or redeal is enough, if the cards `staying` do not go home before it."""
    # Before a redeal, any of the cards that can go home may have to wait.
    states = [state]
    for each in states:
        if not each or not _all_sent_home(generator.redeal(each)):
            return True
        tops = exposed(each)
        homeward = due(each, tops)
        for card in homeward.translate(None, staying):
            if (after := lift(each, card)) not in states:
                states.append(after)
    # Before a build none need wait, as no redeal follows. The last state has sent them all.
    builds = (lay(lift(each, card), card) for card in tops if card + 1 in tops)
    return not (homeward or all(map(_all_sent_home, builds)))


def _all_sent_home(state: bytes) -> bytes:
    """The state after foundation moves alone have gone as far as they can."""
    while cards := due(state, exposed(state)):
        for card in cards:
            state = lift(state, card)
    return state
