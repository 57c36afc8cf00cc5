"""The file of answers that a puzzle set or a quiz keeps, saves and offers for download."""

import re
from collections.abc import Callable

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import FilePath, KnownFile, autosave_path, read_whole
from cruel_widget.teaching.answers import Answers, Task, checked_name, load_answers, write_answers
from cruel_widget.widgets.messages import read, warning
from cruel_widget.widgets.protocol import Exported, WithId


class HandIn:
    """It writes over only what it has itself read or written."""

    def __init__(self, tasks: list[Task], student: str, autosave: FilePath | None) -> None:
        self.student = checked_name(student)
        self.error: str | None = None
        """Why the autosave file is behind, until a save succeeds."""
        self._path = None if autosave is None else autosave_path(autosave)
        self._tasks = tasks
        self._file: KnownFile | None = None
        self._last_saved: Answers | None = None
        self._is_started = False

    def restore(self, replay: Callable[[Answers], None]) -> None:
        """If the autosave file exists, give its answers to `replay`."""
        if not (self._path and self._path.exists()):
            return
        saved = load_answers(self._path)
        try:
            if [work.task for work in saved.work] != self._tasks:
                raise CruelError("it holds other tasks than these, so give autosave another name")
            replay(saved)
        except CruelError as error:
            raise CruelError(f"cannot load {self._path}: {error}") from None
        self.student = self.student or saved.student
        self._file, self._last_saved = KnownFile(self._path, read_whole(self._path)), saved

    def start(self, answers: Answers) -> None:
        """Call once the widget's arguments are known to be good. A failure is raised."""
        if self._path and answers != self._last_saved:
            self._file = KnownFile.written(self._path, write_answers(answers))
            self._last_saved = answers
        self._is_started = self._path is not None

    def follow(self, answers: Callable[[], Answers]) -> None:
        """Save if there is any news. A failure is kept in `error`."""
        if not self._is_started or (now := answers()) == self._last_saved:
            return
        try:
            if self._file:
                self._file.check_unchanged()
            self.start(now)
            self.error = None
        except (CruelError, OSError) as error:
            self.error = warning(f"not saved: {error}")["text"]

    def download(self, answers: Answers, message: object) -> Exported:
        """The reply to a "download" command."""
        name = "-".join(re.findall(r"\w+", f"cruel answers {self.student[:50]}"))
        to = read(WithId, message)["id"]
        return {"to": to, "name": f"{name}.json", "text": write_answers(answers)}
