"""Who won each of a board's games, how fast, and with what help."""

from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic

from cruel_widget.engine.words import counted, duration
from cruel_widget.game.game import Game


@dataclass
class Result:
    """What has happened to one game while this board showed it."""

    started: float | None = None
    """The time of the first move."""
    seconds: float | None = None
    """From the first move to the latest win."""
    hints: int = 0
    saw_solver: bool = False
    """Whether a verdict, a review or a played-out line was shown."""
    solver_made_last_move: bool = False
    first_win_was_unaided: bool = False

    def note_move(self, wins: bool, by_solver: bool) -> None:
        """Call after each play."""
        self.started = monotonic() if self.started is None else self.started
        self.solver_made_last_move = by_solver
        if wins:
            if self.seconds is None:
                self.first_win_was_unaided = not (self.hints or self.saw_solver)
            self.seconds = monotonic() - self.started

    @property
    def is_players_win(self) -> bool:
        """Whether the game was won on this board, and not by the solver."""
        return self.seconds is not None and not self.solver_made_last_move

    def win_text(self, game: Game) -> str:
        """The status line of a game that is won."""
        redeals = f", with {counted(game.redeal_count, 'redeal')}" * (game.rules.redeals != 0)
        moves = counted(game.move_count, "move") + redeals
        if self.seconds is None:
            return f"This game was won in {moves}."
        if not self.is_players_win:
            return f"The solver won it in {moves}, in {duration(self.seconds)}."
        helpers = [counted(self.hints, "hint")] if self.hints else []
        helpers += ["the solver"] if self.saw_solver else []
        helped = f"helped by {' and '.join(helpers)}." if helpers else "unaided!"
        return f"You won in {moves}, in {duration(self.seconds)}, {helped}"


def tally(results: Iterable[Result]) -> str:
    """A game counts as played from its first move."""
    played = [result for result in results if result.started is not None]
    won = sum(result.seconds is not None for result in played)
    unaided = sum(result.first_win_was_unaided for result in played)
    return f"On this board: {len(played)} played, {won} won, {unaided} won unaided."
