"""Whatever text may hold: a game file, a deal, a position, moves, or one of those with moves."""

from typing import NamedTuple

from cruel_widget.engine.move_lists import moves_of, split_at_the_first_move
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import position_from_parts
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.position import piles_of
from cruel_widget.engine.text.wrapping import unquoted, unwrap
from cruel_widget.game.game import Game


class Pasted(NamedTuple):
    """What a text holds."""

    game: Game | None
    """None if the text does not say what its moves start from."""
    moves: list[Move]
    """They have not been played."""
    rules: Rules
    note: str = ""
    """How the text was read, where it could have been meant in another way."""
    is_file: bool = False


def read_pasted(text: str, in_force: Rules, *, overrule: bool = False) -> Pasted:
    """Text that names no rules has those in force. With `overrule`, so has any but a game file."""
    if (inner := unquoted(text).strip()).startswith("{"):
        game = Game.from_json(inner)
        return Pasted(game, [], game.rules, is_file=True)
    content = unwrap(text)
    rules = in_force if overrule else content.rules_given(in_force)
    position, rest = split_at_the_first_move(content)
    moves, deal, _ = moves_of(rest)
    if position.lines or not rest.lines:
        parts = piles_of(position)
        return Pasted(Game(position_from_parts(parts, rules)), moves, rules, parts.note)
    return Pasted(None if deal is None else Game(deal=deal, rules=rules), moves, rules)
