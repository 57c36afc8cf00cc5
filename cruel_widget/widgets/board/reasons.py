"""The reasons for a hint, a review, and a try after a review, on the status line."""

from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import named
from cruel_widget.explaining.move import ONLY_MOVE, explaining, is_only_move
from cruel_widget.explaining.purpose import purpose_of
from cruel_widget.explaining.reports import with_its_reason
from cruel_widget.game.game import cursor_of
from cruel_widget.solver.budget import Sliced
from cruel_widget.solver.cache import SolverCache
from cruel_widget.solver.move_generator import has_shuffle_left
from cruel_widget.solver.review import Review
from cruel_widget.solver.solution import Solution
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.messages import answer

_AT_ONCE_SECONDS = 0.01


class Said(NamedTuple):
    """Words for the status line, and the card to ring."""

    text: str
    card: Card | None = None


Telling = Iterator[Said | None]
"""Sliced work that gives ever fuller words. None is only a pause."""


class Teller:
    """Says what is known at once, and the rest when it is found, unless other news has come."""

    def __init__(self, state: BoardState) -> None:
        self._state, self._last_told = state, state.notice
        self.card: Card | None = None
        """The card that the words are about."""
        self.rest: Sliced[None] | None = None
        """The search for more to say. Nobody waits for it."""
        self.practice: int | None = None
        """The node that a review has gone back to. Each move from there gets a verdict."""

    def tell(self, telling: Telling) -> None:
        """Work for a moment, and leave what remains in `rest`."""
        deadline, said = monotonic() + _AT_ONCE_SECONDS, None
        for more in telling:
            said = more or said
            if monotonic() > deadline:
                self.rest = self._telling_on(telling)
                break
        self._last_told = self._state.notice
        self._say(said)

    def moved(self, came_from: object, cache: SolverCache) -> None:
        """Call when the game's cursor has left the node `came_from`."""
        cursor, self.card = cursor_of(self._state.game), None
        node = cursor.node
        if node.move and came_from == node.parent == self.practice and not self._state.playback:
            self.tell(_judgement(cursor.tree[node.parent].position, node.move, cache))

    def _telling_on(self, telling: Telling) -> Sliced[None]:
        try:
            for said in telling:
                self._say(said)
                yield
        except Exception:
            self.rest = None
            raise
        self.rest = None

    def _say(self, said: Said | None) -> None:
        if said and self._state.notice is self._last_told:
            self.card, self._last_told = said.card, answer(said.text)
            self._state.say(self._last_told)


def hint(position: Position, win: Solution, cache: SolverCache) -> Telling:
    """The move and its purpose, and then whether it is the only one."""
    move, purpose = win.moves[0], purpose_of(position, win.moves)
    text = f"Hint: {move.label}. " + (f"It {purpose.deed}." if purpose else win.reason)
    yield (said := Said(text, purpose.card if purpose else None))
    if (yield from is_only_move(position, move, cache)):
        yield said._replace(text=f"{text} {ONLY_MOVE}")


def mistake(position: Position, move: Move, found: Review, cache: SolverCache) -> Telling:
    """Which move lost, and then why. The better move is left for the player to find."""
    lead = f"Move {(found.index or 0) + 1}, {named(move)}, threw the win away."
    yield Said(f"{lead} Find a better one.")
    if why := found.why or (yield from with_its_reason(found, position, cache)).why:
        yield Said(f"{lead} {why.effect} Find a better move.", why.card)


def _judgement(position: Position, move: Move, cache: SolverCache) -> Telling:
    """Whether the player's try keeps the win, and then why."""
    if move != REDEAL or not has_shuffle_left(position):
        yield from cache.solving(position.play(move))
    verdict = cache.verdict_after(position, move)
    if verdict not in ("winnable", "lost"):
        yield Said(f"The search cannot tell whether {named(move)} keeps the win.")
        return
    lead, end = f"Yes, {named(move)} keeps the win.", ""
    if verdict == "lost":
        lead, end = f"No, {named(move)} loses.", " Undo, and try again."
    yield Said(lead + end)
    if (why := (yield from explaining(position, move, cache))).card:
        yield Said(f"{lead} {why.effect}{end}", why.card)
