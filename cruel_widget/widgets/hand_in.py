"""The file of answers that a puzzle set or a quiz keeps, saves and offers for download."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from cruel_widget.engine.errors import BriefError, CruelError
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.game.files import (
    FilePath,
    decoded,
    exists,
    read_bytes,
    resolved,
    write_atomically,
)
from cruel_widget.homework.answers_file import (
    Answers,
    SavedTask,
    Work,
    load_answers,
    merged,
    read_answers,
    work_on,
    write_answers,
)
from cruel_widget.homework.names import FILE_PREFIX, checked_name, name_key, tidy
from cruel_widget.widgets.autosave import Autosave
from cruel_widget.widgets.messages import read
from cruel_widget.widgets.protocol import Exported, WithId


class HandIn:
    """The autosave, `save` and Download all give the same file.

    The same student may have these tasks open twice, so work that is in a file already is merged
    with the widget's. `current` gives the widget's answers. `take_up` gives it the merged work on
    each task, or raises `CruelError` and changes nothing.
    """

    def __init__(
        self,
        tasks: list[SavedTask],
        student: str,
        autosave: FilePath | None,
        current: Callable[[], Answers],
        take_up: Callable[[list[Work]], None],
    ) -> None:
        self.student = checked_name(student)
        self.autosave = None if autosave is None else Autosave(autosave)
        self._tasks, self._current, self._take_up = tasks, current, take_up
        self._last_saved: Answers | None = None
        self._last_seen = b""
        """What the autosave file held when this widget last read it or wrote it."""
        self._other_work: list[Work] = []
        """The file's work on tasks that are no longer set. It stays there, in case they return."""
        self._other_unfinished: tuple[int, str] | None = None
        """The other widget's unfinished moves. They stay in the file until this one has some."""
        self._copies: list[Path] = []
        """The copies that were merged. They go once the file holds their work."""

    def restore(self, resume: Callable[[int, str], None]) -> None:
        """Take up the saved work. `resume` gets the task on show, and its unfinished moves."""
        work: list[Work] = []
        is_resumed = False

        def take(text: str) -> None:
            nonlocal work, is_resumed
            saved = read_answers(text)
            self.student = self.student if tidy(self.student) else saved.student
            self._check_is_own(saved, "give autosave another name", is_autosave=True)
            self._adopt(both := merged(work, saved.work))
            shown, unfinished = self._place_in(saved)
            if not work or (unfinished and not is_resumed):
                resume(shown, unfinished)
            work, is_resumed = both, is_resumed or bool(unfinished)

        if self.autosave:
            self._last_seen = self._on_disk()
            self.autosave.load(take)
            self._copies = [file for _, _, file in self.autosave.load_beside("copy", take)]
            self._last_saved = self._current() if work and not self._copies else None

    @property
    def instruction(self) -> str:
        """What to hand in. Work without a student's name is only practice, and has none."""
        if not tidy(self.student):
            return ""
        if not self.autosave:
            return "To hand in your answers, press Download, and hand in that file."
        said = f"Hand in the file {self.autosave.label}. Download gives you a copy."
        _, work, _, unfinished = self._current()
        if unfinished or any(each.attempts or each.hint for each in work + self._other_work):
            return said
        return (
            f"{said} No saved work was found there: if you began in another folder, go back to it."
        )

    def keep(self) -> None:
        """Autosave, if there is any news."""
        if self.autosave and self._current() != self._last_saved:
            self._take_in_changes()
            self._write(self.autosave)
            self._last_saved = self._current()
            while self._copies:
                self._copies.pop().unlink(missing_ok=True)

    def save(self, path: FilePath) -> None:
        """Write a file, unless it holds another student's answers, or answers to other tasks."""
        self._take_in_changes()
        saved = None
        with suppress(CruelError, OSError):
            saved = load_answers(path)
        if saved:
            is_own = bool(self.autosave and resolved(Path(path).expanduser()) == self.autosave.path)
            try:
                self._check_is_own(saved, "give another name", is_autosave=is_own)
            except CruelError as error:
                raise CruelError(f"cannot save to {path}: {error}") from None
        write_atomically(path, self._text(saved.work if saved else []))

    def download(self, message: object) -> Exported:
        """The reply to a "download" command."""
        self._take_in_changes()
        words = "-".join([FILE_PREFIX, *re.findall(r"\w+", tidy(self.student)[:50])])
        name = self._homeworks_name or f"{words}.json"
        return {"to": read(WithId, message)["id"], "name": name, "text": self._text()}

    @property
    def _homeworks_name(self) -> str | None:
        name = self.autosave.name if self.autosave else ""
        return name if name.startswith(FILE_PREFIX) else None

    def _check_is_own(self, saved: Answers, advice: str, *, is_autosave: bool) -> None:
        if name_key(saved.student) not in ("", name_key(self.student)):
            raise BriefError(f"it holds the work of {quoted(tidy(saved.student))}, so {advice}")
        # The student cannot choose another name for a file that Homework has named.
        is_named_for_them = is_autosave and self._homeworks_name
        if set(work_on(self._tasks, saved.work)) == {None} and not is_named_for_them:
            raise BriefError(f"it holds other tasks than these, so {advice}")

    def _on_disk(self) -> bytes:
        file = self.autosave and self.autosave.path.with_name(self.autosave.name)
        return read_bytes(file) if file and exists(file) else b""

    def _write(self, autosave: Autosave) -> None:
        """Write the file or, if it holds something else than this student's answers, a copy."""
        own, text = autosave.path, self._text()
        file = own.with_name(autosave.name)
        if self._on_disk() not in (b"", self._last_seen):
            copies = (own.with_name(f"{own.stem}.copy-{n}{own.suffix}") for n in count(1))
            file = next(each for each in copies if not exists(each))
        autosave.write_to(file, text)
        autosave.name, self._last_seen = file.name, text.encode()

    def _take_in_changes(self) -> None:
        if (data := self._on_disk()) == self._last_seen:
            return
        with suppress(CruelError):
            self._check_is_own(saved := read_answers(decoded(data)), "", is_autosave=True)
            self._adopt(merged(saved.work, self._current().work + self._other_work, is_later=True))
            self._other_unfinished = place if (place := self._place_in(saved))[1] else None
            self._last_seen = data

    def _adopt(self, work: list[Work]) -> None:
        own, others = self._parted(work)
        self._take_up(own)
        self._other_work = others

    def _parted(self, work: list[Work]) -> tuple[list[Work], list[Work]]:
        """The work on each task that is set now, and the work on other tasks."""
        indices = work_on(self._tasks, work)
        own = [
            Work(task, []) if index is None else work[index]
            for task, index in zip(self._tasks, indices, strict=True)
        ]
        others = (each for index, each in enumerate(work) if index not in indices)
        return own, [each for each in others if each.attempts or each.hint]

    def _place_in(self, saved: Answers) -> tuple[int, str]:
        """The task that the file shows, among those that are set now, and its unfinished moves."""
        indices = work_on(self._tasks, saved.work)
        return (indices.index(saved.shown), saved.unfinished) if saved.shown in indices else (0, "")

    def _text(self, earlier: list[Work] | None = None) -> str:
        student, work, shown, unfinished = self._current()
        if unfinished:
            self._other_unfinished = None
        own, others = self._parted(merged(earlier or [], work + self._other_work))
        place = self._other_unfinished or (shown, unfinished)
        return write_answers(Answers(student, own + others, *place))
