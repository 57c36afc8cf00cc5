"""Random choices that are the same on every machine, and in every Python."""

from collections.abc import Sequence
from numbers import Integral
from random import Random
from typing import TypeVar

from cruel_widget.engine.errors import CruelError

T = TypeVar("T")


def seeded(seed: int | str, *purpose: object) -> Random:
    """A generator of its own for each seed and purpose."""
    if not isinstance(seed, Integral | str):
        raise CruelError(f"seed must be a whole number or a text, not {seed!r}")
    return Random(" ".join(map(str, (*purpose, seed))))


def pick(chance: Random, options: Sequence[T]) -> T:
    """`chance.choice`. Of Random's methods, only random() is the same in every Python."""
    return options[int(chance.random() * len(options))]
