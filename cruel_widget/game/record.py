"""What a board remembers of a game beside its moves. An autosave holds all of it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Maker = Literal["player", "solver", "finish", "par"]
Result = Literal["unplayed", "playing", "lost", "won", "unaided"]
"""From the worst to the best. The last three count in the tally."""


class Made(NamedTuple):
    """Who made a move, when it was first made, and the help that had been seen by then."""

    by: Maker
    time: int
    hints: int
    saw_solver: bool


@dataclass
class Record:
    """docs/files.md says what each field means. The `id` is empty until a board shows the game."""

    id: str = ""
    result: Result = "unplayed"
    number: int = 0
    hints: list[int] = field(default_factory=list)
    saw_solver: bool = False
    usual_rules: str = ""
    place: int = 0
    asked: str | None = None
    built: str = ""
    unplayed: list[str] = field(default_factory=list)
