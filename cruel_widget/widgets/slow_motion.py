"""The redeal in slow motion."""

from collections.abc import Callable
from functools import partial
from numbers import Integral
from typing import Any

from cruel_widget.display.board import svg_board
from cruel_widget.display.derivation import svg_derivation
from cruel_widget.display.piles import columns_in_use
from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import Position, PositionLike, position_of
from cruel_widget.engine.rules import Rules
from cruel_widget.game.changes import LOCK
from cruel_widget.game.game import Game
from cruel_widget.teaching.arithmetic import formula
from cruel_widget.teaching.explanation import explain_redeal, why_inexplicable
from cruel_widget.teaching.stages import Stage, stages
from cruel_widget.widgets.base import MALFORMED, CardWidget
from cruel_widget.widgets.board import CruelWidget
from cruel_widget.widgets.notices import Notice
from cruel_widget.widgets.packet import packs
from cruel_widget.widgets.published import Published


class RedealWidget(CardWidget):
    """A position's redeal, a step at a time. Given a `CruelWidget` or a `Game`, it follows that.

    `rules` defaults to the position's own. Two-way traits, which are also keyword arguments:

    - `step`: from 0, the position before, to `last_step`, the position after.
    - `playing`: whether it steps on by itself.
    - `selected_card`: the card to follow, or None. It is shared with a followed board.
    - `size` and `four_colour`: as on `CruelWidget`.

    Assign to `position` to show another position, board or game.
    """

    step = Published[int](lambda w, step: w._seek(step)).tag(sync=True)
    playing = Published[bool](lambda w, playing: w._set_playing(playing)).tag(sync=True)
    selected_card = Published[str | None](lambda w, card: w._select(card)).tag(sync=True)
    position = Published[Position](lambda w, source: w._replace(source))
    last_step = Published[int]().tag(sync=True)
    _detach: Callable[[], None]

    def __init__(
        self, position: PositionLike, *, rules: Rules | str | None = None, **traits: Any
    ) -> None:
        self._rules = rules
        self._step, self._playing = 0, False
        self._selected: Card | None = None
        self._trouble: Notice | None = None
        with LOCK:
            self._derive(position_of(position, rules))
            self._attach(position)
            super().__init__(**traits)

    def close(self) -> None:
        """Remove the widget from the notebook, and stop following."""
        # The garbage collector also closes a widget whose arguments were refused.
        if hasattr(self, "_source"):
            self._stop_following()
        super().close()

    def _halt(self) -> None:
        self._set_playing(False)

    def _rest(self) -> None:
        self._detach()
        self._detach = lambda: None

    def _resume(self) -> None:
        self._attach(self._source)
        self._catch_up()

    def _derive(self, position: Position) -> None:
        # A followed board may change to a game without a derivation, which is no error.
        reason = why_inexplicable(position.rules)
        self._position, self._redeal = position, None if reason else explain_redeal(position)
        still = Stage("start", reason or "", position.piles, range(0))
        self._stages = stages(self._redeal) if self._redeal else [still]

    def _seek(self, step: object, *, keep_playing: bool = False) -> None:
        last = len(self._stages) - 1
        if isinstance(step, bool) or not isinstance(step, Integral) or not 0 <= int(step) <= last:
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
        if isinstance(self._source, CruelWidget):
            self._source.selected_card = card
        self._selected = card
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
            self._detach = source._cursor.watch(self._catch_up)
        elif isinstance(source, CruelWidget):
            names = ["position", "selected_card"]
            source.observe(self._catch_up, names)
            self._detach = partial(source.unobserve, self._catch_up, names)
            self._selected = source._table.selected
        else:
            self._source = position_of(source)

    def _stop_following(self) -> None:
        self._detach()
        self._attach(self._position)

    def _catch_up(self, _change: object = None) -> None:
        position = position_of(self._source, self._rules)
        if position != self._position:
            # Steps differ between positions, but each has a start, a cut and an end.
            phase = self._stages[self._step].phase
            phase = "cut" if phase in ("gather", "lay") else phase
            self._derive(position)
            self._step = next((i for i, s in enumerate(self._stages) if s.phase == phase), 0)
            self._playing = False
        if isinstance(self._source, CruelWidget):
            self._selected = self._source._table.selected
        elif self._selected and position.pile_of(self._selected) is None:
            self._selected = None
        self._say(None)

    def _perform(self, message: object) -> None:
        last = len(self._stages) - 1
        match message:
            case {"do": "go", "by": int(steps)}:
                self._playing = False
                self._seek(min(max(self._step + steps, 0), last))
            case {"do": "seek", "step": int(step)}:
                self._playing = False
                self._seek(min(step, last))
            case {"do": "tick", "step": int(step)}:
                # Every view has a timer. Only the first to ask moves the step on.
                if self._playing and step == self._step:
                    self._seek(step + 1, keep_playing=True)
            case {"do": "play"}:
                self._set_playing(not self._playing)
            case {"do": "follow", "card": card}:
                self._select(card)
            case _:
                raise CruelError(MALFORMED)

    def _say(self, notice: Notice | None) -> None:
        self._trouble = notice
        self._refresh()

    def _state(self) -> dict[str, Any]:
        redeal, stage, card = self._redeal, self._stages[self._step], self._selected
        before, after = self._position.piles, self._stages[-1].piles
        columns = columns_in_use(before, after)
        progress = {"step": self._step, "playing": self._playing}
        sums = formula(redeal.trace(card), redeal.before.rules) if redeal and card else ()
        snapshot = {
            **progress,
            "kind": "slow-motion",
            "lastStep": len(self._stages) - 1,
            "phase": stage.phase,
            "notice": (self._trouble or Notice(stage.caption))._asdict(),
            "piles": [list(pile) for pile in stage.piles[:columns]],
            "longest": max(map(len, before + after)),
            "line": packs(redeal) if redeal else [],
            "inLine": [stage.in_line.start, stage.in_line.stop],
            "selected": card,
            "formula": [part._asdict() for part in sums],
        }
        return {
            "_snapshot": snapshot,
            "position": self._position,
            "last_step": snapshot["lastStep"],
            **progress,
            "selected_card": str(card) if card else None,
        }

    def _picture(self) -> str:
        if self._redeal:
            return svg_derivation(self._redeal)
        return svg_board(self._position, self._stages[0].caption)

    def __repr__(self) -> str:
        return repr(self._redeal) if self._redeal else self._stages[0].caption
