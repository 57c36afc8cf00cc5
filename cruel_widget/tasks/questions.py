"""Quiz questions. A seed gives the same ones on every machine."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Literal, get_args

from cruel_widget.engine.cards import Card
from cruel_widget.engine.endgames import endgame_piles
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, PositionLike, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.seeds import pick, seeded
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.teaching.explanation import check_explicable, explain_redeal

Level = Literal["easy", "hard", "hardest"]

MAX_QUESTIONS = 10_000
_DOZEN = 12
MID_GAME = range(30, 41)


@dataclass(frozen=True)
class Question:
    """One of a quiz's questions.

    Attributes:
        position: The position that it asks about.
        target: The card that a move must make the redeal expose. If it is None, the question is
            which cards the redeal exposes.

    >>> Question(Position("KH QH JH / KS QS")).solution
    [Card('JH'), Card('KS')]
    """

    position: Position
    target: Card | None = None

    @property
    def prompt(self) -> str:
        """The question in words."""
        if self.target:
            return f"Which move makes the redeal after it expose {self.target.label}?"
        return "Which cards will be exposed after a redeal?"

    @property
    def choices(self) -> list[Move]:
        """The moves to choose from. Empty if cards are to be marked."""
        return _card_moves(self.position) if self.target else []

    @property
    def solution(self) -> Sequence[Card | Move]:
        """The cards to mark, or the one right move."""
        if self.target:
            return _moves_that_expose(self.position).get(self.target, [])
        return explain_redeal(self.position).exposed


def check_level(level: object) -> None:
    """Refuse a level that does not exist."""
    if level not in get_args(Level):
        raise CruelError(f"level must be 'easy', 'hard' or 'hardest', not {level!r}")


def set_questions(
    level: Level,
    seed: int | str,
    count: int,
    rules: Rules | str | None,
    positions: Iterable[PositionLike] | None,
) -> tuple[Question, ...]:
    """A question about each of `positions` or, given None, `count` questions from the seed."""
    check_level(level)
    if positions is not None:
        return _own_questions(level, positions, rules)
    if not is_whole(count, 1, MAX_QUESTIONS):
        raise CruelError(f"count must be a whole number from 1 to {MAX_QUESTIONS:,}, not {count!r}")
    rules = Rules.parse("cruel" if rules is None else rules)
    check_explicable(rules)
    return tuple(random_question(level, seeded(seed, level, n), rules) for n in range(count))


def random_question(level: Level, rng: Random, rules: Rules) -> Question:
    """The generator's next question. Stored seeds need this to stay as it is."""
    # The questions ask what a redeal would do, so when one is allowed plays no part.
    rules = replace(rules, redeal="any-time", redeals=None)
    while True:
        position = (_a_dozen if level == "easy" else mid_game)(rng, rules)
        if level != "hardest":
            # Marking the cards that are exposed already must not be enough.
            if len(explain_redeal(position).newly_exposed) >= (2 if level == "easy" else 4):
                return Question(position)
        elif len(_card_moves(position)) >= 3 and (targets := _targets(position)):
            return Question(position, pick(rng, targets))


def _own_questions(
    level: Level, sources: Iterable[PositionLike], rules: Rules | str | None
) -> tuple[Question, ...]:
    if isinstance(sources, str) or not isinstance(sources, Iterable):
        sources = [sources]
    sources, questions = list(islice(sources, MAX_QUESTIONS + 1)), []
    if len(sources) > MAX_QUESTIONS:
        raise CruelError(f"a quiz takes at most {MAX_QUESTIONS:,} positions")
    for number, source in enumerate(sources, 1):
        try:
            questions.append(_own_question(level, position_of(source, rules)))
        except CruelError as error:
            raise type(error)(f"position {number}: {error}") from None
    if not questions:
        raise CruelError("positions is empty: give at least one")
    return tuple(questions)


def _own_question(level: Level, position: Position) -> Question:
    check_explicable(position.rules)
    if not position.cards_left:
        raise CruelError("there is no card to ask about")
    if level != "hardest":
        return Question(position)
    if targets := _targets(position):
        return Question(position, targets[0])
    raise CruelError("there is no buried card that exactly one move makes the redeal expose")


def _targets(position: Position) -> list[Card]:
    """Buried cards that one move alone frees, and only with the redeal's help."""
    freed_anyway = explain_redeal(position).exposed
    return [
        card
        for card, moves in _moves_that_expose(position).items()
        if len(moves) == 1
        and card not in freed_anyway
        and all(pile[-1:] != (card,) for pile in position.piles + position.play(moves).piles)
    ]


def _moves_that_expose(position: Position) -> dict[Card, list[Move]]:
    moves: dict[Card, list[Move]] = {}
    for move in _card_moves(position):
        for card in explain_redeal(position.play(move)).exposed:
            moves.setdefault(card, []).append(move)
    return moves


def _a_dozen(rng: Random, rules: Rules) -> Position:
    return Position(endgame_piles(_DOZEN, rng, rules), rules)


def mid_game(rng: Random, rules: Rules) -> Position:
    """A position of 30 to 40 cards, reached by play. Stored seeds need it to stay as it is."""
    most_cards = pick(rng, MID_GAME)
    while True:
        position = Position.deal(pick(rng, range(1, 32_000)), rules)
        for _ in range(12):
            position = position.redeal()
            for _ in range(pick(rng, range(3, 8))):
                if moves := _card_moves(position):
                    homeward = [move for move in moves if not move.onto]
                    position = position.play(pick(rng, homeward or moves))
            if MID_GAME.start <= position.cards_left <= most_cards:
                return position


def _card_moves(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if move.card]
