"""Moves that follow each other by themselves, once asked for. The page keeps the time."""

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import finishing_moves
from cruel_widget.game.game import cursor_of
from cruel_widget.widgets.board import par
from cruel_widget.widgets.board.solver_help import SolverHelp
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.messages import plain


def finish(state: BoardState) -> None:
    """Send the remaining cards home."""
    if not finishing_moves(state.game.position):
        raise CruelError("the cards cannot all go home yet")
    state.playback = "finish"
    state.on_change()


def replay(state: BoardState) -> None:
    """Replay the line from the cursor or, if that is at its end, from the start."""
    if not (state.game.move_count or state.game.branches):
        raise CruelError("there is no move to replay")
    if not state.game.branches:
        state.game.restart()
    state.playback = "replay"
    state.on_change()


def watch_par(state: BoardState, solver: SolverHelp) -> None:
    """Play out a win with the fewest redeals, as a branch from the start."""
    solver.cache.plan(state.game.start, par.line_within_par(state))
    if not par.is_watching(state):
        state.result.own_win = cursor_of(state.game).at
    state.game.restart()
    solver.ask("play_out")


def stop(state: BoardState, solver: SolverHelp) -> None:
    """Stop any playback, and the search that the player has asked for."""
    state.playback = None
    solver.stop()
    going_on = ", but the verdicts are still being searched" if solver.is_busy else ""
    state.say(plain(f"Stopped{going_on}."))


def play_on(state: BoardState, solver: SolverHelp, move_count: int) -> None:
    """Make the next move. Every view has a timer, and only the first counts."""
    game, cursor, kind = state.game, cursor_of(state.game), state.playback
    if kind is None or move_count != game.move_count:
        return
    if kind == "replay":
        state.play_back(game.redo)
    elif move := solver.shown.hint if kind == "solver" else finishing_moves(game.position)[0]:
        state.play_back(lambda: cursor.play_from(cursor.at, [move], kind))
    if state.playback == "solver":
        solver.ask("play_out")
