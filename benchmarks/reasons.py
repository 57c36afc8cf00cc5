"""How many fatal moves get a cause, and what that costs: python -m benchmarks.reasons"""

import sys
from collections import Counter
from functools import partial
from statistics import median

from benchmarks.solver import FRESH, timed
from cruel_widget import Game, MoveExplanation, autoplay, review
from cruel_widget.course.players import greedy_player, random_player, reserve_player
from cruel_widget.solver.budget import finish
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.mistake import Reviewed, find_mistake
from scripts.time_limit import time_limit

DEALS = FRESH[:250]
LEAST_SHARE, LEAST_CHANGES, LARGEST_RATIO = 0.9, 0.95, 1.5
PLAYERS = {
    "cruel": [greedy_player, random_player, reserve_player],
    "aisleriot": [greedy_player, random_player],
}


def without_a_reason(game: Game) -> Reviewed:
    return finish(find_mistake(game.start, game.moves, SolverCache()))


def names_a_change(why: MoveExplanation) -> bool:
    """Whether the reason names a dead end, what the move did, or a card under the moved one."""
    if why.cause == "dead end":
        return True
    covering = why.move.card and f"trapped under {why.move.card.label}" in why.effect
    return bool(covering or ". Then " in why.effect)


@time_limit("The benchmark", minutes=20)
def main() -> None:
    is_missed = False
    for rules, players in PLAYERS.items():
        whys, with_it, without = [], [], []
        for player in players:
            own = []
            for game in (autoplay(player, deal, rules) for deal in DEALS):
                found, seconds = timed(partial(review, game))
                if found.why:
                    own.append(found.why)
                    with_it.append(seconds)
                    without.append(timed(partial(without_a_reason, game))[1])
            whys += own
            print(
                f"{rules}, {player.__name__}: {dict(Counter(why.cause for why in own))}, "
                f"and advice for {sum(bool(why.advice) for why in own)} of {len(own)}"
            )
        causes, cards = sum(bool(why.cause) for why in whys), sum(bool(why.card) for why in whys)
        ratio = median(with_it) / median(without)
        print(
            f"{rules}: of {len(whys)} fatal moves, {causes} get a cause ({causes / len(whys):.1%}) "
            f"and {cards} a card ({cards / len(whys):.1%}). A review takes a median of "
            f"{1000 * median(with_it):.0f} ms, {ratio:.2f} times one without its reason."
        )
        traps = [why for why in whys if why.cause == "trap"]
        changes, in_traps = (sum(map(names_a_change, each)) for each in (whys, traps))
        print(f"{changes} name what the move changed, as do {in_traps} of {len(traps)} traps.")
        is_missed |= changes < LEAST_CHANGES * len(whys)
        explained = causes if rules == "cruel" else cards
        is_missed |= explained < LEAST_SHARE * len(whys) or ratio > LARGEST_RATIO
    if is_missed:
        sys.exit(
            f"Missed: a reason for {LEAST_SHARE:.0%}, a change for {LEAST_CHANGES:.0%}, "
            f"in {LARGEST_RATIO} times the time"
        )


if __name__ == "__main__":
    main()
