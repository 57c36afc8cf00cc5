"""Whose each file is, where no platform says so."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from cruel_widget.homework.marked_file import MarkedFile
from cruel_widget.homework.names import name_key
from cruel_widget.homework.submissions import Upload, top_depth

Folder = tuple[str, ...]


@dataclass(frozen=True)
class Name:
    """A person, known by a typed name or else by the path of a folder or a file."""

    key: str
    name: str = field(compare=False)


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
    top = top_depth([file.upload for file in files])
    depth = _students_depth(within, top) if named else top + 1
    _part_namesakes(named, within, depth)
    beside = {_without_suffix(upload): who for upload, who in named.items()}
    for upload in (file.upload for file in files if file.upload.is_work and not file.is_read):
        path, stem = _without_suffix(upload), upload.path.stem
        found = beside.get(path) or called.get(name_key(stem))
        own_folders = (each for each in _folders(upload)[depth - 1 :] if len(within[each]) < 2)
        if not found and depth and (folder := next(own_folders, ())):
            unnamed = Name("/".join(folder) + "/", "/".join(folder[top:]))
            found = next(iter(within[folder]), called.get(name_key(folder[-1]), unnamed))
        named[upload] = found or Name(path, "/".join([*upload.path.parts[top:-1], stem]))
    return named


def _part_namesakes(named: dict[Upload, Name], within: dict[Folder, set[Name]], depth: int) -> None:
    """One name in two students' folders is two people, who are then known by their folders."""
    own = {
        f: who
        for f, names in within.items()
        if len(f) == depth and len(names) == 1
        for who in names
    }
    counts = Counter(own.values())
    for upload in named:
        if (folder := upload.path.parts[:depth]) in own and counts[own[folder]] > 1:
            named[upload] = Name("/".join(folder) + "/", folder[-1])
            within |= {each: {named[upload]} for each in _folders(upload)[depth - 1 :]}


def _without_suffix(upload: Upload) -> str:
    return "/" + name_key(str(upload.path).removesuffix(upload.path.suffix))


def _folders(upload: Upload) -> list[Folder]:
    return [upload.path.parts[:depth] for depth in range(1, len(upload.path.parts))]


def _students_depth(within: dict[Folder, set[Name]], top: int) -> int:
    """The depth with most folders, of different names, that hold one person's answers. 0: none."""
    own = {(len(folder), folder[-1]) for folder, names in within.items() if len(names) == 1}
    counts = Counter(depth for depth, _ in own if depth > top)
    return max(counts, key=lambda depth: (counts[depth], depth), default=0)
