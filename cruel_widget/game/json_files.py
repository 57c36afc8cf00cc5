"""The common part of the package's JSON formats: a name, a version, and fields that are checked."""

import json
from collections import Counter
from collections.abc import Container
from typing import Any

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.engine.whole_numbers import is_whole

Fields = dict[str, type | tuple[type, ...]]
as_json = json.JSONEncoder(ensure_ascii=False).encode


def write_json(noun: str, version: int, head: dict[str, object], rows: list[Any]) -> str:
    """The rows go, one a line, into the empty list that is the last field of `head`."""
    whole = {"format": f"cruel-widget {noun}", "version": version, **head}
    # Indenting the rows as well would give each five lines, and a long game too large a file.
    before, _, after = json.dumps(whole, ensure_ascii=False, indent=1).rpartition("]")
    return before + ",".join(f"\n  {as_json(row)}" for row in rows) + "\n ]" + after + "\n"


def read_json(
    text: str, noun: str, version: int, fields: Fields, optional: Container[str] = ()
) -> dict[str, Any]:
    """The fields of a file of this format, in any version up to `version`.

    So a field that a later version adds must be among the `optional` ones.
    """
    data = _parsed(text, noun)
    if not isinstance(data, dict) or data.get("format") != f"cruel-widget {noun}":
        raise CruelError(f'it is no {noun} file: it lacks "format": "cruel-widget {noun}"')
    found = data.get("version")
    if is_whole(found, version + 1):
        raise CruelError(
            f"it has format {found}, and this release reads up to {version}: upgrade cruel-widget"
        )
    check_fields(data, {"format": str, "version": int, **fields}, optional)
    if not is_whole(found, 1):
        raise CruelError(f"there is no format {found}")
    return data


def _parsed(text: str, noun: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_doubles)
    except CruelError:
        raise
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise CruelError(f"it is cut short, or is no JSON: see {where}") from None
    except (ValueError, RecursionError):
        cause = f"it is no {noun} file: its JSON is nested too deeply, or has too long a number"
        raise CruelError(cause) from None


def _without_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise CruelError(f"the field {quoted(name)} is given twice")
    return fields


def check_fields(data: object, kinds: Fields, optional: Container[str] = ()) -> None:
    """Refuse an object with a field that is unknown, missing or of another type."""
    if not isinstance(data, dict):
        raise CruelError("it is not a JSON object")
    for name in data:
        if name not in kinds:
            raise CruelError(f"the field {quoted(name)} is unknown")
    for name, kind in kinds.items():
        if name not in data and name not in optional:
            raise CruelError(f"the field {name!r} is missing")
        if name in data and type(data[name]) not in (kind if isinstance(kind, tuple) else [kind]):
            raise CruelError(f"the field {name!r} cannot be {quoted(as_json(data[name]))}")
