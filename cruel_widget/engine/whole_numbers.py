"""The one check for a whole number."""

from math import inf
from numbers import Integral
from typing import TypeGuard


def is_whole(value: object, least: float = -inf, most: float = inf) -> TypeGuard[int]:
    """Whether the value is an integer within the bounds. numpy's count, and True and False do not.

    Pass it through `int()` before storing it, as JSON cannot hold numpy's integers.
    """
    if isinstance(value, bool) or not isinstance(value, Integral):
        return False
    return least <= int(value) <= most
