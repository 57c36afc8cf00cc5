"""`PuzzleWidget`: puzzles on the board's own table."""

from cruel_widget.widgets.puzzle.widget import PuzzleWidget

__all__ = ["PuzzleWidget"]
