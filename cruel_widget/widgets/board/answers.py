"""The jobs that answer a player: a hint, a review, and a try after a review."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import named
from cruel_widget.explaining import words
from cruel_widget.explaining.findings import chance_for
from cruel_widget.explaining.move import MoveExplanation, cards_to_ring, explaining, has_a_reason
from cruel_widget.explaining.purpose import purpose_of
from cruel_widget.explaining.review import Review, reviewing
from cruel_widget.solver.cache import SolverCache, hinting
from cruel_widget.widgets.board.notices import hint_notice, no_win_to_play_out, review_notice
from cruel_widget.widgets.messages import answer
from cruel_widget.widgets.protocol import Notice


class Update(NamedTuple):
    """What a job has found so far. The board shows it until a move is made."""

    notice: Notice | None = None
    hint: Move | None = None
    pointed: tuple[Card, ...] = ()
    """The cards that the words are about."""
    lost_cards: tuple[Card, ...] = ()
    """The cards that a lost position's proof concerns."""
    help: Literal["hint", "solver"] | None = None
    """What it counts as, when a win is judged."""
    plays_out: bool = False
    review: Review | None = None
    """The board goes back to this review's move."""
    mistake: MoveExplanation | None = None
    """The losing move from the position that is shown."""
    better: tuple[Move, ...] = ()
    """A short line with a redeal, in that move's place, for Show me."""


Job = Iterator[Update | None]
"""A search that yields ever fuller updates. None is only a pause."""


def hint(position: Position, cache: SolverCache, mistake: MoveExplanation | None) -> Job:
    """The move and its purpose, and then whether it is the only one.

    Before a `mistake`, it follows the review's better line, and names the rule for it.
    """
    found = yield from hinting(position, cache)
    move = next(iter(found.moves), None)
    help: Literal["hint"] | None = "hint" if move or found.verdict == "lost" else None
    if not move or found.verdict != "winnable":
        yield Update(hint_notice(found), move, lost_cards=tuple(found.cards), help=help)
        return
    purpose = purpose_of(position, found.moves)
    why = f"It {words.of_purpose(purpose)}." if purpose else words.of_decision(found)
    text, end = (
        f"Hint: {move.label}. {why}",
        f" {mistake.advice}" if mistake and mistake.advice else "",
    )
    line = mistake.line if mistake and len(mistake.line) <= words.MOST_MOVES_TOLD else []
    said = Update(answer(text + end), move, (purpose.card,) if purpose else (), help=help)
    yield (said := said._replace(better=tuple(line)) if REDEAL in line else said)
    if (yield from cache.is_only_move(position, move)):
        yield said._replace(notice=answer(f"{text} {words.ONLY_MOVE}{end}"), help=None)


def play_out(position: Position, cache: SolverCache) -> Job:
    """The next move of a win, for the playback to make."""
    found = yield from hinting(position, cache)
    if found.needs_shuffle:
        yield Update(no_win_to_play_out())
        return
    move, cards = next(iter(found.moves), None), tuple(found.cards)
    help: Literal["solver"] | None = "solver" if found.verdict != "unknown" else None
    yield Update(hint_notice(found), move, lost_cards=cards, help=help, plays_out=bool(move))


def review(start: Position, moves: list[Move], cache: SolverCache, is_own: bool) -> Job:
    """Where the game went wrong. For a mistake, the better move is left for the player to find."""
    found = yield from reviewing(start, moves, cache, is_own)
    if found.why:
        lead = words.of_mistake(found.index or 0, found.why.move)
        said, rings = f"{lead} {found.why.effect} Find a better move.", cards_to_ring(found.why)
        yield Update(
            answer(said), pointed=tuple(rings), help="solver", review=found, mistake=found.why
        )
    else:
        better = next(iter(found.better), None)
        yield Update(review_notice(found), better, help="solver", review=found)


def judgement(fault: MoveExplanation, move: Move, cache: SolverCache) -> Job:
    """Whether a try in place of the losing move keeps the win, and then why."""
    position = fault.position
    verdict = yield from cache.judging(position, move)
    if verdict == "unknown":
        yield Update(answer(f"The search cannot tell whether {named(move)} keeps the win."))
        return
    is_right = verdict == "winnable"
    lead = f"Yes, {named(move)} keeps the win." if is_right else f"No, {named(move)} loses."
    end = "" if is_right else " Undo, and try again."
    yield Update(answer(lead + end))
    if is_right and fault.card:
        chance, after = None, position.play(move)
        if move.card != fault.card:
            win = (yield from cache.planning(after)).moves
            chance = yield from chance_for(after, {fault.card}, win, cache.limit)
        yield Update(answer(f"{lead} {words.of_rescue(fault.card, chance)}"), pointed=(fault.card,))
        return
    why = yield from explaining(position, move, cache)
    said = [why.effect if has_a_reason(why) else None, None if is_right else why.advice]
    text = " ".join(filter(None, [lead, *said])) + end
    yield Update(answer(text), pointed=tuple(cards_to_ring(why)))
