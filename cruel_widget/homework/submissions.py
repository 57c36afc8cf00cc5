"""The files in a zip or a folder."""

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
TIMESTAMP = "timestamp.txt"
ATTEMPT = r"_[^_]+_\d{4}(?:-\d\d){5}"
"""Blackboard's word for an attempt, in any language, and its date."""

# Platforms write a missing name as a dot, as in ". Desk", so not every dot hides a folder.
_HIDDEN = re.compile(
    r"\._|\.[^ ,.](?!.*_assignsubmission_)|(__macosx|desktop\.ini|thumbs\.db)$", re.I
)
_NO_WORK = re.compile(rf"{TIMESTAMP}|index\.html|.+_.+{ATTEMPT}\.txt|.*\.csv", re.I)


class Upload(NamedTuple):
    """One file that was handed in."""

    path: PurePosixPath
    """Within the zip or the folder."""
    read: Callable[[], bytes]
    """Gives at most one byte more than a file may have."""

    @property
    def is_notebook(self) -> bool:
        return bool(re.search(r"\.ipynb(?:[-\d ()]*\.json)?$", self.path.name, re.I))

    @property
    def is_work(self) -> bool:
        """False for earlier marks, and for a platform's time stamps, receipts and index."""
        return not _NO_WORK.fullmatch(self.path.name)


@contextmanager
def uploads_in(source: FilePath) -> Iterator[list[Upload]]:
    """The files in the order of their paths, without hidden ones. A zip is read in place."""
    path = Path(source).expanduser()
    path.stat()
    if path.is_dir():
        yield _visible(_in_folder(path))
    elif path.suffix.lower() == ".zip":
        try:
            archive = zipfile.ZipFile(path)
        except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
            raise CruelError(f"cannot read {path}: it is cut short, or is no zip archive") from None
        with archive:
            yield _visible(_in_zip(archive))
    else:
        yield [_upload(path.name, partial(read_bytes, path))]


def _upload(name: str, read: Callable[[], bytes]) -> Upload:
    # macOS writes an accent as a character of its own.
    return Upload(PurePosixPath(unicodedata.normalize("NFC", name)), read)


def _visible(uploads: list[Upload]) -> list[Upload]:
    visible = (each for each in uploads if not any(map(_HIDDEN.match, each.path.parts)))
    return sorted(visible, key=lambda each: each.path.parts)


def _in_folder(top: Path) -> list[Upload]:
    def refuse(error: OSError) -> None:
        raise error

    uploads = []
    for name, folders, files in os.walk(top, onerror=refuse, followlinks=True):
        folder = Path(name)
        # A link to a folder above it would be followed for ever.
        above = {each.resolve() for each in (folder, *folder.parents)}
        folders[:] = [
            each
            for each in folders
            if not _HIDDEN.match(each) and (folder / each).resolve() not in above
        ]
        for path in (folder / each for each in files):
            # A broken link is reported when it is read, but a pipe would never end.
            if path.is_file() or not path.exists():
                uploads.append(_upload(path.relative_to(top).as_posix(), partial(read_bytes, path)))
        _check_count(len(uploads), "folder")
    return uploads


def _in_zip(archive: zipfile.ZipFile) -> list[Upload]:
    _check_count(len(archive.infolist()), "zip")
    # Some Windows programs part the folders with a backslash.
    sizes = {
        _upload(name, partial(_unpacked, archive, entry)): min(entry.file_size, MAX_BYTES)
        for entry in archive.infolist()
        if not (name := entry.filename.replace("\\", "/")).endswith("/")
    }
    if (
        sum(size for each, size in sizes.items() if each.is_work and not each.is_notebook)
        > MAX_UNPACKED
    ):
        raise CruelError(f"the zip unpacks to more than the limit of {MAX_UNPACKED // 10**9} GB")
    return list(sizes)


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
