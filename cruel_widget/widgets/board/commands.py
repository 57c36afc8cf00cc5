"""Passes each command from the page to the module that carries it out."""

from typing import assert_never

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.moves import card_move
from cruel_widget.engine.rules import Rules
from cruel_widget.game.game import cursor_of
from cruel_widget.widgets.board import (
    editor,
    history,
    import_export,
    move_list,
    par,
    play,
    playback,
)
from cruel_widget.widgets.board.solver_help import SolverHelp
from cruel_widget.widgets.board.state import BoardState, Edit
from cruel_widget.widgets.messages import read
from cruel_widget.widgets.protocol import BoardCommand, GameCommand, Reply, WithGame, WithId


def perform(
    message: object, state: BoardState, solver: SolverHelp, options: dict[str, str | bool]
) -> Reply | None:
    """Carry out a command. A stale or malformed one raises `CruelError` and changes nothing."""
    command: BoardCommand = read(BoardCommand, message)
    winnable_only = bool(options["winnable_only"])
    match command["do"]:
        case "search":
            return solver.search_slice(command["slice"])
        case "export":
            to = read(WithId, message)["id"]
            return import_export.export(state, command["what"], options, to)
        case "new_game":
            history.new_game(state, command["deal"], history.usual_rules(state), winnable_only)
        case "change_rules":
            history.change_rules(state, Rules.parse(command["rules"]), winnable_only)
        case "bring_back":
            history.bring_back(state)
        case "paste":
            import_export.paste(state, command["text"])
        case "open":
            import_export.open_file(state, command["name"], command["data"])
        case "edit" | "done":
            editor.switch(state, command["do"] == "edit")
        case "cancel":
            editor.cancel(state)
        case _ if read(WithGame, message)["game"] != state.game_id:
            raise CruelError("that was meant for the game before this one, so it was not played")
        case "hint":
            solver.ask("hint")
        case "stop":
            playback.stop(state, solver)
        # The cards on the board are not the game's, so any gesture only brings that back.
        case _ if state.step and command["do"] != "play_on":
            playback.stop(state, solver)
        case _ if state.edit:
            _while_editing(command, state, state.edit)
        case _:
            _while_playing(command, state, solver)
    return None


def _while_playing(command: GameCommand, state: BoardState, solver: SolverHelp) -> None:
    cursor = cursor_of(state.game)
    match command["do"]:
        case "tap" | "move" | "redeal" | "undo" | "redo" | "restart" | "deselect" | "quick_move":
            play.perform(state, command)
        case "play_row":
            state.game.play(card_move(command["card"], command["onto"]))
        case "play_out" | "review":
            solver.ask(command["do"])
        case "show_me":
            playback.show_me(state, solver.mistake, solver.shown.better)
        case "try_par":
            par.try_again(state)
        case "watch_par":
            playback.watch_par(state)
        case "own_win":
            par.back_to_own_win(state)
        case "finish":
            playback.finish(state)
        case "replay":
            playback.replay(state)
        case "play_on":
            playback.play_on(state, solver, command["moveCount"])
        case "walk":
            move_list.walk(cursor, command["way"])
        case "goto":
            cursor.visit(cursor.check(command["node"]))
        case "promote":
            cursor.promote(cursor.check(command["node"]))
        case "delete":
            cursor.delete(cursor.check(command["node"]))
        case "comment":
            cursor.comment_on(cursor.check(command["node"]), command["text"])
        case "add_comment":
            cursor.comment_on(cursor.at, f"{cursor.node.comment}\n{command['text']}".lstrip("\n"))
        case "place" | "nudge" | "raise" | "lower":
            raise CruelError("the position is not being edited")
        case unknown:
            assert_never(unknown)


def _while_editing(command: GameCommand, state: BoardState, edit: Edit) -> None:
    match command["do"]:
        case "tap":
            editor.tap(state, command["target"], command["held"])
        case "move":
            editor.move(state, command["card"], command["target"])
        case "redeal" | "undo" | "redo" | "restart":
            editor.press(state, edit, command["do"])
        case "deselect":
            editor.deselect(state)
        case "quick_move":
            editor.send_home(state, command["card"])
        case "place":
            editor.place(state, command["card"], command["pile"], command["onto"])
        case "nudge":
            editor.nudge(state, command["card"], command["way"])
        case "raise":
            editor.raise_foundation(state, command["suit"])
        case "lower":
            editor.lower_foundation(state, command["suit"])
        case _:
            raise CruelError("press Done or Cancel first")
