"""Random choices that are the same on every machine, and in every Python."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.text.cleaning import is_whole_text
from cruel_widget.engine.whole_numbers import is_whole

T = TypeVar("T")


def seeded(seed: int | str, *purpose: object) -> Random:
    """A generator of its own for each seed and purpose."""
    # True and False are seeds that users may have stored.
    if not (is_whole(seed) or isinstance(seed, str | bool)):
        raise CruelError(f"seed must be a whole number or a text, not {seed!r}")
    if not is_whole_text(str(seed)):
        raise CruelError(f"the seed {seed!r} holds half of a Unicode character")
    return Random(" ".join(map(str, (*purpose, seed))))


def pick(rng: Random, options: Sequence[T]) -> T:
    """`rng.choice`. Of Random's methods, only random() is the same in every Python."""
    return options[int(rng.random() * len(options))]
