"""`explain_game`: a copy of a game, with the solver's comments."""

from collections.abc import Iterator
from copy import copy

from cruel_widget.engine.moves import REDEAL, Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.words import counted, listed
from cruel_widget.explaining import words
from cruel_widget.explaining.findings import Loss
from cruel_widget.explaining.move import explaining, finding_of
from cruel_widget.explaining.purpose import exposed_in, purpose_of
from cruel_widget.explaining.review import HasGame, game_of, reviewing
from cruel_widget.game.cursor import Cursor
from cruel_widget.game.game import Game, cursor_of
from cruel_widget.game.tree import MAX_COMMENT, ROOT
from cruel_widget.solver.budget import DEFAULT_BUDGET, finish
from cruel_widget.solver.cache import SolverCache

_MARK = "Solver: "
"""Starts each line of the solver's comments, so that they can be told from the user's."""


def explain_game(game: Game | HasGame, *, budget: int = DEFAULT_BUDGET) -> Game:
    """Comment on a game: what each redeal was for, the real choices, and the mistake.

    Args:
        game: A `Game` or a board. It is left as it is.
        budget: About how many positions each search may look at.

    Returns:
        A copy, with comments on the whole line that the cursor is on. A mistake gets a branch that
        wins. Each comment is a line that starts with "Solver:". Earlier ones are replaced, and your
        own are kept.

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
    for node in cursor.tree.walk():
        lines = cursor.tree[node].comment.split("\n")
        own = (each for each in lines if not each.startswith(_MARK))
        cursor.comment_on(node, "\n".join(own))
    found = finish(reviewing(explained.start, moves, cache))
    nodes = [ROOT, *cursor.tree.path_to(end)]
    if found.why and found.index is not None:
        _add_comment(
            cursor, nodes[found.index + 1], f"This throws the win away. {found.why.effect}"
        )
        cursor.play_from(nodes[found.index], found.better, "solver")
        better = cursor.tree.path_to(cursor.at)[found.index :]
        # The user may have tried that move too, and gone on to lose.
        cursor.tree.prefer(better[1:])
        length = counted(len(better), "move")
        _add_comment(cursor, better[0], f"Better: from here on, this line wins in {length}.")
        # The mistake has its own comment, so the choice there is not told again.
        line = [nodes[found.index], *better]
        _comment_along(cursor, line, found.better, range(1, len(better)), cache)
    elif found.finding != "still winnable":
        _add_comment(cursor, ROOT, found.reason)
    kept = len(moves) if found.finding == "still winnable" else found.index or 0
    _comment_along(cursor, nodes, moves, range(kept), cache)
    # Visiting the end first makes `redo` follow the played line again.
    for node in (ROOT, end, at):
        cursor.visit(node)
    return explained


def _comment_along(
    cursor: Cursor, nodes: list[int], moves: list[Move], choices: range, cache: SolverCache
) -> None:
    """Comment on the redeals, and on those moves among `choices` where there was a way to lose."""
    for index, move in enumerate(moves):
        position = cursor.tree[nodes[index]].position
        is_only = index in choices and finish(cache.is_only_move(position, move))
        other = _of_a_worse_move(position, move, cache) if index in choices else ""
        if move == REDEAL or is_only or other:
            said = [*_of_the_purpose(position, moves[index:]), *[words.ONLY_MOVE] * is_only]
            _add_comment(cursor, nodes[index + 1], " ".join(said))
            _add_comment(cursor, nodes[index + 1], other)


def _of_the_purpose(position: Position, line: list[Move]) -> Iterator[str]:
    subject = "This redeal" if line[0] == REDEAL else "This"
    if purpose := purpose_of(position, line):
        yield f"{subject} {words.of_purpose(purpose)}."
    elif line[0] == REDEAL:
        after = position.redeal()
        new = sorted(exposed_in(after) - exposed_in(position), key=lambda c: after.pile_of(c) or 0)
        yield f"This redeal exposes {listed(new) if new else 'no new card'}."


def _of_a_worse_move(position: Position, move: Move, cache: SolverCache) -> str:
    """The first natural move that would have lost: a card sent home, or else a build."""
    others = [each for each in position.legal_moves() if each.card and each != move]
    for other in sorted(others, key=lambda each: each.onto is not None):
        if finish(cache.judging(position, other)) == "lost":
            loss = finding_of(finish(explaining(position, other, cache)))
            return words.of_loss_avoided(loss) if isinstance(loss, Loss) else ""
    return ""


def _add_comment(cursor: Cursor, node: int, text: str) -> None:
    new = f"{cursor.tree[node].comment}\n{_MARK}{text}".removeprefix("\n")
    if text and len(new) <= MAX_COMMENT:
        cursor.comment_on(node, new)
