"""Whose each file is, where no platform says so."""

import os
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from cruel_widget.homework.marked_file import MarkedFile
from cruel_widget.homework.names import name_key
from cruel_widget.homework.submissions import Upload

Folder = tuple[str, ...]

FEW = 3
"""With fewer files of answers, a stray one would decide the layout, so other work counts too."""


@dataclass(frozen=True)
class Name:
    """A person, known by a typed name or else by the path of a folder or a file."""

    key: str
    name: str = field(compare=False)


def is_most(count: int, total: int) -> bool:
    """Whether the count is over half of the total."""
    return 2 * count > total


def top_folder(files: list[MarkedFile]) -> Folder:
    """The class's folder: the deepest that holds all the work, or most of several typed names."""
    folders = [file.upload.path.parts[:-1] for file in files if file.upload.is_work]
    shared = tuple(os.path.commonprefix(folders))  # noqa: RUF071 - it compares whole parts
    within = _typed_names_within(files)
    total = len(within[()])
    crowded = [f for f, names in within.items() if len(names) > 1 and is_most(len(names), total)]
    return max([shared, *crowded], key=len)


def below(top: Folder, parts: Folder) -> Folder:
    """A path's parts without the class's folder, if it lies there."""
    return parts[len(top) :] if parts[: len(top)] == top else parts


def plain_owners(files: list[MarkedFile]) -> dict[Upload, Name]:
    """A typed name is a person. Other files go with their name, or else with their folder."""
    named = {f.upload: Name(name_key(f.typed), f.typed) for f in files if f.typed}
    called = {who.key: who for who in named.values()}
    for file in files:
        if file.is_read and not file.typed:
            own = Name(_without_suffix(file.upload), file.student)
            named[file.upload] = called.get(name_key(file.upload.path.stem), own)
    within: dict[Folder, set[Name]] = defaultdict(set)
    for upload, who in named.items():
        for folder in _folders(upload):
            within[folder].add(who)
    # A folder such as "late" holds a student's own folder, which no classmate has by that name.
    uses = Counter(folder[-1] for folder in within)
    groups = {f[:-1] for f in within if uses[f[-1]] == 1} - {e.path.parts[:-1] for e in named}
    top = top_folder(files)
    depth = _students_depth(files, top)

    def label(parts: Folder) -> str:
        return "/".join(below(top, parts))

    _part_namesakes(named, within, depth)
    beside = {_without_suffix(upload): who for upload, who in named.items()}
    for upload in (file.upload for file in files if file.upload.is_work and not file.is_read):
        path, stem = _without_suffix(upload), upload.path.stem
        found = beside.get(path) or called.get(name_key(stem))
        near = (f for f in _folders(upload)[depth - 1 :] if len(within[f]) < 2)
        own_folders = (f for f in near if f not in groups or f == upload.path.parts[:-1])
        if not found and depth and (folder := next(own_folders, ())):
            unnamed = Name("/".join(folder) + "/", label(folder))
            found = next(iter(within[folder]), called.get(name_key(folder[-1]), unnamed))
        named[upload] = found or Name(path, label((*upload.path.parts[:-1], stem)))
    return named


def _part_namesakes(named: dict[Upload, Name], within: dict[Folder, set[Name]], depth: int) -> None:
    """One name in two students' folders is two people, who are then known by their folders."""
    own = {f: next(iter(who)) for f, who in within.items() if len(f) == depth and len(who) == 1}
    counts = Counter(own.values())
    for upload in named:
        if (folder := upload.path.parts[:depth]) in own and counts[own[folder]] > 1:
            named[upload] = Name("/".join(folder) + "/", folder[-1])
            within |= {each: {named[upload]} for each in _folders(upload)[depth - 1 :]}


def _without_suffix(upload: Upload) -> str:
    return "/" + name_key(str(upload.path).removesuffix(upload.path.suffix))


def _folders(upload: Upload) -> list[Folder]:
    return [upload.path.parts[:depth] for depth in range(1, len(upload.path.parts))]


def _typed_names_within(files: list[MarkedFile]) -> dict[Folder, set[str]]:
    within = defaultdict(set)
    for file in (each for each in files if each.typed):
        for folder in [(), *_folders(file.upload)]:
            within[folder].add(name_key(file.typed))
    return within


def _students_depth(files: list[MarkedFile], top: Folder) -> int:
    """The level of the students' own folders, or 0.

    Folders are students' own only if most files of answers lie in folders with one typed name.
    """
    within = _typed_names_within(files)
    work = [file for file in files if file.upload.is_work]
    answers = [file for file in work if file.is_read]

    def single(some: list[MarkedFile]) -> list[Folder]:
        folders = (folder for file in some for folder in _folders(file.upload))
        return [each for each in folders if len(within[each]) < 2 and each != top[: len(each)]]

    counted = answers or work
    held = Counter(map(len, single(counted)))
    # By name, to pass over a folder that each student has, as Sakai's "Submission attachment(s)".
    names = Counter(depth for depth, _ in {(len(each), each[-1]) for each in single(work)})
    depths = [
        depth
        for depth in names
        if is_most(held[depth], len(counted)) or len(answers) < FEW <= names[depth]
    ]
    return max(depths, key=lambda depth: (names[depth], depth if answers else -depth), default=0)
