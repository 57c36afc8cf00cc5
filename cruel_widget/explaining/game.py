"""`explain_game`: a copy of a game, with the solver's comments."""

from copy import copy

from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.words import counted, sentence
from cruel_widget.explaining.move import ONLY_MOVE, is_only_move
from cruel_widget.explaining.purpose import purpose_of
from cruel_widget.explaining.reports import HasGame, full_review, game_of
from cruel_widget.game.cursor import Cursor
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.game.tree import MAX_COMMENT, ROOT
from cruel_widget.solver.budget import DEFAULT_BUDGET, finish
from cruel_widget.solver.cache import SolverCache


def explain_game(game: Game | HasGame, *, budget: int = DEFAULT_BUDGET) -> Game:
    """Comment on a game: what each redeal was for, the only moves, and the mistake.

    Args:
        game: A `Game` or a board. It is left as it is.
        budget: About how many positions each search may look at.

    Returns:
        A copy, with comments on the whole line that the cursor is on, after any that were there.
        A mistake gets a branch that wins.

    Raises:
        CruelError: `game` is no game, or the budget is no whole number from 1.

    >>> game = Game("KC KS / QH KH QS")
    >>> game.play("QS-F")
    >>> [line[0] for line in explain_game(game).lines]
    [Move('QS-F'), Move('QS-KS')]
    """
    explained, cache = copy(game_of(game)), SolverCache(budget)
    cursor = cursor_of(explained)
    at, end, moves = cursor.at, cursor.end_of_line(), cursor.whole_line()
    found = finish(full_review(explained.start, moves, cache))
    nodes = [ROOT, *cursor.tree.path_to(end)]
    if found.why and found.index is not None:
        _add_comment(
            cursor,
            nodes[found.index + 1],
            f"This throws the win away. Before it: {found.why.reason}",
        )
        cursor.play_from(nodes[found.index], found.better, "solver")
        better = cursor.tree.path_to(cursor.at)[found.index :]
        _add_comment(
            cursor,
            better[0],
            f"Better: from here on, this line wins in {counted(len(better), 'move')}.",
        )
        _comment_along(cursor, [nodes[found.index], *better], found.better, len(better), cache)
    elif found.finding != "still winnable":
        _add_comment(cursor, ROOT, found.reason)
    kept = len(moves) if found.finding == "still winnable" else found.index or 0
    _comment_along(cursor, nodes, moves, kept, cache)
    # Visiting the end first makes `redo` follow the played line again.
    for node in (ROOT, end, at):
        cursor.visit(node)
    return explained


def _comment_along(
    cursor: Cursor, nodes: list[int], moves: list[Move], kept: int, cache: SolverCache
) -> None:
    """Comment on the redeals, and on the only moves among the first `kept`, which keep the win."""
    for index, move in enumerate(moves):
        position, node = cursor.tree[nodes[index]].position, nodes[index + 1]
        is_only = index < kept and finish(is_only_move(position, move, cache))
        if move == REDEAL or is_only:
            purpose = purpose_of(position, moves[index:])
            subject = "this redeal" if move == REDEAL else "this"
            if purpose:
                _add_comment(cursor, node, sentence(f"{subject} {purpose.deed}"))
            elif move == REDEAL:
                _add_comment(cursor, node, "This redeal uncovers no card that the line then uses.")
        if is_only:
            _add_comment(cursor, node, ONLY_MOVE)


def _add_comment(cursor: Cursor, node: int, text: str) -> None:
    old = cursor.tree[node].comment
    if text not in old and len(new := f"{old}\n{text}" if old else text) <= MAX_COMMENT:
        cursor.comment_on(node, new)
