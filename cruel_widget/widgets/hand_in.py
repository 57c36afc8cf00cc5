"""The file of answers that a puzzle set or a quiz keeps, saves and offers for download."""

import re
from collections.abc import Callable

from cruel_widget.engine.errors import CruelError
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.game.files import FilePath, KnownFile, autosave_path, exists, read_whole
from cruel_widget.homework.answers_file import (
    Answers,
    SavedTask,
    Work,
    load_answers,
    work_on,
    write_answers,
)
from cruel_widget.homework.names import FILE_PREFIX, checked_name, name_key, tidy
from cruel_widget.widgets.messages import read, warning
from cruel_widget.widgets.protocol import Exported, WithId


class HandIn:
    """Autosaves the answers, and refuses to overwrite a file that something else has changed."""

    def __init__(self, tasks: list[SavedTask], student: str, autosave: FilePath | None) -> None:
        self.student = checked_name(student)
        self.error: str | None = None
        """Why the autosave file is behind, until a save succeeds."""
        self._path = None if autosave is None else autosave_path(autosave)
        self._tasks = tasks
        self._file: KnownFile | None = None
        self._last_saved: Answers | None = None
        self._other_work: list[Work] = []
        """The file's work on tasks that are no longer set. It stays there, in case they return."""
        self._is_started = False

    def restore(self, replay: Callable[[Answers], None]) -> None:
        """If the autosave file exists, give its answers to `replay`."""
        if not (self._path and exists(self._path)):
            return
        saved = load_answers(self._path)
        try:
            if name_key(self.student) not in ("", name_key(saved.student)) and tidy(saved.student):
                owner = quoted(tidy(saved.student))
                raise CruelError(f"it holds the work of {owner}, so give autosave another name")
            fitted = self._fitted(saved)
            replay(fitted)
        except CruelError as error:
            raise CruelError(f"cannot load {self._path}: {error}") from None
        self.student = self.student if tidy(self.student) else saved.student
        self._file, self._last_saved = KnownFile(self._path, read_whole(self._path)), fitted

    def _fitted(self, saved: Answers) -> Answers:
        """The saved answers, in the order of the tasks that are set now."""
        indices = work_on(self._tasks, saved.work)
        # The student cannot choose another name for a file that Homework has named.
        if set(indices) == {None} and not self._chosen_name:
            raise CruelError("it holds other tasks than these, so give autosave another name")
        others = (work for index, work in enumerate(saved.work) if index not in indices)
        self._other_work = [work for work in others if work.attempts or work.hint]
        work = [
            Work(task, []) if index is None else saved.work[index]
            for task, index in zip(self._tasks, indices, strict=True)
        ]
        if saved.shown not in indices:
            return Answers(saved.student, work, 0, "")
        return saved._replace(work=work, shown=indices.index(saved.shown))

    @property
    def _chosen_name(self) -> str | None:
        return self._path.name if self._path and self._path.name.startswith(FILE_PREFIX) else None

    def start(self, answers: Answers) -> None:
        """Call once the widget's arguments are known to be good. A failure is raised."""
        if self._path and answers != self._last_saved:
            text = write_answers(answers._replace(work=answers.work + self._other_work))
            self._file = KnownFile.written(self._path, text)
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
        words = "-".join([FILE_PREFIX, *re.findall(r"\w+", tidy(self.student)[:50])])
        name = self._chosen_name or f"{words}.json"
        to = read(WithId, message)["id"]
        return {"to": to, "name": name, "text": write_answers(answers)}
