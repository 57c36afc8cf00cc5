"""Reading and writing whole files."""

import errno
import json
import os
import re
import secrets
import sys
import time
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.text.cleaning import quoted

MAX_BYTES = 6_000_000
"""Small enough to pass, as base64, through a Jupyter server's default limit on a message."""

FilePath = str | os.PathLike[str]

_OWN_FORMAT = re.compile(r'\s*\{.*?"format"\s*:\s*"cruel-widget (\w+)"', re.S)
_PAUSES = (0.02, 0.05, 0.15) if os.name == "nt" else ()
"""Windows refuses to replace a file that is open, as it is for a moment in a virus scanner."""


def exists(path: Path) -> bool:
    """As `Path.exists`, but safe in JupyterLite."""
    return _is_listed(path) and path.exists()


def _is_listed(path: Path) -> bool:
    """JupyterLite hangs on any look at a file that its file browser has deleted.

    Only the folder's listing is up to date there.
    """
    return sys.platform != "emscripten" or (path.parent.is_dir() and path in path.parent.iterdir())


def _resolved(path: Path) -> Path:
    return path.resolve() if _is_listed(path) else path.absolute()


def write_whole(path: FilePath, text: str) -> None:
    """Write a file wherever `open` can, and in one step wherever its folder allows."""
    name = os.path.expanduser(path)  # noqa: PTH111 - a Path would lose the "/" of a folder's name
    check_replaceable(name, text)
    try:
        _write(name, text.encode())
    except OSError as error:
        # The draft's name would only puzzle.
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None


def check_replaceable(path: FilePath, text: str) -> None:
    """Refuse to write over a game file or a file of answers with anything of another kind."""
    file, old = Path(path).expanduser(), None
    with suppress(CruelError, OSError):
        old = _OWN_FORMAT.match(read_whole(file)) if exists(file) and file.is_file() else None
    new = _OWN_FORMAT.match(text)
    if old and not (new and new[1] == old[1]):
        raise CruelError(
            f"{quoted(os.fspath(path))} is a cruel-widget {old[1]} file, which would be lost: "
            "give another name"
        )


def _write(name: str, data: bytes) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return _write_in_one_step(name, data)
        time.sleep(pause)
    try:
        _write_in_one_step(name, data)
    except OSError as error:
        # A folder may allow no draft or no renaming. A full disk must leave the old file alone.
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY):
            raise
        with open(name, "wb") as file:  # noqa: PTH123
            file.write(data)
    return None


def _write_in_one_step(name: str, data: bytes) -> None:
    if name.endswith(("/", os.sep)) or not name or exists(Path(name)):
        # Opening it raises what `open` would. A pipe with no reader fails at once.
        flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_NONBLOCK", 0)
        with os.fdopen(os.open(name, flags), "wb"):
            if not Path(name).is_file():
                Path(name).write_bytes(data)
                return
    _replace(_resolved(Path(name)), data)


def _replace(target: Path, data: bytes) -> None:
    prefix = f".{zlib.crc32(os.fsencode(target.name)):08x}-"
    draft = target.with_name(f"{prefix}{secrets.token_hex(4)}.part")
    # A private file's draft must be private from its first byte.
    old_mode = target.stat().st_mode & 0o777 if exists(target) else None
    try:
        with open(draft, "xb", opener=partial(os.open, mode=old_mode or 0o666)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if old_mode:
            # A network share may refuse to set permissions.
            with suppress(OSError):
                draft.chmod(old_mode)
        draft.replace(target)
    finally:
        # This also removes the drafts of earlier saves of the file that were killed.
        for left in target.parent.glob(f"{prefix}*.part"):
            with suppress(OSError):
                left.unlink()


def read_whole(path: FilePath) -> str:
    """A file's text, without reading far into one that is too large."""
    return decoded(read_bytes(path))


def read_bytes(path: FilePath) -> bytes:
    """A file's bytes, up to one more than the limit."""
    name = Path(path).expanduser()
    if not _is_listed(name):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
    with name.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def decoded(data: bytes) -> str:
    """Text as editors save it: UTF-8 or UTF-16. Other encodings could only be guessed."""
    check_size(len(data))
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise CruelError("it is cut short, or is not text: save it as UTF-8") from None


def check_size(size: int) -> None:
    """Refuse a file that is too large."""
    if size > MAX_BYTES:
        raise CruelError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB")


def autosave_path(path: FilePath) -> Path:
    """The whole path, so that a later change of folder cannot move the file."""
    if str(path).endswith("/"):
        raise CruelError(f"autosave needs the name of a file, and {path} is a folder's")
    return _resolved(Path(path).expanduser())


class KnownFile(NamedTuple):
    """A file, and what was last read from it or written to it."""

    path: Path
    text: str

    @classmethod
    def written(cls, path: Path, text: str) -> Self:
        """Write the file, and remember its text."""
        write_whole(path, text)
        return cls(path, text)

    def is_changed(self) -> bool:
        """Whether something else has written to it since."""
        return exists(self.path) and read_whole(self.path) != self.text

    def remove(self) -> None:
        """Delete the file, if it is still there."""
        if exists(self.path):
            self.path.unlink()

    def check_unchanged(self) -> None:
        """Refuse to go on if a save would write over the work of something else."""
        if self.is_changed():
            raise CruelError(
                f"something else has changed {self.path.name}, so it is left alone. "
                "Download this work to keep it: running the cell again goes back to that file, "
                "and loses what is not saved"
            )
