"""Games, positions and moves that come to a board or leave it as text."""

from base64 import b64decode

from cruel_widget.engine.errors import CruelError, IllegalMoveError
from cruel_widget.engine.moves import Move, holds_a_move, read_moves
from cruel_widget.engine.pile_text import part_into_piles
from cruel_widget.engine.position import Position
from cruel_widget.engine.refusals import refusal
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.typed import quoted
from cruel_widget.game.files import decoded
from cruel_widget.game.game import Game
from cruel_widget.game.tree import ROOT
from cruel_widget.widgets.editor import Editor
from cruel_widget.widgets.table import Table


def position_from(source: Position | str, rules: Rules) -> Position:
    """Text that names no rules keeps those in force."""
    if isinstance(source, Position):
        return source
    return Position(source, (isinstance(source, str) and part_into_piles(source).rules) or rules)


def set_position(position: Position, table: Table, editor: Editor) -> None:
    """Start a game from a position, unless the board shows it already."""
    if position == table.game.position:
        return
    if editor.is_on:
        editor.draft(position, "The position is set.")
    else:
        table.replace(Game(position), "Playing from this position.")


def paste(text: str, table: Table, editor: Editor) -> None:
    """Take a saved game, a list of moves or a position, whichever the text is."""
    if not text.strip():
        raise CruelError("there is no text to read")
    if text.lstrip("\ufeff \t\r\n").startswith("{"):
        table.replace(Game._from_text(text), "The game is open.")
    elif not holds_a_move(text):
        position = position_from(text, table.game.rules)
        if position == table.game.position:
            raise CruelError("the board shows that position already")
        set_position(position, table, editor)
    elif editor.is_on:
        raise CruelError("press Done before you paste moves")
    else:
        _play(read_moves(text), table.game)


def open_file(name: str, data: str, table: Table, editor: Editor) -> None:
    """As `paste`, from a file's bytes in base64."""
    try:
        paste(decoded(b64decode(data)), table, editor)
    except CruelError as error:
        raise CruelError(f"cannot open {quoted(name)}: {error}") from None


def exported(what: str, game: Game) -> dict[str, str]:
    """The `"game"`, its `"moves"` or its `"position"` as text, with a name for a file."""
    name = "cruel-game.json" if game.deal is None else f"cruel-deal-{game.deal}.json"
    if what == "game":
        return {"name": name, "text": game._as_text()}
    if what == "moves":
        if not game.move_count:
            raise CruelError("there is no move to copy")
        return {"name": name, "text": " ".join(game.moves)}
    return {"name": name, "text": f"{game.position}  # rules: {game.rules}"}


def _play(moves: list[Move], game: Game) -> None:
    try:
        game.play(moves)
    except IllegalMoveError as here:
        # A copied list begins at the start, wherever the cursor is by now.
        try:
            game._cursor.play_from(ROOT, moves)
        except IllegalMoveError as from_start:
            begins_there = refusal(game.position, moves[0]) and not refusal(game.start, moves[0])
            raise (from_start if begins_there else here) from None
