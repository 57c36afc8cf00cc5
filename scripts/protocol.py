"""Write js/protocol.ts from the types and options in Python: python -m scripts.protocol

A test fails if that file is stale.
"""

import inspect
import json
import re
from types import NoneType, UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, is_typeddict

from traitlets import Enum

from cruel_widget.engine.cards import Card
from cruel_widget.engine.text.cleaning import MAX_CHARACTERS
from cruel_widget.game.files import MAX_BYTES
from cruel_widget.widgets import protocol
from cruel_widget.widgets.board import CruelWidget
from scripts.environment import ROOT

TARGET = ROOT / "js/protocol.ts"
_HEAD = """// Written by scripts/protocol.py from cruel_widget/widgets/protocol.py. Do not edit it.

/** Rank and suit, as in "9C" or "TH". */
export type Card = string;
"""
_SIMPLE = {str: "string", int: "number", bool: "boolean", NoneType: "null", Card: "Card"}
_DECLARED = {
    kind: name
    for name, kind in vars(protocol).items()
    if name[0].isupper() and (get_origin(kind) or kind.__module__ == protocol.__name__)
}


def reference(kind: Any) -> str:
    """A type's name in TypeScript or, if it has none, its definition."""
    return _SIMPLE.get(kind) or _DECLARED.get(kind) or definition(kind)


def definition(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in (Union, UnionType):
        return " | ".join(map(reference, parts))
    if origin is None:
        fields = (f"{name}: {reference(each)}" for name, each in kind.__annotations__.items())
        return f"[{', '.join(fields)}]"
    form = {list: "Array<{}>", dict: "Record<{}>", tuple: "[{}]", NotRequired: "{}"}[origin]
    return form.format(", ".join(map(reference, parts)))


def interface(kind: Any) -> str:
    """A TypedDict, with its docstring and the comments above its fields."""
    source = inspect.getsource(kind)
    lines = [f"/** {' '.join(kind.__doc__.split())} */"] if kind.__doc__ else []
    base = re.findall(r"^class \w+\((\w+)\)", source)[0]
    lines.append(f"export interface {kind.__name__} extends {base} {{")
    for comment, name in re.findall(r"^(?:    # (.*)\n)?    (\w+): ", source, re.M):
        field = kind.__annotations__[name]
        lines += [f"  /** {comment} */"] if comment else []
        optional = "?" if get_origin(field) is NotRequired else ""
        lines.append(f"  {name}{optional}: {reference(field)};")
    return "\n".join([*lines, "}\n"]).replace(" extends TypedDict", "")


def options() -> str:
    """The board has every option, and the other widgets have some of them."""
    traits = CruelWidget.class_traits(option=True)
    lines = ["export interface Options {"]
    for name, trait in traits.items():
        values = trait.values if isinstance(trait, Enum) else None
        kind = " | ".join(map(json.dumps, values)) if values else "boolean"
        lines += [f"  /** {trait.help} */", f"  {name}: {kind};"]
    names = f"export const OPTION_NAMES = {json.dumps(list(traits))} as const;"
    return "\n".join([*lines, "}", "", names, ""])


def typescript() -> str:
    declarations = (
        interface(kind) if is_typeddict(kind) else f"export type {name} = {definition(kind)};\n"
        for kind, name in _DECLARED.items()
    )
    most = json.dumps({"characters": MAX_CHARACTERS, "bytes": MAX_BYTES})
    limits = f"/** The most that Python reads. */\nexport const LIMITS = {most};\n"
    return "\n".join([_HEAD, limits, options(), *declarations])


if __name__ == "__main__":
    TARGET.write_text(typescript(), encoding="utf-8", newline="\n")
