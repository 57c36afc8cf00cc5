"""Tasks from a seed. Students store their seeds, so what a seed gives must never change."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from heapq import heappop, heappush
from random import Random

from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.seeds import pick, seeded
from cruel_widget.solver.move_generator import move_generator
from cruel_widget.solver.packed import card_at, code_of, exposed, pack, top_first_piles
from cruel_widget.tasks.questions import (
    MID_GAME,
    Level,
    Question,
    check_level,
    mid_game,
    random_question,
)

MOVES_AT: dict[Level, int] = {"easy": 2, "hard": 3, "hardest": 4}
_FEWEST_CHOICES = 3
_LONGEST_GAME = 60
_SHORT_SEARCH = 150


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


def harmless_position_and_card(level: Level, rng: Random) -> tuple[Position, Card]:
    """As `position_and_card`, but the game can still be won after every solution."""
    while True:
        for position in _late_positions(rng):
            if cards := _targets(position, MOVES_AT[level]):
                card = pick(rng, cards)
                *_, ends = _states_after(position, MOVES_AT[level])
                if all(is_easily_won(end) for end in ends if code_of(card) not in end):
                    return position, card
                break


def _late_positions(rng: Random) -> Iterator[Position]:
    """Those of one random game that have 30 to 40 cards and a choice of moves."""
    successors = move_generator(Rules()).successors
    state, most_cards = pack(Position.deal(pick(rng, range(1, 32_000)))), pick(rng, MID_GAME)
    for _ in range(_LONGEST_GAME):
        after = sorted(successors(state))
        state = pick(rng, [each for each in after if len(each) < len(state)] or after)
        if len(state) < MID_GAME.start:
            return
        if len(state) <= most_cards and len({*successors(state)} - {state}) >= _FEWEST_CHOICES:
            yield Position(top_first_piles(state))


def harmless_question(level: Level, rng: Random) -> Question:
    """A question whose right move, if it asks for one, leaves a game that can be won."""
    while True:
        question = random_question(level, rng, Rules())
        if not question.target:
            return question
        if is_easily_won(pack(question.position.play(question.solution).redeal())):
            return question


@lru_cache(maxsize=64)
def is_easily_won(start: bytes) -> bool:
    """Whether a short search, fewest cards first, wins under Cruel's rules.

    `solve` cannot serve here, since any improvement to it would change what a seed gives.
    """
    successors = move_generator(Rules()).successors
    seen, heap = {start}, [(len(start), start)]
    for _ in range(_SHORT_SEARCH):
        if not (heap and heap[0][1]):
            break
        for after in set(successors(heappop(heap)[1])) - seen:
            seen.add(after)
            heappush(heap, (len(after), after))
    return b"" in seen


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
    return (set(exposed(b"".join(states))) for states in _states_after(position, most_moves))


def _states_after(position: Position, most_moves: int) -> Iterator[set[bytes]]:
    successors = move_generator(position.rules, every_move=True).successors
    states = {pack(position)}
    yield states
    for _ in range(most_moves):
        states = {after for state in states for after in successors(state)}
        yield states
