"""The check of each exercise. Lessons that users have copied need these names to stay."""

from collections.abc import Callable
from typing import Any

from cruel_widget.course import answers, programs
from cruel_widget.course.answers import MistakeError
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.engine.words import sentence
from cruel_widget.teaching.feedback import Feedback

_CHECKS: dict[str, Callable[[Any], str]] = {
    "dig": answers.dig,
    "exposed": answers.exposed,
    "count": answers.count,
    "redeal": programs.redeal,
    "twin": answers.twin,
    "one move": answers.one_move,
    "two moves": answers.two_moves,
    "order": answers.order,
    "reachable": programs.reachable,
    "is lost": programs.is_lost,
    "early redeal": answers.early_redeal,
    "fewest redeals": answers.fewest_redeals,
    "repeats": answers.repeats,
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
