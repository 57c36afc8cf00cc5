"""The redeal in slow motion."""

from collections.abc import Callable
from functools import partial
from typing import Any, assert_never

from cruel_widget.display.annotations import read_annotations
from cruel_widget.display.board import svg_board
from cruel_widget.display.derivation import svg_derivation
from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position, PositionLike, piles_in_use, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.whole_numbers import is_whole
from cruel_widget.game.changes import LOCK
from cruel_widget.game.files import FilePath, write_atomically
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.teaching.arithmetic import formula
from cruel_widget.teaching.explanation import Explanation, explain_redeal, why_inexplicable
from cruel_widget.teaching.stages import Stage, stages
from cruel_widget.widgets.base import BaseWidget
from cruel_widget.widgets.board.widget import CruelWidget, point_out
from cruel_widget.widgets.messages import plain, read
from cruel_widget.widgets.protocol import (
    Place,
    SavedSlowMotion,
    SavedStage,
    SlowMotionCommand,
    SlowMotionSnapshot,
    Sum,
)
from cruel_widget.widgets.saved_page import Line, saved_page
from cruel_widget.widgets.traits import StateTrait


class RedealWidget(BaseWidget):
    """A position's redeal, a step at a time.

    Args:
        position: The position before the redeal. A `CruelWidget` or a `Game` is followed as it
            changes.
        rules: The rules. They default to the position's own.
        **traits: First values for `step`, `playing`, `selected_card`, `size` and `four_colour`.

    Raises:
        CruelError: The position cannot be read, or a trait's value is impossible.

    >>> slow = RedealWidget("KH QH JH / KS QS", selected_card="KS")
    >>> slow.step = slow.last_step
    >>> slow.step
    6
    """

    position: StateTrait[Position] = StateTrait(
        lambda w: w._position,
        lambda w, source: w._replace(source),
        help="The position before the redeal. Assign a position, a board or a game to show that.",
    )
    last_step: StateTrait[int] = StateTrait(
        lambda w: len(w._stages) - 1, help="The step that shows the position after the redeal."
    ).tag(sync=True)
    step: StateTrait[int] = StateTrait(
        lambda w: w._step,
        lambda w, step: w._seek(step),
        help="The step that is shown, from 0 to last_step. Setting it pauses.",
    ).tag(sync=True)
    playing: StateTrait[bool] = StateTrait(
        lambda w: w._playing,
        lambda w, playing: w._set_playing(playing),
        help="Whether it steps on by itself.",
    ).tag(sync=True)
    selected_card: StateTrait[str | None] = StateTrait(
        lambda w: w._selected and str(w._selected),
        lambda w, card: w._select(card),
        help="The card that is followed, or None. It is shared with a board that is followed.",
    ).tag(sync=True)
    _detach: Callable[[], object]

    def __init__(
        self, position: PositionLike, *, rules: Rules | str | None = None, **traits: Any
    ) -> None:
        self._rules = rules
        self._step, self._playing = 0, False
        self._selected: Card | None = None
        self._chosen: Card | None = None
        """The card that was chosen here. It is followed again once the board selects no other."""
        self._boards_selection: Card | None = None
        with LOCK:
            self._derive(position_of(position, rules))
            self._attach(position)
            super().__init__(**traits)

    def save_html(self, path: FilePath) -> None:
        """Write the slow motion as one HTML file, which plays in any browser without Python.

        It opens at the present step, and follows the card that is followed now.

        Args:
            path: The file's name. If the save fails, a file that was there is left whole.

        Raises:
            OSError: The file cannot be written.

        >>> RedealWidget("KH QH JH / KS QS").save_html("redeal.html")
        """
        with LOCK:
            page: SavedSlowMotion = {
                "kind": "slow-motion",
                "options": self._options(),
                "first": self._describe(),
                "stages": list(map(self._described, self._stages)),
                "formulas": {c: self._formula(c) for pile in self._position.piles for c in pile},
            }
            steps = [Line(f"{step}.", stage.caption) for step, stage in enumerate(self._stages)]
            text = saved_page("A redeal in slow motion", page, self._picture(), steps)
        write_atomically(path, text)

    def close(self) -> None:
        """Remove the widget from the notebook, and stop following.

        >>> RedealWidget("KH / KS").close()
        """
        # The garbage collector also closes a widget whose arguments were refused.
        if hasattr(self, "_source"):
            self._stop_following()
        super().close()

    def _last_view_closed(self) -> None:
        self._set_playing(False)

    def _derive(self, position: Position) -> None:
        # A followed board may change to a game without a derivation, which is no error.
        reason = why_inexplicable(position.rules)
        self._position, self._redeal = position, None if reason else explain_redeal(position)
        still = Stage("start", reason or "", position.piles, range(0))
        self._stages = stages(self._redeal) if self._redeal else [still]

    def _seek(self, step: object, *, keep_playing: bool = False) -> None:
        last = len(self._stages) - 1
        if not is_whole(step, 0, last):
            raise CruelError(f"{step!r} is no step: they run from 0 to {last}")
        # A linked slider hands back each step that it is given, which must not pause.
        if step != self._step:
            self._step = int(step)
            self._playing = keep_playing and step != last
        self._say(None)

    def _set_playing(self, playing: object) -> None:
        if not isinstance(playing, bool):
            raise CruelError(f"playing must be True or False, not {playing!r}")
        if playing and self._step == len(self._stages) - 1:
            self._step = 0
        self._playing = playing and len(self._stages) > 1
        self._say(None)

    def _select(self, text: str | None) -> None:
        card = None if text is None else Card(text)
        if card and self._position.pile_of(card) is None:
            raise CruelError(f"{card.label} is on its foundation, so the redeal does not touch it")
        self._selected = self._chosen = card
        if isinstance(self._source, CruelWidget):
            point_out(self._source, card)
        self._say(None)

    def _replace(self, source: PositionLike) -> None:
        position_of(source, self._rules)
        self._stop_following()
        self._attach(source)
        self._catch_up()

    def _attach(self, source: PositionLike) -> None:
        # marimo wraps a board in an object of its own.
        self._source = source = getattr(source, "widget", source)
        self._detach = lambda: None
        if isinstance(source, Game):
            self._detach = cursor_of(source).watch(self._catch_up)
        elif isinstance(source, CruelWidget):
            names = ["position", "selected_card"]
            source.observe(self._catch_up, names)
            self._detach = partial(source.unobserve, self._catch_up, names)
            self._selected = self._boards_selection = _selection_of(source)
        else:
            self._source = position_of(source)

    def _stop_following(self) -> None:
        self._detach()
        self._attach(self._position)

    def _catch_up(self, _change: object = None) -> None:
        position = position_of(self._source, self._rules)
        if has_moved := position != self._position:
            # Steps differ between positions, but each has a start, a cut and an end.
            phase = self._stages[self._step].phase
            phase = "cut" if phase in ("gather", "lay") else phase
            self._derive(position)
            self._step = next((i for i, s in enumerate(self._stages) if s.phase == phase), 0)
            self._playing = False
        if isinstance(self._source, CruelWidget):
            self._share_selection(_selection_of(self._source), has_moved)
        self._selected, self._chosen = (
            card if card and position.pile_of(card) is not None else None
            for card in (self._selected, self._chosen)
        )
        self._say(None)

    def _share_selection(self, now: Card | None, has_moved: bool) -> None:
        was, self._boards_selection = self._boards_selection, now
        if now:
            self._selected = now
        elif has_moved:
            # Every move drops the board's selection, which is no reason to stop following.
            self._selected = self._chosen or self._selected
        elif was:
            self._selected = self._chosen = None if was == self._chosen else self._chosen

    def _perform(self, message: object) -> None:
        command: SlowMotionCommand = read(SlowMotionCommand, message)
        match command["do"]:
            case "go" | "seek":
                step = self._step + command["by"] if command["do"] == "go" else command["step"]
                self._playing = False
                self._seek(min(max(step, 0), self.last_step))
            case "tick":
                # Every view has a timer. Only the first to ask moves the step on.
                if self._playing and command["step"] == self._step:
                    self._seek(self._step + 1, keep_playing=True)
            case "play":
                self._set_playing(not self._playing)
            case "follow":
                self._select(command["card"])
            case unknown:
                assert_never(unknown)

    def _describe(self) -> SlowMotionSnapshot:
        before, after = self._position.piles, self._stages[-1].piles
        stage = self._described(self._stages[self._step])
        return {
            **stage,
            "kind": "slow-motion",
            "step": self._step,
            "lastStep": len(self._stages) - 1,
            "playing": self._playing,
            "notice": self._notice or stage["notice"],
            "longest": max(map(len, before + after)),
            "line": packs(self._redeal) if self._redeal else [],
            "selected": self._selected,
            "formula": self._formula(self._selected) if self._selected else [],
        }

    def _described(self, stage: Stage) -> SavedStage:
        used = piles_in_use(self._position.piles, self._stages[-1].piles)
        return {
            "phase": stage.phase,
            "notice": plain(stage.caption),
            "piles": [list(pile) for pile in stage.piles[:used]],
            "inLine": (stage.in_line.start, stage.in_line.stop),
        }

    def _formula(self, card: Card) -> list[Sum]:
        sums = formula(self._redeal.trace(card), self._position.rules) if self._redeal else ()
        return [{"name": s.name, "working": s.working, "meaning": s.meaning} for s in sums]

    def _picture(self) -> str:
        if self._redeal:
            followed = [self.selected_card] if self.selected_card else []
            return svg_derivation(self._redeal, marks=read_annotations(followed, followed))
        return svg_board(self._position, self._stages[0].caption)

    def __repr__(self) -> str:
        return repr(self._redeal) if self._redeal else self._stages[0].caption


def packs(redeal: Explanation) -> list[list[Place]]:
    """The numbered packet, as the packs between its cuts."""
    cut: list[list[Place]] = [[] for pile in redeal.after.piles if pile]
    for t in redeal.traces:
        cut[t.new_pile].append(
            {"card": t.card, "place": t.place, "origin": t.pile, "endsExposed": not t.new_depth}
        )
    return cut


def _selection_of(board: CruelWidget) -> Card | None:
    return Card(board.selected_card) if board.selected_card else None
