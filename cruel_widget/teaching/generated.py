"""Puzzles from a seed. Students store their seeds, so what a seed gives must never change."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.seeds import pick, seeded
from cruel_widget.solver.packed import card_at, exposed, pack
from cruel_widget.solver.relatives import move_generator
from cruel_widget.teaching.questions import Level, check_level, mid_game

MOVES_AT: dict[Level, int] = {"easy": 2, "hard": 3, "hardest": 4}
_FEWEST_CHOICES = 3


def position_and_card(level: Level, seed: int | str, rules: Rules) -> tuple[Position, Card]:
    """A position that was reached by play, and a card that takes the level's moves to expose."""
    check_level(level)
    if (rules.redeal, rules.redeals) != ("any-time", None) or rules.gather == "shuffled":
        raise CruelError(
            f"no puzzle can be generated for {rules}: "
            "it needs an ordered redeal, at any time and without a limit"
        )
    if isinstance(seed, str):
        # A student and a teacher may type one name in two ways.
        seed = " ".join(unicodedata.normalize("NFKC", seed).casefold().split())
    rng = seeded(seed, "puzzle", level)
    while True:
        position = mid_game(rng, rules)
        has_choices = len(position.legal_moves()) >= _FEWEST_CHOICES
        if has_choices and (cards := _targets(position, MOVES_AT[level])):
            return position, pick(rng, cards)


def _targets(position: Position, within: int) -> list[Card]:
    """The cards that take all of the moves and a redeal to expose, after just one first move."""
    first_moves: Counter[int] = Counter()
    too_easy = set(exposed(pack(position)))
    for move in position.legal_moves():
        *sooner, last = _exposed_after(position.play(move), within - 1)
        too_easy.update(*sooner)
        first_moves.update(last)
    without_redeals = position_of(position, replace(position.rules, redeals=0))
    too_easy.update(*_exposed_after(without_redeals, within))
    return sorted(
        card_at(c) for c, count in first_moves.items() if count == 1 and c not in too_easy
    )


def _exposed_after(position: Position, most_moves: int) -> Iterator[set[int]]:
    """The cards that some line exposes with no move, with one move, and so on."""
    successors = move_generator(position.rules, every_move=True).successors
    states = {pack(position)}
    yield set(exposed(*states))
    for _ in range(most_moves):
        states = {after for state in states for after in successors(state)}
        yield set(exposed(b"".join(states)))
