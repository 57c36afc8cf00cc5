"""Reading and writing whole files."""

import errno
import json
import os
import re
import secrets
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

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


def resolved(path: Path) -> Path:
    """As `Path.resolve`, but safe in JupyterLite."""
    return path.resolve() if _is_listed(path) else path.absolute()


def write_atomically(path: FilePath, text: str) -> None:
    """Replace a file in one step, or fail with the old file whole."""
    name = os.path.expanduser(path)  # noqa: PTH111 - a Path would lose the "/" of a folder's name
    check_replaceable(name, text)
    try:
        _write(name, text.encode())
    except OSError as error:
        # Report the file's own path, and not the temporary one.
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None


def check_replaceable(path: FilePath, text: str) -> None:
    """Refuse to replace a notebook, a file that is not text, or saved work of another kind."""
    file, old = Path(path).expanduser(), ""
    with suppress(OSError):
        data = read_bytes(file) if exists(file) and file.is_file() else b""
        old = data.decode(json.detect_encoding(data), "replace")
    old_format, new_format = _OWN_FORMAT.match(old), _OWN_FORMAT.match(text)
    if old_format and not (new_format and new_format[1] == old_format[1]):
        what = f"a cruel-widget {old_format[1]} file"
    elif old and file.suffix.lower() == ".ipynb":
        what = "a notebook"
    elif "\0" in old:
        what = "another kind of file"
    else:
        return
    raise CruelError(f"{quoted(os.fspath(path))} is {what}, which would be lost: give another name")


def _write(name: str, data: bytes) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return _write_in_one_step(name, data)
        time.sleep(pause)
    return _write_in_one_step(name, data)


def _write_in_one_step(name: str, data: bytes) -> None:
    if name.endswith(("/", os.sep)) or not name or exists(Path(name)):
        # Opening it raises what `open` would. A pipe with no reader fails at once.
        flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_NONBLOCK", 0)
        with os.fdopen(os.open(name, flags), "wb"):
            if not Path(name).is_file():
                Path(name).write_bytes(data)
                return
    _replace(resolved(Path(name)), data)


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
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
    except OSError as error:
        if old_mode and error.errno in (errno.EACCES, errno.EPERM, errno.EBUSY):
            error.strerror = (
                f"{error.strerror}, as a save must put a new file in the old one's place"
            )
        raise
    finally:
        if exists(draft):
            draft.unlink()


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
