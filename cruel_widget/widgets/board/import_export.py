"""Games, positions and moves that come to a board or leave it as text."""

from base64 import b64decode

from cruel_widget.engine.checks import parts_of
from cruel_widget.engine.errors import CruelError, IllegalMoveError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, position_from_parts
from cruel_widget.engine.refusals import refusal
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.engine.text.notes import how_it_was_read, warn_of
from cruel_widget.engine.words import counted
from cruel_widget.game.files import decoded
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.game.pasted import read_pasted
from cruel_widget.game.tree import ROOT
from cruel_widget.widgets.board import editor, history
from cruel_widget.widgets.board.state import BoardState
from cruel_widget.widgets.board.viewer import game_page
from cruel_widget.widgets.messages import answer
from cruel_widget.widgets.protocol import Exportable, Exported


def set_game(state: BoardState, game: object) -> None:
    """Show a game, unless the board shows it already."""
    if not isinstance(game, Game):
        raise CruelError(f"game must be a Game, not a {type(game).__name__}")
    if game is not state.game:
        history.replace(state, game, "The game is open.")


def set_position(state: BoardState, source: Position | str, note: str = "") -> None:
    """Start a game from a position, unless the board shows it already."""
    if isinstance(source, Game):
        raise CruelError("assign a Game to game, and a position to position")
    position, own_note = _position_from(source, state.game.rules)
    if position == state.game.position:
        return
    if state.edit:
        editor.change_to(state, position, f"The position is set. {note or own_note}".strip())
    else:
        history.replace(state, Game(position), "Playing from this position.", note or own_note)


def paste(state: BoardState, text: str) -> None:
    """Take a game file, a deal, a position or moves, whichever the text holds."""
    if not text.strip():
        raise CruelError("there is no text to read")
    game, moves, rules, note, is_file = read_pasted(text, state.game.rules)
    if game and is_file:
        set_game(state, game)
    elif game and game.deal is None and not moves:
        if game.position == state.game.position:
            raise CruelError(f"the board shows that position already. {note}".rstrip("."))
        set_position(state, game.position, note)
    elif state.edit:
        raise CruelError("press Done before you paste moves")
    elif moves and rules == state.game.rules and (not game or game.start == state.game.start):
        played = _play(moves, state.game, from_start=game is not None)
        state.say(answer(f"{played} {note}"))
    else:
        game = game or _under_other_rules(state.game, rules)
        game.play(moves)
        name = "this position" if game.deal is None else f"deal {game.deal}"
        played = counted(game.move_count, "move")
        history.replace(state, game, f"Playing {name}, after {played}.", note)


def open_file(state: BoardState, name: str, data: str) -> None:
    """As `paste`, from a file's bytes in base64."""
    try:
        paste(state, decoded(b64decode(data)))
    except CruelError as error:
        raise CruelError(f"cannot open {quoted(name)}: {error}") from None


def export(
    state: BoardState, what: Exportable, options: dict[str, str | bool], to: str
) -> Exported:
    """The game, its page, its moves or its position as text, with a name for a file."""
    game = state.shown_game
    name = "cruel-game" if game.deal is None else f"cruel-deal-{game.deal}"
    if what == "page":
        return {"to": to, "name": f"{name}.html", "text": game_page(game, options, state.marks)}
    if what == "position":
        text = f"{game.position}  # rules: {game.rules}"
    elif what == "game":
        text = game.to_json()
    elif moves := " ".join(game.moves or cursor_of(game).whole_line()):
        start = f"{game.start}  #" if game.deal is None else f"Deal {game.deal},"
        text = f"{start} rules: {game.rules}\n{moves}"
    else:
        raise CruelError("there is no move to copy")
    return {"to": to, "name": f"{name}.json", "text": text}


def _position_from(source: Position | str, rules: Rules) -> tuple[Position, str]:
    """Text that names no rules keeps those in force. The note is empty for clean text."""
    if not isinstance(source, str):
        return source if isinstance(source, Position) else Position(source, rules), ""
    parts = parts_of(source)
    position = position_from_parts(parts, parts.rules or rules)
    warn_of(position.rules, parts.doubt, has_piles=True)
    return position, parts.doubt and how_it_was_read(position.rules, parts.doubt, has_piles=True)


def _under_other_rules(game: Game, rules: Rules) -> Game:
    return Game(game.start, rules=rules) if game.deal is None else Game(deal=game.deal, rules=rules)


def _play(moves: list[Move], game: Game, *, from_start: bool) -> str:
    """Play from the cursor or, if they are legal only there, from the start. Says what was done."""
    cursor, before = cursor_of(game), game.move_count
    try:
        cursor.play_from(ROOT if from_start else cursor.at, moves)
    except IllegalMoveError as here:
        try:
            cursor.play_from(ROOT, moves)
            from_start = True
        except IllegalMoveError as there:
            begins_there = refusal(game.position, moves[0]) and not refusal(game.start, moves[0])
            raise (there if begins_there else here) from None
    if from_start and before:
        return f"Played {counted(game.move_count, 'move')} from the start."
    return f"Played {counted(game.move_count - before, 'move')}."
