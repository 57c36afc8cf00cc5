"""The best that can be done where any win lies beyond a shuffle."""

from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.solver.breadth_first import BreadthFirst, line_to
from cruel_widget.solver.budget import Sliced
from cruel_widget.solver.move_generator import move_generator
from cruel_widget.solver.packed import pack


def sending_most_home(position: Position) -> Sliced[list[Move]]:
    """The shortest of the lines that send most cards home without a shuffle.

    Call it only where a search has followed every line, as it has no budget of its own. Being
    the shortest, such lines cannot lead round in a circle when each is followed for one move.
    """
    generator = move_generator(position.rules)
    search = BreadthFirst([pack(position)], generator.successors)
    for _ in search:
        yield
    return generator.moves_along(position, line_to(min(search.depths, key=len), search.parents))
