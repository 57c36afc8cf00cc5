"""Reading and writing whole files."""

import json
import os
import secrets
import shutil
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from cruel_widget.engine.errors import CruelError

MAX_BYTES = 6_000_000
"""Small enough to pass, as base64, through a Jupyter server's default limit on a message."""

FilePath = str | os.PathLike[str]


def write_whole(path: FilePath, text: str) -> None:
    """Write a file in one step. It fails where `open` would, and leaves the old file as it was."""
    name = os.path.expanduser(path)  # noqa: PTH111 - a Path would lose the "/" of a folder's name
    try:
        if name.endswith(("/", os.sep)) or not name or Path(name).exists():
            # Opening it raises what `open` would. A pipe with no reader fails at once.
            flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_NONBLOCK", 0)
            with os.fdopen(os.open(name, flags), "wb") as file:
                if not Path(name).is_file():
                    os.set_blocking(file.fileno(), True)
                    file.write(text.encode())
                    return
        _replace(Path(name).resolve(), text.encode())
    except OSError as error:
        # The draft's name would only puzzle.
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None


def _replace(target: Path, data: bytes) -> None:
    prefix = f".{zlib.crc32(os.fsencode(target.name)):08x}-"
    draft = target.with_name(f"{prefix}{secrets.token_hex(4)}.part")
    # A private file's draft must be private from its first byte.
    mode = 0o600 if target.exists() else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        # This also removes the drafts of earlier saves of the file that were killed.
        for left in target.parent.glob(f"{prefix}*.part"):
            with suppress(OSError):
                # Windows removes no file that is read-only.
                left.chmod(0o600)
                left.unlink()


def read_whole(path: FilePath) -> str:
    """A file's text, without reading far into one that is too large."""
    return decoded(read_bytes(path))


def read_bytes(path: FilePath) -> bytes:
    """A file's bytes, up to one more than the limit."""
    with Path(path).expanduser().open("rb") as file:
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
    return Path(path).expanduser().resolve()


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
        return self.path.exists() and read_whole(self.path) != self.text

    def check_unchanged(self) -> None:
        """Refuse to go on if a save would write over the work of something else."""
        if self.is_changed():
            raise CruelError(
                f"something else has changed {self.path.name}, so it is left alone. "
                "Download this work to keep it: running the cell again goes back to that file, "
                "and loses what is not saved"
            )
