"""Reading and writing whole files."""

import codecs
import os
import secrets
import shutil
from pathlib import Path

from cruel_widget.engine.errors import CruelError

MAX_BYTES = 6_000_000
"""Small enough to pass, as base64, through a Jupyter server's default limit on a message."""

FilePath = str | os.PathLike[str]


def write_whole(path: FilePath, text: str) -> None:
    """Write a file in one step. If that fails, a file that was there is left as it was."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(4)}.part")
    try:
        with draft.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        # The draft's name would only puzzle.
        raise type(error)(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()


def read_whole(path: FilePath) -> str:
    """A file's text, without reading far into one that is too large."""
    with Path(path).expanduser().open("rb") as file:
        return decoded(file.read(MAX_BYTES + 1))


def decoded(data: bytes) -> str:
    """Text as editors save it: UTF-8, or UTF-16 with its mark. Others could only be guessed."""
    check_size(len(data))
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError:
        raise CruelError("it is cut short, or is not text: save it as UTF-8") from None


def check_size(size: int) -> None:
    """Refuse a file that is too large."""
    if size > MAX_BYTES:
        raise CruelError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB")
