"""The puzzles' public API, and what their page sends and is shown."""

from collections.abc import Iterable
from typing import Any

from cruel_widget.display.text import position_caption
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position, moves_for
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.engine.words import counted
from cruel_widget.game.changes import LOCK
from cruel_widget.game.files import FilePath
from cruel_widget.game.game import Game
from cruel_widget.homework.answers_file import Answers, SavedTask
from cruel_widget.tasks.feedback import Feedback, check_line
from cruel_widget.tasks.puzzle import Puzzle
from cruel_widget.widgets.base import BaseWidget
from cruel_widget.widgets.board import play, playback, selection
from cruel_widget.widgets.board.answers import Job
from cruel_widget.widgets.board.games import Entry, Games
from cruel_widget.widgets.board.rules_text import with_the_games_title
from cruel_widget.widgets.board.snapshot import table_snapshot
from cruel_widget.widgets.board.solver_help import SolverHelp, Wanted
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.hand_in import HandIn
from cruel_widget.widgets.messages import plain, read
from cruel_widget.widgets.protocol import Notice, PuzzleCommand, PuzzleSnapshot, Reply, WithGame
from cruel_widget.widgets.puzzle.attempts import Attempt, PuzzleSet, check_can_go_on, has_ended
from cruel_widget.widgets.puzzle.hinting import Hinting
from cruel_widget.widgets.traits import StateTrait

_ENDED = "This attempt has ended: press Undo or Try again"


class PuzzleWidget(BaseWidget):
    """One puzzle or several, on one board.

    Args:
        puzzles: A `Puzzle`, or a list of them.
        hints: Whether there is a Hint button. Without it, no part of a solution reaches the page.
        autosave: A file to keep the attempts in. If it exists, the widget carries on from it.
        student: The name that goes into the file, for the teacher's marking.
        **traits: First values for traits, such as `size="large"`.

    Raises:
        CruelError: An argument is impossible, or the autosave file holds another student's work,
            or none of these puzzles.
        OSError: The autosave file cannot be read or written.

    >>> puzzles = PuzzleWidget([Puzzle("KH QH"), Puzzle.generate("easy", seed=1)])
    >>> puzzles.play("QH-F KH-F")
    >>> puzzles.solved
    (True, False)
    """

    index: StateTrait[int] = StateTrait(
        lambda w: w._set.index,
        lambda w, index: w._choose(index),
        help="The index of the puzzle on show, from 0.",
    )
    position: StateTrait[Position] = StateTrait(
        lambda w: w._state.game.position, help="The position on the table."
    )
    selected_card = selection.selected_card_trait(lambda w: w._state)
    selected_pile = selection.selected_pile_trait(lambda w: w._state)
    attempts: StateTrait[tuple[Attempt, ...]] = StateTrait(
        lambda w: w._set.attempts, help="Every attempt that has ended or was given up."
    )
    solved: StateTrait[tuple[bool, ...]] = StateTrait(
        lambda w: w._set.solved, help="For each puzzle, whether any attempt has solved it."
    )

    def __init__(
        self,
        puzzles: Puzzle | Iterable[Puzzle],
        *,
        hints: bool = True,
        autosave: FilePath | None = None,
        student: str = "",
        **traits: Any,
    ) -> None:
        if not isinstance(hints, bool):
            raise CruelError(f"hints must be True or False, not {hints!r}")
        self._set, self._has_hints = PuzzleSet(puzzles), hints
        tasks = list(map(SavedTask.of, self.puzzles))
        self._hand_in = HandIn(tasks, student, autosave, self._answers, self._set.take_up)
        self._autosave = self._hand_in.autosave
        with LOCK:
            self._state = BoardState(
                Games(Entry.of(Game(self._puzzle.position)), []), self._state_changed
            )
            self._hand_in.restore(self._resume)
            self._solver = SolverHelp(self._state)
            self._hinting = Hinting(self._puzzle)
            self._place = self._state.game_id, self._state.game.moves
            self._result = self._result_if_ended()
            super().__init__(**traits)

    def _save_if_changed(self) -> None:
        self._hand_in.keep()

    @property
    def puzzles(self) -> tuple[Puzzle, ...]:
        """Every puzzle, in order."""
        return self._set.puzzles

    def play(self, moves: str | Iterable[str]) -> None:
        """Play all of the moves or, if one cannot be played, none of them.

        Args:
            moves: One move or several, as text or as a list.

        Raises:
            CruelError: A move is illegal, or comes after the goal or the last move allowed.

        >>> puzzles = PuzzleWidget(Puzzle("KH QH"))
        >>> puzzles.play("QH-F")
        >>> puzzles.position.cards_left
        1
        """
        with LOCK:
            game = self._state.game
            wanted = moves_for(game.position, moves)
            game.position.play(wanted)
            check_can_go_on(self._puzzle, [*game.moves, *wanted])
            game.play(wanted)

    def undo(self) -> None:
        """Take back the last move. At the puzzle's start, this does nothing.

        >>> puzzles = PuzzleWidget(Puzzle("KH QH"))
        >>> puzzles.play("QH-F")
        >>> puzzles.undo()
        >>> puzzles.position.cards_left
        2
        """
        with LOCK:
            self._state.game.undo()

    def hint(self) -> str:
        """Give the next step of a hint, as the Hint button does. It is recorded as help.

        Returns:
            The hint in words.

        Raises:
            CruelError: The puzzles have no hints, or the attempt has ended.

        >>> PuzzleWidget(Puzzle("KH QH")).hint()
        'Hint 1 of 3: K♥ is needed. Look for where the card on it can go.'
        """
        self._solver.answer_now(lambda _: self._hint_job())
        return self._state.notice["text"]

    def try_again(self) -> None:
        """Start the puzzle on show afresh. If it has been solved, it stays solved.

        >>> puzzles = PuzzleWidget(Puzzle("KH QH"))
        >>> puzzles.play("QH-F KH-F")
        >>> puzzles.try_again()
        >>> puzzles.position.cards_left, puzzles.solved
        (2, (True,))
        """
        with LOCK:
            self._start(self._set.index)

    def save(self, path: FilePath) -> None:
        """Write the puzzles and the attempts to a file, for `mark_folder` or `autosave`.

        Args:
            path: The file's name. If it holds your earlier work on these puzzles, that is kept.

        Raises:
            OSError: The file cannot be written.
            CruelError: The file holds other work, or the attempts are too many for a file.

        >>> PuzzleWidget(Puzzle("KH QH"), student="Desk 4").save("answers.json")
        """
        with LOCK:
            self._hand_in.save(path)

    @property
    def _puzzle(self) -> Puzzle:
        return self.puzzles[self._set.index]

    def _answers(self) -> Answers:
        return self._set.answers(self._hand_in.student, self._state.game.moves)

    def _resume(self, index: int, unfinished: str) -> None:
        game = Game(self.puzzles[index].position)
        game.play(unfinished)
        check_can_go_on(self.puzzles[index], game.moves)
        self._set.resume(index, bool(unfinished))
        self._state = BoardState(Games(Entry.of(game), []), self._state_changed)

    def _choose(self, index: int) -> None:
        last = len(self.puzzles) - 1
        if not is_whole(index, 0, last):
            raise CruelError(f"{index!r} is no puzzle's index: they run from 0 to {last}")
        if index != self._set.index:
            self._start(int(index))

    def _start(self, index: int) -> None:
        if self._result is None and self._state.game.move_count:
            self._set.record(self._state.game.moves)
        self._set.start(index)
        self._hinting = Hinting(self._puzzle)
        self._state.games = Games(Entry.of(Game(self._puzzle.position)), [])
        notice = plain("Select a card, then where it should go.")
        self._state.show_game(self._state.games.game, notice)

    def _hint_job(self) -> Job:
        if not self._has_hints:
            raise CruelError("these puzzles have no hints")
        if self._result is not None:
            raise CruelError(_ENDED)
        self._set.hinted.add(self._set.index)
        return self._hinting.job(self._state.game.position, self._state.game.move_count)

    def _result_if_ended(self) -> Feedback | None:
        game, puzzle = self._state.game, self._puzzle
        if not (game.move_count and has_ended(puzzle, game.position, game.move_count)):
            return None
        task = puzzle.position, puzzle.goal, puzzle.within
        # The student tries again, so only Hint may give the answer away.
        return check_line(*task, game.moves, is_helping=False)

    def _state_changed(self) -> None:
        with LOCK:
            place = self._state.game_id, self._state.game.moves
            if place != self._place:
                self._place, self._result = place, self._result_if_ended()
                if self._result is not None:
                    self._set.record(self._state.game.moves)
            self._solver.follow(Wanted())
            self._refresh()

    def _perform(self, message: object) -> Reply | None:
        command: PuzzleCommand = read(PuzzleCommand, message)
        state = self._state
        match command["do"]:
            case "search":
                return self._solver.search_slice(command["slice"])
            case "download":
                return self._hand_in.download(message)
            case "show":
                self._choose(command["index"])
            case _ if read(WithGame, message)["game"] != state.game_id:
                raise CruelError("that was meant for the attempt before, so it was not played")
            case "stop":
                playback.stop(state, self._solver)
            case "restart":
                self.try_again()
            case "hint":
                self._solver.start(self._hint_job(), "a way to the goal")
            case "tap" if self._result is not None:
                state.select(play.card_in_a_pile(state, command["target"]))
            case "move" | "quick_move" | "redeal" | "redo" if self._result is not None:
                raise CruelError(_ENDED)
            case _:
                play.perform(state, command)
        return None

    def _describe(self) -> PuzzleSnapshot:
        table, puzzle, game = (
            table_snapshot(self._state, self._solver),
            self._puzzle,
            self._state.game,
        )
        if self._result is not None:
            table["moves"], table["unavailable"]["redeal"] = [], _ENDED
        made = game.move_count
        left = puzzle.within and f"{counted(puzzle.within - made, 'move')} left"
        solved, total = self._set.solved, len(self.puzzles)
        count = f"Puzzle {self._set.index + 1} of {total} · {sum(solved)} solved · "
        caption = with_the_games_title(position_caption(game.position), game.rules)
        return {
            **table,
            "kind": "puzzle",
            "index": self._set.index,
            "solved": list(solved),
            "task": puzzle.task,
            "movesLeft": "Solved" if self._result else left or f"{counted(made, 'move')} made",
            "progress": count + caption if total > 1 else caption,
            "outcome": "" if self._result is None else self._result.reason,
            "isGoalMet": bool(self._result),
            "explanation": (puzzle.explanation or "") if solved[self._set.index] else "",
            "hasHints": self._has_hints,
            "target": puzzle.goal.card,
            "handIn": self._hand_in.instruction,
        }

    def _has_work(self) -> bool:
        return bool(self._set.attempts or self._state.game.move_count)

    def _assign(self, values: dict[str, Any]) -> None:
        selection.assign_selection_last(self, values)

    def _say(self, notice: Notice | None) -> None:
        self._state.say(notice)

    def _last_view_closed(self) -> None:
        if self._state.activity.can_be_stopped:
            playback.stop(self._state, self._solver)

    def _picture(self) -> str:
        return self._puzzle._repr_svg_()

    def __repr__(self) -> str:
        return repr(self._puzzle)
