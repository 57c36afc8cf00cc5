"""What a board is doing: it is idle, searching, practising, or playing moves back."""

from typing import Literal, NamedTuple, cast, get_args

from cruel_widget.engine.cards import Card
from cruel_widget.engine.position import Position
from cruel_widget.widgets.board.answers import Update
from cruel_widget.widgets.protocol import PlaybackKind

Doing = Literal["idle", "searching", "practising"] | PlaybackKind
"""A board is "searching" for an answer that the player waits for, and not for a live verdict."""


class Practice(NamedTuple):
    """The node that a review has gone back to, and what it said. Each try there is judged."""

    node: int
    update: Update


class Step(NamedTuple):
    """What Show me puts on the board for a moment. The game itself stays as it is."""

    position: Position
    text: str
    rings: list[Card]


class Activity(NamedTuple):
    """A search or a playback interrupts a `practice`, which then goes on."""

    doing: Doing = "idle"
    practice: Practice | None = None
    steps: tuple[Step, ...] = ()
    """The steps that Show me has left."""

    @property
    def playback(self) -> PlaybackKind | None:
        return cast(PlaybackKind, self.doing) if self.doing in get_args(PlaybackKind) else None

    @property
    def can_be_stopped(self) -> bool:
        return self.doing not in ("idle", "practising")
