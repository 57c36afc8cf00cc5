"""The file of answers that a puzzle set or a quiz keeps, saves and offers for download."""

import re
from collections.abc import Callable
from contextlib import suppress

from cruel_widget.engine.errors import BriefError, CruelError
from cruel_widget.engine.text.cleaning import quoted
from cruel_widget.game.files import FilePath, write_atomically
from cruel_widget.homework.answers_file import (
    Answers,
    SavedTask,
    Work,
    load_answers,
    read_answers,
    work_on,
    write_answers,
)
from cruel_widget.homework.names import FILE_PREFIX, checked_name, name_key, tidy
from cruel_widget.widgets.autosave import Autosave
from cruel_widget.widgets.messages import read
from cruel_widget.widgets.protocol import Exported, WithId


class HandIn:
    """The autosave, `save` and Download all give the same file."""

    def __init__(self, tasks: list[SavedTask], student: str, autosave: FilePath | None) -> None:
        self.student = checked_name(student)
        self.autosave = None if autosave is None else Autosave(autosave)
        self._tasks = tasks
        self._last_saved: Answers | None = None
        self._other_work: list[Work] = []
        """The file's work on tasks that are no longer set. It stays there, in case they return."""

    def restore(self, replay: Callable[[Answers], None]) -> None:
        """If the autosave file exists, give its answers to `replay`."""

        def fit(text: str) -> Answers:
            saved = read_answers(text)
            self.student = self.student if tidy(self.student) else saved.student
            if owner := self._other_owner(saved):
                raise BriefError(f"it holds the work of {owner}, so give autosave another name")
            replay(fitted := self._fitted(saved))
            return fitted

        self._last_saved = self.autosave.load(fit) if self.autosave else None

    def _other_owner(self, saved: Answers) -> str | None:
        is_others = name_key(saved.student) not in ("", name_key(self.student))
        return quoted(tidy(saved.student)) if is_others else None

    def _fitted(self, saved: Answers) -> Answers:
        """The saved answers, in the order of the tasks that are set now."""
        indices = work_on(self._tasks, saved.work)
        # The student cannot choose another name for a file that Homework has named.
        if set(indices) == {None} and not self._chosen_name:
            raise BriefError("it holds other tasks than these, so give autosave another name")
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
        name = self.autosave.file.path.name if self.autosave else ""
        return name if name.startswith(FILE_PREFIX) else None

    @property
    def instruction(self) -> str:
        """What to hand in. Work without a student's name is only practice, and has none."""
        if not tidy(self.student):
            return ""
        if not self.autosave:
            return "To hand in your answers, press Download, and hand in that file."
        return f"Hand in the file {self.autosave.file.path.name}. Download gives you a copy."

    def keep(self, answers: Answers) -> None:
        """Autosave, if there is any news."""
        if self.autosave and answers != self._last_saved:
            self.autosave.write(self._text(answers))
            self._last_saved = answers

    def save(self, path: FilePath, answers: Answers) -> None:
        """Write a file, unless it holds another student's answers."""
        owner = None
        with suppress(CruelError, OSError):
            owner = self._other_owner(load_answers(path))
        if owner:
            raise CruelError(f"{path} holds the work of {owner}, so give another name")
        write_atomically(path, self._text(answers))

    def download(self, answers: Answers, message: object) -> Exported:
        """The reply to a "download" command."""
        words = "-".join([FILE_PREFIX, *re.findall(r"\w+", tidy(self.student)[:50])])
        name = self._chosen_name or f"{words}.json"
        return {"to": read(WithId, message)["id"], "name": name, "text": self._text(answers)}

    def _text(self, answers: Answers) -> str:
        return write_answers(answers._replace(work=answers.work + self._other_work))
