"""The base class of every widget."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import WeakSet

from anywidget import AnyWidget
from ipywidgets import widget_serialization
from traitlets import Bunch, Enum, HasTraits, Instance, TraitError, Undefined, Unicode

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.changes import LOCK, call_each
from cruel_widget.widgets.autosave import Autosave
from cruel_widget.widgets.bundle import Bundle, static_text
from cruel_widget.widgets.link import Link
from cruel_widget.widgets.messages import read, warning
from cruel_widget.widgets.protocol import (
    BundleMissing,
    BundleText,
    Notice,
    Reply,
    SetOption,
    Snapshot,
)
from cruel_widget.widgets.traits import StateTrait, option

_OPEN: "WeakSet[BaseWidget]" = WeakSet()


class BaseWidget(AnyWidget):
    """Sends a snapshot after each change, and answers each command from the page.

    A subclass sets up its state before it calls this constructor, fills in the first three
    methods, and calls `_refresh` after each change.
    """

    _esm = static_text("loader.js")
    _bundle = Instance(Bundle).tag(sync=True, **widget_serialization)
    # anywidget tells a view nothing of its model's id, which js/hosts.ts needs.
    _id = Unicode().tag(sync=True)
    # ipywidgets 7 shows a widget through this method, and would leave out the picture.
    _ipython_display_ = None
    # JupyterLite would garble each None, and marimo each Card, so the snapshot travels as text.
    _snapshot = StateTrait(lambda w: w._snapshot_text(), help="All that is shown.").tag(sync=True)
    # marimo reruns the cells that read a widget only when its page writes a trait.
    _answered = Unicode().tag(sync=True)

    size = Enum(
        ("normal", "large"), "normal", help='"large" is for a projector, and "normal" for a desk.'
    ).tag(sync=True, option=True)
    four_colour = option("Whether clubs are green and diamonds blue.")

    _notebooks_size = "normal"
    _kernel: object = None
    """Solara and Panel serve many users from one process, and give each a kernel of their own."""
    _autosave: Autosave | None = None

    def _describe(self) -> Snapshot:
        """All that the page shows."""
        raise NotImplementedError

    def _perform(self, message: object) -> Reply | None:
        """Carry out a command, or raise `CruelError` and change nothing."""
        raise NotImplementedError

    def _picture(self) -> str:
        """SVG for those who read the notebook without a kernel."""
        raise NotImplementedError

    def _save_if_changed(self) -> None:
        """Write to `_autosave`, if anything has changed since the last time."""

    def _has_work(self) -> bool:
        """Whether the player has done anything that a new widget would lack."""
        return False

    def _last_view_closed(self) -> None:
        """End whatever only a view keeps going."""

    def __init__(self, **traits: Any) -> None:
        self._link = Link(
            send=self.send,
            send_state=self._send_public_state,
            perform=self._take_command,
            refresh=self._refresh,
            last_view_closed=self._last_view_closed,
        )
        self._notice: Notice | None = None
        self._changes: list[Bunch] = []
        self._is_calling_observers = self._is_answering = False
        of_state = [trait for trait in self.traits().values() if isinstance(trait, StateTrait)]
        self._state_traits = {each.name: each for each in sorted(of_state, key=lambda t: t.order)}
        with LOCK:
            try:
                if unknown := [name for name in traits if not self.has_trait(name)]:
                    raise TypeError(f"{type(self).__name__} takes no argument {unknown[0]!r}")
                self._refresh()
                assigned = {name: traits.pop(name) for name in self._assignable(traits)}
                own_id = uuid.uuid4().hex
                super().__init__(model_id=own_id, _id=own_id, _bundle=Bundle.shared(), **traits)
                self._kernel = getattr(self.comm, "kernel", None)
                self._notebooks_size = next(self._in_this_notebook(), self)._notebooks_size
                self.size = traits.get("size", self._notebooks_size)
                self._assign({name: value for name, value in assigned.items() if value is not None})
                # Only now are the arguments known to be good, so a refused call writes no file.
                if self._autosave:
                    self._autosave.start(self._save_if_changed)
            except Exception:
                self.close()
                raise
        _OPEN.add(self)
        self.on_msg(lambda _widget, text, _buffers: self._receive(text))

    def _options(self) -> dict[str, str | bool]:
        return self.trait_values(option=True)  # type: ignore[no-any-return]

    def _say(self, notice: Notice | None) -> None:
        """Show a notice on the status line or, given None, what that usually says."""
        self._notice = notice
        self._refresh()

    def _refresh(self) -> None:
        """Save, and bring the snapshot and the other state traits up to date in one step."""
        if self._autosave:
            self._autosave.follow(self._refresh)
        with self.hold_trait_notifications():
            for trait in self._state_traits.values():
                trait.update(self)

    def _snapshot_text(self) -> str:
        error = self._autosave.warning if self._autosave else None
        is_unsaved = (not self._autosave or bool(error)) and self._has_work()
        receipt = {**self._link.receipt(), "saveError": error, "hasUnsavedWork": is_unsaved}
        return json.dumps({**self._describe(), **receipt}, separators=(",", ":"))

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        """Hold the changes back. Then send them in one message, and only then call observers."""
        with LOCK:
            try:
                with self.hold_sync(), super().hold_trait_notifications():
                    yield
            except TraitError:
                # traitlets has undone the changes without telling the page.
                self._refresh()
                raise
            finally:
                self._call_observers()

    def notify_change(self, change: Bunch) -> None:
        """Send a trait's new value. A state trait's observers wait for `_call_observers`."""
        if not self._is_answering and self.comm:
            self._link.resend_soon()
        if change["name"] not in self._state_traits:
            super().notify_change(change)
        elif change["old"] is not Undefined:
            # ipywidgets sends the value whatever the type, and observers hear only "change".
            super().notify_change(Bunch(change, type="sync"))
            self._changes.append(change)

    def _send_public_state(self) -> None:
        self.send_state([n for n in self.keys if n[0] != "_" or n in self._state_traits])

    def close(self) -> None:
        """Remove the widget from the notebook."""
        _OPEN.discard(self)
        if self._autosave:
            self._autosave.stop()
        # The garbage collector also closes a widget whose arguments were refused.
        if hasattr(self, "_link"):
            self._link.close()
        super().close()

    def _call_observers(self) -> None:
        # A change that an observer makes waits its turn, so that all hear of changes in order.
        if not self._is_calling_observers:
            self._is_calling_observers = True
            try:
                call_each(partial(HasTraits.notify_change, self, each) for each in self._changes)
            finally:
                self._changes, self._is_calling_observers = [], False

    def _assignable(self, values: dict[str, Any]) -> list[str]:
        traits = self._state_traits
        return [name for name in values if name in traits and not traits[name].read_only]

    def _assign(self, values: dict[str, Any]) -> None:
        """Take values for state traits from the constructor or from the page."""
        for name, value in values.items():
            setattr(self, name, value)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the page's trait writes, and repair those that are impossible."""
        synced = {name: value for name, value in sync_data.items() if name in self.keys}
        with self._errors_on_the_status_line():
            try:
                self._assign({name: synced[name] for name in self._assignable(synced)})
                super().set_state({k: v for k, v in synced.items() if k not in self._state_traits})
                self._set_options({k: v for k, v in synced.items() if k in self._options()})
            finally:
                # The page keeps a refused value until it is sent the true one.
                self.send_state(list(synced))

    def _take_command(self, message: object) -> Reply | None:
        if not (isinstance(message, dict) and "option" in message):
            return self._perform(message)
        command: SetOption = read(SetOption, message)
        if command["option"] not in self._options():
            raise CruelError(f"this widget has no option {command['option']!r}")
        self._set_options({command["option"]: command["value"]})
        return None

    def _set_options(self, values: dict[str, Any]) -> None:
        """The page's choice of size is for the whole notebook, and for widgets that come later."""
        self._assign(values)
        for widget in self._in_this_notebook() if "size" in values else ():
            widget.size = widget._notebooks_size = self.size

    def _in_this_notebook(self) -> Iterator["BaseWidget"]:
        return (widget for widget in list(_OPEN) if widget._kernel is self._kernel)

    def _receive(self, text: str) -> None:
        with self._errors_on_the_status_line():
            if (message := json.loads(text)) == BundleMissing(bundleIsMissing=True):
                self._bundle = Bundle.shared(missing=self._bundle)
                self.send(BundleText(js=self._bundle.js, css=self._bundle.css))
            else:
                self._link.receive(message)

    @contextmanager
    def _errors_on_the_status_line(self) -> Iterator[None]:
        # A notebook shows nothing of an error that is raised while a message is handled.
        with LOCK:
            self._is_answering = True
            try:
                yield
            except CruelError as error:
                self._say(warning(str(error)))
            except Exception as error:
                self.log.exception("Error while the widget handled a message")
                said = f"Python raised {type(error).__name__}: {error}"
                self._say({"text": said, "tone": "warning"})
            finally:
                self._is_answering = False

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        shown = super()._repr_mimebundle_(**kwargs) if self.comm else None
        if shown:
            shown[0].update({"text/plain": repr(self), "image/svg+xml": self._picture()})
        return shown
