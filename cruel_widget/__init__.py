"""Cruel solitaire as a Jupyter teaching widget."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from cruel_widget.course.exercises import check_exercise
from cruel_widget.display.picture import (
    Picture,
    compare_positions,
    compare_redeals,
    draw,
    draw_cycles,
)
from cruel_widget.display.worksheet import save_worksheet
from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError, IllegalMoveError, NotationError, ReadingWarning
from cruel_widget.engine.moves import Move
from cruel_widget.engine.position import Position
from cruel_widget.engine.rules import Rules
from cruel_widget.explaining.analysis import Analysis, analyse
from cruel_widget.explaining.game import explain_game
from cruel_widget.explaining.move import MoveExplanation, explain_move
from cruel_widget.explaining.review import Review, review
from cruel_widget.explaining.solution import Solution, solve
from cruel_widget.game.game import Game
from cruel_widget.homework.assignment import Homework
from cruel_widget.homework.marking import mark_folder
from cruel_widget.homework.marks import Marks
from cruel_widget.players.autoplay import autoplay
from cruel_widget.players.comparison import PlayerComparison, compare_players
from cruel_widget.solver.graph import PositionGraph, position_graph
from cruel_widget.surveys.survey import Survey, survey
from cruel_widget.tasks.feedback import Feedback
from cruel_widget.tasks.function_checks import check_function
from cruel_widget.tasks.practice import practice_puzzles
from cruel_widget.tasks.puzzle import Puzzle
from cruel_widget.teaching.explanation import Explanation, explain_redeal

__version__ = "0.5.0"
__all__ = [
    "Analysis",
    "Card",
    "CruelError",
    "CruelWidget",
    "Explanation",
    "Feedback",
    "Game",
    "GraphWidget",
    "Homework",
    "IllegalMoveError",
    "Marks",
    "Move",
    "MoveExplanation",
    "NotationError",
    "Picture",
    "PlayerComparison",
    "Position",
    "PositionGraph",
    "Puzzle",
    "PuzzleWidget",
    "ReadingWarning",
    "RedealQuiz",
    "RedealWidget",
    "Review",
    "Rules",
    "Solution",
    "Survey",
    "analyse",
    "autoplay",
    "check_exercise",
    "check_function",
    "compare_players",
    "compare_positions",
    "compare_redeals",
    "draw",
    "draw_cycles",
    "explain_game",
    "explain_move",
    "explain_redeal",
    "mark_folder",
    "position_graph",
    "practice_puzzles",
    "review",
    "save_worksheet",
    "solve",
    "survey",
]

# Pickles of up to 0.2.0 name these classes by their modules of that time.
for _old, _kind in {
    "analysis": Analysis,
    "review": Review,
    "solution": Solution,
    "survey": Survey,
}.items():
    sys.modules[f"{__name__}.solver.{_old}"] = sys.modules[_kind.__module__]

if TYPE_CHECKING:
    from cruel_widget.widgets.board import CruelWidget
    from cruel_widget.widgets.graph import GraphWidget
    from cruel_widget.widgets.puzzle import PuzzleWidget
    from cruel_widget.widgets.quiz import RedealQuiz
    from cruel_widget.widgets.slow_motion import RedealWidget
else:
    _WIDGET_MODULES = {
        "CruelWidget": "board",
        "GraphWidget": "graph",
        "PuzzleWidget": "puzzle",
        "RedealQuiz": "quiz",
        "RedealWidget": "slow_motion",
    }

    # Widgets load on first use, so that the engine never imports the widget libraries.
    def __getattr__(name: str) -> type:
        if name in _WIDGET_MODULES:
            return getattr(import_module(f"{__name__}.widgets.{_WIDGET_MODULES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
