"""Hints, reviews and live verdicts on a board. The page asks for the search a slice at a time."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any, Literal, NamedTuple

from cruel_widget.engine.cards import Card
from cruel_widget.engine.moves import Move
from cruel_widget.explaining.move import MoveExplanation, explaining
from cruel_widget.explaining.reports import full_review
from cruel_widget.game.changes import LOCK
from cruel_widget.game.game import cursor_of
from cruel_widget.solver.analysis import next_search
from cruel_widget.solver.budget import Sliced, budget_limit, finish
from cruel_widget.solver.cache import SHOWN_EFFORTS, SolverCache, hinting
from cruel_widget.solver.review import Review, reviewing
from cruel_widget.solver.solution import Solution
from cruel_widget.widgets.board import par, reasons
from cruel_widget.widgets.board.notices import hint_notice, no_win_to_play_out, review_notice
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.messages import answer
from cruel_widget.widgets.protocol import SearchProgress

SLICE_SECONDS = 0.04
"""Shorter slices would gain nothing: TCP holds a reply back about this long after "busy"."""

Request = Literal["hint", "play_out", "review"]


class Wanted(NamedTuple):
    """The solver's results that the board shows without being asked."""

    verdict: bool = False
    marks: bool = False
    analysis: bool = False


class Shown(NamedTuple):
    """The moves and cards that the solver's last answer points out."""

    hint: Move | None = None
    mistake: Move | None = None
    cards: tuple[Card, ...] = ()
    """The cards that a loss concerns."""
    pointed: tuple[Card, ...] = ()


class Job(NamedTuple):
    """A search, and what to do with its result."""

    work: Sliced[Any]
    show: Callable[[Any], None] | None
    """None for a search that nobody waits for."""


class SolverHelp:
    """Answers the player's requests, and otherwise works out the verdicts that the board shows."""

    def __init__(self, state: BoardState, finds_par: bool = False) -> None:
        self._state, self._finds_par = state, finds_par
        self._job: Job | None = None
        self.teller = reasons.Teller(state)
        self._last_place = self._place()
        self.explained: dict[Move, MoveExplanation] = {}
        """For the table of every move."""
        self.cache = SolverCache()
        self.shown = Shown()
        self.next_slice = 0
        self.wanted = Wanted()

    @property
    def is_busy(self) -> bool:
        """Whether there is anything to search for."""
        return self.is_asked or self._background() is not None

    @property
    def is_asked(self) -> bool:
        """Whether a request waits for its answer."""
        return bool(self._job and self._job.show)

    def follow(self, wanted: Wanted) -> None:
        """Call after any change on the board. Work that is no longer wanted is dropped."""
        was, self._last_place = self._last_place, self._place()
        if was[0] != self._last_place[0]:
            self.cache, self.teller.practice = SolverCache(self.cache.limit), None
        if was != self._last_place:
            self.stop()
            self.shown, self.explained = Shown(), {}
            self.teller.moved(was[1], self.cache)
        if any(wanted):
            self._state.result.note_help(self._state.game)
        if wanted != self.wanted:
            self.wanted = wanted
            if not self.is_asked:
                self.stop()

    def set_budget(self, budget: int) -> None:
        """Search afresh with this budget, and take back what was said under the old one."""
        if (limit := budget_limit(budget)) != self.cache.limit:
            self.cache.limit, self.explained = limit, {}
            self.stop()
            self._state.say(None)

    def stop(self) -> None:
        """Drop the search that is under way."""
        self._job = self.teller.rest = None
        self.cache.drop_search()

    def ask(self, request: Request) -> None:
        """Start on a request from the page. An easy one is answered at once."""
        if request != "play_out":
            self._state.playback = None
        sought = "where the win was lost" if request == "review" else "a win"
        self.start(self._job_for(request, self.cache), sought)

    def start(self, job: Job, sought: str) -> None:
        """Search for a slice and, if that is not enough, say what is being looked for."""
        self._job, self.teller.rest = job, None
        self._search()
        if self.is_asked:
            self._state.say(answer(f"Looking for {sought}…"))

    def answer_now(self, request: Literal["hint", "review"]) -> Any:
        """Answer a request from a cell."""
        return self.run_now(partial(self._job_for, request, is_from_a_cell=True))

    def run_now(self, make: Callable[[SolverCache], Job]) -> Any:
        """Run a job to its end. The search holds no lock, so every board stays playable."""
        with LOCK:
            self.stop()
            self._state.playback = None
            place, job = self._place(), make(self.cache.for_another_thread())
        found = finish(job.work)
        with LOCK:
            if job.show and self._place() == place:
                job.show(found)
        return found

    def search_slice(self, number: int) -> SearchProgress | None:
        """Search for a slice of time. Every view asks for each slice, and only the first counts."""
        if number == self.next_slice:
            has_news = self._search()
            self.next_slice += 1
            if has_news or not self.is_busy:
                self._state.on_change()
        if not self.is_busy:
            return None
        return {"nextSlice": self.next_slice, "positions": self.cache.latest.spent}

    def _search(self) -> bool:
        """Tells whether a verdict was found that the board has yet to show."""
        deadline, has_news = monotonic() + SLICE_SECONDS, False
        # A job is put back only if it pauses, so one that fails is not tried for ever.
        job, self._job = self._job, None
        while job := job or self._background():
            try:
                next(job.work)
                while monotonic() < deadline:
                    next(job.work)
            except StopIteration as end:
                if job.show:
                    job.show(end.value)
                    return False
                job, has_news = None, True
                if monotonic() >= deadline:
                    break
            else:
                self._job = job
                break
        return has_news

    def _place(self) -> tuple[object, ...]:
        return self._state.game_id, cursor_of(self._state.game).at, self._state.game.position

    def _job_for(self, request: Request, cache: SolverCache, is_from_a_cell: bool = False) -> Job:
        game = self._state.game
        if request == "review":
            cursor = cursor_of(game)
            is_own = "solver" not in cursor.makers_to(cursor.end_of_line())
            review = full_review if is_from_a_cell else reviewing
            return Job(review(game.start, cursor.whole_line(), cache, is_own), self._show_review)
        work = hinting(game.position, cache)
        return Job(work, lambda found: self._show_hint(found, request == "play_out"))

    def _background(self) -> Job | None:
        position, cache = self._state.game.position, self.cache
        if self.teller.rest:
            return Job(self.teller.rest, None)
        if self._finds_par and par.needs_search(self._state):
            return Job(par.searching(self._state, cache.limit), None)
        if (self.wanted.verdict or self.wanted.marks) and cache.verdict(position) is None:
            return Job(cache.solving(position), None)
        if self.wanted.marks and cache.verdict(position) != "lost":
            for move in position.legal_moves():
                if cache.verdict_after(position, move) is None:
                    return Job(cache.solving_after(position, move), None)
        if not self.wanted.analysis:
            return None
        # The reasons come after the short lines, and before the slow proofs.
        if search := next_search(position, cache, SHOWN_EFFORTS[:-1]):
            return Job(search, None)
        for move in position.legal_moves():
            if move not in self.explained:
                return Job(self._explaining(move), None)
        return Job(search, None) if (search := next_search(position, cache)) else None

    def _explaining(self, move: Move) -> Sliced[None]:
        self.explained[move] = yield from explaining(self._state.game.position, move, self.cache)

    def _show_hint(self, found: Solution, plays_out: bool) -> None:
        state, move = self._state, next(iter(found.moves), None)
        self.teller.card = None
        if plays_out and found.needs_shuffle:
            state.playback = None
            state.say(no_win_to_play_out())
            return
        if found.verdict == "lost" or (move and (plays_out or move != self.shown.hint)):
            state.result.note_help(state.game, is_hint=not plays_out)
        self.shown = Shown(move, cards=tuple(found.cards))
        state.playback = "solver" if plays_out and move and found.verdict == "winnable" else None
        if move and found.verdict == "winnable" and not plays_out:
            self.teller.tell(reasons.hint(state.game.position, found, self.cache))
        else:
            state.say(hint_notice(found))

    def _show_review(self, found: Review) -> None:
        game = self._state.game
        self._state.result.note_help(game)
        if found.index is not None:
            cursor_of(game).visit(cursor_of(game).node_after(found.index))
            if game is not self._state.game or game.move_count != found.index:
                return
            if found.played and found.finding == "mistake":
                self.shown, self.teller.practice = Shown(mistake=found.played), cursor_of(game).at
                self.teller.tell(reasons.mistake(game.position, found.played, found, self.cache))
                return
            self.shown = Shown(found.better[0])
        self._state.say(review_notice(found))
