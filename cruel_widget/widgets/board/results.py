"""Who won each of a board's games, how fast, and with what help."""

from collections import defaultdict
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple, TypedDict

from cruel_widget.engine.cards import Pile
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted, duration
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.solver.solving import Decision

_LATEST = 10


class _Moment(NamedTuple):
    """When a move was first made on this board, and the help that had been seen by then."""

    time: float
    hints: int
    saw_solver: bool


class Win(NamedTuple):
    """The judgement of one line that wins."""

    text: str
    is_players: bool = False
    is_unaided: bool = False


@dataclass
class Help:
    """What the solver has shown of some cards. Every game with those cards shares it."""

    hints: int = 0
    saw_solver: bool = False


class Stored(TypedDict):
    """A result as an autosave file holds it. See docs/files.md."""

    number: int
    won: bool
    unaided: bool
    hints: int
    solver: bool
    complete: bool


class Result:
    """The record of one game on this board."""

    def __init__(self, help: Help, is_complete: bool) -> None:
        self._help, self._is_complete = help, is_complete
        self._was_won = self._was_unaided = False
        """As a file had it."""
        self.number = 0
        """The game's place among those that were played, from 1. It is 0 until its first move."""
        self.fewest_redeals: Decision | None = None
        """The result of the search for par."""
        self.usual_rules: Rules | None = None
        """In a try for par, the rules that the next new game goes back to."""
        self.own_win: int | None = None
        """The node of the player's win, once they have asked to watch par."""
        self.moments: dict[int, _Moment] = {}
        self.wins: dict[int, Win] = {}

    def note_help(self, game: Game, *, is_hint: bool = False) -> None:
        """Call when the solver has shown a verdict or a move. After a win, that is no help."""
        if game.position.cards_left:
            self._help.hints += is_hint
            self._help.saw_solver |= not is_hint

    def stored(self) -> Stored | None:
        """None if there is nothing to remember."""
        if not (self.number or self._help.hints or self._help.saw_solver):
            return None
        return {
            "number": self.number,
            "won": self._was_won or any(win.is_players for win in self.wins.values()),
            "unaided": self._was_unaided or any(win.is_unaided for win in self.wins.values()),
            "hints": self._help.hints,
            "solver": self._help.saw_solver,
            "complete": self._is_complete,
        }

    def restore(self, stored: Stored) -> None:
        """Take in what a file remembers of the game."""
        self.number, self._is_complete = self.number or stored["number"], stored["complete"]
        self._was_won |= stored["won"]
        self._was_unaided |= stored["unaided"]
        self._help.hints = max(self._help.hints, stored["hints"])
        self._help.saw_solver |= stored["solver"]

    def is_watched(self, game: Game) -> bool:
        """Whether the cursor's line is the solver's line for par, and not one of the player's."""
        cursor, par = cursor_of(game), self.fewest_redeals
        if not par or self.own_win is None or self.own_win not in cursor.tree:
            return False
        line = cursor.whole_line()
        return line == par.moves[: len(line)] and "solver" in cursor.makers_to(cursor.end_of_line())

    def note_moves(self, game: Game, count: int) -> None:
        """Call after each play of so many moves."""
        cursor, now = cursor_of(game), _Moment(monotonic(), self._help.hints, self._help.saw_solver)
        for node in cursor.tree.latest(cursor.at, count):
            self.moments.setdefault(node, now)
        if not game.position.cards_left:
            self.wins[cursor.at] = self.judged(game)

    def judged(self, game: Game) -> Win:
        """Judge the line that the game has been won on. Finish makes no move for either side."""
        cursor = cursor_of(game)
        redeals = (
            f", with {counted(game.redeal_count, 'redeal')}" if game.rules.redeals != 0 else ""
        )
        moves = counted(game.move_count, "move") + redeals
        seen = [node for node in cursor.tree.path_to(cursor.at) if node in self.moments]
        deciding = [node for node in seen if cursor.makers[node] != "finish"]
        if not deciding or cursor.at not in self.moments:
            return Win(f"This game was won in {moves}.")
        own = [self.moments[node] for node in deciding if cursor.makers[node] == "player"]
        solvers = len(deciding) - len(own)
        if self.is_watched(game) or solvers > len(own) or cursor.makers[deciding[-1]] == "solver":
            yours = (
                f" You made {len(own)} of the moves." if own and not self.is_watched(game) else ""
            )
            return Win(f"The solver won it in {moves}.{yours}")
        if not (earlier := game.move_count - len(seen)):
            started = next(iter(self.moments.values())).time
            moves += f", in {duration(self.moments[cursor.at].time - started)}"
        hints = max(moment.hints for moment in own)
        helpers = [counted(hints, "hint")] if hints else []
        if solvers or any(moment.saw_solver for moment in own):
            share = f", which made {solvers} of the moves" if solvers else ""
            helpers.append(f"the solver{share}")
        if helpers:
            return Win(f"You won in {moves}, helped by {' and '.join(helpers)}.", True)
        # Nothing tells what help the moves had that were made before any board kept a record.
        if earlier and not self._is_complete:
            return Win(f"You won in {moves}, carrying on after move {earlier}.", True)
        return Win(f"You won in {moves}, unaided!", True, True)


class Results(dict[Game, Result]):
    """Each game's result, which is made when it is first asked for."""

    def __init__(self) -> None:
        self._help: defaultdict[tuple[Pile, ...], Help] = defaultdict(Help)

    def __missing__(self, game: Game) -> Result:
        return self.begin(game)

    def begin(self, game: Game) -> Result:
        """The game's result, which is started now if it has none."""
        help = self._help[tuple(filter(None, game.start.piles))]
        return self.setdefault(game, Result(help, not (game.move_count or game.branches)))

    def note_moves(self, game: Game, count: int) -> None:
        """Call after each play of so many moves."""
        result = self[game]
        result.number = result.number or 1 + max(each.number for each in self.values())
        result.note_moves(game, count)

    def tally(self, *, with_the_latest: bool) -> str:
        """A game counts as played from its first move, and as won only if the player won it."""
        results = sorted(self.values(), key=lambda result: result.number)
        played = [stored for result in results if result.number and (stored := result.stored())]
        won, unaided = sum(each["won"] for each in played), sum(each["unaided"] for each in played)
        total = f"On this board: {len(played)} played, {won} won, {unaided} won unaided."
        if not (with_the_latest and played[1:]):
            return total
        latest = [each["won"] for each in played[-_LATEST:]]
        signs = "".join("✓" if is_won else "✕" for is_won in latest)
        return f"{total} Last {len(latest)}: {sum(latest)} won, {signs}"
