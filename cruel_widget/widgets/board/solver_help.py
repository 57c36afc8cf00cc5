"""Runs a board's searches, one job at a time. The page asks for each slice of the work."""

from collections.abc import Callable
from time import monotonic
from typing import Literal, NamedTuple

from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.explaining.analysis import next_search
from cruel_widget.explaining.move import MoveExplanation, explaining
from cruel_widget.game.changes import LOCK
from cruel_widget.game.game import cursor_of
from cruel_widget.solver.budget import Sliced, budget_limit
from cruel_widget.solver.cache import SHOWN_EFFORTS, SolverCache
from cruel_widget.widgets.board import answers, par
from cruel_widget.widgets.board.activity import Practice
from cruel_widget.widgets.board.answers import Job, Update
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.messages import answer
from cruel_widget.widgets.protocol import SearchProgress

SLICE_SECONDS = 0.04
"""Shorter slices would gain nothing: TCP holds a reply back about this long after "busy"."""
_SLICES_WHILE_WAITING = 5
"""Python rests between slices, so they are longer while the player waits for an answer."""

Request = Literal["hint", "play_out", "review"]


class Wanted(NamedTuple):
    """The solver's results that the board shows without being asked."""

    verdict: bool = False
    marks: bool = False
    analysis: bool = False


class _Place(NamedTuple):
    game_id: str
    node: int
    position: Position


class SolverHelp:
    """Answers the player's requests, and otherwise works out the verdicts that the board shows."""

    def __init__(self, state: BoardState, finds_par: bool = False) -> None:
        self._state, self._finds_par = state, finds_par
        self._job: Job | None = None
        self._last_place = self._place()
        self.explained: dict[Move, MoveExplanation] = {}
        """For the table of every move."""
        self.cache = SolverCache()
        self.shown = Update()
        self.next_slice = 0
        self.wanted = Wanted()

    @property
    def is_busy(self) -> bool:
        """Whether there is anything to search for."""
        return self._job is not None or self._unasked_search() is not None

    @property
    def mistake(self) -> MoveExplanation | None:
        """The losing move that a review has found, while the board stands before it."""
        practice, at = self._state.activity.practice, cursor_of(self._state.game).at
        return practice.update.mistake if practice and practice.node == at else None

    @property
    def _is_asked(self) -> bool:
        return self._state.activity.doing == "searching"

    def follow(self, wanted: Wanted) -> None:
        """Call after any change on the board. Work that is no longer wanted is dropped."""
        was, self._last_place = self._last_place, self._place()
        if any(wanted):
            self._state.games.note_help(self._state.game)
        if wanted != self.wanted:
            self.wanted = wanted
            if not (self._is_asked or self.shown.notice):
                self.cancel()
        if was.game_id != self._last_place.game_id:
            self.cache = SolverCache(self.cache.limit)
        if was != self._last_place:
            self.cancel()
            self.shown, self.explained = Update(), {}
            self._practise(came_from=was.node)

    def set_budget(self, budget: int) -> None:
        """Search afresh with this budget, and take back what was said under the old one."""
        if (limit := budget_limit(budget)) != self.cache.limit:
            self.cache.limit, self.explained, self.shown = limit, {}, Update()
            self.cancel()
            self._state.say(None)

    def cancel(self) -> None:
        """Drop the job that is under way."""
        self._job = None
        self.cache.drop_search()
        if self._is_asked:
            self._state.turn_to()

    def ask(self, request: Request) -> None:
        """Start on a request from the page. An easy one is answered at once."""
        sought = "where the win was lost" if request == "review" else "a win"
        self.start(self.job_for(request, self.cache), sought)

    def start(self, job: Job, sought: str) -> None:
        """Search for a slice and, if that is not enough, say what is being looked for."""
        self._job = job
        self._state.turn_to("searching")
        self._run(SLICE_SECONDS)
        if self._is_asked:
            self._state.say(answer(f"Looking for {sought}…"))

    def answer_now(self, make: Callable[[SolverCache], Job]) -> Update:
        """For a cell: run a job to its first update. It holds no lock, so boards stay playable."""
        with LOCK:
            self.cancel()
            self._state.turn_to()
            place, job = self._place(), make(self.cache.for_another_thread())
        update = next(filter(None, job))
        with LOCK:
            if self._place() == place:
                self._job = job
                self._show(update)
        return update

    def search_slice(self, number: int) -> SearchProgress | None:
        """Search for a slice of time. Every view asks for each slice, and only the first counts."""
        if number == self.next_slice:
            has_news = self._run(SLICE_SECONDS * (_SLICES_WHILE_WAITING if self._is_asked else 1))
            self.next_slice += 1
            if has_news or not self.is_busy:
                self._state.on_change()
        if not self.is_busy:
            return None
        return {"nextSlice": self.next_slice, "positions": self.cache.latest.spent}

    def job_for(self, request: Request, cache: SolverCache) -> Job:
        """The job that answers a request about the present position."""
        game, cursor = self._state.game, cursor_of(self._state.game)
        if request == "review":
            is_own = cursor.is_own(cursor.end_of_line())
            return answers.review(game.start, cursor.whole_line(), cache, is_own)
        if request == "play_out":
            return answers.play_out(game.position, cache)
        return answers.hint(game.position, cache, self.mistake)

    def _run(self, seconds: float) -> bool:
        """Run jobs for about so long. Tells whether one has ended, and may have left a verdict."""
        deadline, has_ended = monotonic() + seconds, False
        while job := self._job or self._unasked_search():
            self._job = job
            try:
                update = next(job)
            except StopIteration:
                self._job, has_ended, update = None, True, None
            except Exception:
                self.cancel()
                raise
            if update:
                self._show(update)
            # An answer is sent at once, and not after the searches that nobody waits for.
            if update or monotonic() >= deadline:
                break
        return has_ended

    def _show(self, update: Update) -> None:
        state, game, cursor = self._state, self._state.game, cursor_of(self._state.game)
        if self._is_asked:
            state.turn_to("solver" if update.plays_out else None)
        if update.help:
            state.games.note_help(game, is_hint=update.help == "hint")
        if update.review and update.review.index is not None:
            node = cursor.node_after(update.review.index)
            state.turn_to(Practice(node, update) if update.mistake else "idle")
            cursor.visit(node)
            # An observer may have moved on already.
            if game is not state.game or cursor.at != node:
                return
        self.shown = update
        state.say(update.notice)

    def _practise(self, came_from: int) -> None:
        """Before the mistake, show its reason again. After a try from there, judge that."""
        cursor, activity = cursor_of(self._state.game), self._state.activity
        if not activity.practice or activity.playback:
            return
        (node, update), move = activity.practice, cursor.node.move
        if cursor.at == node:
            self.shown = update
        elif move and update.mistake and came_from == cursor.node.parent == node:
            self._job = answers.judgement(update.mistake, move, self.cache)

    def _place(self) -> _Place:
        game = self._state.game
        return _Place(self._state.game_id, cursor_of(game).at, game.position)

    def _unasked_search(self) -> Sliced[object] | None:
        """The next search for what the board shows by itself."""
        position, cache = self._state.game.position, self.cache
        if self._finds_par and par.needs_search(self._state):
            return par.searching(self._state, cache.limit)
        if (self.wanted.verdict or self.wanted.marks) and cache.verdict(position) is None:
            return cache.solving(position)
        if self.wanted.marks and cache.verdict(position) != "lost":
            for move in position.legal_moves():
                if cache.verdict_after(position, move) is None:
                    return cache.solving_after(position, move)
        if not self.wanted.analysis:
            return None
        # The reasons come after the short lines, and before the slow proofs.
        if search := next_search(position, cache, SHOWN_EFFORTS[:-1]):
            return search
        for move in position.legal_moves():
            if move not in self.explained:
                return self._explaining(move)
        return next_search(position, cache)

    def _explaining(self, move: Move) -> Sliced[None]:
        self.explained[move] = yield from explaining(self._state.game.position, move, self.cache)
