"""Moves that follow each other by themselves, once asked for. The page keeps the time."""

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.position import finishing_moves, steps
from cruel_widget.engine.words import named
from cruel_widget.explaining.move import MoveExplanation, cards_to_ring
from cruel_widget.game.game import cursor_of
from cruel_widget.widgets.board import par
from cruel_widget.widgets.board.solver_help import SolverHelp
from cruel_widget.widgets.board.state import BoardState, Step
from cruel_widget.widgets.messages import answer, plain

_LAST_STEPS = 3
"""The end of a line stays on the board for so many steps."""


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


def show_me(state: BoardState, why: MoveExplanation | None) -> None:
    """Show a losing move and its ending, without playing them in the game."""
    if not (why and why.cause):
        raise CruelError("there is no mistake to show: ask where you went wrong first")
    rings, moves = cards_to_ring(why), steps(why.position, [why.move, *why.ending])
    shown = [
        Step(after, f"{'Then' if count else 'The mistake:'} {named(move)}.", rings)
        for count, (move, after) in enumerate(moves)
    ]
    last = shown[-1]
    if why.cause == "trap":
        end = f"{rings[0].label} is now trapped under {rings[1].label}."
    elif last.position.status == "stuck":
        end = "Now you are stuck: there is no move left."
    else:
        end = "From here, every move leads back to an earlier position."
    state.steps = shown[:-1] + [last._replace(text=f"{last.text} {end}")] * _LAST_STEPS
    state.playback = "ending"
    state.show(None, answer(state.steps[0].text))


def stop(state: BoardState, solver: SolverHelp) -> None:
    """Stop any playback, and the search that the player has asked for."""
    state.playback = None
    solver.cancel()
    going_on = ", but the verdicts are still being searched" if solver.is_busy else ""
    state.say(plain(f"Stopped{going_on}."))


def play_on(state: BoardState, solver: SolverHelp, move_count: int) -> None:
    """Make the next move. Every view has a timer, and only the first counts."""
    game, cursor, kind = state.game, cursor_of(state.game), state.playback
    if kind is None or move_count != step_number(state):
        return
    if kind == "ending":
        _next_step(state)
    elif kind == "replay":
        state.play_back(game.redo)
    elif move := solver.shown.hint if kind == "solver" else finishing_moves(game.position)[0]:
        state.play_back(lambda: cursor.play_from(cursor.at, [move], kind))
    if state.playback == "solver":
        solver.ask("play_out")


def step_number(state: BoardState) -> int:
    """A number that changes with each step of a playback."""
    return len(state.steps) if state.step else state.game.move_count


def _next_step(state: BoardState) -> None:
    last, *state.steps = state.steps
    if not state.steps:
        state.playback = None
        state.say(plain("Back before the mistake."))
    elif state.steps[0] == last:
        state.on_change()
    else:
        state.say(answer(state.steps[0].text))
