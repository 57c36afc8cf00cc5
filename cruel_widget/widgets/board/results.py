"""Who won each of a board's games, how fast, and with what help."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from cruel_widget.engine.cards import Pile
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.words import counted, duration
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.solver.solving import Decision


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


class Result:
    """The record of one game while this board showed it."""

    def __init__(self, help: Help) -> None:
        self._help = help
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
        started = next(iter(self.moments.values())).time
        moves += f", in {duration(self.moments[cursor.at].time - started)}"
        hints = max(moment.hints for moment in own)
        helpers = [counted(hints, "hint")] if hints else []
        if solvers or any(moment.saw_solver for moment in own):
            share = f", which made {solvers} of the moves" if solvers else ""
            helpers.append(f"the solver{share}")
        if helpers:
            return Win(f"You won in {moves}, helped by {' and '.join(helpers)}.", True)
        # Nothing tells what help the moves had that were made before this board showed the game.
        if earlier := game.move_count - len(seen):
            return Win(f"You won in {moves}, carrying on after move {earlier}.", True)
        return Win(f"You won in {moves}, unaided!", True, True)


class Results(dict[Game, Result]):
    """Each game's result, which is made when it is first asked for."""

    def __init__(self) -> None:
        self._help: defaultdict[tuple[Pile, ...], Help] = defaultdict(Help)

    def __missing__(self, game: Game) -> Result:
        self[game] = Result(self._help[tuple(filter(None, game.start.piles))])
        return self[game]


def tally(results: Iterable[Result]) -> str:
    """A game counts as played from its first move, and as won only if the player won it."""
    played = [result.wins.values() for result in results if result.moments]
    won = sum(any(win.is_players for win in wins) for wins in played)
    unaided = sum(any(win.is_unaided for win in wins) for wins in played)
    return f"On this board: {len(played)} played, {won} won, {unaided} won unaided."
