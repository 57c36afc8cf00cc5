"""Errors in a function that a student has written, told by the student's own line."""

import linecache
import sys
from collections.abc import Callable
from contextlib import suppress
from traceback import walk_tb
from types import FrameType
from typing import Any


def described(error: BaseException) -> str:
    """The error, and the last line that it passed in the module of the function that raised it.

    The error must have been caught by the function's own caller.
    """
    frames = list(walk_tb(error.__traceback__))[1:]
    own = [_line(*each) for each in frames if each[0].f_globals is frames[0][0].f_globals]
    return "\n".join([f"{type(error).__name__}: {error}".removesuffix(": "), *own[-1:]])


def returning_line(function: Callable[..., Any], *arguments: object) -> str:
    """Call the function again, to find the line that it returns from. Empty if there is none."""
    lines, earlier = [""], sys.getprofile()

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "return":
            lines[0] = _line(frame, frame.f_lineno)

    with suppress(Exception):
        sys.setprofile(note)
        try:
            function(*arguments)
        finally:
            sys.setprofile(earlier)
    return lines[0]


def _line(frame: FrameType, number: int) -> str:
    source = linecache.getline(frame.f_code.co_filename, number).strip()
    return f"In {frame.f_code.co_name}, line {number}: {source}".removesuffix(": ")
