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
_NO_SERVICE_WORKER = (
    "JupyterLite cannot reach its files, as this browser blocks service workers. "
    "Allow them, perhaps by leaving a private window, or play without saving"
)
_PAUSES = (0.01,) * 100 if os.name == "nt" else ()
"""Windows refuses to replace an open file, as in a virus scanner or in another process's save."""


def exists(path: Path) -> bool:
    """As `Path.exists`, but safe in JupyterLite."""
    return _is_listed(path) and path.exists()


def _is_listed(path: Path) -> bool:
    """JupyterLite hangs on any look at a file that its file browser has deleted.

    Only the folder's listing is up to date there.
    """
    try:
        return sys.platform != "emscripten" or path in path.parent.iterdir()
    except OSError as error:
        if error.errno == errno.EINVAL:
            raise OSError(errno.EINVAL, _NO_SERVICE_WORKER) from None
        return False


def resolved(path: Path) -> Path:
    """As `Path.resolve`, but safe in JupyterLite."""
    return path.resolve() if _is_listed(path) else path.absolute()


def write_atomically(path: FilePath, text: str, *, may_wait: bool = True) -> None:
    """Replace a file in one step, or fail with the old file whole."""
    check_replaceable(path, text)
    try:
        # Not a Path yet, which would lose the "/" that ends a folder's name.
        _replace(os.path.expanduser(path), text.encode(), may_wait)  # noqa: PTH111
    except OSError as error:
        # Name the file, and not its draft.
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


def _replace(name: str, data: bytes, may_wait: bool) -> None:
    target = resolved(Path(name))
    is_there = exists(target)
    if name.endswith(("/", os.sep)) or (is_there and not target.is_file()):
        raise OSError(errno.EINVAL, "This is no ordinary file")
    if is_there and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    # A private file's draft must be private from its first byte.
    mode = target.stat().st_mode & 0o777 if is_there else 0o666
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if is_there:
            # A network share may refuse to set permissions.
            with suppress(OSError):
                draft.chmod(mode)
        for pause in _PAUSES if may_wait else ():
            with suppress(PermissionError):
                draft.replace(target)
                return
            time.sleep(pause)
        draft.replace(target)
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
