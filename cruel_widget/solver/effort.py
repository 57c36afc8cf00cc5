"""A search's budget, and searches that can be run a slice at a time."""

from collections.abc import Generator
from typing import SupportsFloat, TypeVar

from cruel_widget.engine.errors import CruelError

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


class Effort:
    """Counts positions, not seconds, so that a search ends the same way on every machine."""

    def __init__(self, budget: int) -> None:
        # 1e7 is how people write ten million.
        is_number = isinstance(budget, SupportsFloat) and not isinstance(budget, bool)
        if not is_number or budget % 1 or budget < 1:
            raise CruelError(f"budget must be a whole number of positions from 1, not {budget!r}")
        self.budget = int(budget)
        self.spent = 0

    @property
    def left(self) -> int:
        """What may still be spent. A search stops once this is 0 or less."""
        return self.budget - self.spent
