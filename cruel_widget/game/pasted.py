"""Reads pasted text: a game file, a deal, a position, moves, or a start with moves after it."""

from typing import NamedTuple

from cruel_widget.engine.move_lists import moves_of, split_at_the_first_move
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import position_from_parts
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.engine.text.position import PositionText, piles_of
from cruel_widget.engine.text.titles import is_wholly_read
from cruel_widget.engine.text.wrapping import Content, unquoted, unwrap
from cruel_widget.game.game import Game


class Pasted(NamedTuple):
    """The game and the moves that were read from a text."""

    game: Game | None
    """None if the text does not say what its moves start from."""
    moves: list[Move]
    """The moves after the start, which have not been played yet."""
    rules: Rules
    note: str = ""
    """Tells how the text was read, since it may have been meant in another way."""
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
    if position.lines or not (rest.lines or rest.titles):
        parts = piles_of(position)
        note = how_it_was_read(content, rules, parts)
        return Pasted(Game(position_from_parts(parts, rules)), moves, rules, note)
    dealt = None if deal is None else Game(deal=deal, rules=rules)
    return Pasted(dealt, moves, rules, how_it_was_read(content, rules))


def how_it_was_read(content: Content, rules: Rules, parts: PositionText | None = None) -> str:
    """Sentences on the rules, the order of a pile's cards, and the titles that were left out."""
    order = ", with each pile's exposed card last" if parts else ""
    said = [f"Read under the rules {rules}{order}."]
    if left_out := [quoted(t.strip()) for _, t in content.titles if not is_wholly_read(t)]:
        said.append(f"Left out the {'titles' if left_out[1:] else 'title'} {', '.join(left_out)}.")
    return " ".join([*said, parts.note] if parts and parts.note else said)
