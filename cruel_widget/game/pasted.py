"""Reads pasted text: a game file, a deal, a position, moves, or a start with moves after it."""

import re
from typing import NamedTuple

from cruel_widget.engine.errors import NotationError
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position, position_from_parts
from cruel_widget.engine.rules import Rules
from cruel_widget.engine.text.cleaning import CARD, quoted
from cruel_widget.engine.text.move_list import moves_of, read_move_list, split_at_the_first_move
from cruel_widget.engine.text.notes import how_it_was_read
from cruel_widget.engine.text.position import piles_of
from cruel_widget.engine.text.wrapping import Content, unquoted, unwrap
from cruel_widget.game.game import Game

_LIKE_A_MOVE = re.compile(rf"{CARD} +(?:(?:home|F|foundation|up|on|onto|to)\b|-?>)", re.I)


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
    """`overrule` ignores the rules that a text names, except in a game file."""
    if (inner := unquoted(text).strip()).startswith("{"):
        game = Game.from_json(inner)
        return Pasted(game, [], game.rules, is_file=True)
    content = unwrap(text)
    rules = in_force if overrule else content.rules or in_force
    position, rest = split_at_the_first_move(content)
    moves = moves_of(rest)
    if position.lines or not (rest.lines or rest.deal):
        try:
            _check_may_be_piles(position)
            start = position_from_parts(parts := piles_of(position), rules)
        except NotationError:
            if rest.lines:
                # With a move and no whole position, this raises the error that `play` gives.
                read_move_list(text)
            raise
        note = how_it_was_read(rules, parts.doubt, has_piles=True)
        if content.deal and Position.deal(content.deal, rules) != start:
            note += f" Left out 'Deal {content.deal}', which starts with other piles than these."
        return Pasted(Game(start), moves.moves, rules, note)
    dealt = None if moves.deal is None else Game(deal=moves.deal, rules=rules)
    return Pasted(dealt, moves.moves, rules, how_it_was_read(rules, moves.doubt, has_piles=False))


def _check_may_be_piles(content: Content) -> None:
    """Where the text was not meant as piles, an error about a pile would name the wrong cause."""
    for number, text in content.lines:
        if found := _LIKE_A_MOVE.search(text):
            raise NotationError(
                f"line {number}: {quoted(found[0])} is not a move: write 9C-TC, 2H-F or redeal"
            )
    if content.has_only_titles and content.rules:
        raise NotationError(
            "the text names rules, but no cards: add a position, or a line such as 'Deal 617'"
        )
    if content.has_only_titles:
        raise NotationError(
            "the text holds no card, move or deal: write a position as in KH QH / KS, "
            "a move as in 2H-F, or a deal as in 'Deal 617'"
        )
