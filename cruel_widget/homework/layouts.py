"""How each platform names a student's files, and which platform an upload comes from."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from statistics import median

from cruel_widget.engine.errors import CruelError
from cruel_widget.homework.marked_file import MarkedFile
from cruel_widget.homework.names import FILE_PREFIX, name_key
from cruel_widget.homework.plain_layout import FEW, below, is_most, top_folder
from cruel_widget.homework.submissions import ATTEMPT, TIMESTAMP, Upload

_MOODLE = r"(?P<name>.*?)(?:_(?P<id>\d+))?_+assignsubmission_"
_BLACKBOARD = rf"(?P<head>.+?_.+?){ATTEMPT}(?:_|\.txt$)"
_BRIGHTSPACE = r"(?P<id>\d+)-\d+ - (?P<name>.*?) ?- [^-]*\d{4}"
_DATE = r"(?:(?:\d+_)?20\d\d_\d\d?_\d\d?|\d\d?_\d\d?_20\d\d)(?!\d)"
_CANVAS_QUIZ = r"(?P<name>[^ ]*?)(?P<id>\d+)_question_\d+_\d+_"
_CANVAS_ANONYMOUS = r"(?:LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_(?:\d+_|text\.|link\.)"
_CANVAS = (
    rf"(?!{FILE_PREFIX})(?P<name>[^ _]*(?:_(?!\d+_)[^ _]*)*?(?:_\d+(?=_LATE_))?)"
    rf"(?P<late>(?i:_LATE))?_(?!{_DATE})(?P<id>\d{{1,20}})_"
    r"(?P<more>(?:\d{1,20}_)+|(?=(?:text|link)\.html$))"
)


@dataclass(frozen=True)
class Submitter:
    """A person, as a platform's path names them."""

    name: str
    id: str
    other_ids: tuple[str, ...] = field(default=(), compare=False)
    """Other numbers in the path that may be the id."""


Submitters = dict[Upload, Submitter]
"""It leaves out a file whose path lacks the platform's form."""


def _matches(
    form: str, files: list[MarkedFile], top: tuple[str, ...] = ()
) -> dict[Upload, re.Match[str]]:
    """For each path, the first folder or file below `top` whose name starts with the form."""
    found = {}
    for upload in (file.upload for file in files):
        parts = below(top, upload.path.parts)
        if first := next(filter(None, map(re.compile(form).match, parts)), None):
            found[upload] = first
    return found


def _named(form: str, files: list[MarkedFile]) -> Submitters:
    found = _matches(form, files).items()
    return {each: Submitter(match["name"], match["id"] or "") for each, match in found}


def _blackboard(files: list[MarkedFile]) -> Submitters:
    """A name starts with the title and the username, and both may hold "_"."""
    heads = {each: match["head"] for each, match in _matches(_BLACKBOARD, files).items()}
    titles = set()
    # A receipt starts with the username, as in "Name: Desk 4 (desk_4)".
    for receipt in (each for each in heads if not each.is_work and each.path.suffix == ".txt"):
        with suppress(OSError):
            said = re.match(r".*\((\S+)\)", receipt.read().decode(errors="replace"))
            if said and heads[receipt].endswith(f"_{said[1]}"):
                titles.add(heads[receipt].removesuffix(said[1]))
    # Without a receipt, the title is the start that the names with its first word share.
    alike = defaultdict(list)
    for head in heads.values():
        alike[head.partition("_")[0]].append(head)
    shared = {word: os.path.commonprefix(each) for word, each in alike.items()}  # noqa: RUF071

    def submitter(head: str) -> Submitter:
        start = shared[head.partition("_")[0]]
        title = max(filter(head.startswith, titles), key=len, default=start[: start.rfind("_") + 1])
        return Submitter(head.removeprefix(title), head.removeprefix(title))

    return {each: submitter(head) for each, head in heads.items()}


def _nbgrader(files: list[MarkedFile]) -> Submitters:
    """Sakai has time stamps too, but no work lies beside them."""
    uploads = [file.upload for file in files]
    with_work = {each.path.parent for each in uploads if each.path.suffix in (".ipynb", ".json")}
    stamps = [e.path for e in uploads if e.path.name == TIMESTAMP and e.path.parent in with_work]
    roots = {stamp.parts[:-3] for stamp in stamps if len(stamp.parts) > 2}
    return {
        each: Submitter(folder, folder)
        for each in uploads
        for depth, folder in enumerate(each.path.parts[:-2])
        if each.path.parts[:depth] in roots
    }


def _canvas(files: list[MarkedFile]) -> Submitters:
    found = _matches(_CANVAS, files, top_folder(files))
    folders = {each.path.parts[: each.path.parts.index(found[each].string)] for each in found}
    # Canvas makes no folder for each student.
    if len(folders) > 1 and len(folders) >= len({match["id"] for match in found.values()}):
        found = {}
    return _by_their_numbers(found) | _named(_CANVAS_ANONYMOUS, files) | _named(_CANVAS_QUIZ, files)


def _by_their_numbers(found: dict[Upload, re.Match[str]]) -> Submitters:
    """Canvas writes the id, and then the file's number.

    A group's name may end in a number, and a file's own name may start with one. The other files
    then have to settle which two numbers are Canvas's.
    """
    numbers = {each: (m["id"], *re.findall(r"\d+", m["more"])) for each, m in found.items()}
    # "LATE" stands just before the id.
    certain = {each for each in found if len(numbers[each]) < 3 or found[each]["late"]}
    known = [int(number) for each in certain for number in numbers[each][1:2]]
    usual = median(known) if known else 0
    uses = Counter(pair for each in set(numbers.values()) for pair in enumerate(each))
    names = Counter(name for name, _ in {(m["name"], m["id"]) for m in found.values()})

    def places_of_the_id(name: str, own: tuple[str, ...]) -> list[int]:
        places = list(range(len(own) - 1))
        # No two files have the same number.
        places = [n for n in places if uses[n + 1, own[n + 1]] == 1] or places
        # Where most names differ only in their first number, that number belongs to the name.
        if names[name] > 1 and is_most(names[name], names.total()):
            places = [n for n in places if n] or places
        # Canvas numbers files in sequence, so a file's number lies near the others.
        return [n for n in places if usual / 2 < int(own[n + 1]) < usual * 2] or places

    def submitter(upload: Upload) -> Submitter:
        name, own = found[upload]["name"], numbers[upload]
        places = [0] if upload in certain else places_of_the_id(name, own)
        # If that leaves a doubt, the row is flagged, and a short first number is read as a group's.
        place = places[1] if places[1:] and len(own[places[0]]) < 3 else places[0]
        others = tuple(own[n] for n in places if n != place)
        return Submitter("_".join([name, *own[:place]]), own[place], others)

    return {each: submitter(each) for each in found}


LAYOUTS: dict[str, Callable[[list[MarkedFile]], Submitters]] = {
    "moodle": partial(_named, _MOODLE),
    "blackboard": _blackboard,
    "brightspace": partial(_named, _BRIGHTSPACE),
    "nbgrader": _nbgrader,
    "canvas": _canvas,
    "plain": lambda files: {},
}
"""They are tried in this order, as an ordinary name is most likely to have Canvas's form."""


def layout_of(files: list[MarkedFile], wanted: str | None) -> tuple[str, Submitters]:
    """The wanted layout or else the first that fits, and the submitters that it finds."""
    for layout in [wanted] if wanted else LAYOUTS:
        submitters = LAYOUTS[layout](files)
        if layout == "plain" or (submitters and (wanted or _fits(submitters, files))):
            return layout, submitters
    raise CruelError(f"no file's path has the form of the layout {wanted!r}")


def _fits(submitters: Submitters, files: list[MarkedFile]) -> bool:
    """Whether most files of answers have the form, and it does not merge many students into few."""

    def most_have_it(some: list[MarkedFile]) -> bool:
        return is_most(sum(file.upload in submitters for file in some), len(some))

    work = [file for file in files if file.upload.is_work]
    answers = [file for file in work if file.is_answers]
    if not (most_have_it(answers) or (len(answers) < FEW and most_have_it(work))):
        return False
    read = [file for file in answers if file.is_read and file.upload in submitters]
    # One person may well hand in two files, so every second file without a name counts as a name.
    nameless = [file for file in read if not file.typed][::2]
    names = {name_key(file.typed) for file in read if file.typed}
    people = len({each.id for each in submitters.values()})
    # In a class of three or more, everyone may have typed their name in two ways.
    return len(names) + len(nameless) < 2 * people + (people >= FEW)
