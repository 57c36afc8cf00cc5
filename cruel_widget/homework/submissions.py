"""The files in a zip or a folder, and who handed each one in."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import MAX_BYTES, FilePath, read_bytes

MAX_ENTRIES = 100_000
MAX_UNPACKED = 1_000_000_000

_TIMESTAMP = "timestamp.txt"
_SYSTEM_FILES = {"__macosx", "desktop.ini", "thumbs.db"}
_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_")
# A date, as in answers_2026_12_27_a.json, has the same shape as Canvas's two numbers.
_CANVAS = re.compile(
    r"((?:[^_]|_(?!\d))*?)_(?:LATE_|late_)?(?!20\d\d_\d\d?_)(\d+)_(?:\d+_.|(?:text|link)\.html$)"
)

_Readers = list[tuple[str, Callable[[], bytes]]]


class Submitter(NamedTuple):
    """A person, as a platform's path names them."""

    name: str
    id: str


class Upload(NamedTuple):
    """One file that was handed in."""

    path: PurePosixPath
    """Within the zip or the folder."""
    submitter: Submitter | None
    read: Callable[[], bytes]
    """Gives at most one byte more than a file may have."""

    @property
    def is_notebook(self) -> bool:
        return self.path.suffix.lower() == ".ipynb"

    @property
    def may_hold_answers(self) -> bool:
        """False for the notebooks beside the answers, earlier marks and nbgrader's time stamp."""
        return _may_hold_answers(self.path.name)


@contextmanager
def uploads_in(source: FilePath) -> Iterator[list[Upload]]:
    """The files in the order of their paths, without hidden ones. A zip is read in place."""
    path = Path(source).expanduser()
    path.stat()
    if path.is_dir():
        yield _uploads(_folder_readers(path))
    elif path.suffix.lower() == ".zip":
        with _opened(path) as archive:
            yield _uploads(_zip_readers(archive))
    else:
        name = PurePosixPath(path.name)
        yield [Upload(name, _submitter(name.parts, set()), partial(read_bytes, path))]


def _may_hold_answers(name: str) -> bool:
    return not name.lower().endswith((".csv", ".ipynb")) and PurePosixPath(name).name != _TIMESTAMP


def _is_hidden(part: str) -> bool:
    return (part.startswith(".") and part != "..") or part.lower() in _SYSTEM_FILES


def _uploads(readers: _Readers) -> list[Upload]:
    # macOS writes an accent as a character of its own.
    paths = [(PurePosixPath(unicodedata.normalize("NFC", name)), read) for name, read in readers]
    paths = [(path, read) for path, read in paths if not any(map(_is_hidden, path.parts))]
    roots = {path.parts[:-3] for path, _ in paths if path.name == _TIMESTAMP and path.parts[2:]}
    uploads = (Upload(path, _submitter(path.parts, roots), read) for path, read in paths)
    return sorted(uploads, key=lambda upload: upload.path.parts)


def _submitter(parts: tuple[str, ...], nbgrader_roots: set[tuple[str, ...]]) -> Submitter | None:
    for depth, student in enumerate(parts[:-2]):
        if parts[:depth] in nbgrader_roots:
            return Submitter(student, student)
    # Moodle names the outer folder, and Canvas the file.
    matches = [*map(_MOODLE.match, parts), *map(_CANVAS.match, reversed(parts))]
    return next((Submitter(*found.groups()) for found in matches if found), None)


def _folder_readers(top: Path) -> _Readers:
    def refuse(error: OSError) -> None:
        raise error

    readers: _Readers = []
    for name, folders, files in os.walk(top, onerror=refuse, followlinks=True):
        folder = Path(name)
        # A link to a folder above it would be followed for ever.
        above = {each.resolve() for each in (folder, *folder.parents)}
        folders[:] = [
            each
            for each in folders
            if not _is_hidden(each) and (folder / each).resolve() not in above
        ]
        for path in (folder / each for each in files):
            # A broken link is reported when it is read, but a pipe would never end.
            if path.is_file() or not path.exists():
                readers.append((path.relative_to(top).as_posix(), partial(read_bytes, path)))
        _check_count(len(readers), "folder")
    return readers


def _opened(path: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        cause = "its names are not in UTF-8: unpack it, and mark the folder"
    except (zipfile.BadZipFile, NotImplementedError):
        cause = "it is cut short, or is no zip archive"
    raise CruelError(f"cannot read {path}: {cause}")


def _zip_readers(archive: zipfile.ZipFile) -> _Readers:
    _check_count(len(archive.infolist()), "zip")
    # Some Windows programs part the folders with a backslash.
    entries = [(each.filename.replace("\\", "/"), each) for each in archive.infolist()]
    files = [(name, entry) for name, entry in entries if not name.endswith("/")]
    sizes = (min(entry.file_size, MAX_BYTES) for name, entry in files if _may_hold_answers(name))
    if sum(sizes) > MAX_UNPACKED:
        raise CruelError(f"the zip unpacks to more than the limit of {MAX_UNPACKED // 10**9} GB")
    return [(name, partial(_unpacked, archive, entry)) for name, entry in files]


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # With the other methods, zipfile sets no limit on what one read unpacks.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise OSError(None, "its kind of compression is not supported, so unpack the zip first")
    try:
        with archive.open(entry) as file:
            return file.read(min(entry.file_size, MAX_BYTES) + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise OSError(None, "its entry in the zip is damaged, or needs a password") from None


def _check_count(count: int, noun: str) -> None:
    if count > MAX_ENTRIES:
        raise CruelError(f"the {noun} holds more than the limit of {MAX_ENTRIES:,} files")
