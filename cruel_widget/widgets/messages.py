"""Reading a message from the page as one of the protocol's types, and making notices."""

from contextlib import suppress
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from cruel_widget.engine.cards import Card
from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.words import sentence
from cruel_widget.widgets.protocol import Notice

_fields = cache(get_type_hints)


def read(kind: Any, value: object) -> Any:
    """The value as this type, with its cards as `Card`s. One that does not fit is refused."""
    if get_origin(kind) in (Union, UnionType):
        for member in get_args(kind):
            with suppress(CruelError):
                return read(member, value)
    elif is_typeddict(kind):
        if isinstance(value, dict) and value.keys() >= _fields(kind).keys():
            return {name: read(each, value[name]) for name, each in _fields(kind).items()}
    elif kind is Card and isinstance(value, str):
        return Card(value)
    elif type(value) is kind or (get_origin(kind) is Literal and value in get_args(kind)):
        return value
    raise CruelError("the board sent a message that Python cannot read, so nothing was played")


def plain(text: str) -> Notice:
    """A notice that reports no fault."""
    return {"text": text, "tone": "plain"}


def answer(text: str) -> Notice:
    """A notice that the player has asked for, so that the game's outcome does not replace it."""
    return {"text": text, "tone": "answer"}


def warning(reason: str) -> Notice:
    """A refusal's reason, as a sentence."""
    return {"text": sentence(reason), "tone": "warning"}
