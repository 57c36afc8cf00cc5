"""Games, positions and moves that come to a board or leave it as text."""

from base64 import b64decode

from cruel_widget.engine.errors import CruelError, IllegalMoveError
from cruel_widget.engine.moves import Move, holds_a_move, read_moves
from cruel_widget.engine.position import Position
from cruel_widget.engine.refusals import refusal
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.engine.text.piles import part_into_piles
from cruel_widget.game.files import decoded
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.game.tree import ROOT
from cruel_widget.widgets.board import editor, history
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.protocol import Exportable, Exported


def set_game(state: BoardState, game: object) -> None:
    """Show a game, unless the board shows it already."""
    if not isinstance(game, Game):
        raise CruelError(f"game must be a Game, not a {type(game).__name__}")
    if game is not state.game:
        history.replace(state, game, "The game is open.")


def set_position(state: BoardState, source: Position | str) -> None:
    """Start a game from a position, unless the board shows it already."""
    if isinstance(source, Game):
        raise CruelError("assign a Game to game, and a position to position")
    position = _position_from(source, state.game.rules)
    if position == state.game.position:
        return
    if state.edit:
        editor.change_to(state, position, "The position is set.")
    else:
        history.replace(state, Game(position), "Playing from this position.")


def paste(state: BoardState, text: str) -> None:
    """Take a saved game, a list of moves or a position, whichever the text is."""
    if not text.strip():
        raise CruelError("there is no text to read")
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        set_game(state, Game.from_json(text))
    elif not holds_a_move(text):
        position = _position_from(text, state.game.rules)
        if position == state.game.position:
            raise CruelError("the board shows that position already")
        set_position(state, position)
    elif state.edit:
        raise CruelError("press Done before you paste moves")
    else:
        _play(read_moves(text), state.game)


def open_file(state: BoardState, name: str, data: str) -> None:
    """As `paste`, from a file's bytes in base64."""
    try:
        paste(state, decoded(b64decode(data)))
    except CruelError as error:
        raise CruelError(f"cannot open {quoted(name)}: {error}") from None


def export(state: BoardState, what: Exportable, to: str) -> Exported:
    """The game, its moves or its position as text, with a name for a file."""
    game = state.real_game
    name = "cruel-game.json" if game.deal is None else f"cruel-deal-{game.deal}.json"
    if what == "position":
        text = f"{state.game.position}  # rules: {state.game.rules}"
    elif not (text := game.to_json() if what == "game" else " ".join(game.moves)):
        raise CruelError("there is no move to copy")
    return {"to": to, "name": name, "text": text}


def _position_from(source: Position | str, rules: Rules) -> Position:
    """Text that names no rules keeps those in force."""
    if isinstance(source, Position):
        return source
    return Position(source, (isinstance(source, str) and part_into_piles(source).rules) or rules)


def _play(moves: list[Move], game: Game) -> None:
    try:
        game.play(moves)
    except IllegalMoveError as here:
        # A copied list begins at the start, wherever the cursor is by now.
        try:
            cursor_of(game).play_from(ROOT, moves)
        except IllegalMoveError as from_start:
            begins_there = refusal(game.position, moves[0]) and not refusal(game.start, moves[0])
            raise (from_start if begins_there else here) from None
