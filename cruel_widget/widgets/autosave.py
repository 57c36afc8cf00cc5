"""The autosave file of a board, a puzzle set or a quiz."""

import asyncio
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from cruel_widget.engine.errors import BriefError, CruelError
from cruel_widget.game.changes import LOCK
from cruel_widget.game.files import (
    FilePath,
    decoded,
    exists,
    read_bytes,
    resolved,
    write_atomically,
)

T = TypeVar("T")
_FIRST_SECONDS, _LONGEST_SECONDS = 0.5, 60


class KnownFile(NamedTuple):
    """A file, and what was last read from it or written to it."""

    path: Path
    data: bytes = b""

    @classmethod
    def written(cls, path: Path, text: str) -> Self:
        """Write the file, and remember what it holds."""
        write_atomically(path, text)
        return cls(path, text.encode())

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read the file, and remember what it holds."""
        return cls(path, read_bytes(path))

    def is_changed(self) -> bool:
        """Whether something else has written to it since."""
        return exists(self.path) and read_bytes(self.path) != self.data

    def remove(self) -> None:
        """Delete the file, unless something else has changed it."""
        if exists(self.path) and not self.is_changed():
            self.path.unlink()


class Autosave:
    """Keeps a file up to date, and never writes over what something else has put there."""

    def __init__(self, path: FilePath) -> None:
        if str(path).endswith("/"):
            raise CruelError(f"autosave needs the name of a file, and {path} is a folder's")
        self.path = resolved(Path(path).expanduser())
        """The file that was asked for, in full, so that a change of folder cannot move it."""
        self.file = KnownFile(self.path)
        """The file that holds the work. It is a copy once something else has changed `path`."""
        self._error: str | None = None
        self._save: Callable[[], None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._seconds = _FIRST_SECONDS

    @property
    def warning(self) -> str | None:
        """Why the file that was asked for does not hold the work."""
        if self._error or self.file.path == self.path:
            return self._error
        return (
            f"Something else has changed {self.path.name}, so this work is now saved in "
            f"{self.file.path.name}."
        )

    def load(self, read: Callable[[str], T]) -> T | None:
        """What `read` makes of the file's text. None if there is no file yet.

        `read` raises a `BriefError` if the file is whole, and its message says what to do.
        """
        if not exists(self.path):
            return None
        self.file = KnownFile.read(self.path)
        try:
            return read(decoded(self.file.data))
        except BriefError as error:
            raise BriefError(f"cannot load {self.path}: {error}") from None
        except CruelError as error:
            raise BriefError(
                f"cannot load {self.path}: {error}.\nTo carry on, put a good copy in its place. "
                "To start afresh, rename the file. Then run the cell again."
            ) from None

    def beside(self, label: str, number: int) -> Path:
        """Such as mine.copy-1.json, for mine.json."""
        return self.path.with_name(f"{self.path.stem}.{label}-{number}{self.path.suffix}")

    def load_beside(self, label: str, read: Callable[[str], T]) -> list[tuple[T, int, KnownFile]]:
        """What `read` makes of each file that `beside` names, with its number, in that order.

        A file that cannot be read is left alone.
        """
        own, loaded = self.path, []
        name = re.compile(rf"{re.escape(own.stem)}\.{label}-(\d+){re.escape(own.suffix)}")
        found = filter(None, (name.fullmatch(each.name) for each in own.parent.iterdir()))
        for number, path in sorted((int(each[1]), own.with_name(each[0])) for each in found):
            with suppress(CruelError, OSError):
                file = KnownFile.read(path)
                loaded.append((read(decoded(file.data)), number, file))
        return loaded

    def take_in_changes(self, read: Callable[[str], object]) -> None:
        """If something else has changed the file and `read` accepts it, `write` may replace it."""
        if self.file.is_changed():
            with suppress(CruelError):
                file = KnownFile.read(self.file.path)
                read(decoded(file.data))
                self.file = file

    def free_number(self, label: str, after: int = 0) -> int:
        """The first number above `after` for which `beside` names no file."""
        return next(n for n in count(after + 1) if not exists(self.beside(label, n)))

    def write(self, text: str) -> None:
        """Write the file or, if something else has changed it, a new copy."""
        path = self.file.path
        if self.file.is_changed():
            path = self.beside("copy", self.free_number("copy"))
        self.file = KnownFile.written(path, text)

    def start(self, save: Callable[[], None]) -> None:
        """`save` must `write` if there is news. It is called now, when a failure is raised."""
        save()
        self._save = save

    def follow(self, refresh: Callable[[], None]) -> None:
        """Save after a change. A failure is kept, and `refresh` is called later to try again."""

        def again() -> None:
            with LOCK:
                self._timer, self._seconds = None, min(2 * self._seconds, _LONGEST_SECONDS)
                refresh()

        if not self._save:
            return
        try:
            self._save()
            self._error, self._seconds = None, _FIRST_SECONDS
        except (CruelError, OSError) as error:
            self._error = f"Not saved: {error}."
            # Outside a kernel there is no event loop, and so no retry.
            with suppress(RuntimeError):
                loop = asyncio.get_running_loop()
                self._timer = self._timer or loop.call_later(self._seconds, again)

    def stop(self) -> None:
        """Call when the widget is closed. A save that has failed is tried once more."""
        save, self._save = self._save, None
        if self._timer:
            self._timer.cancel()
        if save and self._error:
            try:
                with LOCK:
                    save()
            except (CruelError, OSError) as error:
                warnings.warn(f"The closed widget's work is not saved: {error}", stacklevel=3)
