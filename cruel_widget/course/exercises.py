"""The check of each exercise. Lessons that users have copied need these names to stay."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cruel_widget.course import programs, values
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.engine.words import sentence
from cruel_widget.tasks.feedback import Feedback
from cruel_widget.tasks.function_checks import MistakeError

_CHECKS: dict[str, Callable[[Any], str]] = {
    "dig": values.dig,
    "exposed": values.exposed,
    "kept": values.kept,
    "count": values.count,
    "landing": partial(values.count, first_pile=1),
    "redeal": programs.redeal,
    "twin": values.twin,
    "one move": values.one_move,
    "two moves": values.two_moves,
    "order": values.order,
    "reachable": programs.reachable,
    "is lost": programs.is_lost,
    "early redeal": values.early_redeal,
    "fewest redeals": values.fewest_redeals,
    "repeats": values.repeats,
    "inverse": programs.inverse,
}


def check_exercise(name: str, answer: object) -> Feedback:
    """Check the answer to one of the course's exercises.

    Args:
        name: The exercise's name, which its lesson gives.
        answer: Your answer, which may be a function.

    Returns:
        A result that is true or false, and shows as a sentence that says why.

    Raises:
        CruelError: No exercise has that name. A wrong answer never raises.

    >>> check_exercise("two moves", "JC-F")
    This exercise asks for 2 moves, and you gave 1.
    """
    if not isinstance(name, str) or name not in _CHECKS:
        raise CruelError(f"there is no exercise {quoted(name)}: they are {', '.join(_CHECKS)}")
    try:
        return Feedback(True, f"Right: {_CHECKS[name](answer)}")
    except MistakeError as mistake:
        return Feedback(False, str(mistake))
    except CruelError as error:
        return Feedback(False, sentence(str(error)))
