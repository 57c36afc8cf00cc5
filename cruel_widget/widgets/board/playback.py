"""Moves that follow each other by themselves, once asked for. The page keeps the time."""

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import finishing_moves, steps
from cruel_widget.engine.words import named
from cruel_widget.explaining.move import MoveExplanation, cards_to_ring
from cruel_widget.game.game import cursor_of
from cruel_widget.widgets.board import par
from cruel_widget.widgets.board.activity import Step
from cruel_widget.widgets.board.solver_help import SolverHelp
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.messages import answer, plain

_LAST_STEPS = 3
"""The end of a line stays on the board for so many steps."""


def finish(state: BoardState) -> None:
    """Send the remaining cards home."""
    if not finishing_moves(state.game.position):
        raise CruelError("the cards cannot all go home yet")
    state.turn_to("finish")
    state.on_change()


def replay(state: BoardState) -> None:
    """Replay the line from the cursor or, if that is at its end, from the start."""
    if not (state.game.move_count or state.game.branches):
        raise CruelError("there is no move to replay")
    if not state.game.branches:
        state.game.restart()
    state.turn_to("replay")
    state.on_change()


def watch_par(state: BoardState) -> None:
    """Play out a win with the fewest redeals, as a branch from the start."""
    par.line_within_par(state)
    if not par.is_watching(state):
        state.games.current.own_win = cursor_of(state.game).at
    state.game.restart()
    state.games.note_help(state.game)
    state.turn_to("par")
    state.say(plain("This line wins with the fewest redeals."))


def show_me(state: BoardState, why: MoveExplanation | None, better: tuple[Move, ...]) -> None:
    """Show a losing move and its ending, or else a `better` line, without playing them."""
    if not (why and (why.cause or better)):
        raise CruelError("there is no mistake to show: ask where you went wrong first")
    rings, moves = cards_to_ring(why), steps(why.position, [*better] or [why.move, *why.ending])
    lead = "Better:" if better else "The mistake:"
    shown = [
        Step(after, f"{'Then' if count else lead} {named(move)}.", rings)
        for count, (move, after) in enumerate(moves)
    ]
    last = shown[-1]
    if better:
        end = "The game can still be won."
    elif why.cause == "trap":
        end = f"{rings[0].label} is now trapped under {rings[1].label}."
    elif last.position.status == "stuck":
        end = "Now you are stuck: there is no move left."
    else:
        end = "From here, every move leads back to an earlier position."
    ending = [last._replace(text=f"{last.text} {end}")] * _LAST_STEPS
    state.turn_to("ending", steps=(*shown[:-1], *ending))
    state.show(None, answer(state.activity.steps[0].text))


def stop(state: BoardState, solver: SolverHelp) -> None:
    """Stop any playback, and the search that the player has asked for."""
    state.turn_to()
    solver.cancel()
    going_on = ", but the verdicts are still being searched" if solver.is_busy else ""
    state.say(plain(f"Stopped{going_on}."))


def play_on(state: BoardState, solver: SolverHelp, move_count: int) -> None:
    """Make the next move. Every view has a timer, and only the first counts."""
    game, cursor, kind = state.game, cursor_of(state.game), state.activity.playback
    if kind is None or move_count != step_number(state):
        return
    if kind == "ending":
        _next_step(state)
    elif kind == "replay":
        cursor.redo(by=kind)
    elif kind == "finish":
        cursor.play_from(cursor.at, finishing_moves(game.position)[:1], kind)
    elif kind == "par" and (found := state.games.current.par):
        cursor.play_from(cursor.at, [found.moves[game.move_count]], kind)
    elif move := solver.shown.hint:
        cursor.play_from(cursor.at, [move], kind)
    if state.activity.playback == "solver":
        solver.ask("play_out")


def step_number(state: BoardState) -> int:
    """A number that changes with each step of a playback."""
    return len(state.activity.steps) or state.game.move_count


def _next_step(state: BoardState) -> None:
    last, *left = state.activity.steps
    state.turn_to("ending" if left else None, steps=tuple(left))
    if not left:
        state.say(plain("Back before the mistake."))
    elif left[0] == last:
        state.on_change()
    else:
        state.say(answer(left[0].text))
