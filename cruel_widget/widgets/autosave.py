"""The autosave file of a board, a puzzle set or a quiz."""

import asyncio
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from cruel_widget.engine.errors import BriefError, CruelError
from cruel_widget.game.changes import LOCK
from cruel_widget.game.files import FilePath, exists, read_whole, resolved, write_atomically

T = TypeVar("T")
_FIRST_SECONDS, _LONGEST_SECONDS = 0.5, 60


class Autosave:
    """Finds the file, tries a failed save again, and words what has gone wrong."""

    def __init__(self, path: FilePath) -> None:
        if str(path).endswith("/"):
            raise CruelError(f"autosave needs the name of a file, and {path} is a folder's")
        self._given = Path(path).expanduser()
        self._path = resolved(self._given)
        self.name = self._path.name
        """Where the work is saved, beside `path`. It differs once something else changes that."""
        self._error: str | None = None
        self._save: Callable[[], None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._seconds = _FIRST_SECONDS

    @property
    def path(self) -> Path:
        """The file that was asked for. It is looked for afresh only if its folder is gone."""
        with suppress(OSError):
            self._path = self._path if exists(self._path.parent) else resolved(self._given)
        return self._path

    @property
    def label(self) -> str:
        """Where the work is saved, with the folder's name."""
        return f"{self.path.parent.name}/{self.name}"

    @property
    def warning(self) -> str | None:
        """Why the file that was asked for does not hold the work."""
        if self._error or self.name == self.path.name:
            return self._error
        changed = f"Something else has changed {self.path.name}"
        return f"{changed}, so this work is now saved in {self.name}."

    def load(self, read: Callable[[str], T]) -> T | None:
        """What `read` makes of the file's text. None if there is no file yet.

        `read` raises a `BriefError` if the file is whole, and its message says what to do.
        """
        if not exists(self.path):
            return None
        try:
            return read(read_whole(self.path))
        except BriefError as error:
            raise BriefError(f"cannot load {self.path}: {error}") from None
        except CruelError as error:
            raise BriefError(
                f"cannot load {self.path}: {error}.\nTo carry on, put a good copy in its place. "
                "To start afresh, rename the file. Then run the cell again."
            ) from None

    def load_beside(self, label: str, read: Callable[[str], T]) -> list[tuple[T, int, Path]]:
        """What `read` makes of each good file such as mine.copy-1.json, by their numbers."""
        own, loaded = self.path, []
        name = re.compile(rf"{re.escape(own.stem)}\.{label}-(\d+){re.escape(own.suffix)}")
        found = filter(None, (name.fullmatch(each.name) for each in own.parent.iterdir()))
        for number, path in sorted((int(each[1]), own.with_name(each[0])) for each in found):
            with suppress(CruelError, OSError):
                loaded.append((read(read_whole(path)), number, path))
        return loaded

    def write_to(self, path: Path, text: str) -> None:
        """While the widget is in use, a busy file is left to the next try, so no click waits."""
        write_atomically(path, text, may_wait=not self._save)

    def start(self, save: Callable[[], None]) -> None:
        """`save` must write if there is news. It is called now, when a failure is raised."""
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
            self._error = (
                f"Not saved: {error}. To keep this work, press Download before you run the cell "
                "again. This warning goes once a save succeeds."
            )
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
