"""How each platform names a student's files, and which platform an upload comes from."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from statistics import median
from typing import NamedTuple

from cruel_widget.engine.errors import CruelError
from cruel_widget.homework.marked_file import MarkedFile
from cruel_widget.homework.names import FILE_PREFIX, name_key
from cruel_widget.homework.submissions import TIMESTAMP, Upload, top_depth

_MOODLE = r"(?P<name>.*?)(?:_(?P<id>\d+))?_+assignsubmission_"
_BLACKBOARD = r"(?P<head>.+_.+?)_attempt_\d{4}(?:-\d\d){5}(?:_|\.txt$)"
_BRIGHTSPACE = r"(?P<id>\d+)-\d+ - (?P<name>.*?) - [^-]*\d{4}"
_DATE = r"(?:(?:\d+_)?20\d\d_\d\d?_\d\d?|\d\d?_\d\d?_20\d\d)(?!\d)"
_CANVAS_QUIZ = r"(?P<name>[^ ]*?)(?P<id>\d+)_question_\d+_\d+_"
_CANVAS_ANONYMOUS = r"(?:LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_(?:\d+_|text\.|link\.)"
_CANVAS = (
    rf"(?!{FILE_PREFIX})(?P<name>[^ _]*(?:_(?!\d+_)[^ _]*)*?(?:_\d+(?=_LATE_))?)(?i:_LATE)?"
    rf"_(?!{_DATE})(?P<id>\d{{1,20}})_(?P<more>(?:\d{{1,20}}_)+|(?=(?:text|link)\.html$))"
)


class Submitter(NamedTuple):
    """A person, as a platform's path names them."""

    name: str
    id: str


Submitters = dict[Upload, Submitter]
"""It leaves out a file whose path lacks the platform's form."""


def _matches(form: str, uploads: list[Upload], depth: int = 0) -> dict[Upload, re.Match[str]]:
    """For each path, the first folder or file from `depth` on whose name starts with the form."""
    found = ((each, map(re.compile(form).match, each.path.parts[depth:])) for each in uploads)
    return {each: first for each, parts in found if (first := next(filter(None, parts), None))}


def _named(form: str, uploads: list[Upload]) -> Submitters:
    found = _matches(form, uploads).items()
    return {each: Submitter(match["name"], match["id"] or "") for each, match in found}


def _blackboard(uploads: list[Upload]) -> Submitters:
    """A title and a username may both hold "_". The title is the start that all files share."""
    heads = {each: match["head"] for each, match in _matches(_BLACKBOARD, uploads).items()}
    shared = os.path.commonprefix(list(heads.values()))  # noqa: RUF071 - these are no paths
    title = shared[: shared.rfind("_") + 1]
    # The usernames may all start alike too. A receipt has one, as "Name: Desk 4 (desk_4)".
    for receipt in [each for each in heads if not each.is_work and each.path.suffix == ".txt"][:1]:
        with suppress(OSError):
            said = re.match(r".*\((\S+)\)", receipt.read().decode(errors="replace"))
            if said and heads[receipt].endswith(f"_{said[1]}"):
                title = heads[receipt].removesuffix(said[1])
    return {each: Submitter(*[head.removeprefix(title)] * 2) for each, head in heads.items()}


def _nbgrader(uploads: list[Upload]) -> Submitters:
    """Sakai has time stamps too, but no work lies beside them."""
    with_work = {each.path.parent for each in uploads if each.path.suffix in (".ipynb", ".json")}
    stamps = [e.path for e in uploads if e.path.name == TIMESTAMP and e.path.parent in with_work]
    roots = {stamp.parts[:-3] for stamp in stamps if len(stamp.parts) > 2}
    return {
        each: Submitter(folder, folder)
        for each in uploads
        for depth, folder in reversed(list(enumerate(each.path.parts[:-2])))
        if each.path.parts[:depth] in roots
    }


def _canvas(uploads: list[Upload]) -> Submitters:
    """The id comes before the file's own number, and a group's name may end in a number too."""
    found = _matches(_CANVAS, uploads, top_depth(uploads))
    folders = {each.path.parts[: each.path.parts.index(found[each].string)] for each in found}
    # Canvas makes no folder for each student.
    if len(folders) > 1 and len(folders) >= len({match["id"] for match in found.values()}):
        found = {}
    numbers = {each: re.findall(r"\d+", match["more"]) for each, match in found.items()}
    certain = [int(more[0]) for more in numbers.values() if len(more) == 1]
    usual = median(certain) if certain else None
    submitters = {each: Submitter(match["name"], match["id"]) for each, match in found.items()}
    for each, (name, first) in submitters.items():
        if len(numbers[each]) > 1 and _is_group([first, *numbers[each]], usual):
            submitters[each] = Submitter(f"{name}_{first}", numbers[each][0])
    return submitters | _named(_CANVAS_ANONYMOUS, uploads) | _named(_CANVAS_QUIZ, uploads)


def _is_group(numbers: list[str], usual: float | None) -> bool:
    """Whether the third number is the file's. Canvas counts files up, so theirs lie close."""
    first, second, third = map(int, numbers[:3])
    if usual is None:
        return first < 1_000 and second < third
    return abs(third - usual) < abs(second - usual)


LAYOUTS: dict[str, Callable[[list[Upload]], Submitters]] = {
    "moodle": partial(_named, _MOODLE),
    "blackboard": _blackboard,
    "brightspace": partial(_named, _BRIGHTSPACE),
    "nbgrader": _nbgrader,
    "canvas": _canvas,
    "plain": lambda uploads: {},
}
"""They are tried in this order, as an ordinary name is most likely to have Canvas's form."""


def layout_of(files: list[MarkedFile], wanted: str | None) -> tuple[str, Submitters]:
    """The wanted layout or else the first that fits, and the submitters that it finds."""
    uploads = [file.upload for file in files]
    for layout in [wanted] if wanted else LAYOUTS:
        submitters = LAYOUTS[layout](uploads)
        if layout == "plain" or (submitters and (wanted or _fits(submitters, files))):
            return layout, submitters
    raise CruelError(f"no file's path has the form of the layout {wanted!r}")


def _fits(submitters: Submitters, files: list[MarkedFile]) -> bool:
    """All answers and most other work have the form, and ids are over half as many as names."""
    answers = [file for file in files if file.is_read]
    strays = [file for file in files if file.upload.is_work and file.upload not in submitters]
    if len(strays) > len(submitters) or any(file.is_read for file in strays):
        return False
    # One person may well hand in two files, so every second file without a name counts as a name.
    nameless = [file for file in answers if not file.typed][::2]
    names = {name_key(file.typed) for file in answers if file.typed}
    return 2 * len({each.id for each in submitters.values()}) > len(names) + len(nameless)
