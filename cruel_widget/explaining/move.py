"""`explain_move`: why one move keeps the win, or throws it away."""

from dataclasses import dataclass, field

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position, PositionLike, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import named, sentence
from cruel_widget.explaining.loss import loss_of
from cruel_widget.explaining.purpose import purpose_of
from cruel_widget.solver.analysis import SHUFFLE_REASON
from cruel_widget.solver.budget import DEFAULT_BUDGET, Sliced, finish
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.move_generator import has_shuffle_left
from cruel_widget.solver.solution import Verdict

ONLY_MOVE = "It is the only move that keeps the win."


@dataclass(frozen=True, repr=False)
class MoveExplanation:
    """The result of `explain_move`. It shows as its words and a picture.

    Attributes:
        position: The position before the move.
        move: The move.
        verdict: After the move, the game is `"winnable"`, `"lost"` or `"unknown"`.
        reason: Why, in words.
        effect: The same in fewer words, which name neither the move nor a better one.
        card: The card that the reason is about, or None if there is no simple reason. After a
            move that loses, it can never be exposed.
        line: Moves from `position` that keep the win, the last of which moves that card. They
            start with the move or, if that loses, with a better one.

    >>> why = explain_move("KC KS / QH KH QS", "QS-F")
    >>> why.verdict, why.card
    ('lost', Card('QH'))
    """

    position: Position
    move: Move
    verdict: Verdict
    reason: str
    effect: str
    card: Card | None = None
    line: list[Move] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"{self.verdict}: {self.reason}"

    def _repr_html_(self) -> str:
        from cruel_widget.display.picture import html_explained_move

        return html_explained_move(self)


def explain_move(
    position: PositionLike,
    move: Move | str,
    rules: Rules | str | None = None,
    *,
    budget: int = DEFAULT_BUDGET,
) -> MoveExplanation:
    """Say why a move keeps the win, or throws it away. Every claim is proved.

    Args:
        position: A position or its text. A game or a board stands for its present position.
        move: One of its legal moves.
        rules: The rules. They default to the position's own.
        budget: About how many positions each search may look at.

    Returns:
        A `MoveExplanation`, with the card that the move is about, and a line that moves it.

    Raises:
        CruelError: An argument cannot be read, or the move is illegal.

    >>> explain_move("KS QS", "QS-F")
    winnable: Q♠ to its foundation uncovers K♠, which can go home. It is the only legal move.
    """
    start, cache = position_of(position, rules), SolverCache(budget)
    return finish(explaining(start, Move(move), cache))


def explaining(
    position: Position, move: Move, cache: SolverCache, *, is_played: bool = False
) -> Sliced[MoveExplanation]:
    """`explain_move`, a slice at a time. It looks at what a shuffle brings only if `is_played`."""

    def without_a_card(verdict: Verdict, reason: str) -> MoveExplanation:
        return MoveExplanation(position, move, verdict, reason, reason)

    after = position.play(move)
    if move == REDEAL and has_shuffle_left(position) and not is_played:
        return without_a_card("unknown", SHUFFLE_REASON)
    found = yield from cache.planning(after)
    if after == position:
        return without_a_card(found.verdict, "A redeal would change nothing.")
    if found.verdict == "winnable":
        return (yield from _of_a_win(position, [move, *found.moves], cache))
    if found.verdict == "unknown":
        return without_a_card("unknown", found.reason)
    before = yield from cache.planning(position)
    if before.verdict != "winnable":
        lead = (
            "The game was lost already." if before.verdict == "lost" else "The game is then lost."
        )
        return without_a_card("lost", f"{lead} {found.reason}")
    if loss := (yield from loss_of(position, move, before.moves, cache.limit)):
        subject = "A redeal here" if move == REDEAL else move.label
        reason, effect = f"{loss.chance} {subject} {loss.deed}.", f"It {loss.deed}."
        return MoveExplanation(position, move, "lost", reason, effect, loss.card, loss.line)
    effect = "The solver proves the loss, but finds no simple reason for it."
    reason = f"{sentence(f'{named(move)} loses the game')} {effect}"
    return MoveExplanation(position, move, "lost", reason, effect)


def _of_a_win(position: Position, win: list[Move], cache: SolverCache) -> Sliced[MoveExplanation]:
    move, purpose = win[0], purpose_of(position, win)
    plain = "keeps the win, but has no simple purpose beyond that" if win[1:] else "wins the game"
    deed, only = purpose.deed if purpose else plain, ""
    if len(position.legal_moves()) == 1:
        only = " It is the only legal move."
    elif (yield from is_only_move(position, move, cache)):
        only = f" {ONLY_MOVE}"
    words = sentence(f"{named(move)} {deed}") + only, f"It {deed}.{only}"
    if not purpose:
        return MoveExplanation(position, move, "winnable", *words)
    length = 1 + [each.card for each in win].index(purpose.card, 1)
    return MoveExplanation(position, move, "winnable", *words, purpose.card, win[:length])


def is_only_move(position: Position, move: Move, cache: SolverCache) -> Sliced[bool]:
    """Whether there are other moves, and each is proved to lose."""
    others = [each for each in position.legal_moves() if each != move]
    for other in others:
        if cache.verdict_after(position, other) is None:
            yield from cache.solving(position.play(other))
        if cache.verdict_after(position, other) != "lost":
            return False
    return bool(others)
