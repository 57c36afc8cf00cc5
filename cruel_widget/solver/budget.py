"""A search's budget, and searches that can be run a slice at a time."""

from collections.abc import Generator
from typing import Any, SupportsFloat, TypeVar

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.whole_numbers import is_whole

DEFAULT_BUDGET = 500_000

T = TypeVar("T")
Sliced = Generator[None, None, T]
"""Work that pauses every millisecond or so. It needs no thread, and ends if it is dropped."""


def finish(work: Sliced[T]) -> T:
    """Run sliced work to its end."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def budget_limit(budget: Any) -> int:
    """Check a budget that a user gave."""
    # 1e7 is how people write ten million, so a float may stand for a whole number here.
    is_number = isinstance(budget, SupportsFloat) and not isinstance(budget, bool)
    limit = int(budget) if is_number and budget % 1 == 0 else budget
    if not is_whole(limit, 1):
        raise CruelError(f"budget must be a whole number of positions from 1, not {budget!r}")
    return limit


class Budget:
    """Counts positions, not seconds, so that a search ends the same way on every machine."""

    def __init__(self, limit: int) -> None:
        self.limit = budget_limit(limit)
        self.spent = 0

    @property
    def left(self) -> int:
        """The unspent budget. A search stops once this is 0 or less."""
        return self.limit - self.spent
