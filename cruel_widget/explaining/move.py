"""`explain_move`: why one move keeps the win, or throws it away."""

from dataclasses import dataclass, field, replace
from html import escape

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, PositionLike, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import named, sentence
from cruel_widget.explaining import words
from cruel_widget.explaining.findings import Cause, Loss, advice_for, loss_of
from cruel_widget.explaining.purpose import Purpose, purpose_of
from cruel_widget.solver.budget import DEFAULT_BUDGET, Sliced, finish
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.move_generator import is_shuffle
from cruel_widget.solver.solving import Verdict


@dataclass(frozen=True, repr=False)
class MoveExplanation:
    """The result of `explain_move`. It shows as its words and a picture.

    Attributes:
        position: The position before the move.
        move: The move.
        verdict: After the move, the game is `"winnable"`, `"lost"` or `"unknown"`.
        reason: Why, in words.
        effect: The same in fewer words, which name neither the move nor a better card move.
        card: The card that the reason is about, or None if there is no simple reason. After a
            move that loses, it can never be exposed.
        line: Moves from `position` that keep the win, the last of which moves that card. They
            start with the move or, if that loses, with a better one.
        cause: For a move that throws the win away, `"dead end"` if the moves run out, or `"trap"`
            if `card` is locked under another in the first piles. Otherwise it is None.
        ending: For a dead end, moves after the losing one, until none leads to a new position.
        advice: The first of the five rules that the move breaks, if that rule's own move is proved
            to keep the win. For a move that loses, `line` starts with it. Otherwise it is None.

    >>> why = explain_move("KC KS / QH KH QS", "QS-F")
    >>> why.verdict, why.card, why.cause
    ('lost', Card('QH'), 'dead end')
    """

    position: Position
    move: Move
    verdict: Verdict
    reason: str
    effect: str
    card: Card | None = None
    line: list[Move] = field(default_factory=list)
    cause: Cause | None = None
    ending: list[Move] = field(default_factory=list)
    advice: str | None = None
    _finding: Loss | Purpose | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"{self.verdict}: {self.reason}"

    def _repr_html_(self) -> str:
        from cruel_widget.display.picture import draw

        return f"<p>{escape(self.reason)}</p>{draw(self)._repr_html_()}"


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
    if is_shuffle(position, move) and not is_played:
        return without_a_card("unknown", words.SHUFFLE)
    found = yield from cache.planning(after)
    if after == position:
        return without_a_card(found.verdict, "A redeal would change nothing.")
    if found.verdict == "unknown":
        return without_a_card("unknown", words.of_decision(found))
    is_lost = found.verdict == "lost"
    if is_lost and (found_before := (yield from cache.planning(position))).verdict != "winnable":
        lead = "was lost already" if found_before.verdict == "lost" else "is then lost"
        return without_a_card("lost", f"The game {lead}. {words.of_decision(found)}")
    advice = yield from advice_for(position, move, cache)
    if is_lost:
        win = advice.win if advice else found_before.moves
        why = _of_a_loss(
            (yield from loss_of(position, move, win, cache.limit, is_advised=bool(advice)))
        )
    else:
        why = yield from _of_a_win(position, [move, *found.moves], cache)
    return replace(why, advice=words.ADVICE[advice.habit]) if advice else why


def finding_of(why: MoveExplanation) -> Loss | Purpose | None:
    """The facts behind its words, for the package's other layers."""
    return why._finding


def has_a_reason(why: MoveExplanation) -> bool:
    """Whether its words say more than the verdict does."""
    return bool(why.card or why.cause)


def cards_to_ring(why: MoveExplanation) -> list[Card]:
    """The card that the reason is about and, for a trap, the card on it."""
    if isinstance(loss := why._finding, Loss) and loss.trap:
        return [loss.trap.lower, loss.trap.upper]
    return [why.card] if why.card else []


def _of_a_loss(loss: Loss) -> MoveExplanation:
    effect, ending = words.of_loss(loss), loss.dead_end.ending if loss.dead_end else []
    reason = f"{sentence(f'{named(loss.move)} loses')} {effect}"
    why = MoveExplanation(loss.position, loss.move, "lost", reason, effect, _finding=loss)
    if chance := loss.chance:
        reason += f" {words.of_better_line(chance)}"
        why = replace(why, reason=reason, card=chance.card, line=chance.line)
    return replace(why, cause=loss.cause, ending=ending)


def _of_a_win(position: Position, win: list[Move], cache: SolverCache) -> Sliced[MoveExplanation]:
    move, purpose = win[0], purpose_of(position, win)
    plain = "keeps the win, but has no simple purpose beyond that" if win[1:] else "wins the game"
    deed, only = words.of_purpose(purpose) if purpose else plain, ""
    if len(position.legal_moves()) == 1:
        only = " It is the only legal move."
    elif (yield from cache.is_only_move(position, move)):
        only = f" {words.ONLY_MOVE}"
    said = sentence(f"{named(move)} {deed}") + only, f"It {deed}.{only}"
    if not purpose:
        return MoveExplanation(position, move, "winnable", *said)
    length = 1 + [each.card for each in win].index(purpose.card, 1)
    return MoveExplanation(
        position, move, "winnable", *said, purpose.card, win[:length], _finding=purpose
    )
