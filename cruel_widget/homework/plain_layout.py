"""Whose each file is, where no platform says so."""

from collections import defaultdict
from dataclasses import dataclass, field

from cruel_widget.homework.marked_file import MarkedFile
from cruel_widget.homework.names import name_key
from cruel_widget.homework.submissions import Upload, top_depth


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
    beside = {_without_suffix(upload): who for upload, who in named.items()}
    top = top_depth([file.upload for file in files])
    folders = _student_folders(named, top)
    depth = max(map(len, folders), default=0 if named else top + 1)
    owners = dict(named)
    for upload in (file.upload for file in files if file.upload.is_work and not file.is_read):
        folder, path = upload.path.parts[:-1][:depth], _without_suffix(upload)
        found = beside.get(path) or called.get(name_key(upload.path.stem))
        if not found and len(folder) > top and len(folders[folder]) < 2:
            found = next(iter(folders[folder]), called.get(name_key(folder[-1])))
            found = found or Name("/".join(folder) + "/", folder[-1])
        owners[upload] = found or Name(path, upload.path.stem)
    return owners


def _without_suffix(upload: Upload) -> str:
    return "/" + name_key(str(upload.path).removesuffix(upload.path.suffix))


def _student_folders(named: dict[Upload, Name], top: int) -> dict[tuple[str, ...], set[Name]]:
    """Who has answers in each folder, at the first depth where most folders are one person's."""
    best: dict[tuple[str, ...], set[Name]] = defaultdict(set)
    most = 0
    for depth in range(top + 1, max((len(each.path.parts) for each in named), default=0)):
        folders = defaultdict(set)
        for upload, who in named.items():
            folders[upload.path.parts[:-1][:depth]].add(who)
        count = sum(len(folder) > top and len(names) == 1 for folder, names in folders.items())
        if count > most:
            best, most = folders, count
    return best
