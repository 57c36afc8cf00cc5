"""The solver's help at a table. It searches only when it is given a slice of time."""

from collections.abc import Callable
from time import monotonic
from typing import Any, Literal, NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import Move
from cruel_widget.game.tree import ROOT
from cruel_widget.solver.effort import Effort, Sliced, finish
from cruel_widget.solver.knowledge import Knowledge
from cruel_widget.solver.review import Review, reviewing
from cruel_widget.solver.solution import Solution
from cruel_widget.widgets.notices import Notice, hint_notice, selection_notice
from cruel_widget.widgets.table import Table

SLICE_SECONDS = 0.04

Request = Literal["hint", "play_out", "review"]


class Shown(NamedTuple):
    """What the last answer points out."""

    hint: Move | None = None
    mistake: Move | None = None
    cards: tuple[Card, ...] = ()


class _Task(NamedTuple):
    work: Sliced[Any]
    answer: Callable[[Any], None] | None
    """None for a search that nobody waits for."""


class Adviser:
    """Answers requests, and otherwise works out the verdicts that the board shows."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._task: _Task | None = None
        self._seen = self._whereabouts()
        self.knowledge = Knowledge()
        self.shown = Shown()
        self.is_playing_out = False
        self.wants_verdict = self.wants_marks = False

    @property
    def is_asked(self) -> bool:
        """Whether a request waits for its answer."""
        return bool(self._task and self._task.answer)

    @property
    def is_busy(self) -> bool:
        """Whether `think` has anything to do."""
        return self.is_asked or self._background() is not None

    def follow(self) -> None:
        """Call after any change at the table. What was meant for another position is dropped."""
        seen, self._seen = self._seen, self._whereabouts()
        if seen[0] != self._seen[0]:
            self.knowledge = Knowledge(self.knowledge.budget)
        if seen != self._seen:
            self.stop()
            self.shown = Shown()

    def want(self, verdict: bool, marks: bool) -> None:
        """Choose what is worked out unasked."""
        self.wants_verdict, self.wants_marks = verdict, marks
        if not self.is_asked:
            self._task = None
            self.knowledge.drop_search()

    def set_budget(self, budget: int) -> None:
        """Search afresh with this budget, and take back what was said under the old one."""
        if Effort(budget).budget != self.knowledge.budget:
            self.knowledge.budget = int(budget)
            self.stop()
            self._table.say(selection_notice(self._table.game.position, self._table.selected))

    def stop(self) -> None:
        """Drop the search in hand, and stop playing out."""
        self._task, self.is_playing_out = None, False
        self.knowledge.drop_search()

    def ask(self, request: Request) -> None:
        """Start on a request. An easy one is answered at once."""
        self._task, self.is_playing_out = self._task_for(request), False
        self.think()
        if self.is_asked:
            sought = "where the win was lost" if request == "review" else "a win"
            self._table.say(Notice(f"Looking for {sought}…"))

    def answer_now(self, request: Request) -> Any:
        """Answer a request without pausing, and give what was found."""
        work, answer = self._task_for(request)
        self._task, self.is_playing_out = None, False
        found = finish(work)
        if answer:
            answer(found)
        return found

    def think(self) -> bool:
        """Search for a slice of time. Tells whether there is news for the board."""
        deadline, has_news = monotonic() + SLICE_SECONDS, False
        # A task is put back only if it pauses, so one that fails is not tried for ever.
        task, self._task = self._task, None
        while task := task or self._background():
            try:
                next(task.work)
                while monotonic() < deadline:
                    next(task.work)
            except StopIteration as end:
                if task.answer:
                    task.answer(end.value)
                    return False
                task, has_news = None, True
                if monotonic() >= deadline:
                    break
            else:
                self._task = task
                break
        return has_news

    def play_on(self, move_count: int) -> None:
        """Make the next move of the line. Every view has a timer, and only the first one counts."""
        game, move = self._table.game, self.shown.hint
        if self.is_playing_out and move and move_count == game.move_count:
            game.play(move)
            # An observer may have moved on, and that ends the playing out.
            if game is self._table.game and game.move_count == move_count + 1:
                self.ask("play_out")

    def _whereabouts(self) -> tuple[object, ...]:
        return self._table.game_id, self._table.game._cursor.at, self._table.game.position

    def _task_for(self, request: Request) -> _Task:
        game, knowledge = self._table.game, self.knowledge
        if request == "review":
            return _Task(reviewing(game.start, game.moves, knowledge), self._show_review)
        work = knowledge.planning(game.position)
        return _Task(work, lambda found: self._show_hint(found, request == "play_out"))

    def _background(self) -> _Task | None:
        position, knowledge = self._table.game.position, self.knowledge
        if not (self.wants_verdict or self.wants_marks):
            return None
        if knowledge.verdict(position) is None:
            return _Task(knowledge.solving(position), None)
        if self.wants_marks and knowledge.verdict(position) != "lost":
            for move in position.legal_moves():
                if knowledge.verdict_after(position, move) is None:
                    return _Task(knowledge.weighing(position, move), None)
        return None

    def _show_hint(self, found: Solution, plays_out: bool) -> None:
        self.shown = Shown(next(iter(found.moves), None), cards=tuple(found.cards))
        self.is_playing_out = plays_out and bool(found.moves)
        self._table.say(hint_notice(found, self.is_playing_out))

    def _show_review(self, found: Review) -> None:
        game = self._table.game
        if found.index is not None:
            game._cursor.visit([ROOT, *game._tree.path_to(game._cursor.at)][found.index])
            if game is not self._table.game or game.move_count != found.index:
                return
            self.shown = Shown(
                found.better[0], found.played if found.finding == "mistake" else None
            )
        is_bad_news = found.index is None and found.finding != "still winnable"
        rewound = (
            "" if found.index is None else " You are back there, and Redo retraces your moves."
        )
        self._table.say(Notice(found.reason + rewound, "warning" if is_bad_news else "plain"))
